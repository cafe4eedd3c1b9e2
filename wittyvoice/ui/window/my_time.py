"""The test of My time: the page before each of its two parts, and its result."""

import math
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from pygame import FRect

from wittyvoice.application.my_time import PARTS, TestResult, result_of_test
from wittyvoice.audio.effects import Effect
from wittyvoice.history.analysis.my_time import MyTime
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.play.events import Finished
from wittyvoice.play.loop import TurnLoop
from wittyvoice.play.records import RoundSummary
from wittyvoice.play.routines import READING_S
from wittyvoice.ui.window import parts, standing, theme
from wittyvoice.ui.window.gorillas import Mood
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.microphone import measure_delay
from wittyvoice.ui.window.pause import TableOfCalls
from wittyvoice.ui.window.progress import Progress
from wittyvoice.ui.window.promotion import Promotion
from wittyvoice.ui.window.rounds import Rounds
from wittyvoice.ui.window.scene import SMOOTH_S, STILL_S, Scene
from wittyvoice.ui.wording.history_progress import correction_text
from wittyvoice.ui.wording.my_time import rank_basis, right_text, steps_of_test, verdict_on_test

GROWING_S = 0.8
_COLUMN = FRect(480, 110, 730, 500)
_DOT = 13
_MOST_STACKED = 5


def my_time_test(rounds: Rounds) -> Scene:
    return TestPage(rounds)


@dataclass
class TestPage(Scene):
    """It stays under the table, and comes to the front again between the parts."""

    rounds: Rounds
    played: list[RoundSummary] = field(default_factory=list)
    first_focus = "start"

    def enter(self) -> None:
        hands_free = self.rounds.player.hands_free
        self._goes_on_s = clock_s() + (0 if self.rounds.unattended else READING_S if hands_free else math.inf)

    def update(self) -> bool:
        if due := clock_s() >= self._goes_on_s:
            self._play()
        return due

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, tr("My time"), tr("Two minutes, one number."))
        for index, step in enumerate(steps_of_test(self.rounds.player.by_keys)):
            box, is_next = FRect(70 + index * 610, 130, 530, 460), index == len(self.played)
            room = parts.panel(canvas, box)
            icon(canvas, PARTS[index].mode, (box.centerx, box.top + 134), 190)
            badge, done = (box.left + 56, box.top + 56), index < len(self.played)
            if done:
                icon(canvas, "tick", badge, 64)
            else:
                canvas.circle(badge, 28, theme.BANANA if is_next else theme.RAISED)
                canvas.heading(str(index + 1), badge, 32, theme.INK if is_next else theme.TEXT)
            title_colour = theme.BANANA if is_next else theme.TEXT
            canvas.heading(step.title, (box.centerx, box.top + 274), 42, title_colour, max_width=room.width)
            text, colour = (tr("Done!"), theme.GOOD) if done else (step.text, theme.TEXT)
            canvas.paragraph(text, (box.centerx - 215, box.top + 316, 430, 110), 25, colour, align="centre")
        parts.arrow(canvas, (640, 360))
        self.back_button(canvas)
        calls = TableOfCalls(PARTS[-1].rules)
        self.ui.button(canvas, tr("The calls"), (680, 632, 220, 52), partial(self.screens.push, calls))
        label = tr("Continue") if self.played else tr("Start")
        self.ui.button(canvas, label, (920, 626, 290, 64), self._play, main=True, id="start")

    def _play(self) -> None:
        step = steps_of_test(self.rounds.player.by_keys)[len(self.played)]
        self.screens.push(self.rounds.table(step, self._after_part))

    def _after_part(self, _: TurnLoop, end: Finished) -> None:
        rounds, screens = self.rounds, self.screens
        if end.summary.completed:
            self.played.append(end.summary)
        if len(self.played) < len(PARTS):
            screens.pop(2 if rounds.unattended and not end.summary.completed else 1)
            return
        if rounds.unattended:
            screens.pop(2)
            return
        result = result_of_test(rounds.player.profile, *self.played)
        rounds.audio.sound(Effect.TRIUMPH if result.promoted else Effect.END)
        screens.pop()
        screens.swap(Result(result, rounds))
        if result.promoted and result.ranking:
            screens.push(Promotion(result.ranking.rung, rounds.player))


@dataclass
class Result(Scene):
    result: TestResult
    rounds: Rounds
    first_focus = "done"

    def enter(self) -> None:
        self._since_s = clock_s()

    @property
    def _grown(self) -> float:
        calm = self.rounds.player.settings.calm_motion
        return 1 - (1 - (1 if calm else min(1, (clock_s() - self._since_s) / GROWING_S))) ** 2

    @property
    def frame_s(self) -> float:
        return SMOOTH_S if self._grown < 1 else STILL_S

    def draw(self, canvas: Canvas) -> None:
        result, rounds, room = self.result, self.rounds, _COLUMN
        parts.page(canvas, tr("My time"), tr("This test"))
        pleased = result.promoted or (result.change_ms or 0) < 0
        standing.draw_rank(canvas, result.ranking, Mood.HAPPY if pleased else Mood.CALM, rank_basis(result))
        verdict = verdict_on_test(result)
        if time := result.time:
            standing.draw_number(canvas, time, (room.left - 6, 196), 200 if time.ms < 999.5 else 160)
            self._draw_calls(canvas, time)
            colour = theme.GOOD if (result.change_ms or 0) < 0 else theme.TEXT
            canvas.paragraph(verdict, (room.left, 508, room.width, 66), 25, colour, bold=True, middle=True)
            notes = f"{right_text(result)} · {correction_text(time)}"
            canvas.text(notes, (room.left, 590), 19, theme.MUTED, max_width=room.width)
        else:
            canvas.text(right_text(result), (room.left, 260), 72, theme.TEXT, bold=True, max_width=room.width)
            canvas.paragraph(verdict, (room.left, 330, room.width, 130), 30, theme.MUTED)
        if time and time.corrected is False:
            self.ui.button(canvas, tr("Measure the delay"), (480, 632, 230, 52), self._measure_delay)
        again = partial(self.screens.swap, TestPage(rounds))
        self.ui.button(canvas, tr("Test again"), (730, 632, 230, 52), again)
        self.ui.button(canvas, tr("Done"), (980, 632, 230, 52), self.back, main=True, id="done")

    def _measure_delay(self) -> None:
        """Progress then shows the time as corrected."""
        self.screens.swap(Progress(self.rounds.player, self.rounds.start, partial(my_time_test, self.rounds)))
        self.screens.push(measure_delay(self.rounds.player, self.rounds.audio))

    def _draw_calls(self, canvas: Canvas, time: MyTime) -> None:
        """A line of time from the card on: each call is a dot, and the bar ends at the middle one."""
        x_of = standing.scale(0, 1.5 * time.ms, _COLUMN.left, _COLUMN.right - 30)
        bar, grown = FRect(_COLUMN.left, 418, x_of(time.ms) - _COLUMN.left, 30), self._grown
        low, high = (min(x_of(time.ms + side * time.margin_ms), _COLUMN.right) for side in (-1, 1))
        canvas.rect((_COLUMN.left, bar.centery - 2, _COLUMN.width, 4), theme.RAISED, 2)
        canvas.rect((max(low, bar.left), 312, high - max(low, bar.left), 98), (*theme.TEXT, 20), 12)
        standing.draw_split(canvas, time, bar, 476, grown)
        canvas.rect((bar.right - 1.5, 304, 3, 106), theme.TEXT, 1.5)
        key = (_COLUMN.left, 356, min(x_of(self.result.attempts_ms.min()), low) - _COLUMN.left - 16, 50)
        if key[2] > 110:
            canvas.paragraph(tr("Each dot is a call."), key, 17, theme.MUTED, middle=True)
        stacks: dict[int, int] = {}
        for time_ms in np.sort(self.result.attempts_ms):
            x = min(x_of(time_ms), _COLUMN.right - _DOT)  # the slowest and the misses gather at the end
            column = round(x / (_DOT + 2))
            while stacks.get(column, 0) == _MOST_STACKED + 1:
                column += -1 if x > bar.right + 100 else 1
            height = stacks[column] = stacks.get(column, 0) + 1
            at = (column * (_DOT + 2), 414 - height * (_DOT + 2))
            if x > _COLUMN.left + _COLUMN.width * grown:
                continue
            if time_ms < math.inf:
                canvas.circle(at, _DOT / 2, theme.GOOD)
            else:
                for reach in (-4, 4):
                    canvas.line([(at[0] - reach, at[1] - 4), (at[0] + reach, at[1] + 4)], theme.BAD, 3)
