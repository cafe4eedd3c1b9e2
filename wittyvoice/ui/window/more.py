"""All that there is to play beside the front door's four, and the options of a solo round."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from wittyvoice.application import climb
from wittyvoice.application.audio import Audio
from wittyvoice.application.player import Player
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import marked, tr
from wittyvoice.play.presets import MODE_DESCRIPTIONS
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.controls import Control
from wittyvoice.ui.window.rounds import Rounds
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.setups import RULES_ABOUT
from wittyvoice.ui.window.tiles import wide_tile
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.overview import best_tag, best_text

_NOTES = {  # under the name of a mode that has no best
    Mode.CLASSIC: marked("Three bananas"),
    Mode.SURVIVAL: marked("Ever less time"),
    Mode.RALLY: marked("Hold the pace"),
    Mode.STEAL: marked("Call it first"),
    Mode.FLASH: marked("Whole tables"),
    Mode.REFLEX: marked("Just say PING"),
    Mode.BENCHMARK: marked("Forty calls"),
    Mode.PRACTICE: marked("Your weak spots"),
}


@dataclass
class More(Scene):
    rounds: Rounds
    open: Callable[[str], None]

    def __post_init__(self) -> None:
        last_played = self.rounds.player.settings.mode
        self.first_focus = last_played if last_played in _NOTES else None

    def draw(self, canvas: Canvas) -> None:
        overview, standing = self.rounds.figures()
        parts.page(canvas, tr("More"))
        bananas = tr("{count} of {most} bananas", count=standing.total, most=climb.MOST_BANANAS)
        large = (
            ("climb", tr("The Climb"), bananas, theme.LEAF),
            ("daily", name_of("daily"), tr("Ten minutes for today"), theme.SKY),
            ("challenge", name_of("challenge"), tr("Race a friend on the same cards"), theme.PLUM),
        )
        for index, (id, label, note, colour) in enumerate(large):
            box = FRect(70 + index * 386.7, 120, 366.7, 160)
            wide_tile(self.ui, canvas, Control(id, box, partial(self.open, id), label=label), note, colour)
        for index, (mode, note) in enumerate(_NOTES.items()):
            box, best = (
                FRect(70 + index % 4 * 290, 308 + index // 4 * 134, 270, 114),
                overview.bests.get(mode),
            )
            control = Control(mode, box, partial(self._play, mode), label=name_of(mode))
            wide_tile(
                self.ui,
                canvas,
                control,
                best_text(best) if best else tr(note),
                tag=best_tag(best) if best else "",
            )
        if self.ui.focus in _NOTES:
            about = tr(MODE_DESCRIPTIONS[Mode(self.ui.focus)])
            canvas.text(about, (640, 598), 21, theme.MUTED, align="centre", max_width=1140)
        self.back_button(canvas)
        self.ui.button(canvas, tr("The calls"), (360, 632, 270, 52), partial(self.open, "calls"), id="calls")
        self.ui.button(
            canvas, self._options_text(), (650, 632, 560, 52), partial(self.open, "options"), id="options"
        )

    def _options_text(self) -> str:
        player = self.rounds.player
        chosen = {
            name_of(player.rules): True,
            name_of("keys"): player.by_keys,
            tr("hands-free"): player.hands_free,
            tr("no ball"): not player.settings.ball_cards,
            tr("plain table"): player.settings.plain_table,
        }
        return tr("Options: {chosen}", chosen=", ".join(text for text, on in chosen.items() if on))

    def _play(self, mode: Mode) -> None:
        if mode != self.rounds.player.settings.mode:
            self.rounds.player.change("mode", mode)
        self.open(mode)


@dataclass
class Options(Scene):
    player: Player
    audio: Audio

    def __post_init__(self) -> None:
        self.first_focus = self.player.rules

    def draw(self, canvas: Canvas) -> None:
        player, settings = self.player, self.player.settings
        parts.page(canvas, tr("Options"), tr("For solo rounds. Scores under each are kept apart."))
        for index, rules in enumerate(Rules):
            self._draw_rules(canvas, rules, FRect(70 + index * 386.7, 120, 366.7, 196), index + 1)
        switches: tuple[tuple[str, str, str, bool, Callable[[bool], object]], ...] = (
            (
                "keys",
                tr("Answer with the keys"),
                tr("For quiet hours, or with no microphone."),
                player.by_keys,
                self._use_keys,
            ),
            (
                "hands-free",
                tr("Hands-free"),
                tr("Stand back and shout: no key is ever needed."),
                player.hands_free,
                self._use_hands_free,
            ),
            (
                "ball",
                tr("Ball cards"),
                tr("In Classic, Survival and Practice."),
                settings.ball_cards,
                partial(player.change, "ball_cards"),
            ),
            (
                "plain",
                tr("Plain table"),
                tr("As a real table looks: nothing is outlined or dimmed."),
                settings.plain_table,
                partial(player.change, "plain_table"),
            ),
        )
        for index, (id, label, about, on, change) in enumerate(switches):
            box = FRect(70 + index % 2 * 580, 356 + index // 2 * 124, 560, 104)
            self.ui.switch(canvas, label, box, on, change, id, about)
        self.back_button(canvas)

    def _draw_rules(self, canvas: Canvas, rules: Rules, box: FRect, hardness: int) -> None:
        chosen = rules is self.player.rules
        control = Control(rules, box, partial(self.player.change, "rules", rules))
        self.ui.tile(canvas, control, theme.LEAF if chosen else theme.RAISED)
        canvas.circle((box.left + 40, box.top + 46), 15, theme.TEXT, line=3)
        if chosen:
            canvas.circle((box.left + 40, box.top + 46), 8, theme.BANANA)
        canvas.text(
            name_of(rules),
            (box.left + 68, box.top + 46),
            32,
            theme.TEXT,
            bold=True,
            max_width=box.width - 170,
        )
        for index in range(hardness):
            art.ball(canvas, (box.right - 32 - index * 25, box.top + 46), 11)
        canvas.paragraph(
            tr(RULES_ABOUT[rules]), (box.left + 26, box.top + 84, box.width - 52, 94), 21, theme.TEXT
        )

    def _use_keys(self, keys: bool) -> None:
        self.player.change("keys", keys)
        self.audio.use_keys(keys)

    def _use_hands_free(self, wanted: bool) -> None:
        self.player.use_hands_free(wanted)
        if wanted and self.player.by_keys:
            self._use_keys(False)
