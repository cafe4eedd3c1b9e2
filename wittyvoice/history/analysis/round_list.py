"""The list of a player's rounds, and taking one out of every figure or putting it back."""

import time
from dataclasses import dataclass

import numpy as np

from wittyvoice.errors import WittyError
from wittyvoice.history.analysis import bests
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.analysis.measures import Figures, median_ms
from wittyvoice.history.analysis.statistics import Scope
from wittyvoice.history.storage.database import reading, writing
from wittyvoice.history.storage.rounds import Round, load_rounds, round_ids
from wittyvoice.kit.language import tr
from wittyvoice.play.round_info import Mode

_LARGEST_ID = 2**63 - 1  # SQLite's
_OWN_SCORING = (Mode.RALLY, Mode.STEAL, Mode.MATCH)


@dataclass(frozen=True)
class ListedRound:
    round: Round
    figures: Figures
    fastest_ms: float | None
    time_ms: float | None  # the median as its summary gave it


@dataclass(frozen=True)
class Exclusion:
    profile: str
    round: Round  # as it was before
    excluded: bool


def list_rounds(profile: str, scope: Scope, last: int | None = None) -> tuple[list[ListedRound], int]:
    """All or the last so many, oldest first and the excluded too; then how many there are in all.

    Unless the scope says otherwise, they are of every input and display.
    """
    with reading() as connection:
        ids = round_ids(
            connection, profile, lambda series, day: scope.covers(series) and scope.covers_day(day)
        )
        rounds = load_rounds(connection, profile, everything=True, among=ids[-last:] if last else ids)
        turns = load_turns(connection, rounds)
    turns = turns[turns.attempted]
    spans, listed = turns.spans(), []
    for each in rounds:
        span = spans.get(each.id, slice(0))
        figures = turns.figures(span)
        fastest_ms = float(np.nanmin(turns.reaction_ms[span])) if figures.timed else None
        time_ms = median_ms(turns[span].attempts_ms) if _scored_by_time(each) else figures.median_ms
        listed.append(ListedRound(each, figures, fastest_ms, time_ms))
    return listed, len(ids)


def _scored_by_time(played: Round) -> bool:
    if played.usual_length:
        return played.mode not in (Mode.CLASSIC, Mode.SPRINT, Mode.SURVIVAL, *_OWN_SCORING)
    return played.mode not in _OWN_SCORING


def set_excluded(round_id: int, excluded: bool) -> Exclusion:
    """Of any profile. The bests of its series are worked out again, since averages roll through it."""
    with reading() as connection:  # so that a mistyped number writes nothing
        query = "SELECT name FROM rounds JOIN profiles ON profile_id = profiles.id WHERE rounds.id = ?"
        owner = connection.execute(query, (max(0, min(round_id, _LARGEST_ID)),)).fetchone()
        rounds = load_rounds(connection, str(owner[0]), everything=True, among=[round_id]) if owner else []
    if not rounds:
        raise WittyError(tr("there is no round {round_id}; wittyvoice rounds lists them", round_id=round_id))
    with writing() as connection:
        # Later than the choice that it replaces, even if that came from a computer whose clock is ahead.
        later_s = "max(:now_s, (SELECT chosen_s + 0.001 FROM rounds WHERE id = :id))"
        choice = f"SET excluded = :excluded, chosen_s = {later_s}"
        values = {"excluded": excluded, "now_s": time.time(), "id": round_id}
        # The first is so that undoing an import keeps this choice.
        connection.execute(f"UPDATE import_changes {choice} WHERE round_id = :id", values)
        connection.execute(f"UPDATE rounds {choice} WHERE id = :id", values)
        bests.work_out_again(connection, owner[0], {rounds[0].series})
    return Exclusion(owner[0], rounds[0], excluded)
