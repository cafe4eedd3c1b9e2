"""Opens Progress by a profile's name."""

from wittyvoice.application.flags import Flags
from wittyvoice.application.player import Player
from wittyvoice.ui.window.progress import Progress


class StatisticsScene(Progress):
    def __init__(self, profile: str) -> None:
        super().__init__(Player(Flags(profile)))
