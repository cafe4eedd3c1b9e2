"""Verdicts and summaries in words, for the terminal."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from wittyvoice.application.overview import Overview
from wittyvoice.application.results import RoundResult
from wittyvoice.kit.language import tr, tr_as
from wittyvoice.play.events import Glimpsed, Judged, TakenBack
from wittyvoice.play.standings import Standing
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.verdicts import Ruling, Verdict
from wittyvoice.ui.wording import rounds as wording
from wittyvoice.ui.wording.history_coach import weak_spot_sentence
from wittyvoice.ui.wording.matches import bananas_text, seat_name, standing_figures
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.overview import run_of_days_text, standing_text
from wittyvoice.ui.wording.verdicts import (
    TAKEN_BACK,
    VERDICT_NAMES,
    explanation_text,
    reason_text,
)


def verdict_line(ruling: Ruling) -> Text:
    """The verdict, what was heard and the reaction time."""
    style = "bold green" if ruling.correct else "bold red" if ruling.fault else "bold yellow"
    line = Text.assemble((tr(VERDICT_NAMES[ruling.verdict]).ljust(6), style))
    if ruling.heard:
        line.append(f"  {ruling.heard.upper()}{'?' if ruling.verdict is Verdict.UNSURE else ''}", "bold")
    elif ruling.correct:
        line.append("  " + (tr("Silence") if ruling.reaction_s is None else tr_as("rightly", "Ball moved")))
    if ruling.acted_s is not None and ruling.verdict is not Verdict.UNSURE:
        line.append(f"  {milliseconds(ruling.reaction_ms)}", "bold")
    return line


def verdict_band(ruling: Ruling, width: int) -> Text:
    """The verdict on a band of its colour, which can be made out from across the room."""
    colour = "green" if ruling.correct else "red" if ruling.fault else "yellow"
    return Text(verdict_line(ruling).plain.center(width), f"bold black on {colour}")


def glimpse_line(glimpse: Glimpsed) -> Text:
    """Laid out like a right call's line, with no verdict yet."""
    return Text(
        "  ".join((tr("Heard").ljust(6), glimpse.heard.upper(), milliseconds(glimpse.reaction_ms))), "dim"
    )


def reason_line(judged: Judged) -> Text:
    """After a miss, the right call and why."""
    ruling, why = judged.turn.ruling, judged.why
    reason = sentence(reason_text(ruling))
    if ruling.correct or (ruling.verdict is Verdict.BEATEN and ruling.free):
        return Text(reason)
    if ruling.void:
        return Text(tr("{reason} This card does not count.", reason=reason))
    line = Text("" if ruling.verdict is Verdict.WRONG_CALL else f"{reason} ")
    if why:
        call = why.call.upper()
        line.append(tr("The call was {call}: {why}.", call=call, why=explanation_text(why)))
        line.highlight_words([call], "bold")
    line.rstrip()
    return line.append(" " + tr("No banana lost.") if ruling.free else "")


def taken_back_lines(event: TakenBack) -> list[Text]:
    return [Text(tr(TAKEN_BACK), "bold yellow"), reason_line(event.judged)]


def summary_lines(result: RoundResult, title: str) -> list[Text]:
    end = result.end
    lines = _standings_lines(result.standings) if result.standings else _score_lines(result)
    return [
        Text(", ".join([title, *wording.conditions(end.summary.info)]), "bold"),
        *(Text.assemble("  ", line) for line in lines),
        *([Text(f"Winner: {end.winner}", "bold")] if end.winner else []),
    ]


def _score_lines(result: RoundResult) -> list[Text]:
    if not result.end.summary.turns:
        return [Text(tr("No card was answered."))]
    score, unit = wording.score_text(result.end.summary)
    is_record = wording.sets_a_record(result)
    lines = [
        Text(wording.headline(result), "bold green" if is_record else "bold"),
        Text.assemble((score, "bold yellow"), f" {unit} · {wording.accuracy_text(result)}"),
    ]
    for lead, gap, other, tag in wording.comparisons(result):
        gap_style = "green" if (lead or 0) > 0 else "dim"
        lines.append(
            Text.assemble(other, (f" ({tag})" if tag else "", "dim"), (gap and f"  {gap}", gap_style))
        )
    lines += [Text(line, "dim") for line in wording.slip_lines(result)]
    lines += [Text(line, "green" if is_record else "dim") for line in wording.side_notes(result)]
    return lines + _next_thing(result)


def _next_thing(result: RoundResult) -> list[Text]:
    """Practice on the coach's weak spot, or else on this round's misses."""
    spot = next((each for each in result.review.coaching.weak_spots if each.focus), None)
    focus = spot.focus if spot else result.practice and result.practice.focus
    if not focus:
        return []
    rules = " --rules sunday" * (result.end.summary.info.rules is Rules.SUNDAY and not spot)
    command = f"wittyvoice drill --focus {focus}{rules}"
    up_next = Text(tr("Up next: {command}", command=command), "cyan")
    return [Text(weak_spot_sentence(spot)), up_next] if spot else [up_next]


def _standings_lines(standings: Sequence[Standing]) -> list[Text]:
    return columns(
        [
            (f"{each.place}.", seat_name(each.seat), bananas_text(each), *standing_figures(each))
            for each in standings
        ]
    )


def columns(rows: Sequence[Sequence[str]], gap: int = 2) -> list[Text]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [Text((" " * gap).join(map(set_cell_size, row, widths)).rstrip()) for row in rows]


def overview_lines(overview: Overview) -> list[Text]:
    """What the window's menu shows."""
    return [Text(standing_text(overview)), Text(run_of_days_text(overview), "dim")]
