"""Verdicts, and the reason for a call, in words."""

from wittyvoice.rules.calls import Explanation
from wittyvoice.rules.verdicts import Verdict

VERDICT_NAMES = {
    Verdict.CORRECT: "Right",
    Verdict.WRONG_CALL: "Wrong call",
    Verdict.STUTTER: "Stutter",
    Verdict.FILLER: '"Uh"',
    Verdict.HESITATION: "Hesitation",
    Verdict.SPOKE: "Spoke",
    Verdict.FALSE_START: "False start",
    Verdict.UNSURE: "Void",
    Verdict.BALL_NOT_MOVED: "Ball not moved",
    Verdict.BALL_MOVED: "Ball moved",
    Verdict.BEATEN: "Beaten to it",
    Verdict.RASH_ATTACK: "Rash attack",
}
TAKEN_BACK = "Taken back"

_COUNTS = {2: "two", 3: "three"}


def explanation_steps(why: Explanation) -> list[tuple[str, str]]:
    """What the cards show and what that means, for the letter and then the colour."""
    endings = " then ".join(word[1:].upper() for word in why.call.words)
    return [
        (f"{_COUNTS[why.letter_count]} {why.letter}", why.call[0].upper()),
        (f"{_COUNTS[why.colour_count]} {why.colour}", endings),
    ]


def explanation_text(why: Explanation) -> str:
    """Such as "three T → K; two red → ING"."""
    return "; ".join(f"{seen} → {means}" for seen, means in explanation_steps(why))
