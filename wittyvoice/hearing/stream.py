"""Cut a stream of samples into utterances, on the clock of the samples themselves."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.attribution import PlayerLevel
from wittyvoice.hearing.interpreter import Interpreter
from wittyvoice.hearing.levels import DEAD_S, MicrophoneFloor, would_hide_a_call
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.hearing.models.spectra import FRAME_S
from wittyvoice.hearing.recogniser import AnyRecogniser
from wittyvoice.hearing.spans import Span, voiced_spans
from wittyvoice.hearing.tape import Tape
from wittyvoice.hearing.thresholds import TAIL_S, USUAL, Thresholds
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.rules.utterance import Reading, Utterance, Whose, is_call_and_remark, is_double

_LONGEST_WAIT_S = 1.0  # that a player can set
_FLOOR_EVERY_S = 0.09


class State(Enum):
    """What the stream is in the middle of. `_follow` picks the next, and `_spans` ends a remark."""

    QUIET = auto()  # no voice; the detector is asked only when something rises over the floor
    ROOM_TALK = auto()  # a voice from across the room, which holds nothing up
    SPEAKING = auto()  # a near voice, not yet recognised
    WAITING = auto()  # it has paused and been recognised, but a second word may follow
    REMARK = auto()  # the call has been reported, and the rest of that voice is passed over


@dataclass(frozen=True)
class _Step:
    """A state, with the voice that is under way in it and what that comes to so far."""

    state: State = State.QUIET
    span: Span | None = None
    glimpse: Utterance | None = None


@dataclass(frozen=True)
class Learnt:
    """What hearing learns of a player and their microphone. It may outlast one stream."""

    wait: SecondWordWait = field(default_factory=SecondWordWait)
    level: PlayerLevel = field(default_factory=PlayerLevel)
    floor: MicrophoneFloor = field(default_factory=MicrophoneFloor)


class StreamHearing:
    """Times are seconds since the first sample fed."""

    def __init__(
        self, recogniser: AnyRecogniser, learnt: Learnt | None = None, limits: Thresholds = USUAL
    ) -> None:
        self._detector, self._learnt, self._limits = recogniser.voice, learnt or Learnt(), limits
        self._tape = Tape(limits.longest_utterance_s + _LONGEST_WAIT_S + 2 * limits.context_s)
        self._interpreter = Interpreter(recogniser, self._tape, limits)
        self.audio_of = self._interpreter.audio_of
        self._now = _Step()
        self._reported_s = 0.0
        self._stirred_s = self._asked_s = self._interrupted_s = self._floor_checked_s = -1.0
        self._last_voice_s: float | None = None
        self._dead_s: float | None = None

    @property
    def state(self) -> State:
        return self._now.state

    def feed(self, samples: Samples) -> list[Utterance]:
        utterances, tape = [], self._tape
        for _ in tape.steps(samples):
            if tape.rise_db > self._limits.rise_db:
                self._stirred_s = max(tape.now_s, self._limits.warm_up_s)
            if self._is_worth_asking():
                utterances += self._listen(ending=False)
            if tape.now_s >= max(DEAD_S, self._floor_checked_s + _FLOOR_EVERY_S):
                self._check_floor()
        return utterances

    def finish(self) -> list[Utterance]:
        """The utterance that the end of the stream cuts short, if any."""
        utterances = self._listen(ending=True) if self._tape.now_s else []
        if self._tape.now_s < DEAD_S and not utterances:  # too short to have been checked
            self._check_floor()
        return utterances

    def report(self, utterances: list[Utterance]) -> HearingReport:
        """How things stand, with the utterances that are new."""
        tape, span, noise_db = self._tape, self._now.span, self._tape.noise_db
        return HearingReport(
            heard_until_s=max(0.0, tape.now_s - self._limits.unsettled_s),
            utterances=tuple(utterances),
            voice_since_s=span.start_s if span and self.state is not State.ROOM_TALK else None,
            last_voice_s=self._last_voice_s,
            dead_s=self._dead_s,
            level_db=tape.level_db,
            noise_db=noise_db,
            masking=would_hide_a_call(noise_db, self._learnt.level.softest_db),
            glimpse=self._now.glimpse,
        )

    def _is_worth_asking(self) -> bool:
        """Every step when a result is due, every third while something sounds, and never in a still room."""
        now_s, span, limits = self._tape.now_s, self._now.span, self._limits
        due_s = TAIL_S if self.state is State.SPEAKING else self._learnt.wait.seconds
        if span and now_s - span.end_s > due_s - limits.ask_ahead_s:
            return True
        sounding = span is not None or now_s - self._stirred_s < limits.unsettled_s
        return sounding and now_s - self._asked_s > limits.ask_every_s and now_s >= limits.warm_up_s

    def _listen(self, ending: bool) -> list[Utterance]:
        self._asked_s = self._tape.now_s
        if (found := self._spans()) is None:
            return []
        spans, stirring = found
        self._now, utterances = _Step(), []
        for span in spans:
            whose = self._learnt.level.whose(span.level_db)
            if whose is not Whose.ROOM and span.firm_start_s is not None:
                self._note_voice_until(span.end_s)
            if span is not spans[-1]:
                said, fading_s = self._interpreter.finished(span, whose), 0.0
            else:
                self._now, said = self._follow(span, whose, stirring=stirring, ending=ending)
                fading_s = self._limits.fading_s
            if self.state in (State.QUIET, State.REMARK):  # that voice has been dealt with
                self._reported_s = min(span.end_s + fading_s, self._tape.now_s)
            if said:
                self._learn_from(said, span)
                utterances.append(said)
        return utterances

    def _follow(
        self, span: Span, whose: Whose, *, stirring: bool, ending: bool
    ) -> tuple[_Step, Utterance | None]:
        """The state that the latest voice leads to, and its utterance if that is over."""
        limits, quiet_s = self._limits, self._tape.now_s - span.end_s
        # Until its vowel comes, the detector may take a second word's consonant for a breath.
        may_go_on = stirring or self._tape.surge_db > limits.rise_db
        waited = quiet_s >= self._learnt.wait.seconds + limits.consonant_s * may_go_on - 1e-6
        if ending or waited or span.length_s >= limits.longest_utterance_s:
            return _Step(State.QUIET), self._interpreter.finished(span, whose)
        if whose is Whose.ROOM:
            return _Step(State.ROOM_TALK, span), None
        if quiet_s < TAIL_S:
            call = self._call_before_remark(span, whose)
            return _Step(State.REMARK) if call else _Step(State.SPEAKING, span), call
        # Recognised now, while the wait for a second word costs nothing.
        said = self._interpreter.finished(span, whose)
        if said and not stirring and said.chance_that(_needs_no_second_word) >= limits.settled:
            return _Step(State.QUIET), said
        return _Step(State.WAITING if said else State.SPEAKING, span, said), None

    def _spans(self) -> tuple[list[Span], bool] | None:
        """The voice not yet reported, and whether a word may be starting. None while a remark goes on."""
        tape, limits, span = self._tape, self._limits, self._now.span
        window = tape.measures_since(
            (span.start_s if span else tape.now_s - limits.look_back_s) - limits.context_s
        )
        first_s = tape.now_s - len(window) * FRAME_S
        chances = self._detector.chances(window)
        reported = max(0, round((self._reported_s - first_s) / FRAME_S))
        if self.state is State.REMARK:
            quiet = np.flatnonzero(chances.voice[reported:] < 0.5)
            reported = reported + int(quiet[0]) if len(quiet) else len(window)
            self._last_voice_s = self._reported_s = first_s + reported * FRAME_S
            if not len(quiet):
                return None
        for each in chances:
            each[:reported] = 0
        spans = voiced_spans(chances, first_s, self._learnt.wait.seconds, tape.level_between_db, limits)
        return spans, bool(chances.voice[-2:].max() > limits.stirring)

    def _call_before_remark(self, span: Span, whose: Whose) -> Utterance | None:
        """The call in a voice that goes on, once enough of the rest has been heard to pass it over."""
        pauses, word_s = span.pauses, self._limits.remark_s
        unbroken_s = (span.call_start_s or span.start_s) + self._limits.unbroken_call_s
        # A word after an "uh" gets its time too, since it may be the second half of a double.
        due_s = pauses[:2][-1][1] + word_s if pauses else unbroken_s
        if not max(due_s, self._interrupted_s + word_s) <= span.end_s <= due_s + 2.5 * word_s:
            return None
        self._interrupted_s = self._tape.now_s
        # What is hard to hear may be the room's talk, and the player's call would pass for its remark.
        if not (said := self._interpreter.so_far(span, whose)) or said.flaw:
            return None
        # A laugh is read as nothing, which leaves just the call.
        laughed = bool(pauses) and span.end_s - pauses[0][1] >= word_s * (1 + is_double(said.tokens))
        chance = said.chance_that(lambda r: is_call_and_remark(r) or (laughed and r == said.words != ()))
        if chance < self._limits.settled:
            return None
        return replace(said, end_s=pauses[0][0]) if pauses and len(said.words) == 1 else said

    def _learn_from(self, said: Utterance, span: Span) -> None:
        learnt, is_near = self._learnt, said.whose is not Whose.ROOM
        if is_near:
            self._note_voice_until(span.end_s)
            around_s = span.start_s - 2 * self._limits.context_s
            learnt.floor.note_voice(self._tape.floor_since_db(around_s) if said.words else None)
        if said.is_clear_call:
            learnt.level.note_call(said.level_db)
            if is_double(said.tokens) and is_near:
                learnt.wait.note(max((end_s - start_s for start_s, end_s in span.pauses), default=0.0))

    def _note_voice_until(self, end_s: float) -> None:
        self._last_voice_s = max(end_s, self._last_voice_s or 0)

    def _check_floor(self) -> None:
        now_s = self._floor_checked_s = self._tape.now_s
        self._learnt.floor.note_room(self._tape.noise_db)
        if self._learnt.floor.is_dead(self._tape.level_between_db(now_s - DEAD_S, now_s)):
            self._dead_s = max(now_s, DEAD_S)


def _needs_no_second_word(reading: Reading) -> bool:
    return is_double(reading) or is_call_and_remark(reading)
