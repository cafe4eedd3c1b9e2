"""Verdicts, and the reason for a call, in words."""

from wittyvoice.kit.language import current_language, marked, tr
from wittyvoice.rules.calls import Explanation
from wittyvoice.rules.utterance import Flaw
from wittyvoice.rules.verdicts import Ruling, Verdict, Void

VERDICT_NAMES = {
    Verdict.CORRECT: marked("Right"),
    Verdict.WRONG_CALL: marked("Wrong call"),
    Verdict.STUTTER: marked("Stutter"),
    Verdict.FILLER: marked('"Uh"'),
    Verdict.HESITATION: marked("Hesitation"),
    Verdict.SPOKE: marked("Spoke"),
    Verdict.FALSE_START: marked("False start"),
    Verdict.UNSURE: marked("Void"),
    Verdict.BALL_NOT_MOVED: marked("Ball not moved"),
    Verdict.BALL_MOVED: marked("Ball moved"),
    Verdict.BEATEN: marked("Beaten to it"),
    Verdict.RASH_ATTACK: marked("Rash attack"),
}
TAKEN_BACK = marked("Taken back")
VOID_TEXTS = {
    Void.DOUBT: marked("didn't catch that"),
    Void.OTHER_SPEECH: marked("heard speech that was no call"),
    Void.FALSE_START: marked("the call began before the card could be read"),
    Void.SLOW_DOUBLE: marked("the second word came after the wait for it had ended"),
    Void.CUT_OFF: marked("the microphone cut off the start of the call"),
    Void.LOST_AUDIO: marked("some audio was lost"),
    Void.NO_SIGNAL: marked("the microphone gave no sound"),
    Void.CHATTER: marked("there is talk or music in the room"),
    Void.STALLED: marked("the computer stalled, so a key may have come late"),
    Void.PAUSED: marked("paused while the card showed"),
    Void.APPEALED: marked("appealed"),
}
_FLAWS = {Flaw.TOO_QUIET: marked("that was too quiet to make out"), Flaw.NOISE: marked("noise covered that")}
_REASONS = {
    Verdict.WRONG_CALL: marked("that was not the call"),
    Verdict.STUTTER: marked("a stutter counts as a mistake"),
    Verdict.FILLER: marked('an "uh" counts as a mistake'),
    Verdict.HESITATION: marked("no call came in time"),
    Verdict.SPOKE: marked("a ball card asks for silence"),
    Verdict.BALL_NOT_MOVED: marked("the Ball did not move in time"),
    Verdict.BALL_MOVED: marked("the Ball moves only on a ball card"),
    Verdict.BEATEN: marked("somebody else called first"),
    Verdict.RASH_ATTACK: marked("that card shows no bananas"),
}

_LETTERS = {2: marked("two {letter}"), 3: marked("three {letter}")}
_COLOURS = {
    (2, "red"): marked("two red"),
    (3, "red"): marked("three red"),
    (2, "blue"): marked("two blue"),
    (3, "blue"): marked("three blue"),
}


def colour_word(colour: str) -> str:
    return tr("red") if colour == "red" else tr("blue")


def reason_text(ruling: Ruling) -> str:
    """The referee's own reason is an English sentence. Other languages get one from the ruling's values."""
    if current_language() == "en" or not ruling.reason:
        return ruling.reason
    if ruling.void and ruling.between:
        first, second = map(str.upper, ruling.between)
        return tr("that was between {first} and {second}", first=first, second=second)
    if ruling.void:
        return tr(_FLAWS[ruling.flaw] if ruling.flaw in _FLAWS else VOID_TEXTS[ruling.void])
    return tr(_REASONS[ruling.verdict]) if ruling.verdict in _REASONS else ""


def explanation_steps(why: Explanation) -> list[tuple[str, str]]:
    """What the cards show and what that means, for the letter and then the colour."""
    endings = tr(" then ").join(word[1:].upper() for word in why.call.words)
    return [
        (tr(_LETTERS[why.letter_count], letter=why.letter), why.call[0].upper()),
        (tr(_COLOURS[why.colour_count, why.colour]), endings),
    ]


def explanation_text(why: Explanation) -> str:
    """Such as "three T → K; two red → ING"."""
    return "; ".join(f"{seen} → {means}" for seen, means in explanation_steps(why))
