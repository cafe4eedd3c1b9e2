"""The player's history: the answer first, then the figures, the rounds and the tables."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from functools import partial

from pygame import FRect

from wittyvoice.application import progress
from wittyvoice.errors import WittyError
from wittyvoice.history.analysis.round_list import ListedRound, list_rounds, set_excluded
from wittyvoice.history.analysis.statistics import Scope, Statistics, load_statistics
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.ui.window import charts, parts, statistics_pages, theme
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.dialog import Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.statistics_pages import BODY
from wittyvoice.ui.wording import history as wording
from wittyvoice.ui.wording.history_rounds import rounds_table
from wittyvoice.ui.wording.messages import sentence

TABS = {
    "overview": "Overview",
    "figures": "Figures",
    "rounds": "Rounds",
    "records": "Records",
    "calls": "Calls",
    "situations": "Situations",
    "faults": "Faults",
    "confusions": "Mix-ups",
    "trend": "Days",
}
PERIODS = {None: "All time", 1: "Today", 7: "Last 7 days", 30: "Last 30 days", 90: "Last 90 days"}
_ROWS_A_PAGE = {"rounds": 8, "records": 6}
_NO_TURNS = Message(
    "No turns yet", "Play a round, and your rank, times, records and weak spots will show here."
)


class StatisticsScene(Scene):
    first_focus = "overview"
    toast_box = (256, 622, 570, 72)

    def __init__(self, profile: str) -> None:
        self._profile = profile
        self.tab, self._page = "overview", 0
        self._job: Future[str] | None = None
        self._load(Scope())

    def _load(self, scope: Scope) -> None:
        self._statistics: Statistics | None = None
        self._rounds: list[ListedRound] | None = None  # until they are looked at
        try:
            statistics = load_statistics(self._profile, scope)
        except WittyError as error:
            self._instead = Message("The history cannot be read", sentence(str(error)), Mood.SAD)
            return
        self._instead = _NO_TURNS
        if statistics.modes:
            self._statistics, self._sections = statistics, wording.sections(statistics)

    def update(self) -> bool:
        if not (self._job and self._job.done()):
            return False
        job, self._job = self._job, None
        with self.screens.toasting_errors():
            self.screens.toast(job.result())
        return True

    def draw(self, canvas: Canvas) -> None:
        if (statistics := self._statistics) is None:
            draw_message(canvas, self._instead)
            draw_answers(self, canvas, ("Back", self.back))
            return
        parts.page(canvas, "Statistics")
        self._draw_filters(canvas, statistics)
        self._draw_tabs(canvas)
        if self.tab == "rounds":
            self._draw_rounds(canvas, statistics)
        elif statistics.empty:
            statistics_pages.draw_nothing(canvas, "No turns match that choice.")
        elif self.tab == "overview":
            statistics_pages.draw_overview(canvas, statistics)
        elif self.tab == "figures":
            statistics_pages.draw_figures(canvas, statistics)
        elif section := self._sections.get(self.tab):
            self._draw_section(canvas, statistics, section)
        else:
            statistics_pages.draw_nothing(canvas, "None so far.")
        self.back_button(canvas)
        about = f"{statistics.profile} · {wording.subtitle(statistics)}"
        canvas.paragraph(about, (262, 632, 560, 52), 18, theme.MUTED, middle=True)
        for left, label, job in ((838, "Open report", self._report), (1032, "Save export", self._export)):
            press = partial(self._in_background, partial(job, statistics))
            self.ui.button(canvas, "Working…" if self._job else label, (left, 632, 178, 52), press)

    def _draw_filters(self, canvas: Canvas, statistics: Statistics) -> None:
        scope = statistics.scope

        def choose(**changes: str | int | None) -> None:
            self._page = 0
            self._load(replace(scope, **changes))  # type: ignore[arg-type]

        modes = {None: "All modes"} | {mode: mode.title() for mode in statistics.modes}
        self.ui.chooser(canvas, "", (736, 38, 230, 48), modes, scope.mode, lambda to: choose(mode=to), "mode")
        self.ui.chooser(
            canvas, "", (980, 38, 230, 48), PERIODS, scope.days, lambda to: choose(days=to), "days"
        )
        if len(statistics.stations) > 1:
            names = {each: wording.station_name(each, short=True) for each in statistics.stations}
            asked = next((each for each in names if each == (scope.input, scope.display)), None)
            shown = asked or statistics.station or next(iter(names))
            self.ui.chooser(
                canvas, "", (492, 38, 230, 48), names, shown, lambda to: choose(**to._asdict()), "station"
            )

    def _draw_tabs(self, canvas: Canvas) -> None:
        if self.ui.focus in TABS and self.ui.focus != self.tab:
            self._show(self.ui.focus)
        step = (BODY.width + 12) / len(TABS)
        for index, (key, title) in enumerate(TABS.items()):
            box, chosen = FRect(BODY.left + index * step, 104, step - 12, 44), key == self.tab
            control = Control(key, box, partial(self._show, key), label=title)
            self.ui.tile(canvas, control, theme.BANANA if chosen else theme.RAISED)
            colour = theme.INK if chosen else theme.TEXT
            canvas.heading(title, box.center, 19, colour, max_width=box.width - 14)

    def _show(self, tab: str) -> None:
        self.tab, self._page = tab, 0

    def _paged(self, canvas: Canvas, count: int) -> slice:
        """The rows of this page. With several pages, draws the buttons that turn them."""
        size = _ROWS_A_PAGE.get(self.tab, 12)
        pages = -(-count // size)
        page = self._page % pages
        if pages > 1:
            top = BODY.bottom - 54
            canvas.text(f"{page + 1} of {pages}", (936, top + 20), 17, theme.MUTED, align="right")
            for left, label, step in ((950, "Previous", -1), (1074, "Next", 1)):
                self.ui.button(canvas, label, (left, top, 112, 40), partial(self._turn_page, step))
        return slice(page * size, (page + 1) * size)

    def _turn_page(self, step: int) -> None:
        self._page += step

    def _draw_section(self, canvas: Canvas, statistics: Statistics, section: wording.Section) -> None:
        room = parts.panel(canvas, BODY)
        rows = self._paged(canvas, len(section.rows))
        paged = len(section.rows[rows]) < len(section.rows)
        foot = (room.left, room.bottom - 38, 760 if paged else room.width, 48)
        canvas.paragraph(section.note, foot, 17, theme.MUTED, middle=True)
        room.height -= 44 if section.note or paged else 0
        width = 700 if self.tab == "calls" else min(room.width, 260 * len(section.columns))
        first = width * (0.34 if self.tab in ("records", "situations") else 0.22)
        others = len(section.columns) - 1
        widths = [first, *[(width - first) / others] * others]
        lines = statistics_pages.draw_table(canvas, room, section, rows, widths)
        if self.tab == "calls":
            box = FRect(room.left + 730, lines[0].top, room.width - 740, lines[-1].bottom - lines[0].top)
            charts.calls(canvas, box, statistics.by_call)

    def _draw_rounds(self, canvas: Canvas, statistics: Statistics) -> None:
        if self._rounds is None:
            self._rounds = []
            with self.screens.toasting_errors():
                self._rounds = list_rounds(self._profile, statistics.scope)[0][::-1]
        if not self._rounds:
            statistics_pages.draw_nothing(canvas, "No rounds match that choice.")
            return
        room = parts.panel(canvas, BODY)
        rounds = self._rounds[self._paged(canvas, len(self._rounds))]
        note = "An excluded round is left out of every figure and record until you restore it."
        canvas.paragraph(note, (room.left, room.bottom - 38, 760, 48), 17, theme.MUTED, middle=True)
        room.height -= 44
        widths, faint = (80, 180, 190, 80, 90, 115, 115, 115), [each.round.excluded for each in rounds]
        lines = statistics_pages.draw_table(canvas, room, rounds_table(rounds), slice(None), widths, 3, faint)
        for each, line in zip(rounds, lines, strict=True):
            label = "Restore" if each.round.excluded else "Exclude"
            box = (room.right - 112, line.centery - 16, 112, 32)
            self.ui.button(canvas, label, box, partial(self._toggle, each, statistics.scope))

    def _toggle(self, listed: ListedRound, scope: Scope) -> None:
        with self.screens.toasting_errors():
            set_excluded(listed.round.id, not listed.round.excluded)
        self._load(scope)

    def _in_background(self, job: Callable[[], str]) -> None:
        """Drawing the report's charts takes seconds, in which the window must answer."""
        if self._job is None:
            worker = ThreadPoolExecutor(1)
            self._job = worker.submit(job)
            worker.shutdown(wait=False)

    def _report(self, statistics: Statistics) -> str:
        from wittyvoice.ui.report.page import render_report  # matplotlib is slow to import

        path, opened = progress.open_report(render_report(statistics, date.today()))
        return f"Opened {path}" if opened else f"No browser was found. The report is {path}"

    def _export(self, statistics: Statistics) -> str:
        return f"Saved all your turns in {progress.save_export(statistics.profile)}"
