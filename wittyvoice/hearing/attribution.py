"""Whose voice it was: the player's or the room's. Nothing else decides that. Levels are in dBFS."""

from collections.abc import Sequence
from dataclasses import replace

from wittyvoice.rules.utterance import LONGEST_PAUSE_S, Token, Utterance, Whose

FAINTER_DB = 15.0
MUTTERED_DB = 4.0  # by how much more an "uh" may be fainter, and still be the player's
REMEMBERED = 5  # calls
MOVED_AFTER = 2  # faint calls in a row: the player has moved away, or lowered their voice
SURELY_NEAR_DB = -30.0  # a call that made this one the room's would all but clip
HINDSIGHT_S = 3.0
SENTENCE_S = 1.2  # longer than what slips out of a player


def is_from_afar(level_db: float, near_db: float) -> bool:
    return level_db < near_db - FAINTER_DB


class PlayerLevel:
    """Follows the level of the player's clear calls."""

    def __init__(self) -> None:
        self._calls_db: list[float] = []
        self._faint_db: list[float] = []

    @property
    def softest_db(self) -> float | None:
        """The yardstick, since a player's shout and their plain voice also lie far apart."""
        return min(self._calls_db, default=None)

    def whose(self, level_db: float) -> Whose:
        if self.softest_db is None:
            return Whose.UNDECIDED
        return Whose.ROOM if is_from_afar(level_db, self.softest_db) else Whose.PLAYER

    def note_call(self, level_db: float) -> None:
        if len(self._calls_db) == 1 and is_from_afar(self._calls_db[0], level_db):
            self._calls_db = []  # that one was the television's
        if self.whose(level_db) is not Whose.ROOM:
            self._calls_db, self._faint_db = [*self._calls_db, level_db][-REMEMBERED:], []
        elif len(self._faint_db) + 1 < MOVED_AFTER:
            self._faint_db.append(level_db)
        else:
            self._calls_db, self._faint_db = [*self._faint_db, level_db], []


def attributed(recent: Sequence[Utterance]) -> list[Utterance]:
    """Settles what a voice's level alone leaves open, by what was said around it."""
    settled = [replace(each, whose=_whose(each, recent)) for each in recent]
    return [
        replace(each, whose=Whose.EITHER, tokens=(), chances=each.readings)
        if _is_muttered(each, recent)
        else each
        for each in settled
    ]


def _is_muttered(voice: Utterance, recent: Sequence[Utterance]) -> bool:
    """A player's "uh" can be as faint as the room's talk. One that leads up to their call may be either."""
    if voice.whose is not Whose.ROOM or voice.tokens != (Token.FILLER,) or not voice.sure:
        return False
    return any(
        each.words
        and 0 <= each.onset_s - voice.end_s <= LONGEST_PAUSE_S
        and not is_from_afar(voice.level_db + MUTTERED_DB, each.level_db)
        for each in recent
    )


def _whose(voice: Utterance, recent: Sequence[Utterance]) -> Whose:
    is_sentence = voice.tokens == (Token.OTHER,) and voice.end_s - voice.onset_s > SENTENCE_S
    if voice.whose is not Whose.UNDECIDED:
        return Whose.EITHER if is_sentence and voice.whose is Whose.PLAYER else voice.whose
    after = [each for each in recent if voice.onset_s < each.onset_s <= voice.end_s + HINDSIGHT_S]
    if any(each.words and is_from_afar(voice.level_db, each.level_db) for each in after):
        return Whose.ROOM
    # What follows a call word is a remark, and shows no other speaker.
    around = [each for each in recent if each.onset_s < voice.onset_s] + ([] if voice.words else after)
    if is_sentence or (not voice.is_clear_call and any(Token.OTHER in each.tokens for each in around)):
        return Whose.EITHER
    near_call = any(each.words and each.level_db >= SURELY_NEAR_DB for each in (voice, *after))
    return Whose.PLAYER if near_call else Whose.UNDECIDED
