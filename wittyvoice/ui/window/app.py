"""The window's one loop. It builds the screens, and hands each what it uses."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from math import inf

import pygame
from pygame import FRect

from wittyvoice.application.audio import Audio
from wittyvoice.application.climb import standing
from wittyvoice.application.first_start import Offer, is_due
from wittyvoice.application.flags import Flags
from wittyvoice.application.games import Games
from wittyvoice.application.listening import lacks_verifier
from wittyvoice.application.player import Player
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.display import Display
from wittyvoice.kit.keys import input_is_terminal
from wittyvoice.kit.language import tr
from wittyvoice.kit.running import warn
from wittyvoice.play.options import DailyOptions, DrillOptions, Request
from wittyvoice.play.round_info import DisplayKind, Mode
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.challenge import Challenges
from wittyvoice.ui.window.climb import ClimbTree, next_stage
from wittyvoice.ui.window.menu import Menu
from wittyvoice.ui.window.more import More, Options
from wittyvoice.ui.window.my_time import my_time_test
from wittyvoice.ui.window.my_voice import MyVoice
from wittyvoice.ui.window.pause import TableOfCalls
from wittyvoice.ui.window.preferences import Preferences
from wittyvoice.ui.window.profiles import Profiles
from wittyvoice.ui.window.progress import Progress
from wittyvoice.ui.window.rounds import Rounds
from wittyvoice.ui.window.scene import Scene, Screens
from wittyvoice.ui.window.setups import MatchSetup, PracticeSetup
from wittyvoice.ui.window.welcome import Welcome
from wittyvoice.ui.wording.messages import WITHOUT_VERIFIER

TITLE = "wittyvoice"
HURRIED_TICK_S, IDLE_TICK_S = 0.01, 0.05
TOAST_S = 7.0
_PRESSES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN)


Opening = Request | Callable[[Rounds], Scene]


def run_window(flags: Flags, request: Opening | None) -> None:
    """Plays the request, or opens the menu. A request from a script asks nothing, and closes afterwards."""
    unattended = request is not None and not input_is_terminal()
    with closing(App(flags, unattended=unattended)) as app:
        app.open(request)
        while app.scenes:
            app.step()


class App:
    def __init__(self, flags: Flags, *, unattended: bool = False) -> None:
        self.screens, self._unattended = Screens(), unattended
        self.scenes = self.screens.stack
        self.player = player = Player(flags, self.screens.toast)
        self._toast_ends_s: float | None = None
        self._drawn: Scene | None = None
        self._drawn_on: Canvas | None = None
        self._toasts_drawn = self._verifier_mentioned = False
        self._next_frame_s = self._next_motion_s = 0.0
        with ExitStack() as resources:
            strict = unattended or flags.device is not None or flags.model is not None
            self.audio = resources.enter_context(Audio(player, strict=strict, opened=self._mention_verifier))
            self._games = resources.enter_context(closing(Games(player, DisplayKind.WINDOW, self.audio)))
            self.audio.use_keys(player.by_keys)
            self.display = resources.enter_context(
                Display(TITLE, full_screen=player.settings.full_screen, keys_by_position=True)
            )
            self.display.window.set_icon(art.app_icon())
            resources.callback(self.screens.close_all)
            self.close = resources.pop_all().close

    def open(self, request: Opening | None) -> None:
        player = self.player
        rounds = self.rounds = Rounds(self.screens, player, self.audio, self._games, self._unattended)
        if not self._unattended:
            self.screens.push(Menu(rounds, self.go))
        if request:
            self.screens.push(request(rounds) if callable(request) else rounds.start(request))
        if not (self._unattended or (request and (player.by_keys or not is_due(player, Offer.WELCOME)))):
            self.screens.push(Welcome(rounds, self._use_profile, climbs=request is None))

    def go(self, id: str) -> None:
        """Opens the page, or starts the solo mode, that a menu's control is named after."""
        player, audio, rounds = self.player, self.audio, self.rounds
        pages: dict[str, Callable[[], Scene]] = {
            "continue": lambda: next_stage(rounds) if standing(player).next else pages["daily"](),
            "climb": lambda: ClimbTree(rounds),
            "daily": lambda: rounds.start(DailyOptions(player.rules)),
            "my-time": lambda: my_time_test(rounds),
            "match": lambda: MatchSetup(player, rounds.start),
            "challenge": lambda: Challenges(rounds),
            "practice": lambda: PracticeSetup(player.rules, player.settings.ball_cards, rounds.start),
            "more": lambda: More(rounds, self.go),
            "options": lambda: Options(player, audio),
            "calls": lambda: TableOfCalls(player.rules),
            "progress": lambda: Progress(player, start=rounds.start, take_test=pages["my-time"]),
            "settings": lambda: Preferences(player, audio, self.display, self.go),
            "voice": lambda: MyVoice(player, audio),
            "profiles": lambda: Profiles(player, self._use_profile),
        }
        if id in pages:
            self.screens.push(pages[id]())
        else:
            self.screens.push(
                rounds.start(DrillOptions(Mode(id), player.rules, ball=player.settings.ball_cards))
            )

    def step(self) -> None:
        """Waits briefly for input, moves the front screen on, and draws what is due."""
        scene, due_s = self.scenes[-1], min(self._next_frame_s, self._next_motion_s)
        if not isinstance(scene, Menu | More):  # any other screen may change them
            self.rounds.forget_figures()
        tick_s = HURRIED_TICK_S if scene.hurried else IDLE_TICK_S
        events = self.display.events(min(tick_s, due_s - clock_s()), timed=scene.times_keys)
        for event in events:
            self._dispatch(event)
            if not self.scenes:
                return
        if self.audio.listener and not self.scenes[-1].polls_microphone:
            self.audio.listener.poll()
        changed = self.scenes[-1].update()
        if self.scenes:
            self._show(whole=bool(events or changed) or self._outdated)

    def frame(self) -> None:
        scene = self._draw()
        scene.shown(self.display.flip())

    def move(self) -> None:
        """Paints only the moving parts that have changed, unless something lies over them."""
        areas = self.display.canvas.moving_parts.move()
        if areas is None:
            self.frame()
        elif areas:
            self.display.flip(areas)

    @property
    def _outdated(self) -> bool:
        return (
            self.scenes[-1] is not self._drawn
            or self.display.canvas is not self._drawn_on
            or bool(self.screens.toasts) != self._toasts_drawn
            or clock_s() >= self._next_frame_s
        )

    def _show(self, *, whole: bool) -> None:
        scene, now_s = self.scenes[-1], clock_s()
        if not whole and now_s < self._next_motion_s:
            return
        (self.frame if whole else self.move)()
        # On a struggling computer, animation gives way to hearing. Waiting for vsync is no work.
        rest_s = 0 if self.display.vsync else min(0.2, 4 * (clock_s() - now_s))
        if whole:
            self._next_frame_s = now_s + max(scene.frame_s, rest_s)
        self._next_motion_s = now_s + max(scene.motion_s, rest_s) if self.display.canvas.moving_parts else inf

    def _dispatch(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.screens.close_all()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self.player.change("full_screen", self.display.full_screen)
        else:
            if self.scenes[-1] is not self._drawn:
                self._draw()  # a screen has no controls until it is drawn
            self.scenes[-1].handle(event)
            if event.type in _PRESSES:
                self._drawn = None

    def _draw(self) -> Scene:
        scene = self._drawn = self.scenes[-1]
        scene.ui.begin()
        canvas = self._drawn_on = self.display.canvas
        scene.draw(canvas)
        self._draw_toast(canvas)
        return scene

    def _draw_toast(self, canvas: Canvas) -> None:
        if self._toast_ends_s is not None and clock_s() > self._toast_ends_s:
            self.screens.toasts.popleft()
            self._toast_ends_s = None
        self._toasts_drawn = bool(self.screens.toasts)
        if self._toasts_drawn:
            self._toast_ends_s = self._toast_ends_s or clock_s() + TOAST_S
            parts.banner(canvas, FRect(self.scenes[-1].toast_box), self.screens.toasts[0], theme.DOUBT)

    def _mention_verifier(self) -> None:
        if lacks_verifier(self.player) and not self._verifier_mentioned:
            self._verifier_mentioned = True
            warn(tr(WITHOUT_VERIFIER))

    def _use_profile(self, name: str) -> None:
        self._games.use_profile(name)
        self.audio.reload_hearing()
