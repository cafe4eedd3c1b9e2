"""The real window: resizable, sharp on dense screens, and in step with the display where it can be."""

import os
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import pygame
from pygame._sdl2.video import Renderer, Texture

from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.closing import Closing
from wittyvoice.kit.drawing import layout
from wittyvoice.kit.drawing.canvas import LOGICAL_SIZE, Canvas
from wittyvoice.kit.drawing.shapes import Point
from wittyvoice.kit.language import tr

SMALLEST_SIZE = (640, 360)
_DESKTOP_SHARE = 0.85  # leaves room for the title bar and the taskbar
_NAP_S, _SHORT_NAP_S = 0.017, 0.0025
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class NoDisplayError(WittyError):
    def __init__(self, cause: str = "") -> None:
        cause = cause or tr("there is no display")
        super().__init__(tr("cannot open a window: {cause}; add --text to play in the terminal", cause=cause))


def has_display() -> bool:
    """SDL falls back on a driver that shows nothing, which counts only if SDL_VIDEODRIVER asks for it."""
    chosen = bool(os.environ.get("SDL_VIDEODRIVER"))
    desktop = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if sys.platform == "linux" and not (chosen or desktop):
        return False
    os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")  # until `keep_awake`
    if sys.platform == "win32":  # SDL would pick Direct3D 9, which may queue three frames; 11 queues one
        os.environ.setdefault("SDL_RENDER_DRIVER", "direct3d11")
    try:
        pygame.display.init()
    except pygame.error:
        return False
    return chosen or pygame.display.get_driver() not in _INVISIBLE_DRIVERS


def keep_awake(wanted: bool) -> None:
    """Holds off the screen saver, for play by voice, in which nobody touches a key."""
    if pygame.display.get_init():
        pygame.display.set_allow_screensaver(not wanted)


def _has_graphics_card() -> bool:
    """Without one, Linux emulates OpenGL, which is several times slower than copying the pixels."""
    if pygame.display.get_driver() in _INVISIBLE_DRIVERS:
        return False
    devices = ("/dev/dri", "/dev/nvidiactl", "/dev/dxg")
    return pygame.display.get_driver() != "x11" or any(Path(device).exists() for device in devices)


class Display(Closing):
    """Each frame: take `events()`, draw on `canvas`, then `flip()`."""

    def __init__(
        self,
        title: str,
        size: tuple[int, int] = LOGICAL_SIZE,
        *,
        full_screen: bool = False,
        keys_by_position: bool = False,
    ) -> None:
        if not has_display():
            raise NoDisplayError
        self._logical_size, self._keys_by_position = size, keys_by_position
        layout.forget_labels()
        self._renderer: Renderer | None = None
        self._texture: Texture | None = None
        self._canvas: Canvas | None = None
        self._full_screen = False
        desktop = pygame.display.get_desktop_sizes()[0]
        fit = min(1.0, desktop[0] / size[0], desktop[1] / size[1])
        try:
            opening_size = (round(size[0] * fit), round(size[1] * fit))
            self.window = pygame.Window(title, opening_size, resizable=True, allow_high_dpi=True)
        except pygame.error as error:
            raise NoDisplayError(str(error)) from error
        self.window.minimum_size = SMALLEST_SIZE
        if not _has_graphics_card():
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        else:
            try:
                self._renderer = Renderer(self.window, accelerated=1, vsync=True)
            except RuntimeError:  # no driver for the card: the window's own surface still works
                self._renderer = None
        if pygame.display.get_driver() == "windows":
            self._fit_scaled_desktop(desktop)
        # Held letters would otherwise open macOS's accent picker, or an input method.
        pygame.key.stop_text_input()
        self.full_screen = full_screen

    def close(self) -> None:
        self._canvas = self._texture = self._renderer = None
        self.window.destroy()
        pygame.display.quit()

    @property
    def vsync(self) -> bool:
        return self._renderer is not None

    @property
    def full_screen(self) -> bool:
        return self._full_screen

    @full_screen.setter
    def full_screen(self, wanted: bool) -> None:
        if wanted and not self._full_screen:
            self.window.set_fullscreen(desktop=True)
        elif self._full_screen and not wanted:
            self.window.set_windowed()
        self._full_screen = wanted

    @property
    def canvas(self) -> Canvas:
        """A new one after a resize, so ask for it in each frame."""
        return self._canvas or self._fit_canvas()

    def events(self, wait_s: float = 0, *, timed: bool = False) -> list[pygame.Event]:
        """Sleeps up to `wait_s` for the first, lightly if keys are `timed`.

        Mouse positions are logical. F11 toggles full screen.
        """
        # pygame's own wait wakes every millisecond, which costs more than all our drawing in a menu.
        until_s = clock_s() + wait_s
        while not (events := pygame.event.get()) and (left_s := until_s - clock_s()) > 0:
            time.sleep(min(left_s, _SHORT_NAP_S if timed else _NAP_S))
        self._fit_canvas()
        for event in events:
            if event.type in _MOUSE_EVENTS:
                event.pos = self._to_logical(event.pos)
            elif event.type == pygame.WINDOWCLOSE:
                pygame.event.post(pygame.Event(pygame.QUIT))
            elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
                self.full_screen = not self.full_screen
            elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
                event.key = layout.key_of(event, by_position=self._keys_by_position)
            elif event.type == pygame.KEYMAPCHANGED:
                layout.forget_labels()
        return events

    def flip(self, changed: Sequence[pygame.Rect] = ()) -> float:
        """Show the canvas, and return the `clock_s()` at which it went to the screen.

        If only some areas have `changed` since the last flip, only those are sent to a graphics card.
        """
        surface = self.canvas.surface
        if self._renderer is None:
            self.window.flip()
        else:
            if self._texture is None or self._texture.get_rect().size != surface.size:
                self._texture = Texture(self._renderer, surface.size, streaming=True)
                self._texture.blend_mode = pygame.BLENDMODE_NONE
                changed = ()
            for area in changed or [surface.get_rect()]:
                # Given a Rect, pygame puts the pixels in the corner.
                self._texture.update(surface.subsurface(area), (*area.topleft, *area.size))
            self._renderer.clear()
            self._texture.draw()
            self._renderer.present()
        return clock_s()

    def _fit_canvas(self) -> Canvas:
        if self._renderer is None:
            surface = self.window.get_surface()  # the same object after a resize, with new pixels
            size = surface.size
        else:
            size = self._renderer.get_viewport().size
        if self._canvas is None or size != self._size_px:
            self._size_px: tuple[int, int] = size
            if self._renderer is not None:
                surface = pygame.Surface(size, depth=32)
            self._canvas = Canvas(surface, self._logical_size)
        return self._canvas

    def _density(self) -> float:
        return self.canvas.surface.width / max(1, self.window.size[0])

    def _fit_scaled_desktop(self, desktop_px: tuple[int, int]) -> None:
        """On Windows SDL gives the desktop in pixels and the window in points."""
        (width, height), room = self._logical_size, _DESKTOP_SHARE / self._density()
        fit = min(1.0, room * desktop_px[0] / width, room * desktop_px[1] / height)
        self.window.size = (round(width * fit), round(height * fit))
        self.window.position = pygame.WINDOWPOS_CENTERED

    def _to_logical(self, position: Point) -> Point:
        density = self._density()
        return self.canvas.to_logical((position[0] * density, position[1] * density))
