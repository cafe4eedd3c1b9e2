"""What a new player is offered, once each."""

from enum import StrEnum

from wittyvoice.application.listening import lacks_verifier
from wittyvoice.application.player import Player
from wittyvoice.voiceprint.store import has_prompted_words


class Offer(StrEnum):
    """The value is the setting that turns true once the offer is made."""

    NAME = "name_asked"
    WELCOME = "first_start_done"
    VERIFIER = "verifier_offered"
    CALIBRATION = "calibration_offered"


def is_due(player: Player, offer: Offer) -> bool:
    if getattr(player.settings, offer) or player.flags.hands_free:  # an offer would need a key
        return False
    if offer is Offer.NAME:
        return not player.has_name
    if offer is Offer.VERIFIER:
        return not player.by_keys and lacks_verifier(player)
    if offer is Offer.CALIBRATION:
        return not player.by_keys and not has_prompted_words(player.profile)
    return True


def mark_made(player: Player, offer: Offer) -> None:
    player.change(offer.value, True)
