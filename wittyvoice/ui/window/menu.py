"""The first screen: where the player stands on the left, and what there is to play on the right."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from math import ceil

from pygame import FRect

from wittyvoice.application.audio import Audio
from wittyvoice.application.overview import Overview
from wittyvoice.application.player import Player
from wittyvoice.history.analysis.rank import LADDER
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import MODE_DESCRIPTIONS
from wittyvoice.play.round_info import SOLO_MODES, Mode
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.scene import STILL_S, Scene
from wittyvoice.ui.window.setups import RULES_ABOUT, Start, rules_chooser
from wittyvoice.ui.wording import history_progress as progress
from wittyvoice.ui.wording.overview import best_text, run_of_days_text, suggestion_text

STANDING = FRect(48, 108, 356, 252)
SUGGESTION = FRect(436, 40, 796, 116)
TILES = FRect(436, 176, 796, 392)
COLUMNS, GAP = 3, 14

_BUTTONS = {
    "statistics": "Statistics",
    "calls": "The calls",
    "microphone": "Microphone",
    "calibrate": "Calibrate",
    "profiles": "Profiles",
    "settings": "Settings",
    "quit": "Quit",
}
_NOTES: dict[str, str] = {  # under the name of what has no best
    "daily": "Ten minutes",
    "match": "With the gorillas",
    "lesson": "Learn the game",
    Mode.CLASSIC: "Three bananas",
    Mode.SPRINT: "One minute",
    Mode.SURVIVAL: "Ever less time",
    Mode.RALLY: "Hold the pace",
    Mode.STEAL: "Call it first",
    Mode.BENCHMARK: "Earn your rank",
    Mode.FLASH: "Whole tables",
    Mode.REFLEX: "Just say PING",
    Mode.PRACTICE: "Your weak spots",
}
_ABOUT: dict[str, str] = {
    **{str(mode): text for mode, text in MODE_DESCRIPTIONS.items()},
    "lesson": "Two minutes that teach the whole game, one rule at a time.",
    "daily": "Warm-up, weak spots and a benchmark, with rests for the voice.",
    "match": "The whole rulebook, with steals under Ultimate rules.",
    "standing": f"From your last Benchmarks. {progress.OWN_SCALE}",
    "input": "Keys are for quiet hours or no microphone, and are scored apart.",
    "hands-free": "Stand back and shout: solo rounds and Daily never need a key. Scored apart.",
    "ball": "Off leaves the ball cards out of Classic, Survival and Practice.",
    "statistics": "Your times, records and weak spots.",
    "calls": "The table of calls, at a glance.",
    "microphone": "Choose a microphone, and see what the game hears.",
    "calibrate": "Teach the game your voice in under a minute.",
    "profiles": "A history and a calibration for each player.",
    "settings": "The plain table, sounds, full screen and hearing.",
}


@dataclass
class Menu(Scene):
    """`pages` makes the screen behind each control, by its id. A solo mode without one starts at once."""

    player: Player
    audio: Audio
    pages: Mapping[str, Callable[[], Scene]]
    start: Start
    load_overview: Callable[[], Overview]
    toast_box = (436, 574, 796, 52)

    def __post_init__(self) -> None:
        self._overview: Overview | None = None
        self.first_focus = self.player.settings.mode

    @property
    def frame_s(self) -> float:
        return 0.1 if self.audio.opening or (self.audio.listener and not self.audio.report) else STILL_S

    def enter(self) -> None:
        self._overview = None

    def draw(self, canvas: Canvas) -> None:
        overview = self._overview = self._overview or self.load_overview()
        canvas.backdrop("menu", _paint_cover)
        self._draw_suggestion(canvas, overview)
        self._draw_tiles(canvas, overview)
        self._draw_standing(canvas, overview)
        self._draw_choices(canvas)
        self._draw_input(canvas)
        focus = self.ui.focus or ""
        about = RULES_ABOUT[self.player.rules] if focus == "rules" else _ABOUT.get(focus, "")
        canvas.text(about, (TILES.centerx, 602), 21, theme.MUTED, align="centre", max_width=TILES.width)
        width = (TILES.right - STANDING.left + GAP) / len(_BUTTONS)
        for index, (id, label) in enumerate(_BUTTONS.items()):
            box = (STANDING.left + index * width, 638, width - GAP, 48)
            self.ui.button(canvas, label, box, partial(self._open, id), id=id)

    def back(self) -> None:
        """One Esc too many must not close the window."""
        self.ui.focus = "quit"

    def _draw_suggestion(self, canvas: Canvas, overview: Overview) -> None:
        box, suggestion = SUGGESTION, overview.suggestion
        name, left = suggestion.what, box.left + 124
        start = Control("suggestion", box, lambda: self.screens.push(self.start(suggestion.request)))
        self.ui.tile(canvas, start, theme.FELT)
        icon(canvas, name, (box.left + 64, box.centery), 84)
        canvas.text("UP NEXT", (left, box.top + 36), 16, theme.BANANA, bold=True)
        canvas.text(name.title(), (left, box.top + 70), 36, theme.TEXT, bold=True, max_width=200)
        room = (left + 216, box.top + 10, box.right - left - 280, box.height - 20)
        canvas.paragraph(suggestion_text(suggestion), room, 21, theme.TEXT, middle=True)
        parts.arrow(canvas, (box.right - 36, box.centery), theme.BANANA)

    def _draw_tiles(self, canvas: Canvas, overview: Overview) -> None:
        names = ("daily", "match", "lesson", *SOLO_MODES)
        width, height = (TILES.width + GAP) / COLUMNS, (TILES.height + GAP) / ceil(len(names) / COLUMNS)
        for index, name in enumerate(names):
            row, column = divmod(index, COLUMNS)
            box = FRect(TILES.left + column * width, TILES.top + row * height, width - GAP, height - GAP)
            self.ui.tile(canvas, Control(name, box, partial(self._open, name)))
            icon(canvas, name, (box.left + 46, box.centery), 58)
            best, left = overview.bests.get(name), box.left + 88
            note = best_text(best) if best else _NOTES.get(name, "")
            canvas.text(name.title(), (left, box.centery - 14 * bool(note)), 25, theme.TEXT, bold=True)
            canvas.text(note, (left, box.centery + 17), 18, theme.MUTED, max_width=box.right - left - 8)

    def _draw_standing(self, canvas: Canvas, overview: Overview) -> None:
        ranking = overview.ranking
        self.ui.tile(canvas, Control("standing", STANDING, partial(self._open, "statistics")), theme.PANEL)
        room = STANDING.inflate(-40, -36)
        gorilla(
            canvas, (room.left + 38, room.top + 38), 78, 0, Mood.HAPPY if ranking else Mood.CALM, person=True
        )
        left, width = room.left + 92, room.width - 92
        canvas.text(
            f"Playing as {self.player.profile}", (left, room.top + 14), 18, theme.MUTED, max_width=width
        )
        name, colour = (
            (progress.rank_name(ranking.rung), theme.BANANA) if ranking else ("No rank yet", theme.TEXT)
        )
        canvas.text(name, (left, room.top + 50), 36, colour, bold=True, max_width=width)
        reached = ranking.rung.number if ranking else 0
        parts.steps(canvas, FRect(room.left, room.top + 92, room.width, 10), reached, len(LADDER))
        text = progress.next_rank(ranking) if ranking else progress.NO_RANK
        canvas.paragraph(text, (room.left, room.top + 112, room.width, 64), 18, theme.MUTED, middle=True)
        art.banana(canvas, (room.left + 14, room.bottom - 14), 30, lost=not overview.played_today)
        at, colour = (room.left + 38, room.bottom - 13), theme.TEXT if overview.run_of_days else theme.MUTED
        canvas.text(run_of_days_text(overview), at, 21, colour, bold=True, max_width=room.width - 38)

    def _draw_choices(self, canvas: Canvas) -> None:
        player, ui = self.player, self.ui
        rules, input, hands_free, ball = (
            FRect(STANDING.left, 374 + row * 50, STANDING.width, 44) for row in range(4)
        )
        rules_chooser(ui, canvas, rules, player, self.enter)
        inputs = {False: "Voice", True: "Keys"}
        ui.chooser(canvas, "Answer by", input, inputs, player.by_keys, self._use_keys, id="input")
        ui.switch(canvas, "Hands-free", hands_free, player.hands_free, self._use_hands_free, "hands-free")
        ui.switch(canvas, "Ball cards", ball, player.settings.ball_cards, self._use_ball_cards, "ball")

    def _draw_input(self, canvas: Canvas) -> None:
        audio = self.audio
        if self.player.by_keys:
            return
        if audio.error or (audio.report and audio.report.outage):
            at = (STANDING.centerx, 602)
            canvas.text("The game cannot hear: see Microphone", at, 19, theme.BAD, align="centre")
        elif audio.report:
            parts.meter(canvas, (STANDING.left + 8, 593, STANDING.width - 8, 18), lambda: audio.report)

    def _use_keys(self, keys: bool) -> None:
        self.player.change("keys", keys)
        self.audio.use_keys(keys)
        self._overview = None

    def _use_hands_free(self, wanted: bool) -> None:
        self.player.use_hands_free(wanted)
        if wanted and self.player.by_keys:
            self._use_keys(False)
        self._overview = None

    def _use_ball_cards(self, wanted: bool) -> None:
        self.player.change("ball_cards", wanted)
        self._overview = None

    def _open(self, id: str) -> None:
        player = self.player
        if id in SOLO_MODES and id != player.settings.mode:
            player.change("mode", id)
        if id == "quit":
            self.screens.close_all()
        elif id in self.pages:
            self.screens.push(self.pages[id]())
        else:
            options = DrillOptions(Mode(id), player.rules, ball=player.settings.ball_cards)
            self.screens.push(self.start(options))


def _paint_cover(canvas: Canvas) -> None:
    canvas.backdrop("jungle", art.jungle)
    art.logo(canvas, (STANDING.left + 2, 64), 56)
    art.ball(canvas, (STANDING.right - 30, 66), 22)
