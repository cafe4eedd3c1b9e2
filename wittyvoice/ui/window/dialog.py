"""A question with a few answers."""

from collections.abc import Sequence
from dataclasses import dataclass

import pygame

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.controls import Action
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.scene import Scene

Answer = tuple[str, Action]


@dataclass(frozen=True)
class Message:
    title: str
    text: str
    mood: Mood = Mood.CALM


def draw_message(canvas: Canvas, message: Message, *, leave_room: bool = False) -> None:
    """With `leave_room` the text keeps to the top, for something to go between it and the answers."""
    canvas.backdrop("jungle", art.jungle)
    parts.panel(canvas, (200, 196, 880, 434))
    gorilla(canvas, (640, 110), 184, 0, message.mood, person=True)
    canvas.heading(message.title, (640, 250), 40, theme.TEXT, max_width=800)
    box = (270, 288, 740, 66 if leave_room else 226)
    canvas.paragraph(message.text, box, 25, theme.MUTED, align="centre", middle=True)


def draw_answers(scene: Scene, canvas: Canvas, *answers: Answer, escape: int = -1) -> None:
    """The first is suggested, and Esc gives the one at `escape`."""
    width = min(330, 848 / len(answers))
    for index, (label, action) in enumerate(answers):
        box = (648 + (index - len(answers) / 2) * width, 540, width - 16, 56)
        key = pygame.K_ESCAPE if index == escape % len(answers) else None
        scene.ui.button(canvas, label, box, action, key, main=index == 0)


@dataclass
class Dialog(Scene):
    """It stays open until an answer closes it. Esc gives the one at `escape`."""

    message: Message
    answers: Sequence[Answer]
    escape: int = -1

    def draw(self, canvas: Canvas) -> None:
        draw_message(canvas, self.message)
        draw_answers(self, canvas, *self.answers, escape=self.escape)
