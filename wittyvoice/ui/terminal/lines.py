"""Verdicts and summaries in words, for the terminal."""

from collections.abc import Sequence

from rich.text import Text

from wittyvoice.application.overview import Overview
from wittyvoice.application.results import RoundResult
from wittyvoice.kit.language import tr
from wittyvoice.play.events import Glimpsed, Judged, TakenBack
from wittyvoice.play.round_info import SOLO_MODES
from wittyvoice.rules.verdicts import Ruling, Verdict
from wittyvoice.ui.wording import rounds as wording
from wittyvoice.ui.wording.history_progress import next_rank, rank_name
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.overview import run_of_days_text, suggested_command, suggestion_text
from wittyvoice.ui.wording.verdicts import (
    TAKEN_BACK,
    VERDICT_NAMES,
    VOID_TEXTS,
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
        line.append(tr("  Silence") if ruling.reaction_s is None else tr("  Ball moved"))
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
    return line.append(tr(" No banana lost.") if ruling.free else "")


def taken_back_lines(event: TakenBack) -> list[Text]:
    return [Text(tr(TAKEN_BACK), "bold yellow"), reason_line(event.judged)]


def summary_lines(result: RoundResult, title: str) -> list[Text]:
    end = result.end
    lines = [Text(", ".join([tr(title), *wording.conditions(end.summary.info)]), "bold")]
    lines += [Text.assemble((f"  {label:<16} ", "dim"), value) for label, value in _rows(result)]
    if end.summary.info.mode in SOLO_MODES:
        lines += _table(tr("This round"), wording.review_rows(result), "bold")
    records = _table(tr("New records"), wording.record_rows(end.new_bests), "bold green")
    lines += records or [Text(line, "bold green") for line in wording.announcements(end.new_bests)]
    if end.winner:
        lines.append(Text(f"Winner: {end.winner}", "bold"))
    return lines


def _table(title: str, rows: Sequence[tuple[str, str, str]], style: str) -> list[Text]:
    width = max([20, *(len(name) for name, _, _ in rows)])
    lines = [
        Text.assemble(
            (f"  {name:<{width}}", "dim"),
            (f"{value:>9}  " if value else "", style),
            (note, "dim" if value else ""),
        )
        for name, value, note in rows
    ]
    return [Text(title, style), *lines] if rows else []


def overview_lines(overview: Overview, *, hands_free: bool) -> list[Text]:
    """What the window's menu shows: the rank, the run of days and what to play next."""
    standing = Text(f"{run_of_days_text(overview)}.")
    if ranking := overview.ranking:
        standing = Text.assemble(
            tr("Rank: "), (rank_name(ranking.rung), "bold yellow"), f". {next_rank(ranking)} ", standing
        )
    suggestion = overview.suggestion
    command = f"{suggested_command(suggestion)}{' --hands-free' * hands_free}"
    why = "" if suggestion.weak_spot else f"  {suggestion_text(suggestion)}"  # the coach has just named it
    return [standing, Text.assemble(tr("Up next: "), (command, "bold"), (why, "dim"))]


def _rows(result: RoundResult) -> list[tuple[str, str]]:
    summary = result.end.summary
    if not summary.turns:
        return [(tr("Cards"), tr("none were answered"))]
    rows = [
        (label, f"{value} ({note})" if note else value) for label, value, note in wording.figure_rows(result)
    ]
    rows += [("", tr(VOID_TEXTS[void]) + f" ×{count}") for void, count in result.voids.most_common()]
    if faults := [
        tr(VERDICT_NAMES[verdict]) + f" ×{count}" for verdict, count in result.faults.most_common()
    ]:
        rows.append((tr("Faults"), ", ".join(faults)))
    if summary.info.mode in SOLO_MODES:
        rows.append((tr("Score"), " ".join(wording.score_text(summary))))
        if summary.unranked:
            rows.append((tr("Unranked"), wording.unranked_text(summary.unranked)))
    return rows
