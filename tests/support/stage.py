"""A clock and a listener that tests control, so that minutes of play take milliseconds."""

from dataclasses import replace

import numpy as np

from wittyvoice.application.spectating import auto_match
from wittyvoice.audio.input_device import InputDevice
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.hearing.levels import DEAD_S
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.play.drill import Drill
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import CardDealt, Judged, Settled
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.play.options import DrillOptions, Level, MatchOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.recorder import BestKind, NewBest, SaveFailed
from wittyvoice.rules.calls import Rules, call_for
from wittyvoice.rules.utterance import Token, Utterance, Whose

TICK_S = 0.05
SECOND_WORD_S = 0.35
GLIMPSE_S = 0.14
ULTIMATE = MatchOptions(Rules.ULTIMATE, gorillas=(Level.STRONG,) * 2)


class Stage:
    device_name = "stage"

    def __init__(self):
        self.now_s = 1000.0
        self.lag_s = 0.0
        self.zeros_since_s = None
        self.report_overrides = {}
        self.losses = []
        self.events = []
        self.card_s = None
        self._coming = []
        self._last_voice_s = self._dead_s = None
        self.second_word = SecondWordWait()

    @property
    def device(self):
        return InputDevice(self.device_name)

    def say_slowly(self, first, second, pause_s=0.5, after_s=0.6):
        self.say(first, after_s)
        self.say(second, after_s + 0.3 + pause_s)

    def equipment(self, keys=False, recorder=None, hands_free=False):
        return Equipment(
            None if keys else self,
            lambda: self.now_s,
            recorder=recorder,
            hands_free=hands_free,
            wait=self.second_word,
        )

    def drill(self, keys=False, recorder=None, hands_free=False, **options):
        chosen = DrillOptions(**options)
        preset, equipment = preset_for(chosen), self.equipment(keys, recorder, hands_free)
        self.game = Drill(preset, equipment, chosen.seed)
        return self.game

    def match(self, recorder=None, **options):
        self.game = MatchPlay(MatchOptions(**options), self.equipment(recorder=recorder))
        return self.game

    def poll(self):
        heard_s = self.now_s - self.lag_s
        begun = [each for each in self._coming if each.onset_s <= heard_s]
        done = [each for each in begun if each.end_s + SECOND_WORD_S <= heard_s]
        self._coming = [each for each in self._coming if each not in done]
        near = [each for each in begun if each.whose is not Whose.ROOM]
        if near:
            self._last_voice_s = min(heard_s, max(each.end_s for each in near))
        signal_s = heard_s if self.zeros_since_s is None else max(self.zeros_since_s, self._last_voice_s or 0)
        self._dead_s = heard_s if heard_s - signal_s >= DEAD_S else self._dead_s
        losses, self.losses = tuple(self.losses), []
        pending = next((each for each in near if each not in done), None)
        glimpse = pending if pending and pending.end_s + GLIMPSE_S <= heard_s else None
        pending_s = pending and pending.onset_s
        report = HearingReport(
            heard_s,
            tuple(done),
            losses,
            pending_s,
            self._last_voice_s,
            signal_s,
            self._dead_s,
            noise_db=-60,
            glimpse=glimpse,
        )
        return replace(report, **self.report_overrides)

    def audio_between(self, start_s, end_s):
        return np.zeros(round((end_s - start_s) * RATE_HZ), np.float32)

    def say(self, words, after_s=0.6, length_s=0.3, sure=True, **qualities):
        onset_s = self.now_s + after_s
        tokens = tuple(map(Token, words.replace("-", " ").split()))
        self._coming.append(Utterance(onset_s, onset_s + length_s, tokens, sure=sure, **qualities))

    def tick(self):
        self.now_s += TICK_S
        happened = self.game.tick()
        self.events += happened
        if any(isinstance(event, CardDealt) for event in happened):
            self.card_s = self.now_s
            self.game.card_shown(self.now_s)
        return happened

    def wait(self, seconds):
        return [event for _ in range(round(seconds / TICK_S)) for event in self.tick()]

    def until(self, kind, limit_s=120):
        for _ in range(round(limit_s / TICK_S)):
            for event in self.tick():
                if isinstance(event, kind):
                    return event
        raise AssertionError(f"no {kind} within {limit_s} s")

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def right_call(self):
        return call_for(self.game.deal.table.live, self.game.rules)

    @property
    def wrong_call(self):
        return "tong" if self.right_call == "ping" else "ping"

    def act_rightly(self, after_s=0.6):
        if self.game.deal.ball_card:
            self.wait(after_s)
            self.game.press_stack(self.game.deal.table.free[0])
        else:
            self.say(self.right_call, after_s)

    def turn(self, words="right", **how):
        """Plays the next card: "right", "wrong", some words, or None for nothing."""
        if not (self.game.deal and isinstance(self.game, Drill) and self.game.preset.quick_deal):
            self.until(CardDealt)
        if words == "right" and not how.keys() - {"after_s"}:
            self.act_rightly(**how)
        elif words:
            self.say({"right": self.right_call, "wrong": self.wrong_call}.get(words, words), **how)
        return self.until(Judged).turn.ruling

    def to_ball_card(self):
        while not self.until(CardDealt).ball_card:
            self.act_rightly()
            self.until(Judged)


class Notebook:
    """A recorder that notes what it is told."""

    def __init__(self, warning=None):
        self.calls, self._warning, self._failed = [], warning, None

    def begin(self, info):
        self.calls.append(("begin", info))

    def record(self, turn):
        self.calls.append(("record", turn))
        self._failed = self._warning and SaveFailed(self._warning)

    def failure(self):
        failed, self._failed = self._failed, None
        return failed

    def amend(self, turn):
        self.calls.append(("amend", turn))

    def finish(self, summary):
        self.calls.append(("finish", summary))
        return (NewBest(BestKind.SINGLE, 600, 700),)

    @property
    def names(self):
        return [name for name, _ in self.calls]


def first_card(*, own, bananas, ball=False, stolen=False, single=False):
    """A stage whose first card is of this kind. Unless `own`, its gorilla is going to be right."""

    def staged(seed):
        stage = Stage()
        stage.match(**vars(replace(ULTIMATE, seed=seed)))
        return stage, stage.until(CardDealt)

    for seed in range(5000):
        deal, _ = next(
            auto_match(replace(ULTIMATE, people=(), gorillas=(Level.STRONG,) * 3, seed=seed), None)
        )
        card = deal.table.tops[deal.stack]
        if (deal.seat == 0, card.bananas, card.ball) != (own, bananas, ball):
            continue
        rehearsal, _ = staged(seed)
        if single and rehearsal.right_call.is_double:
            continue
        settled = rehearsal.until(Settled).settlement
        as_wanted = (settled.thief is not None) == stolen and settled.losers == ((0,) if own else ())
        if as_wanted and settled.counted[0].at_s > 0.6:
            return staged(seed)[0], settled.counted[0].at_s
    raise AssertionError("no such seed")
