"""Statistics in the terminal. Everything goes through `Text`, so that a name is never read as markup."""

from collections.abc import Sequence
from itertools import zip_longest

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from wittyvoice.history.analysis.coach import Coaching
from wittyvoice.history.analysis.my_time import MyTime, TestDay
from wittyvoice.history.analysis.rank import Ranking
from wittyvoice.history.analysis.round_list import ListedRound
from wittyvoice.history.analysis.shown_best import shown_best
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.history.storage.profiles import Profile, listed_name, shown_name
from wittyvoice.kit.language import number, tr
from wittyvoice.play.round_info import Mode, Variant
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.wording import history as wording
from wittyvoice.ui.wording import history_progress as progress
from wittyvoice.ui.wording.history import Section
from wittyvoice.ui.wording.history_coach import coach_lines
from wittyvoice.ui.wording.history_rounds import rounds_table
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.overview import best_tag, invitation_text, margin_text, my_time_text

LISTED_ROUNDS = 30
_CHARTED_DAYS = 30
_BARS = "▁▂▃▄▅▆▇█"
_LEAST_RANGE_MS = 100  # so that chance does not look like a trend


def show_statistics(statistics: Statistics, *, everything: bool = False) -> None:
    """One screen of 80 by 24, and with `everything` each table after it."""
    console = Console(highlight=False, emoji=False)
    if statistics.empty:
        console.print(Text(wording.empty_message(statistics)))
        return
    answers = progress.answers(statistics.improvement)
    paragraphs: list[Sequence[RenderableType]] = [
        [Text.assemble((shown_name(statistics.profile), "bold"), f" · {wording.subtitle(statistics)}")],
        [*_lead(statistics, charted=not console.options.ascii_only), Text(answers[0].headline)],
        [rank_line(statistics.ranking) if statistics.ranking else Text(invitation_text())],
        _coach(coach_lines(statistics.coaching), statistics.coaching),
    ]
    if everything:
        figures = Table.grid(
            Column(), Column(style="bold", justify="right"), Column(style="dim"), padding=(0, 2)
        )
        for tile in wording.headline(statistics):
            figures.add_row(*map(Text, tile))
        paragraphs += [
            [Text.assemble(f"{each.headline} ", (each.evidence, "dim")) for each in answers],
            [Text(tr("All your calls"), "bold cyan"), figures],
            *map(_section, wording.sections(statistics).values()),
            [Text(line, "dim") for line in (*wording.kept_apart(statistics), tr(progress.OWN_SCALE))],
        ]
    else:
        elsewhere = [] if statistics.ranking else wording.kept_apart(statistics)  # where a rank may be
        hints = (*elsewhere, tr("For every table: wittyvoice stats --all"))
        paragraphs += [_bests(statistics), [Text(line, "dim") for line in hints]]
    console.print(Group(*[line for lines in paragraphs if lines for line in ("", *lines)][1:]))


def my_time_lines(my_time: MyTime, basis: str, chart: str = "") -> list[Text]:
    to_measure = " (wittyvoice delay)" if my_time.corrected is False else ""
    label, time = (tr("My time"), "bold"), (f" {my_time_text(my_time)} ", "bold black on yellow")
    return [
        Text.assemble(
            label, "  ", time, f" {margin_text(my_time)}", (f"   {chart}" if chart else "", "yellow")
        ),
        Text(progress.split_text(my_time)),
        Text(basis, "dim"),
        Text(progress.correction_text(my_time) + to_measure, "dim"),
    ]


def rank_line(ranking: Ranking) -> Text:
    name = (progress.rank_name(ranking.rung), "bold yellow")
    return Text.assemble(name, f" · {progress.rank_place(ranking.rung)} · {progress.next_rank(ranking)}")


def _lead(statistics: Statistics, *, charted: bool) -> list[Text]:
    """One time. My time ignores a choice of mode, rules or days, so then it is that of the chosen calls."""
    scope, overall = statistics.scope, statistics.overall
    if (my_time := statistics.my_time) and not (scope.mode or scope.rules or scope.days):
        return my_time_lines(
            my_time, progress.basis_text(my_time), _sparkline(statistics.test_days) * charted
        )
    right = tr("{right} of {calls} right", right=number(overall.right), calls=number(overall.turns))
    return [Text.assemble(tr("Median"), " ", (milliseconds(overall.median_ms), "bold"), f" · {right}")]


def _sparkline(days: Sequence[TestDay]) -> str:
    times_ms = [each.my_time_ms for each in days if each.my_time_ms and each.timing == days[-1].timing]
    if len(times_ms := times_ms[-_CHARTED_DAYS:]) < 3:
        return ""
    low_ms, range_ms = min(times_ms), max(max(times_ms) - min(times_ms), _LEAST_RANGE_MS)
    return "".join(_BARS[round((ms - low_ms) / range_ms * (len(_BARS) - 1))] for ms in times_ms)


def _bests(statistics: Statistics) -> list[Text]:
    """The scores that are counts, since one more time would compete with My time."""
    assert statistics.station
    rules, told = statistics.scope.rules or Rules.COMPETITION, []
    for mode in (Mode.SPRINT, Mode.CLASSIC, Mode.SURVIVAL, Mode.STEAL):
        variant = Variant(quick_deal=mode is Mode.SPRINT)
        if best := shown_best(statistics.bests, mode, rules, statistics.station, variant, None):
            tag = best_tag(best)
            told.append(f"{name_of(mode)} {number(best.value, ',.0f')}{tag and f' ({tag})'}")
    return [Text.assemble((tr("Records"), "bold"), "  ", " · ".join(told))] if told else []


def show_profiles(profiles: Sequence[Profile]) -> None:
    rows = tuple(
        (
            f"{'*' if each.current else ' '} {listed_name(each.name)}",
            number(each.turns),
            each.last_played or "–",
        )
        for each in profiles
    )
    Console().print(_table(Section("", ("  " + tr("Profile"), tr("Turns"), tr("Last played")), rows)))


def show_rounds(shown: Sequence[ListedRound], total: int) -> None:
    section = rounds_table(shown)
    table = _table(section, left_aligned=3)
    table.columns[1].no_wrap = True  # a long variant is what gives way
    Console().print(table if shown else tr("No rounds to list."))
    if section.note:
        Console().print(Text(section.note, "dim"))
    if len(shown) < total:
        Console().print(
            Text(
                tr("The last {count} of {total:,}; --all lists every round.", count=len(shown), total=total),
                "dim",
            )
        )


def _coach(sentences: Sequence[str], coaching: Coaching) -> list[Text]:
    lines = [Text.assemble((tr("Coach"), "bold yellow"), "  ", sentence) for sentence in sentences]
    if focus := next((each.focus for each in coaching.weak_spots if each.focus), None):
        lines.append(
            Text(tr("To work on it: wittyvoice drill --mode practice --focus {focus}", focus=focus), "dim")
        )
    return lines


def _section(section: Section) -> list[RenderableType]:
    notes = [Text(section.note, "dim")] if section.note else []
    return [Text(section.title, "bold cyan"), _table(section), *notes]


def _table(section: Section, left_aligned: int = 1) -> Table:
    table = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim", padding=(0, 1, 0, 0)
    )
    for place, heading in enumerate(section.columns):
        table.add_column(Text(heading), justify="left" if place < left_aligned else "right", overflow="fold")
    for row, small_print in zip_longest(section.rows, section.small_print):
        table.add_row(*map(Text, row))
        if small_print:
            table.add_row(*map(Text, small_print), style="dim")
    return table
