import shutil
import subprocess
import time

import pytest

from scripts.virtual_screen import VirtualScreen, why_no_screen
from tests.support.environment import require, set_variables
from wittyvoice.kit.drawing import display, layout
from wittyvoice.kit.drawing.display import Display, NoDisplayError, has_display

import pygame  # isort: skip

RED = (255, 0, 0)


@pytest.fixture(autouse=True)
def fresh_video(monkeypatch):
    monkeypatch.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.quit()


def test_no_display_is_detected_and_explained(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
    monkeypatch.delenv("DISPLAY", raising=False)
    assert not has_display()
    with pytest.raises(NoDisplayError, match="--text"):
        Display("test")


@pytest.mark.parametrize("graphics_card", [False, True])
def test_a_real_window_follows_a_resize_and_reports_logical_clicks(screen, monkeypatch, graphics_card):
    def wait_for(condition):
        for _ in range(600):
            events = shown.events(0.05)
            shown.flip()
            if found := condition(events):
                return found
        pytest.fail("the window never got the event")

    monkeypatch.setattr(display, "_has_graphics_card", lambda: graphics_card)
    with Display("drawing test") as shown:
        assert time.perf_counter() <= shown.flip() <= time.perf_counter()
        window = screen.focus("wittyvoice")
        screen.xdotool("windowsize", window, "640", "480")
        wait_for(lambda _: shown.canvas.surface.size == (640, 480))
        screen.xdotool("mousemove", "--window", window, "160", "150", "click", "1")
        clicks = wait_for(lambda events: [each for each in events if each.type == pygame.MOUSEBUTTONDOWN])
        assert clicks[0].pos == (320, 180)


def test_the_screen_saver_is_held_off_only_when_asked(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with Display("test"):
        assert pygame.display.get_allow_screensaver()
        display.keep_awake(True)
        assert not pygame.display.get_allow_screensaver()
        display.keep_awake(False)
        assert pygame.display.get_allow_screensaver()


@pytest.mark.parametrize(("density", "size"), [(1, (1280, 720)), (1.5, (1088, 612))])
def test_on_a_scaled_windows_desktop_the_title_bar_stays_on_the_screen(monkeypatch, density, size):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(display, "_has_graphics_card", lambda: False)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "windows")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1920, 1080)])
    monkeypatch.setattr(Display, "_density", lambda _: density)
    with Display("test") as shown:
        assert shown.window.size == size


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="setxkbmap is missing")
@pytest.mark.parametrize(
    ("language", "by_position", "keys", "labels"),
    [
        ("fr", True, "qwuj", "AZUJ"),
        ("ru", True, "qwuj", "ЙЦГО"),
        ("fr", False, "azuj", "AZUJ"),
        ("ru", False, "qwuj", "ЙЦГО"),
    ],
)
def test_keys_go_by_position_and_are_labelled_as_on_the_keyboard(screen, language, by_position, keys, labels):
    def use_layout(name):
        subprocess.run(["setxkbmap", name], env=screen.env, check=True, timeout=60)

    screen.press("shift")  # X gives xdotool's keyboard a layout of its own at its first key
    use_layout(language)
    try:
        with Display("keys test", keys_by_position=by_position) as shown:
            screen.focus("wittyvoice")
            screen.press("24", "25", "30", "44")  # X's numbers for the places of Q, W, U and J
            pressed, give_up_s = "", time.monotonic() + 30
            while len(pressed) < 4 and time.monotonic() < give_up_s:
                pressed += "".join(
                    chr(each.key) for each in shown.events(0.05) if each.type == pygame.KEYDOWN
                )
            assert (pressed, "".join(map(layout.label, "qwuj"))) == (keys, labels)
    finally:
        use_layout("us")


@pytest.mark.parametrize("graphics_card", [False, True])
@pytest.mark.real_time
def test_a_moved_part_reaches_the_real_screen(monkeypatch, tmp_path, graphics_card):
    def reaches_the_screen():
        wanted = pygame.image.tobytes(canvas.surface.subsurface(strip), "RGB")
        for _ in range(200):
            frame = (tmp_path / "Xvfb_screen0").read_bytes()[-1280 * 720 * 4 :]
            seen = pygame.image.frombytes(frame, (1280, 720), "BGRA").subsurface(strip)
            if pygame.image.tobytes(seen, "RGB") == wanted:
                return True
            time.sleep(0.05)
        return False

    require(why_no_screen())
    monkeypatch.setattr(display, "_has_graphics_card", lambda: graphics_card)
    strip, xs = (0, 0, 1280, 200), [100]  # clear of the mouse pointer
    with VirtualScreen(frame_folder=tmp_path) as screen:
        set_variables(monkeypatch, screen.variables)
        with Display("moving test") as shown:
            screen.focus("wittyvoice")
            shown.events()
            canvas = shown.canvas
            canvas.fill((10, 90, 40))
            canvas.moving((80, 50, 301, 40), lambda: xs[-1], lambda x: canvas.circle((x, 70), 18, RED))
            shown.flip()
            assert reaches_the_screen()
            xs.append(300)
            shown.flip(canvas.moving_parts.move())
            assert [canvas.surface.get_at((x, 70))[:3] for x in xs] == [(10, 90, 40), RED]
            assert reaches_the_screen()
