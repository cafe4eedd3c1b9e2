"""The die and announcer for the printed game: whose turn it is, one huge die, and the last few rolls."""

import math
from collections import deque
from functools import partial
from typing import NamedTuple

from pygame import FRect, Vector2

from pingi.board import BLUE, Face
from pingi.flow import Rolled, die_steps
from pingi.narration.narrator import Narrator
from pingi.narration.topics import roll_topic
from pingi.players import Participant, first_players
from pingi.window import panels
from pingi.window.cube import FACE_ON, ON_A_CORNER, Angles, draw_die, tumbling
from pingi.window.families_screen import FamiliesScreen
from pingi.window.pictures import FAMILY_COLOURS, INK, WHITE, Mood, draw_penguin, stamp
from pingi.window.prompts import Tool, anywhere, around
from pingi.window.scenery import paint_sky_and_sea
from pingi.window.screen import Scene, Screen
from wittyvoice.kit.drawing.canvas import Canvas, mix

ROLL_S = 1.0
STAND_UP_S = 0.35
# The result stays while the penguin is moved on the table; a press rolls for the next family at any time.
MOVING_S, MOVING_S_PER_DOT, SWIMMING_S = 2.5, 0.6, 6.0
BLUES_EXPLAINED = 3
ROLLS_SHOWN, ROLLS_KEPT = 5, 100

MAT = FRect(20, 104, 1000, 590)
DIE_AT, DIE_SIDE = (720, 400), 450
PENGUIN_FEET = (232, 484)
NAME_PLATE = around(232, 628, 360, 80)
LAST_ROLLS = FRect(1036, 104, 224, 590)


class Roll(NamedTuple):
    player: Participant
    face: Face


class DieScreen(Screen):
    """Without `players`, the families are those of the last sitting."""

    tools = (*Screen.tools, Tool.UNDO, Tool.FAMILIES)
    asks_before_leaving = True

    def __init__(
        self, narrator: Narrator, die: tuple[Face, ...], seed: int, players: tuple[Participant, ...] = ()
    ) -> None:
        super().__init__(narrator)
        self.players = narrator.settings.seat(players) or first_players()
        self.player = self.players[0]
        self.rolls: deque[Roll] = deque(maxlen=ROLLS_KEPT)
        self._die, self._seed, self._turn = die, seed, 0
        self._blues = 0
        self._called_at_s = -STAND_UP_S

    @property
    def can_undo(self) -> bool:
        return bool(self.rolls)

    def run(self) -> Scene:
        pressed_early = False
        for step in die_steps(self._die, self.players, self._seed, self._turn):
            if isinstance(step, Rolled):
                yield from self._roll(step.face)
                yield from self._give_time_to_move(step.face)
                pressed_early = self.moment.prompt is None
                continue
            self.player, self.moment.face, self._called_at_s = step.player, None, self.moment.now_s
            if not pressed_early:
                hint = ("how-to-roll",) if self._turn == 0 else ()
                yield from self.answer(anywhere(any_key=True), self.narrator.topic_for(step.player), *hint)

    def use(self, tool: Tool) -> None:
        if self.moment.die_spin:  # A roll that is under way counts.
            return
        if tool is Tool.FAMILIES:
            self.cut_to(self.choose_families())
        elif tool is Tool.UNDO:
            self.cut_to(self._take_back())
        elif self.rolls and self.moment.face is None:
            # What somebody missed is the roll, although the next family has been called since.
            self.say(roll_topic(self.rolls[-1].face), self.narrator.topic_for(self.player))
        else:
            super().use(tool)

    def choose_families(self) -> Scene:
        """With other colours it is a new game. A new name or narrator changes nothing else."""
        yield from self.visit(families := FamiliesScreen(self.narrator, self.players))
        if [player.colour for player in families.players] != [player.colour for player in self.players]:
            self._seed, self._turn = self._seed + 1, 0
            self.rolls.clear()
        self.players = self.narrator.settings.seat(families.players)
        yield from self.run()

    def _roll(self, face: Face) -> Scene:
        self.moment.prompt, self.narrator.lines = None, ()
        yield from self.throw_die(face, ROLL_S)
        self._turn += 1
        self.rolls.append(Roll(self.player, face))
        yield from self.tell(roll_topic(face))

    def _give_time_to_move(self, face: Face) -> Scene:
        """Leaves the result on show. A press cuts that short, which `run` sees by the prompt having gone."""
        prompt = self.moment.prompt = anywhere(any_key=True)
        self._blues += face == BLUE
        if face == BLUE and self._blues <= BLUES_EXPLAINED:
            self.say("blue-allows")
        moving_s = SWIMMING_S if face == BLUE else MOVING_S + MOVING_S_PER_DOT * face
        until_s = self.moment.now_s + max(moving_s, self.narrator.left_s + MOVING_S)
        while prompt.picked is None and (self.moment.now_s < until_s or self.narrator.speaking):
            yield
        if prompt.picked is not None:
            self.moment.prompt = None

    def _take_back(self) -> Scene:
        """The turn goes back to the family that rolled, and the same face will come again."""
        topic = "undo" if self.rolls else "undo-nothing"
        if self.rolls:
            self.player, self.moment.face, self._turn = self.rolls.pop().player, None, self._turn - 1
        yield from self.tell(topic)
        yield from self.run()

    def paint(self, canvas: Canvas) -> None:
        canvas.backdrop(("die", self.player.colour), partial(_paint_table, self.player))
        self._paint_player(canvas)
        self._paint_die(canvas)
        self._paint_last_rolls(canvas)
        panels.paint_caption(canvas, self.narrator.caption, self.player.colour)

    def _paint_player(self, canvas: Canvas) -> None:
        (x, y), now_s = Vector2(PENGUIN_FEET), self.moment.now_s
        if self.moment.face is None:
            mood = Mood.EYES_SHUT if now_s % 4.3 < 0.14 else Mood.FLAPPING
            y -= 14 * abs(math.sin(now_s * 3))
        else:
            mood = Mood.CALM if self.moment.die_spin else Mood.GLAD
        draw_penguin(canvas, self.player.colour, (x, y), 300, mood)
        name = self.player.name or self.narrator.labels[self.player.colour]
        canvas.heading(name, NAME_PLATE.center, 56, INK, max_width=320)

    def _paint_die(self, canvas: Canvas) -> None:
        (x, y), now_s = Vector2(DIE_AT), self.moment.now_s
        angles: Angles = FACE_ON
        front = self.moment.face or (self.rolls[-1].face if self.rolls else self._die[len(self._die) // 2])
        if self.moment.die_spin:
            angles, height = tumbling(self.moment.die_spin)
            y -= 130 * height
        elif self.moment.face is None:
            risen = min(1, (now_s - self._called_at_s) / STAND_UP_S)
            angles = (ON_A_CORNER[0] * risen, ON_A_CORNER[1] * risen, 5 * math.sin(now_s * 3) * risen)
        draw_die(canvas, (x, y), DIE_SIDE, front, self._die, angles)

    def _paint_last_rolls(self, canvas: Canvas) -> None:
        x, label = LAST_ROLLS.centerx, self.narrator.labels["last-rolls"]
        canvas.heading(label, (x, LAST_ROLLS.top + 34), 24, INK, max_width=196)
        for age, (player, face) in enumerate(list(reversed(self.rolls))[:ROLLS_SHOWN]):
            box = around(x, LAST_ROLLS.top + (126 + 98 * age + 14 if age else 122), 200, 90 if age else 116)
            canvas.rect(box, mix(FAMILY_COLOURS[player.colour], WHITE, 0.72), 24)
            draw_penguin(canvas, player.colour, (x - 48, box.bottom - 6), box.height * 0.74)
            draw_die(canvas, (x + 44, box.centery), box.height * 0.74, face, self._die)


def _paint_table(player: Participant, canvas: Canvas) -> None:
    paint_sky_and_sea(canvas, 110, night=False)
    canvas.rect(MAT, mix(FAMILY_COLOURS[player.colour], WHITE, 0.3), 48)
    canvas.rect(MAT, panels.rim_colour(player.colour), 48, 12)
    canvas.ellipse(around(DIE_AT[0], DIE_AT[1] + 236, 420, 50), (*INK, 40))
    stamp(canvas, "floe-plain", (PENGUIN_FEET[0], PENGUIN_FEET[1] + 8), 340)
    canvas.rect(NAME_PLATE, WHITE, 40)
    canvas.rect(LAST_ROLLS, WHITE, 34)
