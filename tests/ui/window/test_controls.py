import pytest

from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.display import SMALLEST_SIZE, Display
from wittyvoice.ui.window import theme
from wittyvoice.ui.window.controls import Controls

import pygame  # isort: skip


class Form:
    """A field, and a button whose key is N."""

    def __init__(self, canvas):
        self.canvas, self.ui, self.text, self.done, self.limit = canvas, Controls(), "", [], 12
        self.draw()

    def draw(self):
        self.ui.begin()
        self.canvas.fill(theme.NIGHT)
        change, submit = (lambda text: setattr(self, "text", text)), lambda: self.done.append(self.text)
        self.ui.text_field(
            self.canvas, (100, 100, 400, 64), self.text, change, limit=self.limit, submit=submit
        )
        self.ui.button(self.canvas, "New", (100, 200, 200, 56), lambda: self.done.append("new"), pygame.K_n)

    def send(self, kind, **attributes):
        self.ui.handle(pygame.Event(kind, **attributes))

    def press(self, key, mod=0):
        self.send(pygame.KEYDOWN, key=key, mod=mod)
        self.draw()


@pytest.fixture
def form(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    with Display("test") as display:
        yield Form(display.canvas)


def test_letters_of_any_script_are_text_and_no_shortcuts_even_within_one_frame(form):
    for key, text in ((pygame.K_n, "N"), (pygame.K_e, "é"), (pygame.K_SPACE, " "), (0, "乒乓\0")):
        form.send(pygame.KEYDOWN, key=key, mod=0)
        form.send(pygame.TEXTINPUT, text=text)
    form.press(pygame.K_BACKSPACE)
    form.press(pygame.K_RETURN)
    assert form.done == ["Né 乒乓"]


def test_a_paste_becomes_one_line_within_the_limit(form):
    pygame.scrap.put_text("  ab\r\ncd\t" + "e" * 100_000)
    form.press(pygame.K_v, pygame.KMOD_LCTRL | pygame.KMOD_RALT)  # AltGr
    assert form.text == ""
    form.press(pygame.K_v, pygame.KMOD_LCTRL)
    assert form.text == "ab cd eeeeee"
    form.press(pygame.K_BACKSPACE, pygame.KMOD_LCTRL)
    assert form.text == ""


def test_a_long_text_shows_its_end(form):
    def picture(text):
        form.text = text
        form.draw()
        return pygame.image.tobytes(form.canvas.surface, "RGB")

    assert picture("1" + "0" * 2000) == picture("2" + "0" * 2000) != picture("0" * 2000 + "2")


def test_keys_repeat_and_type_only_while_the_field_has_the_focus(form):
    form.send(pygame.MOUSEMOTION, pos=(150, 220))
    form.draw()
    assert pygame.key.get_repeat() != (0, 0)
    form.press(pygame.K_TAB)
    form.press(pygame.K_n)
    assert pygame.key.get_repeat() == (0, 0) and form.done == ["new"]


@pytest.mark.parametrize("size", [(1280, 720), SMALLEST_SIZE])
def test_a_long_label_wraps_and_one_that_cannot_fit_is_noted(size):
    canvas, ui = Canvas(pygame.Surface(size)), Controls()
    ui.button(canvas, "Mikrofon-Verzögerung jetzt noch einmal messen", (0, 0, 260, 56), print)
    assert not canvas.cramped
    ui.button(canvas, "Mikrofonverzögerungsmessung", (0, 100, 120, 56), print)
    assert canvas.cramped == {"Mikrofonverzögerungsmessung"}
    canvas.fill(theme.NIGHT)
    assert not canvas.cramped
