import numpy as np
import pygame
import pytest
import soundfile

from pingi.board_file import load_board
from pingi.flow import Flow
from pingi.narration.narrator import Narrator, NarratorOptions
from pingi.race import Lineup, Race
from pingi.rules import Family
from pingi.saves import SaveSlot
from pingi.window.controls import CALM_S, Controls
from pingi.window.director import Director
from pingi.window.layout import SIZE
from pingi.window.panels import Notices, tool_boxes
from pingi.window.race_screen import RaceScreen
from wittyvoice.kit.drawing.canvas import Canvas


def make_race(families=2, computers=0, seed=1, board="standard"):
    playing = tuple(Family)[:families]
    return Race(load_board(board), Lineup(playing, frozenset(playing[families - computers :])), seed)


class Sitting:
    """The window's real parts on a clock of the test's own, without a screen."""

    STEP_S = 0.04

    def __init__(self, first, *, choose_players=False, saving=True, voice=None):
        """`first` is a race, or what makes a screen of a narrator."""
        self.now_s = 0.0
        self.notices = Notices()
        self.narrator = Narrator(NarratorOptions(voice=voice), self.notices.post, lambda: self.now_s)
        if isinstance(first, Race):
            flow = Flow(first, SaveSlot(self.notices.post) if saving else None)
            self.first = RaceScreen(self.narrator, flow, choose_players=choose_players)
        else:
            self.first = first(self.narrator)
        self.stage = self.first.moment
        self.director = Director(self.first, self.notices)
        self.controls = Controls(self.director)
        self.canvas = Canvas(pygame.Surface(SIZE), SIZE)
        self.captions = []
        self.step()

    @property
    def race(self):
        return self.first.flow.race

    @property
    def asking(self):
        return self.director.prompt and self.director.prompt.asking

    def step(self):
        self.now_s += self.STEP_S
        self.director.advance(self.STEP_S)
        if self.captions[-1:] != [self.narrator.caption]:
            self.captions.append(self.narrator.caption)

    def wait(self, length_s):
        for _ in range(round(length_s / self.STEP_S)):
            self.step()

    def until(self, reached, limit_s=2000):
        give_up_s = self.now_s + limit_s
        while not reached():
            assert self.now_s < give_up_s, self.captions[-3:]
            self.step()

    def next_prompt(self):
        self.until(lambda: self.asking or self.director.finished)
        return self.asking

    def send(self, kind, **details):
        self.controls.handle(pygame.Event(kind, details), self.now_s)

    def tap(self, key):
        self.send(pygame.KEYDOWN, key=key)
        self.send(pygame.KEYUP, key=key)
        self.step()

    def press(self, key=pygame.K_SPACE):
        self.wait(CALM_S + 0.1)
        self.tap(key)

    def click(self, point):
        self.wait(CALM_S + 0.1)
        self.send(pygame.MOUSEBUTTONDOWN, pos=tuple(point), button=1)
        self.step()

    def use(self, tool):
        self.click(tool_boxes(self.director.screen.tools)[tool].center)

    def pick(self, button):
        prompt = self.director.prompt
        self.click(prompt.targets[prompt.ids.index(button)].center)

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)
        self.step()

    def said(self, topic):
        wordings = self.narrator.voice.language.lines[topic]
        return any(line in caption for caption in self.captions for line in wordings)

    def picture(self):
        self.director.paint(self.canvas)
        return self.canvas.surface.copy()


@pytest.fixture
def race():
    """Makes a race."""
    return make_race


@pytest.fixture
def sit():
    """Sits down at the window with a race."""
    return Sitting


@pytest.fixture
def recordings(tmp_path):
    """Writes a folder with a different glide for each file name, between silences, and gives the glides."""

    def write(*names, rate_hz=44_100):
        (tmp_path / "takes").mkdir(exist_ok=True)
        time_s, glides = np.arange(rate_hz // 2) / rate_hz, {}
        for number, name in enumerate(names):
            glides[name] = np.sin(2 * np.pi * (250 + 330 * number + 200 * time_s) * time_s).astype(np.float32)
            soundfile.write(tmp_path / "takes" / name, np.pad(0.05 * glides[name], rate_hz // 2), rate_hz)
        return tmp_path / "takes", glides

    return write
