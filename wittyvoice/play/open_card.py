"""A card that has been dealt and has no verdict yet."""

from dataclasses import dataclass

from wittyvoice.play.events import CardDealt, Glimpsed
from wittyvoice.rules.turn import BallMove, Question
from wittyvoice.rules.utterance import Utterance, Whose


@dataclass
class OpenCard:
    deal: CardDealt
    question: Question
    shown_s: float
    move: BallMove | None = None
    stalled: bool = False
    _glimpsed: str | None = None

    @property
    def ball_to(self) -> int | None:
        return self.move.stack if self.move and self.deal.ball_card else None

    def glimpse(self, voice: Utterance, seat: int | None) -> Glimpsed | None:
        """What to show of a voice that is not ruled on yet, if that is new. The question has no say."""
        if not (voice.sure and voice.heard) or voice.whose is Whose.ROOM:
            return None
        if voice.call_s <= self.shown_s or voice.heard == self._glimpsed:
            return None
        self._glimpsed = voice.heard
        return Glimpsed(voice.heard, 1000 * (voice.call_s - self.shown_s), seat)
