"""Progress: my time and its chart, weak spots, and the history."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from functools import partial

from pygame import FRect

from wittyvoice.application import progress
from wittyvoice.application.player import Player
from wittyvoice.errors import WittyError
from wittyvoice.history.analysis.statistics import Scope, Statistics, load_statistics
from wittyvoice.history.storage.rounds import Station
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import marked, tr
from wittyvoice.play.options import DrillOptions, Request
from wittyvoice.play.round_info import DisplayKind, Input, Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.controls import Action, Control
from wittyvoice.ui.window.dialog import Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood
from wittyvoice.ui.window.progress_history import HistoryTab
from wittyvoice.ui.window.progress_tabs import draw_my_time, draw_weak_spots
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.history import station_name
from wittyvoice.ui.wording.messages import sentence

TABS = {"my-time": marked("My time"), "weak-spots": marked("Weak spots"), "history": marked("History")}


@dataclass
class Progress(Scene):
    """Without `start` or `take_test`, it has no button for practice or for the test."""

    player: Player
    start: Callable[[Request], Scene] | None = None
    take_test: Callable[[], Scene] | None = None
    first_focus = "my-time"
    toast_box = (256, 622, 460, 72)

    def __post_init__(self) -> None:
        self.tab = "my-time"
        self._station: Station | None = None  # until one is chosen
        self._job: Future[str] | None = None
        self._history = HistoryTab(self, self.player.profile, self._load)

    def enter(self) -> None:
        self._load()

    def _load(self) -> None:
        """What the menu shows, or else what was played last."""
        usual = Station(Input.KEYS if self.player.by_keys else Input.VOICE, DisplayKind.WINDOW)
        self._found: Statistics | WittyError
        try:
            self._found = load_statistics(self.player.profile, Scope(*(self._station or usual)))
            if self._found.empty and self._found.stations:
                self._found = load_statistics(self.player.profile)
        except WittyError as error:
            self._found = error

    def update(self) -> bool:
        if not (self._job and self._job.done()):
            return False
        job, self._job = self._job, None
        with self.screens.toasting_errors():
            self.screens.toast(job.result())
        return True

    def draw(self, canvas: Canvas) -> None:
        if isinstance(found := self._found, WittyError):
            draw_message(canvas, Message(tr("The history cannot be read"), sentence(str(found)), Mood.SAD))
            draw_answers(self, canvas, (tr("Back"), self.back))
            return
        parts.page(canvas, tr("Progress"))
        self._draw_tabs(canvas)
        if self.tab == "history":
            self._history.draw(canvas, found.rounds_by_day)
        else:
            (draw_my_time if self.tab == "my-time" else draw_weak_spots)(canvas, found)
        self.back_button(canvas)
        if self.tab == "history":
            self._draw_saving(canvas, found)
            return
        if len(found.stations) > 1 or (found.station and found.station.display != DisplayKind.WINDOW):
            names: dict[Station | None, str] = {
                each: station_name(each, short=True) for each in found.stations
            }
            self.ui.chooser(canvas, "", (480, 632, 330, 52), names, found.station, self._choose, "station")
        if offer := self._offer(found):
            self.ui.button(canvas, offer[0], (920, 626, 290, 64), offer[1], main=True, id="play")

    def _draw_tabs(self, canvas: Canvas) -> None:
        for index, (key, title) in enumerate(TABS.items()):
            box, chosen = FRect(480 + index * 248, 36, 234, 52), key == self.tab
            control = Control(
                key, box, partial(self._show, index, 0), step=partial(self._show, index), label=tr(title)
            )
            self.ui.tile(canvas, control, theme.CREAM if chosen else theme.RAISED)
            colour = theme.INK if chosen else theme.TEXT
            canvas.heading(tr(title), (box.centerx, box.centery - 2), 22, colour, max_width=box.width - 20)

    def _show(self, index: int, step: int) -> None:
        self.tab = self.ui.focus = list(TABS)[(index + step) % len(TABS)]

    def _choose(self, station: Station | None) -> None:
        self._station = station
        self._load()

    def _offer(self, found: Statistics) -> tuple[str, Action] | None:
        start, take_test = self.start, self.take_test
        if self.tab == "my-time":
            return (tr("Take the test"), lambda: self.screens.push(take_test())) if take_test else None
        focus = next((each.focus for each in found.coaching.weak_spots if each.focus), None)
        # The weak calls may be ones that Sunday rules never deal.
        rules = Rules.COMPETITION if focus else self.player.rules
        ball = self.player.settings.ball_cards or focus == "ball"
        options = DrillOptions(Mode.PRACTICE, rules, ball=ball, focus=focus)
        return (tr("Practise"), lambda: self.screens.push(start(options))) if start else None

    def _draw_saving(self, canvas: Canvas, found: Statistics) -> None:
        jobs = ((730, tr("Open report"), _report), (980, tr("Save export"), _export))
        for left, label, job in jobs if found.rounds_by_day else ():
            press = partial(self._in_background, partial(job, found))
            self.ui.button(canvas, tr("Working…") if self._job else label, (left, 632, 230, 52), press)

    def _in_background(self, job: Callable[[], str]) -> None:
        """Drawing the report's charts takes seconds, in which the window must answer."""
        if self._job is None:
            worker = ThreadPoolExecutor(1)
            self._job = worker.submit(job)
            worker.shutdown(wait=False)


def _report(found: Statistics) -> str:
    from wittyvoice.ui.report.page import render_report  # matplotlib is slow to import

    path, opened = progress.open_report(render_report(found, date.today()))
    if opened:
        return tr("Opened {path}", path=path)
    return tr("No browser was found. The report is {path}", path=path)


def _export(found: Statistics) -> str:
    return tr("Saved all your turns in {path}", path=progress.save_export(found.profile))
