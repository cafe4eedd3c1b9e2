"""Weighs the readings of one utterance against the right call, giving the benefit of the doubt."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from wittyvoice.rules.utterance import (
    CALL_WORDS,
    LIKELY_ENOUGH,
    RULED_OUT,
    Flaw,
    Reading,
    Token,
    Utterance,
    without_remark,
    words_of,
)
from wittyvoice.rules.verdicts import Ruling, Verdict, Void, voided

_SURELY_A_VOICE = 0.9


class _Taken(NamedTuple):
    """What a reading comes to. Readings that are taken alike add up their chances."""

    verdict: Verdict  # UNSURE for speech that is no answer
    words: Reading = ()  # of a wrong call


def rule_words(voice: Utterance, expected: Reading, *, forgive_slips: bool) -> Ruling:
    """Right if the right call is likeliest, a fault if it is all but ruled out, and else void."""
    chances: defaultdict[_Taken, float] = defaultdict(float)
    for reading, chance in voice.readings:
        chances[_taken(reading, expected, forgive_slips)] += chance
    right, no_answer = chances[_Taken(Verdict.CORRECT)], chances[_Taken(Verdict.UNSURE)]
    if right >= LIKELY_ENOUGH and right == max(chances.values()):
        return Ruling(Verdict.CORRECT, heard="-".join(expected), certainty=min(right, 1.0))
    if not voice.readings or not is_surely_a_voice(voice):
        return in_doubt(voice)
    if no_answer >= 0.5:
        return voided(Void.OTHER_SPEECH)
    if right >= RULED_OUT:
        return in_doubt(voice)
    faults = (taken for taken in chances if taken.verdict not in (Verdict.CORRECT, Verdict.UNSURE))
    verdict = max(faults, key=chances.__getitem__).verdict
    return Ruling(verdict, asked="-".join(expected) if verdict is Verdict.WRONG_CALL else None)


def is_surely_a_voice(voice: Utterance) -> bool:
    return voice.chance_that(bool) >= _SURELY_A_VOICE


def in_doubt(voice: Utterance) -> Ruling:
    """A void card, with the likeliest cause."""
    ruling = voided(Void.DOUBT)
    if voice.flaw in (Flaw.TOO_QUIET, Flaw.NOISE):
        return replace(ruling, flaw=voice.flaw)
    ranked = sorted(voice.readings, key=lambda each: each[1], reverse=True)
    rivals = list(dict.fromkeys(without_remark(reading) for reading, _ in ranked))[:2]
    if len(rivals) == 2 and all(rival and rival == words_of(rival) for rival in rivals):
        return replace(ruling, between=tuple("-".join(rival) for rival in rivals))
    return ruling


def _taken(reading: Reading, expected: Reading, forgive_slips: bool) -> _Taken:
    call, words = without_remark(reading), words_of(reading)
    # Talk excuses no wrong call, but with a right word in its midst there is no telling what was meant.
    if not reading or (Token.OTHER in call and (not words or words[0] in expected)):
        return _Taken(Verdict.UNSURE)
    if forgive_slips:
        verdict = Verdict.CORRECT if words == expected else Verdict.WRONG_CALL if words else Verdict.UNSURE
    else:
        verdict = _earliest_fault(expected, reading)
    return _Taken(verdict, words if verdict is Verdict.WRONG_CALL else ())


def _earliest_fault(expected: Reading, reading: Reading) -> Verdict:
    said: Reading = ()
    for token in reading:
        if token not in CALL_WORDS and (said == expected or token is Token.OTHER):
            continue  # once the call is complete, only another call word can spoil it
        if token is Token.FILLER:
            return Verdict.FILLER
        if token is Token.FRAGMENT or token in said:
            return Verdict.STUTTER
        said += (token,)
        if said != expected[: len(said)]:
            return Verdict.WRONG_CALL
    return Verdict.CORRECT if said == expected else Verdict.WRONG_CALL
