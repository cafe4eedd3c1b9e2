"""Recording a voice: the line to say, a level meter, and how far it has come."""

from collections.abc import Hashable

import pygame
from pygame import FRect

from pingi.narration.narrator import Narrator
from pingi.narration.recorder import Action, Recorder
from pingi.window import panels
from pingi.window.cube import draw_die
from pingi.window.pictures import INK, WHITE, Mood, draw_penguin
from pingi.window.prompts import Tool, around, menu
from pingi.window.scenery import paint_sky_and_sea
from pingi.window.screen import Scene, Screen
from wittyvoice.errors import WittyError
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr

CARD = FRect(20, 104, 1240, 390)
METER = FRect(150, 418, 1070, 40)
METER_BARS = 40
RECORD_RED = (226, 54, 68)
PALE = (208, 220, 236)
# Each button's place, icon and key.
BUTTONS = {
    Action.BACK: (around(200, 572, 84), "back", "<"),
    Action.PLAY_BACK: (around(410, 572, 108), "listen", "P"),
    Action.RETAKE: (around(640, 572, 108), "microphone", "R"),
    Action.NEXT: (around(870, 572, 124), "go", ""),
    Action.FORWARD: (around(1080, 572, 84), "forward", ">"),
}
SHORTCUTS: dict[int, Hashable] = {
    pygame.K_LEFT: Action.BACK,
    pygame.K_RIGHT: Action.FORWARD,
    pygame.K_p: Action.PLAY_BACK,
    pygame.K_r: Action.RETAKE,
}


class RecordScreen(Screen):
    tools = (Tool.QUIT,)

    def __init__(self, narrator: Narrator, recorder: Recorder) -> None:
        super().__init__(narrator)
        self.recorder = recorder
        # A mark for each line, which leads to it.
        width = (CARD.width - 80) / len(recorder.cues)
        self._marks = [
            around(60 + width * (index + 0.5), 176, width, 36) for index in range(len(recorder.cues))
        ]
        boxes: dict[Hashable, FRect] = {action: box for action, (box, *_) in BUTTONS.items()}
        self._menu = menu(boxes | dict(enumerate(self._marks)), Action.NEXT)
        self._menu.stops, self._menu.shortcuts = len(BUTTONS), SHORTCUTS

    def run(self) -> Scene:
        recorder, self.moment.prompt = self.recorder, self._menu
        while not recorder.finished:
            yield
            try:
                recorder.poll()
                if self._menu.picked is not None:
                    self._use(self._menu.ids[self._menu.picked])
            except WittyError as error:
                self.narrator.warn(
                    tr("The recording has stopped, and what was saved is kept: {error}", error=error)
                )
                return

    def _use(self, picked: Hashable) -> None:
        self._menu.picked, self._menu.focus = None, self._menu.ids.index(Action.NEXT)
        if isinstance(picked, Action):
            self.recorder.do(picked)
        elif isinstance(picked, int):
            self.recorder.go_to(picked)

    def paint(self, canvas: Canvas) -> None:
        recorder, labels = self.recorder, self.recorder.language.labels
        canvas.backdrop("record", _paint_card)
        title = f"{recorder.voice.name}  ·  {recorder.language.name}"
        canvas.text(title, (470, 56), 44, INK, bold=True, max_width=700)
        canvas.text(labels[recorder.cue.part], (60, 138), 26, INK, bold=True, max_width=900)
        canvas.text("{} / {}".format(*recorder.place), (1220, 138), 26, INK, align="right")
        for index, (cue, mark) in enumerate(zip(recorder.cues, self._marks, strict=True)):
            colour = panels.GO_GREEN if cue.topic in recorder.recorded else PALE
            tall = index == recorder.index or index == self._menu.focused
            canvas.rect(mark.inflate(-3, 0 if tall else -22), INK if index == recorder.index else colour, 4)
        self._paint_cue(canvas)
        self._paint_meter(canvas)
        for action, (box, icon, key) in BUTTONS.items():
            if self._menu.focused == action:
                panels.focus_ring(canvas, box.center, box.width / 2 - 4, self.moment.now_s)
            colour = {Action.NEXT: panels.GO_GREEN, Action.RETAKE: RECORD_RED}.get(action, panels.BUTTON_BLUE)
            idle = action is Action.PLAY_BACK and recorder.cue.topic not in recorder.recorded
            panels.round_button(canvas, icon, box.center, box.width / 2, panels.IDLE_GREY if idle else colour)
            label = (
                f"{labels[action]} ({key or labels['space']})" if key.isalpha() or not key else labels[action]
            )
            canvas.heading(label, (box.centerx, 672), 23, INK, max_width=220)
        panels.paint_caption(canvas, recorder.advice)

    def _paint_cue(self, canvas: Canvas) -> None:
        cue = self.recorder.cue
        if cue.face:
            draw_die(canvas, (160, 304), 164, cue.face, ())
        elif cue.colour:
            draw_penguin(canvas, cue.colour, (160, 392), 156, Mood.FLAPPING)
        left = 280 if cue.face or cue.colour else 60
        canvas.paragraph(
            cue.words, (left, 204, 1220 - left, 200), 70, INK, bold=True, align="centre", middle=True
        )

    def _paint_meter(self, canvas: Canvas) -> None:
        listener, width = self.recorder.listener, METER.width / METER_BARS
        colour = RECORD_RED if listener.listening else panels.IDLE_GREY
        panels.round_button(canvas, "microphone", (92, METER.centery), 32, colour)
        for bar in range(METER_BARS):
            share = bar / METER_BARS
            lit = RECORD_RED if share >= 0.9 else panels.OTHER_ORANGE if share >= 0.8 else panels.GO_GREEN
            colour = PALE if share >= listener.level else lit if listener.listening else panels.IDLE_GREY
            canvas.rect((METER.left + width * bar, METER.top, width - 5, METER.height), colour, 6)


def _paint_card(canvas: Canvas) -> None:
    paint_sky_and_sea(canvas, 110, night=False)
    canvas.rect(CARD, WHITE, 40)
