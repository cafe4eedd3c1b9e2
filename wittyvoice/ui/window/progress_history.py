"""The history tab of Progress: a calendar, and the rounds of the chosen day."""

from calendar import Calendar
from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from pygame import FRect

from wittyvoice.history.analysis.round_list import ListedRound, list_rounds, set_excluded
from wittyvoice.history.analysis.statistics import Scope
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.language import dated, tr, tr_as
from wittyvoice.play.round_info import Mode
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.history import mode_name
from wittyvoice.ui.wording.history_rounds import round_notes
from wittyvoice.ui.wording.numbers import milliseconds, n_rounds

ROWS = 7
_CALENDAR = FRect(70, 120, 380, 490)
_LIST = FRect(480, 120, 730, 490)
_BUSY_ROUNDS = 8  # so many give a day its full colour


class HistoryTab:
    """`changed` is called when a round is excluded or restored."""

    def __init__(self, scene: Scene, profile: str, changed: Callable[[], None]) -> None:
        self._scene, self._profile, self._changed = scene, profile, changed
        self._day: date | None = None
        self._rounds: list[ListedRound] = []
        self._page = 0

    def draw(self, canvas: Canvas, rounds_by_day: Mapping[date, int]) -> None:
        if not rounds_by_day:
            icon(canvas, "daily", (640, 272), 220)
            text = tr("Play a round, and it will be here.")
            canvas.paragraph(text, (240, 420, 800, 130), 32, theme.TEXT, bold=True, align="centre")
            return
        day = self._day or self._open(max(rounds_by_day))
        self._draw_calendar(canvas, day, rounds_by_day)
        self._draw_rounds(canvas, day)

    def _open(self, day: date) -> date:
        self._page = self._page if day == self._day else 0
        self._day, self._rounds = day, []
        with self._scene.screens.toasting_errors():
            self._rounds = list_rounds(self._profile, Scope(day=day))[0][::-1]
        return day

    def _draw_calendar(self, canvas: Canvas, chosen: date, rounds_by_day: Mapping[date, int]) -> None:
        ui, room = self._scene.ui, parts.panel(canvas, _CALENDAR).inflate(12, 8)
        step = (room.width + 6) / 7
        last_days = {day.replace(day=1): day for day in sorted(rounds_by_day)}  # of each month played
        months = {month: dated(month, tr_as("date", "LLLL y")) for month in last_days}
        box = (*room.topleft, room.width, 52)
        ui.chooser(
            canvas, "", box, months, chosen.replace(day=1), lambda to: self._open(last_days[to]), "month"
        )
        for place, day in enumerate(Calendar().itermonthdates(chosen.year, chosen.month)):
            row, column = divmod(place, 7)
            cell = FRect(room.left + column * step, 244 + row * 59, step - 6, 51)
            if not row:
                canvas.heading(dated(day, "EEEEE"), (cell.centerx, 220), 17, theme.MUTED)
            if day.month != chosen.month:
                continue
            colour = theme.INK if day == chosen else theme.TEXT if day in rounds_by_day else theme.FAINT
            if day in rounds_by_day:
                green = mix(theme.RAISED, theme.FELT, rounds_by_day[day] / _BUSY_ROUNDS)
                control = Control(str(day), cell, partial(self._open, day))
                ui.tile(canvas, control, theme.CREAM if day == chosen else green)
            canvas.heading(str(day.day), (cell.centerx, cell.centery - 2), 20, colour)

    def _draw_rounds(self, canvas: Canvas, day: date) -> None:
        ui, room = self._scene.ui, parts.panel(canvas, _LIST)
        title = dated(day, tr_as("date", "EEEE d MMMM"))
        canvas.text(title, (room.left, room.top + 14), 26, theme.TEXT, bold=True, max_width=400)
        if len(self._rounds) > ROWS:
            pages = {
                page: tr("{part:,} of {whole:,}", part=page + 1, whole=-(-len(self._rounds) // ROWS))
                for page in range(-(-len(self._rounds) // ROWS))
            }
            box = (room.right - 230, room.top - 8, 230, 44)
            ui.chooser(canvas, "", box, pages, self._page, partial(setattr, self, "_page"), "page")
        else:
            canvas.text(
                n_rounds(len(self._rounds)), (room.right, room.top + 14), 20, theme.MUTED, align="right"
            )
        for row, each in enumerate(self._rounds[self._page * ROWS :][:ROWS]):
            played, y = each.round, room.top + 76 + row * 58
            colour = theme.FAINT if played.excluded else theme.TEXT
            icon(canvas, played.mode if played.mode in tuple(Mode) else "more", (room.left + 22, y), 46)
            canvas.text(mode_name(played), (room.left + 58, y - 11), 21, colour, bold=True, max_width=350)
            canvas.text(round_notes(each), (room.left + 58, y + 14), 17, theme.MUTED, max_width=350)
            canvas.text(
                milliseconds(each.time_ms), (room.right - 170, y), 22, colour, bold=True, align="right"
            )
            self._draw_toggle(canvas, each, FRect(room.right - 150, y - 21, 150, 42), f"round {row}")

    def _draw_toggle(self, canvas: Canvas, listed: ListedRound, box: FRect, id: str) -> None:
        """Excluding is rare, so its button is a quiet cross until it has the focus."""
        ui, toggle = self._scene.ui, partial(self._toggle, listed)
        label = tr("Restore") if listed.round.excluded else tr("Exclude")
        if listed.round.excluded or ui.focus == id:
            ui.button(canvas, label, box, toggle, id=id)
        else:
            ui.add(Control(id, box, toggle, label=label))
            canvas.heading("×", box.center, 28, theme.FAINT)

    def _toggle(self, listed: ListedRound) -> None:
        with self._scene.screens.toasting_errors():
            set_excluded(listed.round.id, not listed.round.excluded)
        self._open(listed.round.day)
        self._changed()
