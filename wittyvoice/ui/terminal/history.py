"""Statistics in the terminal. Everything goes through `Text`, so that a name is never read as markup."""

from collections.abc import Sequence
from itertools import zip_longest

from rich import box
from rich.console import Console, Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from wittyvoice.history.analysis.coach import Coaching
from wittyvoice.history.analysis.rank import Ranking
from wittyvoice.history.analysis.review import Review
from wittyvoice.history.analysis.round_list import ListedRound
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.history.storage.profiles import Profile
from wittyvoice.kit.language import number, tr
from wittyvoice.ui.wording import history as wording
from wittyvoice.ui.wording import history_progress as progress
from wittyvoice.ui.wording.history import Section
from wittyvoice.ui.wording.history_coach import coach_advice, coach_lines
from wittyvoice.ui.wording.history_rounds import narrow_rounds_table

LISTED_ROUNDS = 30


def show_statistics(statistics: Statistics) -> None:
    if statistics.empty:
        Console().print(Text(wording.empty_message(statistics)))
        return
    figures = Table.grid(Column(), Column(style="bold", justify="right"), Column(style="dim"), padding=(0, 2))
    for tile in wording.headline(statistics):
        figures.add_row(*map(Text, tile))
    Console(highlight=False, emoji=False).print(
        Text.assemble((statistics.profile, "bold"), f" · {wording.subtitle(statistics)}"),
        *(Text(line, "dim") for line in wording.kept_apart(statistics)),
        "",
        *(
            Text.assemble((answer.headline, "bold"), "\n", (answer.evidence, "dim"))
            for answer in progress.answers(statistics)
        ),
        "",
        _rank(statistics.ranking),
        "",
        figures,
        "",
        *_coach(coach_lines(statistics.coaching), statistics.coaching),
        *map(_section, wording.sections(statistics).values()),
        sep="\n",
    )


def after_round(review: Review) -> RenderableType:
    return Group(*_coach(coach_advice(review.coaching), review.coaching))


def show_profiles(profiles: Sequence[Profile]) -> None:
    rows = tuple(
        (f"{'*' if each.current else ' '} {each.name}", number(each.turns), each.last_played or "–")
        for each in profiles
    )
    Console().print(_table(Section("", ("  Profile", tr("Turns"), tr("Last played")), rows)))


def show_rounds(shown: Sequence[ListedRound], total: int) -> None:
    section = narrow_rounds_table(shown)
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


def _rank(ranking: Ranking | None) -> Text:
    if ranking is None:
        return Text(tr(progress.NO_RANK))
    return Text.assemble(
        (progress.rank_name(ranking.rung), "bold yellow"),
        f" · {progress.rank_place(ranking.rung)}\n{progress.next_rank(ranking)}\n",
        (progress.rank_basis(ranking) + "\n" + tr(progress.OWN_SCALE), "dim"),
    )


def _coach(sentences: Sequence[str], coaching: Coaching) -> list[Text]:
    lines = [Text.assemble((tr("Coach: "), "bold yellow"), sentence) for sentence in sentences]
    if focus := next((each.focus for each in coaching.weak_spots if each.focus), None):
        lines.append(
            Text(tr("To work on it: wittyvoice drill --mode practice --focus {focus}", focus=focus), "dim")
        )
    return lines


def _section(section: Section) -> RenderableType:
    notes = [Text(section.note, "dim")] if section.note else []
    return Group("", Text(section.title, "bold cyan"), _table(section), *notes)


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
