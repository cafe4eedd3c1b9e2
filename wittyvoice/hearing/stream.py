"""Cut a stream of samples into utterances, on the clock of the samples themselves."""

from dataclasses import replace

import numpy as np

from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.hearing.certainty import Heard
from wittyvoice.hearing.levels import PlayerLevel, flaw_of
from wittyvoice.hearing.models.spectra import FRAME_S, HOP
from wittyvoice.hearing.recogniser import Recognising
from wittyvoice.hearing.spans import Span, voiced_spans
from wittyvoice.hearing.tape import Tape
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.rules.utterance import (
    Flaw,
    Loudness,
    Reading,
    Token,
    Utterance,
    is_call_and_remark,
    is_double,
    without_remark,
    words_of,
)

LEAD_S, TAIL_S = 0.12, 0.10  # handed to the recognisers around the voice
LONGEST_CALL_S = 2.8
LONGEST_UTTERANCE_S = 4.0

_CONTEXT_S = 0.7  # of the room before a voice
_KEPT_S = LONGEST_UTTERANCE_S + 1 + 2 * _CONTEXT_S  # with the longest wait
_UNSETTLED_S = 0.2  # the detector may yet change its mind about this much
_RISE_DB = 5.0  # over the floor, for the detector to be asked at all
_SHORTEST_CALL_S = 0.12
_LONGEST_FAINT_CALL_S = 1.2
_WARM_UP_S = 0.6  # with less, the detector cannot tell the room from a voice
_SAME_SPAN_S = 0.035
_SILENT_SHARE = 0.002  # of an utterance's peak
_GUESS_S = 0.02
_CONSONANT_S = 0.1
_SHORTEST_LEAD_IN_S = 0.08  # a smaller difference between the two onsets is the detector's own error
_WORD_S = 0.5  # enough of what follows a call to tell a second call word from a remark
_UNBROKEN_CALL_S = 1.3  # by when an unbroken voice has more than a call in it
_STANDS_OUT_DB = 8.0  # the least by which an "uh" is louder than what comes before and after it
_ECHO_S = 0.2  # by when a room has fallen that far
_SETTLED = 0.85  # the chance at which nothing more need be heard


def _is_complete(reading: Reading) -> bool:
    return is_double(reading) or is_call_and_remark(reading)


class Hearing:
    """Times are seconds since the first sample fed."""

    def __init__(
        self, recogniser: Recognising, wait: SecondWordWait | None = None, level: PlayerLevel | None = None
    ) -> None:
        """What it learns of the player goes into `wait` and `level`, which may outlast it."""
        self._recogniser, self._tape = recogniser, Tape(_KEPT_S)
        self._wait, self._level = wait or SecondWordWait(), level or PlayerLevel()
        self._reported_s = 0.0
        self._in_remark = False  # the voice at `_reported_s` follows a call that has been reported
        self._stirred_s = self._asked_s = self._interrupted_s = -1.0
        self._open: Span | None = None
        self._early: tuple[Span, Heard] | None = None
        self.voice_since_s: float | None = None  # the start of the player's voice that is under way
        self.glimpse: Utterance | None = None  # what that voice comes to, if no second word follows
        self.last_voice_s: float | None = None

    @property
    def level_db(self) -> float:
        return self._tape.level_db

    @property
    def noise_db(self) -> float:
        return self._tape.noise_db

    @property
    def _now_s(self) -> float:
        return self._tape.now_s

    @property
    def heard_until_s(self) -> float:
        return max(0.0, self._now_s - _UNSETTLED_S)

    def feed(self, samples: Samples) -> list[Utterance]:
        utterances = []
        for _ in self._tape.steps(samples):
            if self._tape.rise_db > _RISE_DB:
                self._stirred_s = max(self._now_s, _WARM_UP_S)
            if self._is_worth_asking():
                utterances += self._listen(ending=False)
        return utterances

    def finish(self) -> list[Utterance]:
        """The utterance that the end of the stream cuts short, if any."""
        return self._listen(ending=True) if self._now_s else []

    def audio_of(self, start_s: float, end_s: float) -> Samples:
        """A recent stretch of voice with the margins that the recognisers were trained on."""
        return self._tape.between(start_s - LEAD_S, end_s + TAIL_S).copy()

    def _is_worth_asking(self) -> bool:
        """Every step when a result is due, every third while something sounds, and never in a still room."""
        if self._open:
            due_s = self._wait.seconds if self.glimpse or self.voice_since_s is None else TAIL_S
            if self._now_s - self._open.end_s > due_s - 0.03:
                return True
        sounding = self._open is not None or self._now_s - self._stirred_s < _UNSETTLED_S
        return sounding and self._now_s - self._asked_s > 0.05 and self._now_s >= _WARM_UP_S

    def _listen(self, ending: bool) -> list[Utterance]:
        self._asked_s, wait_s = self._now_s, self._wait.seconds
        spans, stirring = self._spans(wait_s)
        self._open = self.voice_since_s = self.glimpse = None
        utterances = []
        for span in spans:
            quiet_s = self._now_s - span.end_s
            is_near = self._level.loudness(span.level_db) is not Loudness.FAINT
            if is_near and span.firm_start_s is not None:
                self.last_voice_s = max(span.end_s, self.last_voice_s or 0)
            # Until its vowel comes, the detector may take a second word's consonant for a breath.
            may_go_on = stirring or self._tape.surge_db > _RISE_DB
            waited = quiet_s >= wait_s + _CONSONANT_S * may_go_on - 1e-6
            if span is not spans[-1]:
                utterances += self._close(span, self._utterance(span, self._heard(span)), fading_s=0)
            elif ending or waited or span.end_s - span.start_s >= LONGEST_UTTERANCE_S:
                utterances += self._close(span, self._utterance(span, self._heard(span)))
            elif is_near and (finished := self._finished_early(span, stirring)):
                utterances += self._close(span, finished)
            else:
                self._open, self.voice_since_s = span, span.start_s if is_near else None
        return utterances

    def _spans(self, wait_s: float) -> tuple[list[Span], bool]:
        """The voice not yet reported, and whether a word may be starting in the very last frames."""
        from_s = (self._open.start_s if self._open else self._now_s - 0.5) - _CONTEXT_S
        window = self._tape.measures_since(from_s)
        first_s = self._now_s - len(window) * FRAME_S
        chances = self._recogniser.voice.chances(window)
        reported = max(0, round((self._reported_s - first_s) / FRAME_S))
        if self._in_remark:
            quiet = np.flatnonzero(chances.voice[reported:] < 0.5)
            self._in_remark = not len(quiet)
            reported += int(quiet[0]) if len(quiet) else len(window) - reported
            self.last_voice_s = self._reported_s = first_s + reported * FRAME_S
        for each in chances:
            each[:reported] = 0
        spans = voiced_spans(chances, first_s, wait_s, self._tape.level_between_db)
        return spans, bool(chances.voice[-2:].max() > 0.15)

    def _finished_early(self, span: Span, stirring: bool) -> Utterance | None:
        """A double needs no wait for a second word, and nor does a call that a remark has followed."""
        if self._now_s - span.end_s < TAIL_S:
            return self._call_before_remark(span)
        # Recognised now, while the wait for a second word costs nothing.
        said = self.glimpse = self._utterance(span, self._heard(span))
        return said if said and not stirring and said.chance_that(_is_complete) >= _SETTLED else None

    def _call_before_remark(self, span: Span) -> Utterance | None:
        """The call in a voice that goes on, once enough of the rest has been heard to pass it over."""
        pauses, first_word_s = span.pauses, span.call_start_s or span.start_s
        # A word after an "uh" gets its time too, since it may be the second half of a double.
        due_s = pauses[:2][-1][1] + _WORD_S if pauses else first_word_s + _UNBROKEN_CALL_S
        if not max(due_s, self._interrupted_s + _WORD_S) <= span.end_s <= due_s + 2.5 * _WORD_S:
            return None
        self._interrupted_s = self._now_s
        audio = self.audio_of(span.start_s, self._now_s - TAIL_S)
        if not (said := self._utterance(span, self._recogniser.recognise(audio))):
            return None
        # A laugh is read as nothing, which leaves just the call.
        laughed = bool(pauses) and span.end_s - pauses[0][1] >= _WORD_S * (1 + is_double(said.tokens))
        chance = said.chance_that(lambda r: is_call_and_remark(r) or (laughed and r == said.words != ()))
        if chance < _SETTLED:
            return None
        self._in_remark = True
        return replace(said, end_s=pauses[0][0]) if pauses and len(said.words) == 1 else said

    def _heard(self, span: Span) -> Heard:
        length_s = span.end_s - span.start_s
        if span.whispered or (span.firm_start_s is None and length_s < _SHORTEST_CALL_S):
            return Heard((), 1.0)
        is_faint = self._level.loudness(span.level_db) is Loudness.FAINT
        if length_s > (_LONGEST_FAINT_CALL_S if is_faint else LONGEST_CALL_S):
            return Heard((Token.OTHER,), 1.0)
        if self._early:
            earlier, heard = self._early
            if max(abs(span.start_s - earlier.start_s), abs(span.end_s - earlier.end_s)) < _SAME_SPAN_S:
                return heard
        self._early = span, self._recogniser.recognise(self.audio_of(span.start_s, span.end_s))
        return self._early[1]

    def _utterance(self, span: Span, heard: Heard) -> Utterance | None:
        """None for a sound that was no speech."""
        level_db, loudness = span.level_db, self._level.loudness(span.level_db)
        if span.whispered and span.end_s - span.start_s >= _SHORTEST_CALL_S:
            return Utterance(span.start_s, span.end_s, (), 0, False, level_db=level_db, flaw=Flaw.TOO_QUIET)
        # What the detector half believes may be a cough or a knock; only a call word proves it a voice.
        if not words_of(heard.tokens) and (span.firm_start_s is None or (heard.sure and not heard.tokens)):
            return None
        # A note of music sounds like a hum, but the music goes on around it.
        if Token.FILLER in without_remark(heard.tokens) and not self._stands_out(span):
            words = words_of(heard.tokens)
            return Utterance(span.start_s, span.end_s, words, 0, False, level_db=level_db, flaw=Flaw.NOISE)
        # A faint sound before the voice is a smack or a breath, unless it is heard as a stumble.
        stumbled = heard.tokens[:1] in ((Token.FRAGMENT,), (Token.FILLER,))
        onset_s = span.start_s if stumbled or span.firm_start_s is None else span.firm_start_s
        onset_s = self._first_sound_s(onset_s, span.end_s)
        lead_in_s = (span.call_start_s or onset_s) - onset_s if words_of(heard.tokens) else 0
        flaw = Flaw.CUT_OFF if span.cut_off else flaw_of(level_db, self.noise_db, loudness)
        return Utterance(
            onset_s,
            span.end_s,
            without_remark(heard.tokens) if flaw is Flaw.NOISE else heard.tokens,  # it may be the noise
            heard.certainty,
            heard.sure,
            heard.chances if heard.tokens else (),
            lead_in_s if lead_in_s >= _SHORTEST_LEAD_IN_S else 0.0,
            level_db,
            loudness,
            flaw,
        )

    def _stands_out(self, span: Span) -> bool:
        level_db, after_s = self._tape.level_between_db, min(span.end_s + _ECHO_S, self._now_s)
        rise_db = span.level_db - level_db(span.start_s - LEAD_S, span.start_s - _GUESS_S)
        # From the first sound alone, as a call after it would stand out of any music.
        fall_db = level_db(*span.runs[0]) - level_db(after_s - 0.05, after_s)
        return min(rise_db, fall_db) > _STANDS_OUT_DB

    def _close(self, span: Span, said: Utterance | None, fading_s: float = 0.1) -> list[Utterance]:
        self._reported_s = min(span.end_s + fading_s, self._now_s)
        self.glimpse = None
        if not said:
            return []
        if said.loudness is not Loudness.FAINT:
            self.last_voice_s = max(span.end_s, self.last_voice_s or 0)
        if said.is_clear_call:
            self._level.note_call(said.level_db)
            if is_double(said.tokens) and said.loudness is not Loudness.FAINT:
                self._wait.note(max((end_s - start_s for start_s, end_s in span.pauses), default=0.0))
        return [said]

    def _first_sound_s(self, start_s: float, end_s: float) -> float:
        """After digital silence the detector can only guess, but the first sound is there to be seen."""
        size = np.abs(self._tape.between(start_s - _GUESS_S, end_s + TAIL_S))
        if size[: HOP // 4].max() > size.max() * _SILENT_SHARE / 10:
            return start_s
        return max(0.0, start_s - _GUESS_S + int(np.argmax(size >= size.max() * _SILENT_SHARE)) / RATE_HZ)
