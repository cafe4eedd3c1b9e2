"""The one check of how a microphone sounds: for `doctor`, before a game, and during calibration."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from wittyvoice.audio.devices import how_to_unmute
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.kit.language import tr
from wittyvoice.rules.utterance import Utterance

NOISY_DB = -42.0
QUIET_VOICE_DB = -42.0
CLEAR_OF_NOISE_DB = 15.0
MUTED_AFTER_S = 3.0
_METER_AHEAD_S = 0.2  # of `heard_until_s`, which waits for the voice detector
_REPORTS_KEPT = 600  # the longest utterance, at the window's pace


class Grade(Enum):
    OK = auto()
    NOTE = auto()
    PROBLEM = auto()


@dataclass(frozen=True)
class Finding:
    grade: Grade
    subject: str  # a key, which the view words
    words: str | Callable[[], str]  # a standing finding is worded when it is shown

    @property
    def text(self) -> str:
        return self.words if isinstance(self.words, str) else self.words()


MUTED = Finding(
    Grade.PROBLEM,
    "level",
    lambda: tr("the microphone gives only silence; {how_to_unmute}", how_to_unmute=how_to_unmute()),
)
CLIPPING = Finding(
    Grade.PROBLEM, "clipping", lambda: tr("your voice clips; lower the input volume, or sit back")
)
TOO_QUIET = Finding(
    Grade.PROBLEM, "level", lambda: tr("too quiet; speak up, come closer, or raise the input volume")
)
NOISY = Finding(
    Grade.PROBLEM, "noise", lambda: tr("the room is noisy; turn off fans and music, or come closer")
)


def sound_problems(noise_db: float, voice_db: float | None, *, clipped: bool) -> list[Finding]:
    """The worst first. Levels are in dBFS, and `voice_db` is the voice's loudest moment, if one was heard."""
    noisy = noise_db > NOISY_DB
    least_db = QUIET_VOICE_DB if noisy else max(QUIET_VOICE_DB, noise_db + CLEAR_OF_NOISE_DB)
    found = {CLIPPING: clipped, TOO_QUIET: voice_db is not None and voice_db < least_db, NOISY: noisy}
    return [problem for problem, applies in found.items() if applies]


class LiveCheck:
    """Follows a listener's reports. `problem` is the worst one with the last thing `heard`, or `MUTED`."""

    def __init__(self) -> None:
        self.heard: Utterance | None = None
        self.problem: Finding | None = None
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
