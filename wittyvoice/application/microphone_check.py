"""The one check of how a microphone sounds: for `doctor`, before a game, and during calibration."""

from collections import deque
from enum import Enum, auto

from wittyvoice.hearing.listener import HearingReport
from wittyvoice.rules.utterance import Utterance

NOISY_DB = -42.0
QUIET_VOICE_DB = -42.0
CLEAR_OF_NOISE_DB = 15.0
MUTED_AFTER_S = 3.0
_METER_AHEAD_S = 0.2  # of `heard_until_s`, which waits for the voice detector
_REPORTS_KEPT = 600  # the longest utterance, at the window's pace


class SoundProblem(Enum):
    MUTED = auto()
    CLIPPING = auto()
    TOO_QUIET = auto()
    NOISY = auto()


MUTED, CLIPPING, TOO_QUIET, NOISY = SoundProblem


def sound_problems(noise_db: float, voice_db: float | None, *, clipped: bool) -> list[SoundProblem]:
    """The worst first. Levels are in dBFS, and `voice_db` is the voice's loudest moment, if one was heard."""
    noisy = noise_db > NOISY_DB
    least_db = QUIET_VOICE_DB if noisy else max(QUIET_VOICE_DB, noise_db + CLEAR_OF_NOISE_DB)
    found = {CLIPPING: clipped, TOO_QUIET: voice_db is not None and voice_db < least_db, NOISY: noisy}
    return [problem for problem, applies in found.items() if applies]


class LiveCheck:
    """Follows a listener's reports. `problem` is the worst one with the last thing `heard`, or `MUTED`."""

    def __init__(self) -> None:
        self.heard: Utterance | None = None
        self.problem: SoundProblem | None = None
        self._recent: deque[HearingReport] = deque(maxlen=_REPORTS_KEPT)
        self._since_s: float | None = None

    def follow(self, report: HearingReport) -> None:
        self._since_s = self._since_s or report.heard_until_s
        self._recent.append(report)
        if report.utterances:
            # Picked by their time, since `voice_since_s` leaves a faint voice out.
            said = self.heard = report.utterances[-1]
            voiced = [each for each in self._recent if each.heard_until_s + _METER_AHEAD_S >= said.onset_s]
            voice_db = max([said.level_db, *(each.level_db for each in voiced)])  # a stall may miss the peak
            clipped = any(each.clipping for each in voiced)
            self.problem = next(iter(sound_problems(report.noise_db, voice_db, clipped=clipped)), None)
        elif self.heard is None:
            silent_s = report.heard_until_s - max(self._since_s, report.last_signal_s or 0)
            self.problem = MUTED if silent_s > MUTED_AFTER_S else None
