"""A real drill on the virtual microphone, and somebody to play it."""

import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from random import Random

import pytest

from wittyvoice.application.audio import Audio
from wittyvoice.application.flags import Flags
from wittyvoice.application.games import Games
from wittyvoice.application.player import Player
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.play.drill import Drill
from wittyvoice.play.events import CardDealt, Finished, Judged, Notice
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import DisplayKind
from wittyvoice.rules.calls import call_for


class Caller:
    def __init__(self, room, drill):
        self.room, self.drill, self.notices = room, drill, []

    def wait_for(self, kind):
        give_up_s = time.monotonic() + 60
        while time.monotonic() < give_up_s:
            events = self.drill.tick()
            self.notices += [event for event in events if isinstance(event, Notice)]
            if any(isinstance(event, CardDealt) for event in events):
                self.card_s = self.drill.clock()
                self.drill.card_shown(self.card_s)
            if found := [event for event in events if isinstance(event, kind)]:
                return found[0]
            time.sleep(0.01)
        pytest.fail(f"no {kind.__name__} came; the warning is {self.drill.warning!r}")

    def answer(self, after_s=0.4):
        call = call_for(self.drill.table.live, self.drill.rules)
        return self.room.play(clip(call.lower()), self.card_s + after_s) - self.card_s

    def is_timed_rightly(self):
        """A busy test machine or a doubtful word may void a card, so a void one gets another try."""
        for _ in range(3):
            self.wait_for(CardDealt)
            reaction_s = self.answer()
            ruling = self.wait_for(Judged).turn.ruling
            if not ruling.void:
                break
        assert ruling.correct
        assert ruling.reaction_s == pytest.approx(reaction_s, abs=0.06)

    def is_excused(self, *causes):
        assert self.wait_for(Judged).turn.ruling.void in causes
        assert self.drill.bananas == 3

    def finishes_without_a_record(self):
        self.drill._finish()  # as if the round had come to its own end
        finished = self.wait_for(Finished)
        assert self.drill.bananas == 3
        assert not finished.summary.ranked
        assert finished.new_bests == ()


@contextmanager
def drills_in(room):
    """Gives a function that starts a drill, and returns its `Caller`."""
    with ExitStack() as stack:

        def start(**options):
            player = Player(Flags())
            audio = stack.enter_context(Audio(player))
            games = stack.enter_context(closing(Games(player, DisplayKind.TEXT, audio)))
            listener = audio.listen()
            preset = games.preset(DrillOptions(ball=False, **options))
            # The same cards each time, but not by a seed, which alone would keep the round from the records.
            dealer = preset.dealer(Random(1))
            preset = replace(preset, dealer=lambda _: dealer, wait_s=(0.1, 0), review_s=0.1, deadline_s=2)
            return Caller(room, Drill(preset, games._equipment(listener)))

        yield start
