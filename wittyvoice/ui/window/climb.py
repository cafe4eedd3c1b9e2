"""The Climb: its tree, and the way from a stage to the next. Its screens take each other's place."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import pygame
from pygame import FRect, Vector2

from wittyvoice.application import climb
from wittyvoice.audio.effects import Effect
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.language import tr
from wittyvoice.play.brief import Brief
from wittyvoice.play.climb import STAGES, Stage
from wittyvoice.play.climb_outcome import outcome_of
from wittyvoice.play.events import Finished
from wittyvoice.play.loop import TurnLoop
from wittyvoice.ui.window import art, theme
from wittyvoice.ui.window.calibration import Calibration
from wittyvoice.ui.window.climb_pages import Failed, Passed, StagePage
from wittyvoice.ui.window.climb_pictures import emblem
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.dialog import Answer
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.rounds import Rounds
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.table_parts import bubble
from wittyvoice.ui.wording import climb as wording

_TRUNK_X, _REACH = 640, 450
_BOUGHS_Y = (626, 486, 346, 206)
_PERCHES_X = (320, 530, 750, 960)


def next_stage(rounds: Rounds) -> Scene:
    """The tree, once the last stage is passed."""
    stage = climb.standing(rounds.player).next
    return _Try(rounds, stage).page() if stage else ClimbTree(rounds)


@dataclass
class ClimbTree(Scene):
    """Four boughs, each with three stages and a gorilla. Any of them can be tried."""

    rounds: Rounds

    def enter(self) -> None:
        self._standing = climb.standing(self.rounds.player)
        self.ui.focus = (self._standing.next or STAGES[-1]).key

    def draw(self, canvas: Canvas) -> None:
        standing = self._standing
        canvas.backdrop("climb", _paint_tree)
        canvas.text(tr("The Climb"), (70, 62), 42, theme.TEXT, bold=True, max_width=220)
        count = f"{standing.total} / {climb.MOST_BANANAS}"
        width = canvas.text(count, (1210, 62), 34, theme.BANANA, bold=True, align="right")
        art.banana(canvas, (1176 - width, 60), 54)
        for lower, upper in pairwise(STAGES):
            _draw_trail(canvas, _perch(lower), _perch(upper), walked=lower.number <= standing.height)
        for stage in STAGES:
            self._draw_stage(canvas, stage)
        here = standing.next
        if here:  # on the branch, between its two stages
            x, y = _perch(here)
            gorilla(canvas, (_TRUNK_X + math.copysign(215, x - _TRUNK_X), y), 84, 0, Mood.HAPPY, person=True)
        else:
            gorilla(canvas, (_TRUNK_X, 70), 120, 0, Mood.HAPPY, person=True)
        for stage in STAGES:
            if stage.key == self.ui.focus:
                _draw_label(canvas, stage)
        self.ui.button(canvas, tr("Back"), (16, 654, 170, 52), self.back, pygame.K_ESCAPE)

    def _draw_stage(self, canvas: Canvas, stage: Stage) -> None:
        standing, centre = self._standing, _perch(stage)
        radius = 52 if stage.is_a_match else 44
        box = FRect(0, 0, 2 * radius, 2 * radius).move_to(center=centre)
        page = _Try(self.rounds, stage).page
        control = Control(stage.key, box, lambda: self.screens.swap(page()), label=wording.stage_title(stage))
        below, is_next = stage.number <= standing.height, stage is standing.next
        bananas, is_gorilla = standing.bananas(stage), stage.is_a_match
        colour = theme.BANANA if is_next else theme.LEAF if below else theme.PANEL
        if self.ui.add(control):
            canvas.circle(centre + Vector2(0, 3), radius + 11, theme.TEXT, line=4)
        canvas.circle(centre + Vector2(0, 6), radius, theme.shade(colour))
        canvas.circle(centre, radius, colour)
        canvas.circle(centre, radius, mix(colour, theme.WHITE, 0.2), line=3)
        size, mood = radius * (1.7 if is_gorilla else 1.35), Mood.SAD if bananas else Mood.CALM
        canvas.sprite(
            ("stage", stage.key, mood),
            centre - Vector2(0, 8 * is_gorilla),
            (120, 120),
            lambda sheet: emblem(sheet, stage, (60, 60), size, mood),
            alpha=255 if below or is_next or stage.key == self.ui.focus else 160,
        )
        if bananas:
            plate = FRect(0, 0, 92, 32).move_to(center=centre + Vector2(0, radius + 10))
            canvas.rect(plate, theme.NIGHT, 16)
            art.bananas(canvas, (plate.centerx - 25, plate.centery), 28, bananas, 3)


def _paint_tree(canvas: Canvas) -> None:
    art.jungle(canvas)
    for y in _BOUGHS_Y:
        for reach in (-_REACH, _REACH):
            art.branch(canvas, (_TRUNK_X, y), reach)
    art.tree(canvas, FRect(_TRUNK_X - 380, 0, 760, 720))


def _perch(stage: Stage) -> Vector2:
    bough, place = divmod(stage.number - 1, len(_PERCHES_X))
    return Vector2(_PERCHES_X[~place if bough % 2 else place], _BOUGHS_Y[bough] - 36)


def _draw_trail(canvas: Canvas, start: Vector2, end: Vector2, *, walked: bool) -> None:
    """Between two boughs it swings outwards."""
    swing = Vector2(0, -14) if start.y == end.y else Vector2(118 if start.x > _TRUNK_X else -118, 0)
    dots = round((start.distance_to(end) + 1.4 * swing.length()) / 22)
    for share in (dot / dots for dot in range(1, dots)):
        at = start.lerp(end, share) + swing * 4 * share * (1 - share)
        canvas.circle(at, 5 if walked else 3.5, theme.BANANA if walked else theme.MUTED)


def _draw_label(canvas: Canvas, stage: Stage) -> None:
    """Above the stage, or on the highest bough below it."""
    title, perch = wording.stage_title(stage), _perch(stage)
    box = FRect(0, 0, canvas.text_width(title, 22, bold=True) + 40, 44)
    box.center = perch + Vector2(0, 112 if perch.y < _BOUGHS_Y[-1] else -90)
    bubble(canvas, box, perch)
    canvas.heading(title, box.center, 22, theme.INK)


@dataclass
class _Try:
    rounds: Rounds
    stage: Stage

    def page(self) -> Scene:
        earned = climb.standing(self.rounds.player).bananas(self.stage)
        return StagePage([(tr("Start"), self._to(self._table))], self._to_tree, self.stage, earned)

    def _table(self) -> Scene:
        stage = self.stage
        brief = Brief(wording.stage_title(stage), wording.stage_goal(stage), wording.mark_texts(stage))
        return self.rounds.table(stage, self._finish, brief)

    def _finish(self, game: TurnLoop, end: Finished) -> None:
        rounds, player = self.rounds, self.rounds.player
        outcome = outcome_of(self.stage, game, end.summary)
        if outcome is None:
            rounds.screens.swap(self.page())
            return
        climb.keep(player, outcome)
        rounds.audio.sound(Effect.TRIUMPH if outcome.bananas else Effect.END)
        answers: list[Answer] = [(tr("Try again"), self._to(self._table))]
        if outcome.bananas:
            following = self.stage.following
            onward = (
                (tr("Next stage"), self._to(_Try(rounds, following).page))
                if following
                else (tr("To the top"), self._to_tree)
            )
            rounds.screens.swap(
                Passed([onward, *answers], self._to_tree, outcome, player.settings.calm_motion)
            )
            return
        if self.stage is climb.standing(player).next:
            answers.append((tr("Skip this stage"), self._skip))
        if player.calibration_tip:
            answers.append(
                (tr("Teach it my voice"), lambda: rounds.screens.push(Calibration(player, rounds.audio)))
            )
        rounds.screens.swap(Failed(answers, self._to_tree, outcome))

    def _skip(self) -> None:
        climb.skip(self.rounds.player, self.stage)
        self.rounds.sum_up(partial(next_stage, self.rounds))

    def _to(self, scene: Callable[[], Scene]) -> Callable[[], None]:
        """Consent is asked here, so that it comes neither before the first call nor before the bananas."""
        return partial(self.rounds.sum_up, scene)

    def _to_tree(self) -> None:
        self.rounds.sum_up(partial(ClimbTree, self.rounds))
