"""What the views say about measuring a microphone's delay."""

from wittyvoice.audio.input_device import LONGEST_DELAY_MS
from wittyvoice.audio.taps import FEWEST_TAPS, MOST_TAPS, Agreement, Refusal
from wittyvoice.kit.language import marked, tr

WHY = marked("Every microphone is a little late, which makes you look slower than you are.")
KEPT = marked("It now comes off your times with this microphone, earlier ones too.")
_REFUSALS = {
    Refusal.TOO_FEW: marked("Too few taps. It takes at least {fewest}."),
    Refusal.TOO_FAST: marked("The taps came too fast. Tap about once a second."),
    Refusal.UNHEARD: marked(
        "The microphone did not hear the taps. Bring it close to the keyboard, tap harder,"
        " and turn noise suppression off."
    ),
    Refusal.DISAGREE: marked(
        "The taps do not agree. Tap sharply, in a quiet room, and on a wired keyboard if you have one."
    ),
    Refusal.TOO_EVEN: marked("The taps were too even to tell apart. Vary the rhythm a little."),
    Refusal.TOO_LONG: marked("The clicks came over {longest} ms late. Try another microphone."),
    Refusal.INTERRUPTED: marked("The microphone stopped or changed during the taps."),
}


def instruction() -> str:
    return tr("Tap Space sharply {count} times, close to the microphone.", count=MOST_TAPS)


def refusal_text(refusal: Refusal) -> str:
    return tr(_REFUSALS[refusal], fewest=FEWEST_TAPS, longest=LONGEST_DELAY_MS)


def refused(reason: str) -> str:
    return " ".join((reason, tr("Nothing was stored.")))


def found(agreement: Agreement) -> str:
    return tr("The microphone's delay is {delay:.0f} ms.", delay=agreement.delay_ms)
