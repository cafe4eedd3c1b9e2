"""The list of rounds, and what became of excluding one, in words."""

from collections.abc import Sequence

from wittyvoice.history.analysis.round_list import Exclusion, ListedRound
from wittyvoice.history.storage.rounds import Round
from wittyvoice.kit.language import marked, number, tr, tr_as
from wittyvoice.ui.wording.history import Section, mode_name
from wittyvoice.ui.wording.numbers import day_text, milliseconds, percent

_MARKS = {marked("unranked"): "*", marked("excluded"): "x", marked("future"): "!"}
_MEANINGS = {
    "*": marked("* is unranked."),
    "x": marked("x is excluded."),
    "!": marked("! is in the future, and in no figure."),
}


def rounds_table(rounds: Sequence[ListedRound]) -> Section:
    rows = tuple(
        (
            str(each.round.id),
            _started(each.round),
            mode_name(each.round),
            number(each.round.turns),
            percent(each.figures.accuracy),
            milliseconds(each.figures.median_ms),
            milliseconds(each.fastest_ms),
            tr(_status(each.round)),
        )
        for each in rounds
    )
    return Section(
        tr("Rounds"),
        (
            tr("Round"),
            tr("Played"),
            tr("Mode"),
            tr("Turns"),
            tr_as("count", "Right"),
            tr("Median"),
            tr("Fastest"),
            "",
        ),
        rows,
    )


def narrow_rounds_table(rounds: Sequence[ListedRound]) -> Section:
    """For 80 columns: a mark beside a round's number stands for the last column."""
    table = rounds_table(rounds)
    marks = [_MARKS.get(_status(each.round), "") for each in rounds]
    rows = tuple((row[0] + mark, *row[1:-1]) for row, mark in zip(table.rows, marks, strict=True))
    note = " ".join(tr(meaning) for mark, meaning in _MEANINGS.items() if mark in marks)
    return Section(table.title, table.columns[:-1], rows, note)


def exclusion_sentence(exclusion: Exclusion) -> str:
    played = exclusion.round
    which = tr(
        "Round {id} ({profile}, {mode_name}, {started})",
        id=played.id,
        profile=exclusion.profile,
        mode_name=mode_name(played),
        started=_started(played),
    )
    if played.excluded == exclusion.excluded:
        return (
            tr("{which} was already excluded.", which=which)
            if played.excluded
            else tr("{which} was not excluded.", which=which)
        )
    if exclusion.excluded:
        return tr(
            "{which} is out of all figures and records. To undo that: wittyvoice rounds restore {id}",
            which=which,
            id=played.id,
        )
    return tr("{which} counts again.", which=which)


def _status(played: Round) -> str:
    if played.excluded:
        return "excluded"
    return "future" if played.in_future else "" if played.ranked else "unranked"


def _started(played: Round) -> str:
    return f"{day_text(played.day)} {played.started_at[11:16]}"
