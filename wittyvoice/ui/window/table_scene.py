"""What a drill and a match share: the table, the keys, pausing, and the review of a fault or a void."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import partial
from math import ceil
from typing import Generic, TypeVar

import pygame
from pygame import FRect, Vector2

from wittyvoice.application.audio import Audio
from wittyvoice.application.pacing import Pace, pace_of
from wittyvoice.application.replay import is_worth_replaying
from wittyvoice.audio.effects import STREAK_SEMITONES, Effect
from wittyvoice.kit.drawing import layout
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.display import keep_awake
from wittyvoice.kit.drawing.shapes import Colour
from wittyvoice.kit.language import tr
from wittyvoice.play import events
from wittyvoice.play.brief import Brief
from wittyvoice.play.keys import STACK_KEYS, WORD_KEYS
from wittyvoice.play.loop import Phase, TurnLoop
from wittyvoice.rules.table import STACKS
from wittyvoice.rules.verdicts import Ruling, Verdict, Void
from wittyvoice.ui.window import art, parts, table_view, theme
from wittyvoice.ui.window.controls import Control, Hint, keycap
from wittyvoice.ui.window.motion import BANANA_SIZE, CHEER_S, LOSS_S, SPINS, Motion
from wittyvoice.ui.window.opening import draw_opening
from wittyvoice.ui.window.pause import Pause
from wittyvoice.ui.window.review import PANEL, FaultReview
from wittyvoice.ui.window.scene import BAR_S, METER_S, SMOOTH_S, STILL_S, Scene
from wittyvoice.ui.window.table_parts import OFF_SCREEN, RUN
from wittyvoice.ui.wording import drills as wording
from wittyvoice.ui.wording.devices import device_text
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.notices import notice_text

Game = TypeVar("Game", bound=TurnLoop)

BALL_ROLL_S = 0.14
_UNSEEN = (pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED)


@dataclass(frozen=True)
class Exits:
    finish: Callable[[events.Finished], object]
    by_keys: Callable[[], Scene]  # the same round afresh, for when the microphone fails
    calibrate: Callable[[], None]  # and then the same round afresh


@dataclass
class TableScene(Scene, Generic[Game]):
    game: Game
    audio: Audio
    exits: Exits
    stops_at_faults: bool
    _: KW_ONLY
    brief: Brief = field(default_factory=Brief)
    usual_ms: float | None = None  # the player's, in earlier rounds
    calm: bool = False

    polls_microphone = True
    widest_goal = 1200

    def __post_init__(self) -> None:
        self.review: FaultReview | None = None
        self.glimpse: events.Glimpsed | None = None  # until the verdict
        self._void: events.Judged | None = None  # can be replayed until the next card
        self._advice: events.Notice | None = None  # likewise shown until then
        self._offers_calibration = False
        self._played: int | None = None
        self._stacks = table_view.Stacks(plain=self.game.plain_table)
        self._ball = self._ball_from = self.game.table.ball
        self.motion, self._ball_roll = (Motion(self.game.clock, self.calm) for _ in range(2))
        self.pace: Pace | None = None  # of the last turn
        self._count = 0
        self._warmed: tuple[Canvas, Iterator[bool]] | None = None
        self._warming = True
        self._last_look: tuple[object, ...] = ()

    @property
    def toast_box(self) -> tuple[int, int, int, int]:
        """Above the meter, since most notices are about the microphone."""
        return 24, 476, 342, 164

    @property
    def frame_s(self) -> float:
        if self._ball_roll.running or self.motion.running:
            return SMOOTH_S
        if self.review and self.review.replaying:
            return BAR_S
        return METER_S if self._warming and not self.game.deal else STILL_S

    @property
    def motion_s(self) -> float:
        return METER_S if self.time_bar()[0] is None else BAR_S

    @property
    def hurried(self) -> bool:
        """While a card waits in silence, no verdict can come but that the time is up."""
        game = self.game
        waiting = game.phase is Phase.LISTENING and game.report.voice_since_s is None
        return self.times_keys or not (waiting or game.paused)

    @property
    def times_keys(self) -> bool:
        game = self.game
        return game.uses_keys or (game.deal is not None and game.deal.ball_card)

    @property
    def look(self) -> tuple[object, ...]:
        """What the picture shows that can change with no event, the moving parts aside."""
        game = self.game
        return game.phase, game.paused, game.warning, self.review, self._ball, self._count, self.frame_s

    def time_bar(self) -> tuple[float | None, Colour]:
        return self.game.time_left, theme.BANANA

    @property
    def _brief(self) -> Brief:
        """With the mode's own words for what it leaves out."""
        brief, game = self.brief, self.game
        return replace(
            brief, title=brief.title or name_of(game.info.mode), goal=brief.goal or wording.goal(game)
        )

    def on_event(self, event: events.Event) -> None:
        """Takes what only a drill or a match draws, and answers each verdict."""
        raise NotImplementedError

    def paint_unseen(self, canvas: Canvas) -> Iterator[bool]:
        """Paints one picture that a verdict may need into the cache at each step."""
        raise NotImplementedError

    def draw_in_flight(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_sides(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def draw_foot(self, canvas: Canvas) -> None:
        self.draw_hints(canvas)

    def place_hints(self, canvas: Canvas, usual: list[Hint], *special: Hint) -> None:
        self.ui.hints(canvas, (640, 682), *special, *usual)

    def wants_review(self, judged: events.Judged) -> bool:
        return not (judged.turn.ruling.correct or judged.turn.ruling.void)

    @property
    def for_bananas(self) -> bool:
        """Whether a fault costs one."""
        return True

    def draw_review(self, canvas: Canvas, review: FaultReview) -> None:
        review.draw(canvas, for_bananas=self.for_bananas)
        review.draw_wave(canvas)

    def answer(self, ruling: Ruling, streak: int) -> None:
        if ruling.correct:
            self.react(Effect.RIGHT, CHEER_S, STREAK_SEMITONES[(streak - 1) % RUN])
        else:
            self.react(*((Effect.VOID, CHEER_S) if ruling.void else (Effect.FAULT, LOSS_S)))

    def react(self, effect: Effect, motion_s: float, semitones: int = 0) -> None:
        self.audio.sound(effect, semitones)
        self.motion.start(motion_s)

    def enter(self) -> None:
        self.audio.open_speaker()
        keep_awake(True)
        if not (self.review and self.stops_at_faults):
            self.game.resume()

    def leave(self) -> None:
        keep_awake(False)
        self.game.stop()

    def update(self) -> bool:
        happened = self.game.tick()
        for event in happened:
            self.on_event(event)
            self._follow(event)
            if isinstance(event, events.Finished):
                self.exits.finish(event)
                return True
        if self.review and self.game.phase is not Phase.REVIEW and not self.game.paused:
            self.review = None
        if self.game.table.ball != self._ball:
            self._ball_from, self._ball = self._ball, self.game.table.ball
            self._ball_roll.start(0 if self.game.phase is Phase.DEALT else BALL_ROLL_S)
        before, self._count = self._count, ceil(self.game.countdown_s)
        if self._count not in (0, before):
            self.audio.sound(Effect.COUNT)
        last_look, self._last_look = self._last_look, self.look
        return bool(happened) or self._last_look != last_look

    def _follow(self, event: events.Event) -> None:
        match event:
            case events.CardDealt():
                self._played = event.stack
                self.motion.stop()
                self._ball_roll.stop()
                self._stacks.lay(event.changed)
                self.glimpse = self._void = self._advice = None
            case events.Started() | events.Appealed():
                self._played = self.review = self.glimpse = self._void = self.pace = None
                self.motion.stop()
            case events.TakenBack():
                self.pace = None
            case events.Glimpsed():
                self.glimpse = event
            case events.Judged():
                self._take_verdict(event)
            case events.Notice(topic=events.Topic.HISTORY | events.Topic.NEW_MICROPHONE):
                self.screens.toast(notice_text(event))
            case events.Notice(topic=events.Topic.CALIBRATE | events.Topic.GATE):
                self._advise(event)

    def _take_verdict(self, judged: events.Judged) -> None:
        self.glimpse = None
        self.pace = None if judged.by_guest else pace_of(self.game.turns, self.usual_ms)
        if judged.turn.ruling.void and is_worth_replaying(judged) and not self.game.uses_keys:
            self._void = judged
        if self.wants_review(judged) or (self._void and self._advice):
            self.review = FaultReview(judged, None if self.game.uses_keys else self.game.listener)
            if self.stops_at_faults:
                self.game.pause()

    def _advise(self, advice: events.Notice) -> None:
        """It comes just before the void card that calls for it, or with an appeal."""
        calibrate = advice.topic is events.Topic.CALIBRATE
        self._offers_calibration |= calibrate
        if self.stops_at_faults and self.game.turns[-1].ruling.void is not Void.APPEALED:
            self._advice = advice
        else:
            text = notice_text(advice)
            self.screens.toast(tr("{advice} C calibrates now.", advice=text) if calibrate else text)

    def shown(self, flip_s: float) -> None:
        self.game.card_shown(flip_s)

    def handle(self, event: pygame.Event) -> None:
        if event.type in _UNSEEN:
            self.pause()
        elif self.game.countdown_s and not (self.review or self.game.warning) and _starts_play(event):
            self.game.skip_countdown()
        elif event.type != pygame.KEYDOWN:
            self.ui.handle(event)
        elif (name := pygame.key.name(event.key).strip("[]")) in STACK_KEYS:
            self.game.press_stack(STACK_KEYS[name])
        elif name in WORD_KEYS:
            self.game.press_word(WORD_KEYS[name])
        elif not self.ui.handle(event):
            if event.key in (pygame.K_SPACE, pygame.K_ESCAPE):
                self.pause()
            elif event.key == pygame.K_n:
                self.game.restart()
            elif event.key == pygame.K_c and self._offers_calibration:
                self.exits.calibrate()

    def pause(self) -> None:
        self.game.pause()
        keep_awake(False)
        self.screens.push(Pause(self.game, self._brief, self._restart))

    def _restart(self) -> None:
        self.review = None
        self.game.restart()

    def draw(self, canvas: Canvas) -> None:
        game, brief = self.game, self._brief
        table_view.draw_room(canvas)
        canvas.text(brief.title, (24, 26), 22, theme.MUTED, bold=True, max_width=350)
        opening = game.countdown_s > 0 and not self.review
        if not opening:
            self._draw_table(canvas)
        self._draw_input(canvas)
        self.draw_sides(canvas)
        if self.review:
            self._draw_review(canvas, self.review)
        elif game.warning:
            self.draw_hints(canvas, (pygame.K_b, tr("Restart with keys"), self._use_keys))
        elif game.countdown_s:
            hint = wording.opening_hint(game)
            canvas.paragraph(hint, (340, 652, 600, 62), 20, theme.MUTED, align="centre", middle=True)
        else:
            self.draw_foot(canvas)
        if opening:
            draw_opening(canvas, ceil(game.countdown_s), brief.goal, brief.marks, widest=self.widest_goal)
        if notice := game.warning or (self.review and self._advice):
            colour = theme.BAD if game.warning else theme.DOUBT
            parts.banner(canvas, FRect(self.toast_box), notice_text(notice), colour)
        self.draw_in_flight(canvas)
        if not (game.deal or self.motion.running):
            self._warm_up(canvas)

    def draw_hints(self, canvas: Canvas, *special: Hint) -> None:
        hints: list[Hint] = [(pygame.K_ESCAPE, tr("Pause"), self.pause)]
        if self._void:
            hints.append((pygame.K_r, tr("Replay"), self._replay_void))
        self.place_hints(canvas, hints, *special)

    def _draw_input(self, canvas: Canvas) -> None:
        game = self.game
        if not game.uses_keys:
            if game.countdown_s:
                canvas.text(device_text(game.listener.device), (24, 650), 16, theme.MUTED, max_width=340)
            parts.meter(canvas, (24, 672, 200, 20), lambda: game.report)
            return
        for index, (key, word) in enumerate(WORD_KEYS.items()):
            x, y = 24 + index % 3 * 100, 666 + index // 3 * 32
            cap_width = keycap(canvas, layout.label(key), (x, y))
            canvas.text(word.upper(), (x + cap_width + 6, y), 18, parts.call_colour(word), bold=True)

    def _draw_table(self, canvas: Canvas) -> None:
        game = self.game
        table = self.review.judged.turn.table if self.review else game.table
        hidden = game.table_hidden and not self.review
        self._stacks.draw(canvas, table, played=self._played, hidden=hidden)
        if self.review:
            turn = self.review.judged.turn
            about_the_call = turn.expected and turn.ruling.verdict is not Verdict.RASH_ATTACK
            table_view.outline(canvas, table.free if about_the_call else [turn.stack], theme.BANANA)
        elif game.deal and not game.plain_table:
            table_view.outline(canvas, game.deal.changed, theme.BANANA)
        if not hidden:
            start, end = table_view.stack_centre(self._ball_from), table_view.stack_centre(table.ball)
            table_view.draw_ball(
                canvas, Vector2(start).lerp(end, 1 if self.review else self._ball_roll.share)
            )
        if game.takes_stack_keys:
            table_view.draw_stack_keys(canvas, table.free if game.phase is Phase.CHOOSING else ())
        table_view.draw_deadline(canvas, self.time_bar)
        for stack in STACKS:
            box = table_view.stack_box(stack)
            self.ui.add(Control(f"stack {stack}", box, partial(game.press_stack, stack), focusable=False))

    def _draw_review(self, canvas: Canvas, review: FaultReview) -> None:
        self.draw_review(canvas, review)
        row = FRect(PANEL.left, 657, PANEL.width, 52)
        self.ui.button(canvas, tr("Continue"), row, self._go_on, main=True, id="continue")
        left = FRect(table_view.TABLE.left, row.top, table_view.TABLE.width / 2 - 8, row.height)
        right = left.move_to(right=table_view.TABLE.right)
        if review.replay:
            self.ui.button(canvas, tr("Replay"), left, self._replay, pygame.K_r)
        if self.game.can_appeal:
            self.ui.button(canvas, tr("Misheard? Appeal"), right, self._appeal, pygame.K_x)
        elif self._offers_calibration and review.judged.turn.ruling.void:
            self.ui.button(canvas, tr("Calibrate"), right, self.exits.calibrate, pygame.K_c)

    def _use_keys(self) -> None:
        self.audio.use_keys(True)
        self.screens.swap(self.exits.by_keys())

    def _go_on(self) -> None:
        self.game.resume()
        self.game.proceed()

    def _replay_void(self) -> None:
        if self._void:
            self.review = FaultReview(self._void, self.game.listener)
            self._replay()

    def _replay(self) -> None:
        if self.review and self.review.replay and not self.game.deal:
            self.game.pause()
            if end_s := self.audio.play(self.review.replay.samples, least_volume=0.3):
                self.review.replay_ends_s = end_s
            else:
                self.screens.toast(tr("There is no speaker to replay it on."))

    def _appeal(self) -> None:
        self.review = None
        self.game.pause()
        self.game.appeal()
        self.game.resume()

    def _warm_up(self, canvas: Canvas) -> None:
        """Paints one unseen picture into the cache in each idle frame, so that showing it is only a copy."""
        if self._warmed is None or self._warmed[0] is not canvas:
            self._warmed = canvas, self._paint_all_unseen(canvas)
        self._warming = next(self._warmed[1], False)

    def _paint_all_unseen(self, canvas: Canvas) -> Iterator[bool]:
        yield from self._stacks.paint_unseen(canvas)
        yield from self.paint_unseen(canvas)
        for spin in SPINS:
            art.banana(canvas, OFF_SCREEN, BANANA_SIZE, angle=spin)
            yield True


def _starts_play(event: pygame.Event) -> bool:
    return event.type == pygame.MOUSEBUTTONDOWN or (
        event.type == pygame.KEYDOWN and event.key != pygame.K_ESCAPE
    )
