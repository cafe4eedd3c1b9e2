"""Plays the real screens, history and settings on SDL's invisible driver, with a clock that tests control.

With SCREENSHOTS set to a folder, `look` saves each screen there, full size and at the smallest size.
In the language of `long_words`, it also fails on English and on clipped text.
"""

import os
import re
import time
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import numpy as np

from tests.support.stage import TICK_S, Stage
from wittyvoice.application.flags import Flags
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.kit import language
from wittyvoice.kit.drawing.canvas import LOGICAL_SIZE, Canvas
from wittyvoice.kit.drawing.display import SMALLEST_SIZE
from wittyvoice.play import gorillas
from wittyvoice.ui.window.app import App

import pygame  # isort: skip
from types import SimpleNamespace

from wittyvoice.play.options import DrillOptions

_CANVASES = {  # shared by all tests, as drawing the pictures anew is slow
    prefix: Canvas(pygame.Surface(size)) for prefix, size in (("", LOGICAL_SIZE), ("small-", SMALLEST_SIZE))
}
MADE_UP = "fi"  # the code under which `long_words` speaks
# The same in every language: the calls, the game's names, and the names in these tests.
_UNTRANSLATED = re.compile(
    rf"\b({'|'.join(chain(*gorillas.NAMES.values()))}|[ptk][io]ng|[io]ng|witty|voice|wittyvoice"
    r"|Built-in Microphone|English|Suomi|Zoë|Mia|Tom"
    r"|\w+kuuta|(tammi|helmi|maalis|huhti|touko|kesä|heinä|elo|syys|loka|marras|joulu)\w*|ma|ti|ke|to|pe|la|su)\b",
    re.IGNORECASE,
)


class Microphone(Stage):
    """Hears what a test says that the player said, and keeps the synthetic voice's audio for it."""

    device_name = "Built-in Microphone"
    recogniser = None

    def __init__(self):
        super().__init__()
        self.ignored_until_s = 0
        self.report_overrides = {"level_db": -38.0}
        self._spoken = []

    def say(self, words, after_s=0.6, length_s=0.4, sure=True, **qualities):
        super().say(words, after_s, length_s, sure, **qualities)
        self._spoken.append((self.now_s + after_s, clip(words if " " not in words else "uh")))

    def audio_between(self, start_s, end_s):
        audio = np.zeros(round((end_s - start_s) * RATE_HZ), np.float32)
        for onset_s, samples in self._spoken:
            if start_s <= onset_s < end_s:
                room = audio[round((onset_s - start_s) * RATE_HZ) :]
                room[: len(samples)] = samples[: len(room)]
        return audio

    def ignore_until(self, end_s):
        self.ignored_until_s = end_s


class WindowUser:
    def __init__(self):
        self.microphone = Microphone()
        self.microphone_error = None
        self.app = None
        self.drawn = []
        self.clipped = []
        self.names = []  # more text, or patterns, that no language changes, for `look`

    def open(self, request=None, unattended=False, **flags):
        self.close()
        self.app = App(Flags(**flags), unattended=unattended)
        self.app.open(request)
        self.wait(0.1)

    def go(self, id):
        """Opens a mode or a page, such as "sprint" or "settings", wherever its control is."""
        if not self.app:
            self.open()
        self.app.go(id)
        self.wait(2 * TICK_S)

    def show(self, make):
        """Opens the scene that `make` builds from the `Rounds`, which hold the player and the audio."""
        if not self.app:
            self.open()
        self.app.screens.push(make(self.app.rounds))
        self.wait(2 * TICK_S)
        return self.scene

    def close(self):
        if self.app:
            self.app.close()
        self.app = None

    def listen(self, *_):
        if self.microphone_error:
            raise self.microphone_error
        return nullcontext(self.microphone)

    @property
    def scene(self):
        return self.app.scenes[-1]

    @property
    def game(self):
        return self.scene.game

    def step(self):
        self.app.audio.in_background(lambda: None).result(timeout=120)
        self.microphone.now_s += TICK_S
        if self.app.scenes:
            self.app.step()

    def wait(self, seconds):
        for _ in range(round(seconds / TICK_S)):
            self.step()

    def until(self, condition, limit_s=60):
        for _ in range(round(limit_s / TICK_S)):
            if condition():
                return
            self.step()
        raise AssertionError(f"still showing: {self.text}")

    def until_text(self, text):
        """For what another thread does, in real time."""
        for _ in range(6000):
            if text in self.text:
                return
            self.step()
            time.sleep(0.01)
        raise AssertionError(f"still showing: {self.text}")

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, **attributes))
        self.step()

    def press(self, *names):
        for name in names:
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0)

    def click(self, name):
        """By its id, or by its label in English or as shown."""
        self.app.frame()
        controls = {key: control for control in self.scene.ui.all for key in (control.id, control.label)}
        control = controls.get(name) or controls[language.tr(name)]
        position = self.app.display.canvas.to_pixel(control.box.inflate(-30, 0).midright)
        self.post(pygame.MOUSEBUTTONDOWN, pos=position, button=pygame.BUTTON_LEFT)
        self.step()

    @property
    def text(self):
        """All that the screen says."""
        self.drawn.clear()
        self.app.frame()
        return " ".join(filter(None, self.drawn))

    def look(self, name):
        """Checks that every control lies on the screen, and returns the screen's text."""
        text = self.text
        assert all(pygame.FRect(0, 0, 1280, 720).contains(control.box) for control in self.scene.ui.all)
        code, folder = language.current_language(), os.environ.get("SCREENSHOTS")
        self.clipped.clear()
        if folder or code == MADE_UP:
            for prefix, canvas in _CANVASES.items():
                self.scene.ui.begin()
                self.scene.draw(canvas)
                self.clipped += canvas.cramped
                if folder:
                    suffix = "" if code == language.ENGLISH else f"-{code}"
                    pygame.image.save(canvas.surface, Path(folder, f"{prefix}{name}{suffix}.png"))
        if code == MADE_UP:
            english, clipped = sorted(set(filter(self._is_english, self.drawn))), sorted(set(self.clipped))
            assert not (english or clipped), f"{name}: English: {english}; clipped: {clipped}"
        return text

    def _is_english(self, text):
        """The made-up language has no vowel without an accent. A lone letter is a key."""
        for name in self.names:
            text = text.replace(name, "") if isinstance(name, str) else name.sub("", text)
        return re.search(r"\w[aeiou]|[aeiou]\w", _UNTRANSLATED.sub("", text), re.IGNORECASE)

    def card(self):
        if self.game.countdown_s:
            self.game.skip_countdown()
        self.until(lambda: self.game.deal)
        self.microphone.game = self.game
        return self.game.deal

    def answer(self, words="right", after_s=0.6, **how):
        """Plays the next card: "right", "wrong" or some words."""
        deal, game, microphone = self.card(), self.game, self.microphone
        if words == "right" and deal.ball_card:
            self.wait(after_s)
            self.press("qwas"[deal.table.free[0]])
        else:
            words = {"right": microphone.right_call, "wrong": microphone.wrong_call}.get(words, words)
            microphone.say(words, after_s, **how)
        self.until(lambda: game.deal is not deal)


CALLS_ONLY = DrillOptions(ball=False, seed=3)


def listen_to_speaker(player, length_s=None):
    """Returns the list that gains the start, the samples and whether a card showed, for each sound."""
    sounds = []

    def play(samples, rate_hz):
        sounds.append((player.microphone.now_s, samples, bool(game.deal)))
        return player.microphone.now_s + (length_s or len(samples) / rate_hz)

    game, nothing = player.game, lambda: None
    player.app.audio._speaker = SimpleNamespace(working=True, play=play, stop=nothing, close=nothing)
    return sounds
