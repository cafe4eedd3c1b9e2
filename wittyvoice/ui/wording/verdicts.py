"""Verdicts, and the reason for a call, in words."""

from wittyvoice.kit.language import marked, tr
from wittyvoice.rules.calls import Explanation
from wittyvoice.rules.utterance import Flag, Flaw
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
_FAULTS = {
    Verdict.WRONG_CALL: marked("the call was {asked}"),
    Verdict.STUTTER: marked("a stutter counts as a mistake"),
    Verdict.FILLER: marked('an "uh" counts as a mistake'),
    Verdict.HESITATION: marked("no call within {limit:.3g} s"),
    Verdict.SPOKE: marked("a ball card asks for silence"),
    Verdict.FALSE_START: VOID_TEXTS[Void.FALSE_START],
    Verdict.BALL_NOT_MOVED: marked("the Ball had to move within {limit:.3g} s"),
    Verdict.BALL_MOVED: marked("the Ball moves only on a ball card"),
    Verdict.BEATEN: marked("beaten to it at {rival:,.0f} ms"),
    Verdict.RASH_ATTACK: marked("that card shows no bananas"),
}
_FORGIVEN_SLIPS: dict[tuple[Flag, ...], str] = {
    (Flag.STUTTER,): marked("a stutter would cost a banana under Competition rules"),
    (Flag.FILLER,): marked('an "uh" would cost a banana under Competition rules'),
    (Flag.STUTTER, Flag.FILLER): marked('a stutter and an "uh" would cost a banana under Competition rules'),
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
    """Why it was ruled so, without a capital or a full stop. Empty for a plain right answer."""
    if ruling.void:
        return _void_text(ruling, ruling.void)
    if ruling.correct:
        return _remark(ruling)
    limit_s = ruling.limit_s or 0
    if ruling.verdict is Verdict.HESITATION and ruling.heard:
        late = marked("{call}, {time:,.0f} ms; the limit was {limit:,.0f}")
        return tr(late, call=ruling.heard.upper(), time=ruling.reaction_ms, limit=limit_s * 1000)
    asked, rival_ms = (ruling.asked or "").upper(), (ruling.rival_s or 0) * 1000
    return tr(_FAULTS[ruling.verdict], asked=asked, limit=limit_s, rival=rival_ms)


def _void_text(ruling: Ruling, cause: Void) -> str:
    if cause is Void.DOUBT and ruling.between:
        first, second = map(str.upper, ruling.between)
        return tr("that was between {first} and {second}", first=first, second=second)
    if cause is Void.DOUBT and ruling.maybe_a_slip:
        return tr('that may have begun with a stutter or an "uh"')
    return tr(_FLAWS[ruling.flaw] if cause is Void.DOUBT and ruling.flaw in _FLAWS else VOID_TEXTS[cause])


def _remark(ruling: Ruling) -> str:
    if ruling.rival_s is not None:
        return tr("a tie keeps the banana where it is")
    if slips := tuple(flag for flag in (Flag.STUTTER, Flag.FILLER) if flag in ruling.flags):
        return tr(_FORGIVEN_SLIPS[slips])
    if ruling.limit_s is not None:
        return tr(
            "taking over {limit:.3g} s would cost a banana under Competition rules", limit=ruling.limit_s
        )
    return ""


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
