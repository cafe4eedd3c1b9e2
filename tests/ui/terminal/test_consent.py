from contextlib import closing

import numpy as np
import pytest

from tests.support.stage import Stage
from tests.support.terminal import Typist, terminal_with
from wittyvoice.application.audio import Audio
from wittyvoice.application.flags import Flags
from wittyvoice.application.games import Games
from wittyvoice.application.player import Player
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import DisplayKind, Mode
from wittyvoice.ui.terminal.launch import TerminalRounds
from wittyvoice.voiceprint import store
from wittyvoice.voiceprint.consent import load_consent


@pytest.mark.parametrize(
    ("key", "interactive", "given"), [("y", True, True), ("n", True, False), ("y", False, None)]
)
def test_it_is_asked_once_after_a_round_with_a_void_card(monkeypatch, key, interactive, given):
    stage, player, game, answered = Stage(), Player(Flags(keys=False)), None, []
    stage.audio_between = lambda *_: np.ones(8000, np.float32)
    monkeypatch.setattr("time.perf_counter", lambda: stage.now_s)

    def start(*what):
        nonlocal game
        game = Games.start(games, *what)
        return game

    def keys():
        if game.deal and not any(game.deal is deal for deal in answered):
            answered.append(game.deal)
            stage.say("ping", sure=bool(game.turns))
        return key if game.finished else ""

    terminal, _, messages = terminal_with(Typist(stage, keys, interactive))
    with closing(Games(player, DisplayKind.TEXT, Audio(player))) as games:
        games.start = start
        for _ in range(2):
            assert TerminalRounds(terminal, player, games, Audio(player), stage).play(
                DrillOptions(Mode.REFLEX, cards=1)
            )
    assert messages.getvalue().count("learn your voice?") == interactive
    assert load_consent(None) is given
    assert len(store.load_learnt(None)) == (4 if given else 0)
