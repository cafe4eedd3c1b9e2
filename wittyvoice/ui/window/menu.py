"""The front door: the player on the left, and on the right the one thing to do next."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import current_language, language_name, languages, tr
from wittyvoice.play.climb import STAGES
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.climb_pictures import emblem
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.gorillas import Mood
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.rounds import Rounds
from wittyvoice.ui.window.scene import STILL_S, Scene
from wittyvoice.ui.window.standing import draw_medal
from wittyvoice.ui.window.tiles import bubble, icon_button, tall_tile
from wittyvoice.ui.wording import overview as words
from wittyvoice.ui.wording.climb import stage_title
from wittyvoice.ui.wording.names import name_of

PLAYER = FRect(56, 132, 344, 444)
CONTINUE = FRect(432, 132, 792, 292)
TILES = FRect(432, 448, 792, 224)
GAP = 20
ECHO_S = 1.5


@dataclass
class Menu(Scene):
    """`open` shows a page by its id. The player's animal repeats any call that the game hears."""

    rounds: Rounds
    open: Callable[[str], None]
    first_focus = "continue"
    polls_microphone, hurried = True, False
    toast_box = (432, 30, 792, 68)

    @property
    def frame_s(self) -> float:
        audio = self.rounds.audio
        return 0.1 if audio.opening or (audio.listener and not audio.report) else STILL_S

    def enter(self) -> None:
        self._echo, self._echo_ends_s = "", 0.0

    def update(self) -> bool:
        listener, before = self.rounds.audio.listener, self._echo
        for said in listener.poll().utterances if listener else ():
            if said.heard and said.sure:
                self._echo, self._echo_ends_s = said.heard, clock_s() + ECHO_S
        if clock_s() > self._echo_ends_s:
            self._echo = ""
        return self._echo != before

    def back(self) -> None:
        """One Esc too many must not close the window."""
        self.ui.focus = "quit"

    def draw(self, canvas: Canvas) -> None:
        self._overview, self._climb = self.rounds.figures()  # not before: a command's round need not wait
        canvas.backdrop("jungle", art.jungle)
        art.logo(canvas, (PLAYER.left + 4, 66), 58)
        self._draw_continue(canvas)
        self._draw_tiles(canvas)
        self._draw_player(canvas)
        progress = self._control("progress", (PLAYER.left, 600, PLAYER.width, 72), tr("Progress"))
        # With no run, the player may yet have played today: the teaching stages keep no round.
        days = words.run_of_days_text(self._overview) if self._overview.run_of_days else ""
        icon_button(self.ui, canvas, progress, days)
        language = language_name(current_language())
        icon_button(
            self.ui, canvas, Control("language", FRect(638, 38, 183, 56), self._next_language, label=language)
        )
        icon_button(self.ui, canvas, self._control("settings", (841, 38, 230, 56), tr("Settings")))
        self.ui.button(canvas, tr("Quit"), (1091, 38, 133, 56), self.screens.close_all, id="quit")

    def _control(self, id: str, box: FRect | tuple[float, float, float, float], label: str = "") -> Control:
        return Control(id, FRect(box), partial(self.open, id), label=label)

    def _draw_continue(self, canvas: Canvas) -> None:
        box, stage = CONTINUE, self._climb.next
        self.ui.tile(canvas, self._control("continue", box), theme.LEAF)
        if stage:
            emblem(canvas, stage, (box.left + 166, box.centery - 2), 230)
            caption = tr("The Climb · stage {number} of {count}", number=stage.number, count=len(STAGES))
            title = stage_title(stage)
        else:
            icon(canvas, "daily", (box.left + 158, box.centery - 2), 220)
            caption, title = tr("Ten minutes for today"), name_of("daily")
        left, width = box.left + 330, box.width - 366
        canvas.text(caption, (left, box.top + 46), 22, theme.TEXT, max_width=width)
        canvas.paragraph(title, (left, box.top + 64, width, 78), 46, theme.TEXT, bold=True, middle=True)
        reached = stage.number - 1 if stage else len(STAGES)
        parts.steps(canvas, FRect(left, box.top + 148, width, 10), reached, len(STAGES))
        button = FRect(left, box.top + 184, width, 78)
        canvas.rect(button, theme.shade(theme.BANANA), 24)
        canvas.rect((*button.topleft, width, 72), theme.BANANA, 24)
        label = tr("Continue") if reached else tr("Let’s go")
        canvas.heading(label, (button.centerx, button.top + 36), 38, theme.INK, max_width=width - 40)

    def _draw_tiles(self, canvas: Canvas) -> None:
        best = self._overview.bests.get("sprint")
        tiles = (
            ("sprint", name_of("sprint"), words.best_text(best) if best else tr("One minute"), theme.CORAL),
            ("my-time", tr("My time"), tr("How fast are you?"), theme.SKY),
            ("match", name_of("match"), tr("Gorillas or friends"), theme.PLUM),
            ("more", tr("More"), tr("Modes and options"), theme.RAISED),
        )
        width = (TILES.width + GAP) / len(tiles)
        for index, (id, label, note, colour) in enumerate(tiles):
            box = FRect(TILES.left + index * width, TILES.top, width - GAP, TILES.height)
            tag = words.best_tag(best) if best and id == "sprint" else ""
            tall_tile(self.ui, canvas, self._control(id, box, label), note, colour, tag)

    def _draw_player(self, canvas: Canvas) -> None:
        box, ranking, my_time = PLAYER, self._overview.ranking, self._overview.my_time
        x, width = box.centerx, box.width - 40
        self.ui.tile(canvas, self._control("profiles", box), theme.PANEL)
        mood = Mood.SHOUTING if self._echo else Mood.HAPPY if self._overview.played_today else Mood.CALM
        draw_medal(canvas, ranking.rung if ranking else None, mood, (x, box.top + 126), 212)
        if self._echo:
            bubble(canvas, self._echo.upper(), (x + 56, box.top + 6))
        canvas.heading(self.rounds.player.name, (x, box.top + 288), 36, theme.TEXT, max_width=width)
        if my_time:
            time, margin = words.my_time_text(my_time), words.margin_text(my_time)
            left = x - (canvas.text_width(time, 50, bold=True) + canvas.text_width(margin, 19) + 10) / 2
            left += canvas.text(time, (left, box.top + 348), 50, theme.BANANA, bold=True)
            canvas.text(margin, (left + 10, box.top + 359), 19, theme.MUTED)
        else:
            room = (box.left + 30, box.top + 316, width - 20, 64)
            canvas.paragraph(
                tr("“My time” gives you your rank."), room, 21, theme.MUTED, align="centre", middle=True
            )
        self._draw_input(canvas, FRect(box.left + 24, box.bottom - 62, box.width - 48, 46))

    def _draw_input(self, canvas: Canvas, box: FRect) -> None:
        audio = self.rounds.audio
        if self.rounds.player.by_keys:
            canvas.paragraph(
                tr("You answer with the keys"), box, 18, theme.MUTED, align="centre", middle=True
            )
        elif audio.error or (audio.report and audio.report.outage):
            text = tr("The game cannot hear you: see Settings, My voice")
            canvas.paragraph(text, box, 17, theme.BAD, align="centre", middle=True)
        elif audio.report:
            parts.meter(canvas, box.inflate(-60, -32), lambda: audio.report)

    def _next_language(self) -> None:
        codes = languages()
        self.rounds.player.use_language(codes[codes.index(current_language()) - 1])
