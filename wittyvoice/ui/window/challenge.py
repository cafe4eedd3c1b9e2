"""Challenge a friend: entering a code, and both results side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from textwrap import wrap

import pygame
from pygame import FRect

from wittyvoice.application.challenge import ChallengeRound, Duel, DuelState, received
from wittyvoice.audio.effects import Effect
from wittyvoice.kit.drawing import typing_keys
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import tr
from wittyvoice.play.challenge import CALLS, Challenge
from wittyvoice.play.challenge_code import MAX_TYPED, CodeError, read_code, write_code
from wittyvoice.play.events import Finished
from wittyvoice.play.loop import TurnLoop
from wittyvoice.play.routines import Step
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.gorillas import Mood, gorilla
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.rounds import Rounds
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.summary_pages import cheer, name_plate
from wittyvoice.ui.wording import challenges as wording
from wittyvoice.ui.wording.messages import sentence

_LONGEST_SHOWN = 150  # characters of a code that fit its box


@dataclass
class Duels:
    """Leads from a code, or none, to the result. `ended` is told of each one."""

    rounds: Rounds
    ended: Callable[[Duel], object] = lambda _: None

    def open(self, challenge: Challenge | None) -> Scene:
        if challenge is None:
            return self.play(None)
        duel = received(challenge, self.rounds.player)
        if duel.state is not DuelState.INVITED:
            self.ended(duel)
        elif self.rounds.unattended:
            return self.play(challenge)
        return Versus(self, duel)

    def play(self, against: Challenge | None) -> Scene:
        attempt, brief = ChallengeRound(self.rounds.player, against), wording.brief(against)
        step = Step(brief.title, brief.goal, attempt.preset)
        return self.rounds.table(step, partial(self._finish, attempt), brief)

    def _finish(self, attempt: ChallengeRound, _: TurnLoop, end: Finished) -> None:
        duel = attempt.outcome(end.summary)
        if duel:
            self.ended(duel)
        elif end.summary.turns:
            self.rounds.screens.toast(tr(wording.NO_CODE))
        if duel and not self.rounds.unattended:
            self.rounds.sum_up(partial(Versus, self, duel))
        else:
            self.rounds.screens.pop()


class Challenges(Scene):
    """A whole code opens as soon as it is typed or pasted."""

    first_focus = "new"

    def __init__(self, rounds: Rounds) -> None:
        self._duels = Duels(rounds, self._keep)
        self._typed = self._problem = ""
        self._last: Duel | None = None

    def handle(self, event: pygame.Event) -> None:
        outside = event.type == pygame.KEYDOWN and self.ui.focus != "code"
        if outside and (pasted := typing_keys.edited("", event)):
            self._enter(pasted)
        else:
            super().handle(event)

    def draw(self, canvas: Canvas) -> None:
        parts.page(canvas, tr("Challenge a friend"))
        left, right = parts.panel(canvas, (70, 120, 555, 480)), parts.panel(canvas, (655, 120, 555, 480))
        icon(canvas, "challenge", (left.centerx, 246), 200)
        how = tr("Make {count} calls, and send the code. Your friend gets the same cards.", count=CALLS)
        canvas.paragraph(how, (left.left, 366, left.width, 110), 25, theme.TEXT, align="centre", middle=True)
        box = (left.centerx - 180, 496, 360, 76)
        self.ui.button(canvas, tr("New challenge"), box, self._start, main=True, id="new")
        gorilla(
            canvas, (right.centerx, 228), 160, 1, Mood.PUZZLED if self._problem else Mood.CALM, person=True
        )
        field, hint = (right.left, 396, right.width, 68), tr("Type or paste it here")
        self.ui.text_field(
            canvas,
            field,
            self._typed,
            self._change,
            limit=MAX_TYPED + 1,
            submit=self._submit,
            hint=hint,
            id="code",
        )
        above = (right.left, 314, right.width, 76)
        if self._problem:
            canvas.paragraph(self._problem, above, 21, theme.BAD, align="centre", middle=True)
        else:
            canvas.paragraph(tr("Got a code?"), above, 32, theme.TEXT, bold=True, align="centre", middle=True)
        box = (right.centerx - 180, 496, 360, 76)
        self.ui.button(
            canvas, tr("Paste the code"), box, lambda: self._enter(pygame.scrap.get_text()), id="paste"
        )
        self.back_button(canvas)
        if last := self._last:
            again = partial(self.screens.push, Versus(self._duels, last, fresh=False))
            self.ui.button(canvas, tr("Last result"), (930, 632, 280, 52), again, id="last")

    def _keep(self, duel: Duel) -> None:
        self._last = duel

    def _start(self) -> None:
        self.screens.push(self._duels.play(None))

    def _change(self, typed: str) -> None:
        was_pasted = len(typed) > len(self._typed) + 1
        self._typed = typed
        self._submit()
        if not was_pasted:  # it may not be whole yet
            self._problem = ""

    def _enter(self, pasted: str) -> None:
        self._typed, self.ui.focus = " ".join(pasted[: 2 * MAX_TYPED].split())[: MAX_TYPED + 1], "code"
        self._submit()

    def _submit(self) -> None:
        try:
            challenge = read_code(self._typed)
        except CodeError as error:
            self._problem = sentence(str(error)) if self._typed else tr("Copy your friend’s code first.")
        else:
            self._typed = self._problem = ""
            self.screens.push(self._duels.open(challenge))


@dataclass
class Versus(Scene):
    """A `fresh` result is greeted, and its code goes to the clipboard."""

    duels: Duels
    duel: Duel
    fresh: bool = True

    first_focus = "next"

    def __post_init__(self) -> None:
        self._code, self._copied = write_code(self.duel.challenge), False
        if self.fresh and self.duel.state is not DuelState.INVITED:
            self.duels.rounds.audio.sound(Effect.TRIUMPH if self.duel.winner == 0 else Effect.END)

    def enter(self) -> None:
        if self.fresh and self.duel.state is DuelState.PLAYED and not self._copied:
            self._copy()

    def update(self) -> bool:
        if self.duels.rounds.unattended:
            self.back()
        return False

    def draw(self, canvas: Canvas) -> None:
        duel, has_code = self.duel, self.duel.state is DuelState.PLAYED
        parts.page(canvas, "")
        top = 0 if has_code else 50
        canvas.heading(wording.headline(duel), (640, 62 + top / 2), 48, theme.BANANA, max_width=1140)
        icon(canvas, "challenge", (640, 250 + top), 110)
        for place, side in enumerate(wording.sides(duel)):
            self._draw_side(canvas, place, side, top)
        caution = (70, 478 + 1.6 * top, 1140, 30)
        canvas.paragraph(wording.caution(duel), caution, 19, theme.DOUBT, align="centre")
        self.back_button(canvas)
        if has_code:
            self._draw_code(canvas, FRect(70, 514, 1140, 94))
            label, action = tr("Copy it again") if self._copied else tr("Copy the code"), self._copy_and_say
        elif duel.state is DuelState.INVITED:
            label, action = tr("Play these cards"), partial(self._play, duel.challenge)
        else:
            label, action = tr("New challenge"), partial(self._play, None)
        self.ui.button(canvas, label, (880, 624, 330, 68), action, main=True, id="next")

    def _draw_side(self, canvas: Canvas, place: int, side: wording.Side, top: float) -> None:
        x, width, winner = 340 + 600 * place, 470, self.duel.winner
        played = self.duel.sides[place] is not None
        mood = Mood.PUZZLED if not played else Mood.SAD if winner == 1 - place else Mood.HAPPY
        if winner == place:
            cheer(canvas, (x, 184 + top), 190)
        gorilla(canvas, (x, 184 + top), 160, place, mood, person=True)
        name_plate(canvas, side.name, (x, 184 + top), 160)
        colour = theme.BANANA if winner == place else theme.TEXT if played else theme.MUTED
        canvas.heading(side.time, (x, 358 + top), 80, colour, max_width=width)
        canvas.text(side.right, (x, 412 + top), 22, theme.MUTED, align="centre", max_width=width)
        canvas.paragraph(
            " · ".join(side.tags), (x - 280, 428 + top, 560, 48), 18, theme.DOUBT, align="centre"
        )

    def _draw_code(self, canvas: Canvas, box: FRect) -> None:
        room = parts.panel(canvas, box, theme.BANANA)
        lead = wording.sending(self.duel, copied=self._copied)
        canvas.text(lead, (box.centerx, box.top + 22), 19, theme.MUTED, align="centre", max_width=room.width)
        groups = " ".join(wrap(self._code, 5))
        if len(self._code) > _LONGEST_SHOWN:
            groups = tr("With such long names it is too long to type, so paste it.")
        lines = (room.left, box.top + 36, room.width, 54)
        canvas.paragraph(groups, lines, 23, theme.TEXT, bold=True, align="centre", middle=True)

    def _copy(self) -> None:
        try:
            pygame.scrap.put_text(self._code)
            self._copied = True
        except pygame.error:  # on Windows another program may be holding the clipboard
            self._copied = False

    def _copy_and_say(self) -> None:
        self._copy()
        if self._copied:
            self.screens.toast(tr("The code is copied. Paste it into a message."))

    def _play(self, against: Challenge | None) -> None:
        self.screens.swap(self.duels.play(against))
