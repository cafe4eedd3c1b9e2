"""Calibration: prompting a player through the calls, fitting the hearing to them, and undoing that."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from wittyvoice.application.learning import consent_of, take_of
from wittyvoice.application.listening import recogniser_for
from wittyvoice.application.microphone_check import TOO_QUIET, LiveCheck, SoundProblem
from wittyvoice.application.pauses import remembered_wait
from wittyvoice.application.player import Player
from wittyvoice.hearing.listener import HearingReport, Listener
from wittyvoice.hearing.thresholds import LONGEST_CALL_S
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.language import tr
from wittyvoice.rules.calls import Call
from wittyvoice.rules.utterance import LONGEST_PAUSE_S, Utterance, Whose
from wittyvoice.voiceprint import store
from wittyvoice.voiceprint.adapting import CalibrationResult, calibrate
from wittyvoice.voiceprint.labelled import read_takes
from wittyvoice.voiceprint.takes import Take, is_whisper

# With enough doubles to settle the wait for a second word.
PROMPTS = (
    "ping", "tong", "king", "pong", "ting", "kong", "ping-pong", "tong-ting", "king-kong",
    "ting", "pong", "kong", "ping", "tong", "king", "ting-tong", "kong-king", "pong-ping",
    "kong", "ting", "ping", "tong", "king", "pong", "ping-pong", "king-kong",
)  # fmt: skip

_PATIENCE_S = 5.0


class Advice(Enum):
    NOTHING_HEARD = auto()
    TOO_LONG = auto()


class CalibrationSession:
    """Collects a take for each prompt. A view calls `tick` often, and draws the prompt and the advice."""

    def __init__(
        self, listener: Listener, wait: SecondWordWait, clock: Callable[[], float] = clock_s
    ) -> None:
        self._listener, self._wait, self._clock = listener, wait, clock
        self._first_half: Utterance | None = None  # of a double, if its second word is yet to come
        self._asked_s = clock()
        self._spoilt_until_s = self._asked_s
        self._check = LiveCheck()
        self.takes: list[Take] = []
        self.advice: Advice | SoundProblem | None = None
        self.report: HearingReport = listener.poll()

    @property
    def finished(self) -> bool:
        return len(self.takes) == len(PROMPTS)

    @property
    def prompt(self) -> str | None:
        return None if self.finished else PROMPTS[len(self.takes)]

    @property
    def progress(self) -> float:
        return len(self.takes) / len(PROMPTS)

    def tick(self) -> None:
        self.report = report = self._listener.poll()
        self._check.follow(report)
        self._spoilt_until_s = max([self._spoilt_until_s, *(loss.end_s for loss in report.losses)])
        for said in report.utterances:
            is_no_call = is_whisper(said) or (said.whose is Whose.ROOM and not said.words)
            if said.onset_s > max(self._asked_s, self._spoilt_until_s) and not is_no_call:
                self._hear(said)
        half = self._first_half
        if half and report.voice_since_s is None and report.heard_until_s > half.end_s + LONGEST_PAUSE_S:
            self._take(half)  # it was the whole double, misheard
        if report.outage:
            self.advice = None
        elif report.voice_since_s is None and report.heard_until_s - self._asked_s > _PATIENCE_S:
            self.advice = Advice.NOTHING_HEARD

    def redo(self) -> None:
        """Ask for the last call again, after a slip of the tongue."""
        del self.takes[-1:]
        self._asked_s, self._first_half = self._clock(), None

    def _hear(self, said: Utterance) -> None:
        if half := self._first_half:
            self._wait.note(min(said.onset_s - half.end_s, LONGEST_PAUSE_S))
            self._take(replace(half, end_s=said.end_s))
        elif self.prompt and Call(self.prompt).is_double and len(said.words) < 2:
            self._first_half = said
        else:
            self._take(said)

    def _take(self, said: Utterance) -> None:
        self._asked_s, self._first_half = self._clock(), None
        if not (prompt := self.prompt):
            return
        if said.end_s - said.onset_s >= LONGEST_CALL_S:
            self.advice = Advice.TOO_LONG
            return
        self.takes.append(take_of(self._listener, said, Call(prompt)))
        self.advice = TOO_QUIET if said.whose is Whose.ROOM else self._check.problem


def takes_in(folder: Path, player: Player) -> list[Take]:
    """From recordings that are named by their call."""
    recogniser = recogniser_for(player, verifier=False)
    with remembered_wait(player) as wait:
        return read_takes(folder, recogniser, wait, lambda why: player.warn(tr("Skipped {why}", why=why)))


def fit_and_adopt(player: Player, takes: Sequence[Take]) -> CalibrationResult:
    result = calibrate(recogniser_for(player), takes, player.profile)
    if not result.kept and consent_of(player):
        store.add_learnt(player.profile, takes)  # learning needs prompted words to be tried on
    return result


def undo_calibration(player: Player) -> None:
    """Brings back the earlier words, and the earlier model if the calibration changed it."""
    earlier_model = store.undo(player.profile)
    if earlier_model is not None:
        player.change("model", earlier_model)
