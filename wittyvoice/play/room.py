"""Follows the listener's reports, for when a card may come and what the referee is told."""

from math import inf

from wittyvoice.hearing.attribution import attributed
from wittyvoice.hearing.levels import DEAD_S
from wittyvoice.hearing.listener import HearingReport, Loss
from wittyvoice.play.events import Notice, Topic
from wittyvoice.rules.turn import Observed
from wittyvoice.rules.utterance import Utterance, Whose

QUIET_S = 0.5
MEMORY_S = 30.0
BEHIND_S = 1.0  # no card is dealt while hearing is this far behind the clock
STUCK_S = 10.0
CHATTER_S = 5.0  # of talk without a lull; hearing reports unbroken talk, every 4 s


class RoomMonitor:
    def __init__(self, first: HearingReport, now_s: float, *, can_chatter: bool) -> None:
        """The utterances of the `first` report came before the game, and are dropped."""
        self.report = first
        self._now_s, self._can_chatter = now_s, can_chatter
        self._talk_since_s = inf  # with no lull and no call since
        self._knows_player = False  # whether hearing can tell their voice from the room's
        self._utterances: list[Utterance] = []
        self._attributed: list[Utterance] = []
        self._losses: list[Loss] = []
        self._gap_s = first.heard_until_s  # when audio was last missing
        self._voice_heard = self._muted = False

    def new_round(self) -> None:
        self._voice_heard = False

    def take(self, report: HearingReport, now_s: float, card_s: float | None) -> None:
        """`card_s` is when the card that is showing appeared."""
        self.report, self._now_s = report, now_s
        horizon_s = min(now_s - MEMORY_S, inf if card_s is None else card_s)
        if report.utterances:
            self._utterances = [
                each for each in (*self._utterances, *report.utterances) if each.end_s > horizon_s
            ]
            self._attributed = attributed(self._utterances)
        self._losses = [each for each in (*self._losses, *report.losses) if each.end_s > horizon_s]
        self._gap_s = max([self._gap_s, *(min(loss.end_s, now_s) for loss in report.losses)])
        if report.outage:
            self._gap_s = now_s
        self._voice_heard |= bool(report.utterances)
        if self._can_chatter:
            self._follow_talk()
        self._muted &= report.dead_s is not None and report.dead_s >= report.heard_until_s

    @property
    def known_until_s(self) -> float:
        """Every utterance that began before this has been reported."""
        pending_s = self.report.voice_since_s
        return min(self.report.heard_until_s, inf if pending_s is None else pending_s)

    @property
    def quiet(self) -> bool:
        """Whether a card may come. Hearing needs a call to tell a television by, so that cannot wait."""
        report = self.report
        if report.outage or self._now_s - report.heard_until_s > BEHIND_S:
            return False
        settled = report.heard_until_s - self._gap_s >= QUIET_S
        return settled and (self._lull or (self._chatter and not self._knows_player))

    @property
    def trouble(self) -> Notice | None:
        if self.report.outage:
            return Notice(Topic.OUTAGE, self.report.outage)
        if self._stuck:
            return Notice(Topic.NO_AUDIO)
        if self._muted:
            return Notice(Topic.NO_SIGNAL)
        if self._chatter:
            return Notice(Topic.CHATTER if self._knows_player else Topic.CHATTER_BEFORE_A_CALL)
        return None

    def observed(self, card_s: float) -> Observed:
        """For the referee: what has been heard since the card, and in what conditions."""
        report = self.report
        return Observed(
            [each.shifted(-card_s) for each in self._attributed if each.end_s > card_s],
            known_until_s=self.known_until_s - card_s,
            lost_audio=bool(report.outage)
            or self._stuck
            or any(loss.end_s > card_s for loss in self._losses),
            dead_microphone=report.dead_s is not None and report.dead_s - DEAD_S >= card_s,
            masking_noise=report.masking,
            voice_this_round=self._voice_heard,
        )

    def suspect_mute(self) -> None:
        """Warns until sound is back. A gate is dead between words too, so only a void card calls for it."""
        self._muted = True

    @property
    def _stuck(self) -> bool:
        return self._now_s - self.report.heard_until_s > STUCK_S

    @property
    def _lull(self) -> bool:
        """Hearing leaves faint voices out of both times."""
        report = self.report
        last_voice_s = -inf if report.last_voice_s is None else report.last_voice_s
        return report.voice_since_s is None and report.heard_until_s - last_voice_s >= QUIET_S

    @property
    def _chatter(self) -> bool:
        return self.report.heard_until_s - self._talk_since_s >= CHATTER_S

    def _follow_talk(self) -> None:
        report = self.report
        for each in report.utterances:
            self._knows_player = each.is_clear_call or each.whose is not Whose.UNDECIDED
        if self._lull or report.outage or any(each.is_clear_call for each in report.utterances):
            self._talk_since_s = inf
        elif report.voice_since_s is not None:
            self._talk_since_s = min(self._talk_since_s, report.voice_since_s)
