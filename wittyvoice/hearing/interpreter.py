"""What a stretch of voice comes to: an utterance with its time and its flaws, or no speech at all."""

from dataclasses import replace

import numpy as np

from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.hearing.certainty import Heard
from wittyvoice.hearing.levels import flaw_of
from wittyvoice.hearing.models.spectra import HOP
from wittyvoice.hearing.recogniser import AnyRecogniser
from wittyvoice.hearing.spans import Span
from wittyvoice.hearing.tape import Tape
from wittyvoice.hearing.thresholds import LEAD_S, LONGEST_CALL_S, TAIL_S, Thresholds
from wittyvoice.rules.utterance import (
    Flaw,
    Token,
    Utterance,
    Whose,
    opens_with_a_slip,
    without_remark,
    words_of,
)


class Interpreter:
    """Its methods give None for a sound that was no speech."""

    def __init__(self, recogniser: AnyRecogniser, tape: Tape, limits: Thresholds) -> None:
        self._recogniser, self._tape, self._limits = recogniser, tape, limits
        self._last: tuple[Span, Heard] | None = None

    def audio_of(self, start_s: float, end_s: float) -> Samples:
        """A recent stretch of voice with the margins that the recognisers were trained on."""
        return self._tape.between(start_s - LEAD_S, end_s + TAIL_S).copy()

    def finished(self, span: Span, whose: Whose) -> Utterance | None:
        return self._utterance(span, whose, self._heard(span, whose))

    def so_far(self, span: Span, whose: Whose) -> Utterance | None:
        """Of a voice that is still going on."""
        audio = self.audio_of(span.start_s, self._tape.now_s - TAIL_S)
        return self._utterance(span, whose, self._recogniser.recognise(audio))

    def _heard(self, span: Span, whose: Whose) -> Heard:
        limits = self._limits
        if span.whispered or (span.firm_start_s is None and span.length_s < limits.shortest_call_s):
            return Heard((), 1.0)
        if span.length_s > (limits.longest_faint_call_s if whose is Whose.ROOM else LONGEST_CALL_S):
            return Heard((Token.OTHER,), 1.0)
        if self._last:
            earlier, heard = self._last
            if max(abs(span.start_s - earlier.start_s), abs(span.end_s - earlier.end_s)) < limits.same_span_s:
                return heard
        self._last = span, self._recogniser.recognise(self.audio_of(span.start_s, span.end_s))
        return self._last[1]

    def _utterance(self, span: Span, whose: Whose, heard: Heard) -> Utterance | None:
        words = words_of(heard.tokens)
        if span.whispered and span.length_s >= self._limits.shortest_call_s:
            return _unreadable(span, (), Flaw.TOO_QUIET)
        # What the detector half believes may be a cough or a chime, unless it is a call or a sure "uh".
        is_filler = heard.tokens == (Token.FILLER,) and heard.certainty >= self._limits.sure_filler
        if not (words or is_filler) and (span.firm_start_s is None or not heard.tokens):
            sound = Utterance(span.start_s, span.end_s, (), 0, False, heard.chances, 0, span.level_db, whose)
            is_unclear = span.firm_start_s is not None and not heard.sure
            return sound if is_unclear or sound.may_open_with_a_slip else None
        # A note of music sounds like a hum, but the music goes on around it.
        if Token.FILLER in without_remark(heard.tokens) and not self._stands_out(span):
            return replace(_unreadable(span, words, Flaw.NOISE), whose=whose)
        # A faint sound before the voice is a smack or a breath, unless it is heard as a stumble.
        stumbled = opens_with_a_slip(heard.tokens)
        onset_s = span.start_s if stumbled or span.firm_start_s is None else span.firm_start_s
        onset_s = self._first_sound_s(onset_s, span.end_s)
        lead_in_s = self._call_s(span, span.call_start_s or onset_s) - onset_s if words else 0
        flaw = Flaw.CUT_OFF if span.cut_off else flaw_of(span.level_db, self._tape.noise_db, whose)
        return Utterance(
            onset_s,
            span.end_s,
            without_remark(heard.tokens) if flaw is Flaw.NOISE else heard.tokens,  # it may be the noise
            heard.certainty,
            heard.sure,
            heard.chances,
            lead_in_s if lead_in_s >= self._limits.shortest_lead_in_s else 0.0,
            span.level_db,
            whose,
            flaw,
        )

    def _call_s(self, span: Span, burst_s: float) -> float:
        """A consonant that is held until the rest of the call is known must not stop the clock."""
        limits, end_s = self._limits, span.pauses[0][0] if span.pauses else span.end_s
        vowel_s = self._tape.vowel_s(burst_s, end_s, limits.voiced, limits.vowel_within_db)
        lengths_s = limits.longest_consonant_s, limits.hiss_s
        counted_s = np.interp(vowel_s - burst_s, lengths_s, (lengths_s[0], limits.held_consonant_s))
        return max(burst_s, vowel_s - float(counted_s))

    def _stands_out(self, span: Span) -> bool:
        level_db, limits = self._tape.level_between_db, self._limits
        after_s = min(span.end_s + limits.echo_s, self._tape.now_s)
        rise_db = span.level_db - level_db(span.start_s - LEAD_S, span.start_s - limits.onset_error_s)
        # From the first sound alone, as a call after it would stand out of any music.
        fall_db = level_db(*span.runs[0]) - level_db(after_s - 0.05, after_s)
        return min(rise_db, fall_db) > limits.stands_out_db

    def _first_sound_s(self, start_s: float, end_s: float) -> float:
        """After digital silence the detector can only guess, but the first sound is there to be seen."""
        from_s = start_s - self._limits.onset_error_s
        size = np.abs(self._tape.between(from_s, end_s + TAIL_S))
        least = size.max() * self._limits.silent_share
        if size[: HOP // 4].max() > least / 10:
            return start_s
        return max(0.0, from_s + int(np.argmax(size >= least)) / RATE_HZ)


def _unreadable(span: Span, words: tuple[Token, ...], flaw: Flaw) -> Utterance:
    """It may have been the player's call, so it voids a card that gets no other."""
    return Utterance(span.start_s, span.end_s, words, 0, False, level_db=span.level_db, flaw=flaw)
