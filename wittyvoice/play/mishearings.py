"""Notices when cards keep being voided or appealed, and what would mend that."""

from collections import Counter, defaultdict, deque
from dataclasses import replace

from wittyvoice.play.events import Notice, Topic
from wittyvoice.play.records import TurnRecord
from wittyvoice.rules.utterance import Token
from wittyvoice.rules.verdicts import Ruling, Void

AT_LEAST = 3
SHARE = 0.25  # of the cards that asked for one word
RECENT = 10  # cards
SUPPRESSED_DB = 70.0  # from a call down to the floor; no room is that quiet by itself

# Calibration mends neither a gate nor a slow double, which lengthens the wait by itself.
_MISHEARD = (Void.DOUBT, Void.OTHER_SPEECH, Void.APPEALED)


class Mishearings:
    def __init__(self) -> None:
        self._asked: Counter[Token] = Counter()
        self._missed: Counter[Token] = Counter()
        self._rivals: defaultdict[Token, Counter[Token]] = defaultdict(Counter)
        self._recent: deque[Void | None] = deque(maxlen=RECENT)
        self._told: set[Topic] = set()

    def note(self, turn: TurnRecord, noise_db: float) -> Notice | None:
        """Takes each turn, and again if it is appealed. Gives each kind of advice once."""
        words, void = turn.expected.words if turn.expected else (), turn.ruling.void
        if void is not Void.APPEALED:
            self._asked.update(words)
        if void in _MISHEARD:
            self._missed.update(words)
            for word, rival in _confusions(words, turn.ruling):
                self._rivals[word][rival] += 1
        self._recent.append(void)
        notice = self._misheard(words) if void in _MISHEARD else None
        if notice and (voice := turn.ruling.voice) and voice.level_db - noise_db > SUPPRESSED_DB:
            notice = replace(notice, suppressed=True)
        if void is Void.CUT_OFF and self._recent.count(void) >= AT_LEAST:
            notice = Notice(Topic.GATE)
        if notice is None or notice.topic in self._told:
            return None
        self._told.add(notice.topic)
        return notice

    def _misheard(self, words: tuple[Token, ...]) -> Notice | None:
        for word in words:
            if self._missed[word] >= max(AT_LEAST, SHARE * self._asked[word]):
                usual = (each for each, count in self._rivals[word].items() if 2 * count > self._missed[word])
                return Notice(Topic.CALIBRATE, word=word, rival=next(usual, None))
        if self._recent.count(Void.DOUBT) + self._recent.count(Void.APPEALED) > AT_LEAST:
            return Notice(Topic.CALIBRATE)
        return None


def _confusions(asked: tuple[Token, ...], ruling: Ruling) -> set[tuple[Token, Token]]:
    """Each word that was asked for, with another that it was heard as, or might have been."""
    calls = [call.split("-") for call in (*ruling.between, ruling.heard) if call]
    pairs = (pair for call in calls if len(call) == len(asked) for pair in zip(asked, call, strict=True))
    return {(word, Token(heard)) for word, heard in pairs if heard != word}
