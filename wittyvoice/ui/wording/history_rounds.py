"""The list of rounds, and what became of a backup or an import, in words."""

from collections.abc import Sequence

from wittyvoice.history.rounds import Exclusion, ListedRound
from wittyvoice.history.transfer import Imported
from wittyvoice.history.turns import Round
from wittyvoice.ui.wording.history import Section, mode_name
from wittyvoice.ui.wording.numbers import counted, day_text, milliseconds, percent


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
            "excluded" if each.round.excluded else "" if each.round.ranked else "unranked",
        )
        for each in rounds
    )
    return Section("Rounds", ("Round", "Played", "Mode", "Turns", "Right", "Median", "Fastest", ""), rows)


def narrow_rounds_table(rounds: Sequence[ListedRound]) -> Section:
    """For 80 columns: a mark beside a round's number stands for the last column."""
    table = rounds_table(rounds)
    marks = ["x" if each.round.excluded else "" if each.round.ranked else "*" for each in rounds]
    rows = tuple((row[0] + mark, *row[1:-1]) for row, mark in zip(table.rows, marks, strict=True))
    note = "A round with * is unranked, and one with x is excluded." if any(marks) else ""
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


def import_sentence(imported: Imported) -> str:
    known = f" Already here: {counted(imported.known_rounds, 'round')}." if imported.known_rounds else ""
    if not imported.rounds:
        return f"Nothing new to import.{known}"
    added = f"{counted(imported.rounds, 'round')} with {counted(imported.turns, 'turn')}"
    return f"Imported {added} for {', '.join(imported.profiles)}.{known}"


def _started(played: Round) -> str:
    return f"{day_text(played.day)} {played.started_at[11:16]}"
