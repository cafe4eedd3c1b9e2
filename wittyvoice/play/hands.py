"""What changes in a solo round when the player stands back from the keys."""

from collections.abc import Iterable
from dataclasses import replace

from wittyvoice.rules.turn import Question
from wittyvoice.rules.utterance import Utterance

SILENCE_S = 1.5
REVIEW_S = 5.0
AFTERTHOUGHT_S = 0.7  # a call this soon after a fault is the player correcting it, not asking to go on


class OnTheKeys:
    """The usual way to play, which changes nothing."""

    free = False
    countdown_s = 0.0  # to step back in, at the start and after a pause
    review_s: float | None = None  # of a fault, where a call can cut it short

    def ask(self, question: Question) -> Question:
        return question

    def asks_to_go_on(self, since_the_fault: Iterable[Utterance]) -> bool:
        """The utterances' times count from the verdict."""
        return False


class HandsFree(OnTheKeys):
    free = True
    countdown_s = 3.0
    review_s = REVIEW_S

    def ask(self, question: Question) -> Question:
        deadline_s = question.deadline_s if question.expected else SILENCE_S
        return replace(question, deadline_s=deadline_s, ball_by_key=False)

    def asks_to_go_on(self, since_the_fault: Iterable[Utterance]) -> bool:
        return any(
            each.is_near_speech and each.words and each.onset_s > AFTERTHOUGHT_S for each in since_the_fault
        )
