"""The page before a stage, and those after it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import pygame
from pygame import FRect

from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.play.climb import STAGES, Stage
from wittyvoice.play.climb_outcome import Outcome
from wittyvoice.rules.calls import explain
from wittyvoice.rules.cards import parse_card
from wittyvoice.rules.table import Table
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.climb_pictures import hero, rule_on_cards
from wittyvoice.ui.window.controls import Action
from wittyvoice.ui.window.dialog import Answer
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.scene import BAR_S, STILL_S, Scene
from wittyvoice.ui.window.table_parts import plate
from wittyvoice.ui.wording import climb as wording

_WORDS = FRect(570, 0, 640, 0)  # the column beside the picture
_EXAMPLES = {
    "letters": "Pr Pb Tr Tb",
    "colours": "Tb Pb Tr Pr",
    "ball": "Pr Tr Pb Tr",
    "k": "Tr Tb Tr Pb",
    "doubles": "Pr Tr Pr Tb",
    "steal": "Pb Tr Pb Tr",
}
_POP_S, _JOY_S = 0.35, 3.5  # between two bananas, and until all is still


@dataclass
class _Page(Scene):
    """`answers` are the ways on, the suggested one first."""

    answers: Sequence[Answer]
    to_tree: Action
    first_focus = "go"

    def back(self) -> None:
        self.to_tree()

    def draw_answers(self, canvas: Canvas) -> None:
        (label, go), *others = self.answers
        self.ui.button(canvas, label, (890, 622, 320, 72), go, main=True, id="go")
        for place, (label, action) in enumerate(others):
            self.ui.button(canvas, label, (600 - 286 * place, 634, 270, 56), action)
        self.ui.button(canvas, tr("The tree"), (70, 634, 228, 56), self.back, pygame.K_ESCAPE, id="tree")


@dataclass
class StagePage(_Page):
    stage: Stage
    earned: int

    def draw(self, canvas: Canvas) -> None:
        stage = self.stage
        _draw_heading(canvas, _place(stage), wording.stage_title(stage))
        if stage.key in _EXAMPLES:
            table = Table(tuple(map(parse_card, _EXAMPLES[stage.key].split())), ball=3)
            new = replace(table.tops[1], ball=stage.key == "ball", bananas=stage.key == "steal")
            why = None if new.ball else explain(table.live, stage.plays.rules)
            rule_on_cards(canvas, stage, stage, table.place(new, 1), 1, why)
        else:
            hero(canvas, stage)
        _draw_rule(canvas, stage, stage)
        canvas.text(wording.stage_goal(stage), (_WORDS.left, 462), 24, theme.TEXT, bold=True, max_width=640)
        row = FRect(_WORDS.left, 492, _WORDS.width, 106)
        parts.panel(canvas, row)
        for count, mark in enumerate(wording.mark_texts(stage), 1):
            x, won = row.left + (count - 0.5) * row.width / 3, count <= self.earned
            art.bananas(canvas, (x - (count - 1) * 20, row.top + 34), 44, count)
            canvas.text(mark, (x, row.top + 78), 20, theme.TEXT, align="centre", max_width=196)
            if won:
                icon(canvas, "tick", (x + count * 20 + 24, row.top + 34), 30)
        self.draw_answers(canvas)


@dataclass
class Failed(_Page):
    outcome: Outcome

    def draw(self, canvas: Canvas) -> None:
        outcome, turn = self.outcome, self.outcome.turn
        stage = outcome.stage
        _draw_heading(canvas, wording.stage_title(stage), tr("Not quite yet"))
        if turn:
            silent = turn.expected is None or turn.ruling.verdict is Verdict.RASH_ATTACK
            why = None if silent else explain(turn.table.live, stage.plays.rules)
            rule_on_cards(canvas, stage, outcome.missed, turn.table, turn.stack, why)
            canvas.text(wording.mistake(turn), (_WORDS.left, 430), 22, theme.BAD, bold=True, max_width=640)
        else:
            hero(canvas, stage)
        _draw_rule(canvas, stage, outcome.missed)
        box = FRect(_WORDS.left, 462, _WORDS.width, 132)
        parts.panel(canvas, box)
        gorilla(canvas, (box.left + 80, box.bottom - 60), 120, 0, Mood.PUZZLED, person=True)
        left, width = box.left + 150, box.width - 170
        canvas.text(
            wording.shortfall(outcome), (left, box.top + 44), 32, theme.TEXT, bold=True, max_width=width
        )
        canvas.paragraph(wording.stage_goal(stage), (left, box.top + 72, width, 54), 21, theme.MUTED)
        self.draw_answers(canvas)


@dataclass
class Passed(_Page):
    outcome: Outcome
    calm: bool

    def __post_init__(self) -> None:
        self._since_s = clock_s()

    @property
    def _elapsed_s(self) -> float:
        return math.inf if self.calm else clock_s() - self._since_s

    @property
    def frame_s(self) -> float:
        return BAR_S if self._elapsed_s < _JOY_S else STILL_S

    def draw(self, canvas: Canvas) -> None:
        outcome, elapsed_s = self.outcome, self._elapsed_s
        stage, bananas = outcome.stage, outcome.bananas
        art.sunburst(canvas, (640, 400))
        if elapsed_s < _JOY_S:
            _draw_shower(canvas, 8 * bananas, elapsed_s)
        parts.steps(canvas, FRect(400, 40, 480, 10), stage.number, len(STAGES))
        canvas.text(wording.stage_title(stage), (640, 80), 24, theme.MUTED, align="centre", max_width=900)
        canvas.heading(wording.praise(outcome), (640, 134), 62, theme.TEXT, max_width=1100)
        hop = 26 * abs(math.sin(elapsed_s * math.pi / _POP_S)) if elapsed_s < (bananas + 1) * _POP_S else 0
        gorilla(canvas, (640, 432 - hop / 2), 216, 0, Mood.HAPPY, person=True)
        sign = FRect(0, 0, 460, 62).move_to(midtop=(640, 520))
        plate(canvas, sign, theme.BANANA)
        for place, (x, y, angle) in enumerate(((500, 270, 12), (640, 246, 0), (780, 270, -12))):
            landed = min(1.0, elapsed_s / _POP_S - place)
            art.banana(canvas, (x, y), 150, angle=angle, lost=True)
            if place < bananas and landed > 0:
                art.banana(
                    canvas, (x, y - 70 * (1 - landed) ** 2), 150, angle=angle, alpha=round(255 * landed)
                )
        canvas.heading(wording.score_text(stage, outcome.score), sign.center, 38, theme.BANANA, max_width=420)
        canvas.text(wording.next_mark(outcome), (640, 602), 21, theme.MUTED, align="centre", max_width=900)
        self.draw_answers(canvas)


def _place(stage: Stage) -> str:
    return tr("Stage {number} of {count}", number=stage.number, count=len(STAGES))


def _draw_heading(canvas: Canvas, above: str, title: str) -> None:
    parts.page(canvas, "")
    canvas.text(above, (_WORDS.left, 58), 22, theme.BANANA, bold=True, max_width=_WORDS.width)
    canvas.text(title, (_WORDS.left, 110), 56, theme.TEXT, bold=True, max_width=_WORDS.width)


def _draw_rule(canvas: Canvas, stage: Stage, rule: Stage) -> None:
    height = canvas.paragraph(
        wording.stage_rule(rule, stage), (_WORDS.left, 164, _WORDS.width, 150), 30, theme.TEXT
    )
    tip = FRect(_WORDS.left + 56, 184 + height, _WORDS.width - 56, 70)
    icon(canvas, "tip", (_WORDS.left + 20, tip.centery), 44)
    canvas.paragraph(wording.stage_tip(rule), tip, 22, theme.MUTED, middle=True)


def _draw_shower(canvas: Canvas, count: int, elapsed_s: float) -> None:
    """Bananas fall down both sides, clear of the words."""
    rng = Random(count)
    for index in range(count):
        x = 640 + rng.uniform(340, 620) * (-1) ** index
        falling_s, angle = elapsed_s - rng.uniform(0, 1.4), rng.choice((-60, 0, 60, 150))
        if falling_s > 0:
            art.banana(canvas, (x, -40 + 140 * falling_s + 170 * falling_s**2), 52, angle=angle)
