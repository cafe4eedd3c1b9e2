"""A round in play, in words."""

from wittyvoice.application.pacing import Marker
from wittyvoice.kit.language import marked, tr, tr_as
from wittyvoice.play.drill import Drill
from wittyvoice.play.recorder import BestKind
from wittyvoice.play.round_info import Mode
from wittyvoice.ui.wording.rounds import best_value

ANY_CALL_GOES_ON = marked("Say any call to go on.")


def instruction(game: Drill) -> str:
    """What to do, for before the first card."""
    keys = game.uses_keys
    if call := (game.preset.known_call or "").upper():
        return (
            tr("Press {call} as soon as the cards appear.", call=call)
            if keys
            else tr("Say {call} as soon as the cards appear.", call=call)
        )
    if game.preset.steals and keys:
        told = [tr("Press the call only if the new card shows bananas, and before the gorilla does.")]
    elif game.preset.steals:
        told = [tr("Say the call only if the new card shows bananas, and before the gorilla does.")]
    elif keys:
        told = [tr("Press the call for the three cards without the Ball as soon as a new one lands.")]
    else:
        told = [tr("Say the call for the three cards without the Ball as soon as a new one lands.")]
    if game.preset.mode is Mode.RALLY:
        told.append(tr("The deadline follows you, so expect some misses."))
    if keys:
        told.append(tr("A double is two keys."))
    elif game.hands_free and game.preset.ball_cards:
        told.append(tr("On a ball card, just keep silent."))
    return " ".join(told)


def score_name(game: Drill) -> str:
    return tr("Steals") if game.preset.steals else tr("Right calls")


def lead_text(marker: Marker) -> str:
    """Such as "2 ahead" or "35 ms behind". Empty while it is too early to compare."""
    if marker.lead is None:
        return ""
    size = marked_amount(marker, abs(marker.lead))
    if not marker.lead:
        return tr_as("neither ahead nor behind", "Level")
    return tr("{size} ahead", size=size) if marker.lead > 0 else tr("{size} behind", size=size)


def best_round_text(marker: Marker) -> str:
    end = tr("{marked_amount} at the end", marked_amount=marked_amount(marker, marker.record))
    return (
        end
        if marker.then is None
        else tr("{marked_amount} here, {end}", marked_amount=marked_amount(marker, marker.then), end=end)
    )


def marked_amount(marker: Marker, value: float) -> str:
    return best_value(BestKind(marker.scoring), value)
