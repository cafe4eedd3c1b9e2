"""The list of rounds, and what became of excluding one, in words."""

from collections.abc import Sequence

from wittyvoice.history.analysis.round_list import Exclusion, ListedRound
from wittyvoice.history.storage.rounds import Round
from wittyvoice.ui.wording.history import Section, mode_name
from wittyvoice.ui.wording.numbers import day_text, milliseconds, percent

_MARKS = {"unranked": "*", "excluded": "x", "future": "!"}
_MEANINGS = {"*": "* is unranked.", "x": "x is excluded.", "!": "! is in the future, and in no figure."}


def rounds_table(rounds: Sequence[ListedRound]) -> Section:
    rows = tuple(
        (
            str(each.round.id),
            _started(each.round),
            mode_name(each.round),
            f"{each.round.turns:,}",
            percent(each.figures.accuracy),
            milliseconds(each.figures.median_ms),
            milliseconds(each.fastest_ms),
            _status(each.round),
        )
        for each in rounds
    )
    return Section("Rounds", ("Round", "Played", "Mode", "Turns", "Right", "Median", "Fastest", ""), rows)


def narrow_rounds_table(rounds: Sequence[ListedRound]) -> Section:
    """For 80 columns: a mark beside a round's number stands for the last column."""
    table = rounds_table(rounds)
    marks = [_MARKS.get(row[-1], "") for row in table.rows]
    rows = tuple((row[0] + mark, *row[1:-1]) for row, mark in zip(table.rows, marks, strict=True))
    note = " ".join(meaning for mark, meaning in _MEANINGS.items() if mark in marks)
    return Section(table.title, table.columns[:-1], rows, note)


def exclusion_sentence(exclusion: Exclusion) -> str:
    played = exclusion.round
    which = f"Round {played.id} ({exclusion.profile}, {mode_name(played)}, {_started(played)})"
    if played.excluded == exclusion.excluded:
        return f"{which} was {'already' if played.excluded else 'not'} excluded."
    if exclusion.excluded:
        return (
            f"{which} is out of all figures and records. To undo that: wittyvoice rounds restore {played.id}"
        )
    return f"{which} counts again."


def _status(played: Round) -> str:
    if played.excluded:
        return "excluded"
    return "future" if played.in_future else "" if played.ranked else "unranked"


def _started(played: Round) -> str:
    return f"{day_text(played.day)} {played.started_at[11:16]}"
