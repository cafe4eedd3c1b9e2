from random import Random

import pygame
import pytest

from wittyvoice.application.calibrating import PROMPTS
from wittyvoice.hearing.models import downloads

KEYS = ["up", "down", "left", "right", "tab", "return", "return", "space", "escape", *"qwasujnrxebm"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sweep
def test_random_keys_clicks_and_words_reach_many_screens_and_break_none(newcomer, monkeypatch, seed):
    def offline(progress):
        raise downloads.DownloadError("there is no network")

    monkeypatch.setattr(downloads, "get_verifier", offline)
    player, rng, seen = newcomer, Random(seed), set()
    player.open()
    for _ in range(400):
        if not player.app.scenes:
            player.open()
        seen.add(type(player.scene))
        chance = rng.random()
        if chance < 0.25 and player.scene.ui.all:
            position = player.app.display.canvas.to_pixel(rng.choice(player.scene.ui.all).box.center)
            player.post(pygame.MOUSEBUTTONDOWN, pos=position, button=pygame.BUTTON_LEFT)
        elif chance < 0.27:
            player.post(pygame.WINDOWFOCUSLOST)
        elif chance < 0.5:
            player.microphone.say(rng.choice(PROMPTS), after_s=0.3)
            for _ in range(8):
                player.microphone.now_s += 0.25
                player.step()
        else:
            pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(rng.choice(KEYS)), mod=0))
            player.press(rng.choice(KEYS))
    assert len(seen) >= 5
