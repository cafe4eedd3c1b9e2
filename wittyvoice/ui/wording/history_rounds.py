"""The list of rounds, and what became of excluding one, in words."""

from collections.abc import Sequence

from wittyvoice.history.analysis.round_list import Exclusion, ListedRound
from wittyvoice.history.storage.rounds import Round
from wittyvoice.kit.language import marked, number, tr, tr_as
from wittyvoice.play.round_info import Input
from wittyvoice.ui.wording.history import Section, mode_name
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.numbers import day_text, milliseconds, percent

_STATUSES = {"*": marked("unranked"), "x": marked("excluded"), "!": marked("future")}
_MEANINGS = {
    "*": marked("* is unranked."),
    "x": marked("x is excluded."),
    "!": marked("! is in the future, and in no figure."),
}
_EXCLUSIONS = {  # by whether it was excluded, and whether it is now
    (True, True): marked("Round {id} ({about}) was already excluded."),
    (False, False): marked("Round {id} ({about}) was not excluded."),
    (False, True): marked(
        "Round {id} ({about}) is out of all figures and records. To undo that: wittyvoice rounds restore {id}"
    ),
    (True, False): marked("Round {id} ({about}) counts again."),
}


def rounds_table(rounds: Sequence[ListedRound]) -> Section:
    """For 80 columns: a mark beside a round's number gives its status."""
    marks = {_mark(each.round) for each in rounds}
    rows = tuple(
        (
            f"{each.round.id}{_mark(each.round)}",
            _started(each.round),
            mode_name(each.round),
            number(each.round.turns),
            percent(each.figures.accuracy),
            milliseconds(each.time_ms),
            milliseconds(each.fastest_ms),
        )
        for each in rounds
    )
    right = tr_as("count", "Right")
    columns = (tr("Round"), tr("Played"), tr("Mode"), tr("Turns"), right, tr("Median"), tr("Fastest"))
    note = " ".join(tr(meaning) for mark, meaning in _MEANINGS.items() if mark in marks)
    return Section(tr("Rounds"), columns, rows, note)


def round_notes(listed: ListedRound) -> str:
    played, figures = listed.round, listed.figures
    right = tr("{right} of {calls} right", right=figures.right, calls=figures.turns)
    keys = name_of(played.input) if played.input == Input.KEYS else ""
    return " · ".join(
        filter(None, (played.started_at[11:16], right, keys, tr(_STATUSES.get(_mark(played), ""))))
    )


def exclusion_sentence(exclusion: Exclusion) -> str:
    played = exclusion.round
    about = f"{exclusion.profile}, {mode_name(played)}, {_started(played)}"
    return tr(_EXCLUSIONS[played.excluded, exclusion.excluded], id=played.id, about=about)


def _mark(played: Round) -> str:
    if played.excluded:
        return "x"
    return "!" if played.in_future else "" if played.ranked else "*"


def _started(played: Round) -> str:
    return f"{day_text(played.day)} {played.started_at[11:16]}"
