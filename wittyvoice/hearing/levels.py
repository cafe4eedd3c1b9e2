"""What levels say about the microphone and the noise. They are in dBFS."""

from math import inf

from wittyvoice.rules.utterance import Flaw, Whose

VERY_QUIET_DB = -48.0
CLEAR_DB = 18.0  # over the noise
AUDIBLE_NOISE_DB = -55.0
MASKING_NOISE_DB = -28.0  # it hides any call
HIDDEN_DB = 6.0  # a call that stands less over the noise may go unheard

DEAD_S = 0.5  # for which a microphone must be dead to have swallowed a call
DEAD_FALL_DB = 15.0
DEAD_FLOOR_DB = -70.0
ZEROS_DB = -110.0


def flaw_of(level_db: float, noise_db: float, whose: Whose) -> Flaw | None:
    """What to blame if a sound of this level is in doubt."""
    masked = level_db - noise_db < CLEAR_DB
    if masked and noise_db > AUDIBLE_NOISE_DB and whose is not Whose.ROOM:
        return Flaw.NOISE
    return Flaw.TOO_QUIET if masked or level_db < VERY_QUIET_DB or whose is Whose.ROOM else None


def would_hide_a_call(noise_db: float, call_db: float | None) -> bool:
    return noise_db > min(MASKING_NOISE_DB, inf if call_db is None else call_db - HIDDEN_DB)


class MicrophoneFloor:
    """Tells a dead microphone from a quiet room, since a mute switch leaves a little hiss and no zeros."""

    def __init__(self) -> None:
        self._working_db = -inf
        self._voice_came = False

    def note_room(self, floor_db: float) -> None:
        if not self._voice_came:
            self._working_db = max(self._working_db, floor_db)

    def note_voice(self, floor_db: float | None) -> None:
        """The floor around a call is a working one, however low. None for talk, which may have no gaps."""
        self._voice_came = True
        self._working_db = self._working_db if floor_db is None else floor_db

    def is_dead(self, level_db: float) -> bool:
        lowest_db = ZEROS_DB if self._voice_came else DEAD_FLOOR_DB
        return level_db <= max(lowest_db, self._working_db - DEAD_FALL_DB)
