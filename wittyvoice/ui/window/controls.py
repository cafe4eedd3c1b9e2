"""Buttons, choosers and fields. Drawing one registers it, so what can be pressed is what is in sight."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar

import pygame
from pygame import FRect, Vector2

from wittyvoice.kit.drawing import layout, typing_keys
from wittyvoice.kit.drawing.canvas import Align, Box, Canvas, mix
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.kit.language import marked, tr, tr_as
from wittyvoice.ui.window import theme

Action = Callable[[], object]
Hint = tuple[int, str, Action]  # a key, its meaning, and what it does
Value = TypeVar("Value")

ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)
_DIRECTIONS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
_KEY_NAMES = {
    pygame.K_ESCAPE: marked("Esc"),
    pygame.K_RETURN: marked("Enter"),
    pygame.K_SPACE: marked("Space"),
}
_LIP = 5  # the dark edge under a control, which makes it look raised


@dataclass(frozen=True)
class Control:
    id: str  # never its label, so that rewording breaks nothing; by default, its place on the screen
    box: FRect
    press: Action
    key: int | None = None
    step: Callable[[int], object] | None = None  # a chooser's left and right
    focusable: bool = True
    label: str = ""
    edit: Callable[[pygame.Event], bool] | None = None  # a text field's; returns whether it took the event


class Controls:
    """Arrows and Tab move the focus, Enter and Space press, and the mouse does both."""

    def __init__(self, focus: str | None = None) -> None:
        self.focus = focus
        self.all: list[Control] = []
        self._composing = ""  # what an input method has not yet settled

    def begin(self) -> None:
        if not self._typing_in():
            typing_keys.stop()
        if self.all and self._focused() is None:
            self.focus = None
        self.all = []

    def add(self, control: Control) -> bool:
        """Returns whether it has the focus."""
        self.all.append(control)
        if self.focus is None and control.focusable:
            self.focus = control.id
        return self.focus == control.id

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether a control took the event."""
        edit = self._typing_in()
        if edit and (edit(event) or event.type == pygame.MOUSEMOTION):  # a nudged mouse leaves the caret be
            return True
        if event.type == pygame.KEYDOWN:
            return self._key(event.key, backwards=bool(event.mod & pygame.KMOD_SHIFT))
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        if not clicked and event.type != pygame.MOUSEMOTION:
            return False
        control = next((c for c in reversed(self.all) if c.box.collidepoint(event.pos)), None)
        if control and control.focusable:
            self.focus = control.id
        if control and clicked:
            control.press()
        return control is not None

    def _focused(self) -> Control | None:
        return next((control for control in self.all if control.id == self.focus), None)

    def _typing_in(self) -> Callable[[pygame.Event], bool] | None:
        focused = self._focused()
        return focused.edit if focused else None

    def _key(self, key: int, *, backwards: bool) -> bool:
        key = pygame.K_RETURN if key in ENTER_KEYS else key
        focused = self._focused()
        if hot := next((control for control in self.all if control.key == key), None):
            hot.press()
        elif focused is None:
            return False
        elif key in (pygame.K_RETURN, pygame.K_SPACE):
            focused.press()
        elif key in (pygame.K_LEFT, pygame.K_RIGHT) and focused.step:
            focused.step(_DIRECTIONS[key][0])
        elif key in _DIRECTIONS:
            self._move(focused, Vector2(_DIRECTIONS[key]))
        elif key == pygame.K_TAB:
            ids = [control.id for control in self.all if control.focusable]
            self.focus = ids[(ids.index(focused.id) + (-1 if backwards else 1)) % len(ids)]
        else:
            return False
        return True

    def _move(self, start: Control, direction: Vector2) -> None:
        def distance(control: Control) -> float:
            box, (x, y) = control.box, start.box.center
            nearest = Vector2(min(max(x, box.left), box.right) - x, min(max(y, box.top), box.bottom) - y)
            return nearest.dot(direction) + 3 * abs(nearest.cross(direction))

        reach = abs(Vector2(start.box.size).dot(direction)) / 2
        ahead = [
            control
            for control in self.all
            if control.focusable and (Vector2(control.box.center) - start.box.center).dot(direction) > reach
        ]
        if ahead:
            self.focus = min(ahead, key=distance).id

    def tile(self, canvas: Canvas, control: Control, colour: Colour = theme.RAISED) -> bool:
        """The plate under any control. Returns whether it has the focus."""
        box, focused = control.box, self.add(control)
        radius = min(22, box.height * 0.3)
        if focused:
            canvas.rect(box.inflate(12, 12), theme.TEXT, radius + 6, line=3)
            colour = mix(colour, theme.WHITE, 0.06)
        canvas.rect(box, theme.shade(colour), radius)
        face = (*box.topleft, box.width, box.height - _LIP)
        canvas.rect(face, colour, radius)
        canvas.rect(face, mix(colour, theme.WHITE, 0.12), radius, line=2)
        return focused

    def button(
        self,
        canvas: Canvas,
        label: str,
        box: Box,
        press: Action,
        key: int | None = None,
        *,
        main: bool = False,
        id: str = "",
    ) -> None:
        box = FRect(box)
        control = Control(id or _place(box), box, press, key, label=label)
        self.tile(canvas, control, theme.BANANA if main else theme.RAISED)
        room, size = _face(box).inflate(-24, 0), min(34, max(22, box.height * 0.4))
        if key is not None:
            name = key_name(key)
            taken = keycap(canvas, name, (room.right - keycap_width(canvas, name), room.centery)) + 6
            room.width -= taken
            if canvas.text_width(label, size, bold=True) < room.width - taken - 60:  # then in the very middle
                room = FRect(room.left + taken, room.top, room.width - taken, room.height)
        _label(canvas, label, room, size, theme.INK if main else theme.TEXT, bold=True, align="centre")

    def chooser(
        self,
        canvas: Canvas,
        label: str,
        box: Box,
        options: Mapping[Value, str],
        value: Value,
        choose: Callable[[Value], object],
        id: str = "",
    ) -> None:
        box, values, id = FRect(box), list(options), id or _place(box)

        def step(by: int) -> None:
            choose(values[(values.index(value) + by) % len(values)] if value in values else values[0])

        self.tile(canvas, Control(id, box, lambda: step(1), step=step, label=label))
        box = _face(box)
        longest = max((canvas.text_width(text, 21, bold=True) for text in options.values()), default=0)
        spare = box.width - 40 - canvas.text_width(label, 21)
        width = min(max(220, box.width * 0.4, longest + 84), max(box.width * 0.52, spare))
        width = width if label else box.width - 8
        field = FRect(box.right - width, box.top, width - 8, box.height)
        left_arrow = FRect(field.topleft, (44, box.height))
        self.add(Control(f"{id} back", left_arrow, lambda: step(-1), focusable=False))
        _label(
            canvas, label, FRect(box.left + 20, box.top, box.width - width - 20, box.height), 21, theme.TEXT
        )
        shown = options.get(value, str(value))
        _label(canvas, shown, field.inflate(-68, 0), 21, theme.BANANA, bold=True, align="centre")
        for x, side in ((field.left + 18, -1), (field.right - 18, 1)):
            y = box.centery
            canvas.line([(x - 3 * side, y - 7), (x + 4 * side, y), (x - 3 * side, y + 7)], theme.MUTED, 3.5)

    def switch(
        self,
        canvas: Canvas,
        label: str,
        box: Box,
        on: bool,
        choose: Callable[[bool], object],
        id: str,
        note: str = "",
    ) -> None:
        """With a `note` under its label, it needs a height of about 96."""
        box = FRect(box)
        self.tile(
            canvas, Control(id, box, lambda: choose(not on), step=lambda _: choose(not on), label=label)
        )
        box = _face(box)
        if note:
            below = (box.left + 20, box.top + 46, box.width - 40, box.height - 50)
            canvas.paragraph(note, below, 18, theme.MUTED, middle=True)
            box = FRect(box.left, box.top + 6, box.width, 50)
        track = FRect(box.right - 76, box.centery - 15, 58, 30)
        canvas.rect(track, theme.GOOD if on else theme.NIGHT, 15)
        knob = (track.right - 15 if on else track.left + 15, track.centery)
        canvas.circle(knob, 11, theme.PANEL if on else theme.MUTED)
        state = tr_as("switch", "On") if on else tr_as("switch", "Off")
        taken = canvas.text(state, (track.left - 12, box.centery), 18, theme.MUTED, align="right")
        room = FRect(box.left + 20, box.top, box.width - 118 - taken, box.height)
        _label(canvas, label, room, 24 if note else 21, theme.TEXT, bold=bool(note))

    def text_field(
        self,
        canvas: Canvas,
        box: Box,
        text: str,
        change: Callable[[str], object],
        *,
        limit: int,
        submit: Action = lambda: None,
        hint: str = "",
        id: str = "",
    ) -> None:
        """One line of up to `limit` letters in any script, typed or pasted. `hint` shows until then."""
        box, id = FRect(box), id or _place(box)

        def edit(event: pygame.Event) -> bool:
            nonlocal text  # several letters may come within one frame
            if event.type == pygame.TEXTEDITING:
                self._composing = event.text
            elif (edited := typing_keys.edited(text, event)) is not None:
                self._composing = "" if event.type == pygame.TEXTINPUT else self._composing
                if edited[:limit] != text:
                    change(text := edited[:limit])
            elif event.type == pygame.KEYDOWN and event.key in ENTER_KEYS:
                submit()
            else:
                return False
            return True

        focused = self.add(Control(id, box, lambda: None, label=hint, edit=edit))
        canvas.rect(box, theme.NIGHT, 16)
        canvas.rect(box, theme.BANANA if focused else theme.EDGE, 16, line=3 if focused else 2)
        size, room = min(34, box.height * 0.48), box.width - 44
        shown = text + self._composing if focused else text
        while len(shown) > 2 and canvas.text_width(shown, size * 0.7, bold=True) > room:
            shown = "…" + shown[1 + max(1, len(shown) // 16) :]  # the end, where the caret is
        caret = canvas.heading(shown, box.center, size, theme.TEXT, max_width=room) / 2 + 3
        if not shown:
            caret = (
                -canvas.text(hint, box.center, size * 0.8, theme.FAINT, align="centre", max_width=room) / 2
                - 8
            )
        if focused:
            typing_keys.start()
            canvas.rect((box.centerx + caret, box.centery - size * 0.55, 3, size * 1.1), theme.BANANA)

    def hints(self, canvas: Canvas, at: Point, *hints: Hint) -> None:
        """A centred row of keys with their meanings, which can also be clicked."""
        widths = [
            keycap_width(canvas, key_name(key)) + canvas.text_width(label, 18) + 34 for key, label, _ in hints
        ]
        x = at[0] - (sum(widths) - 26) / 2
        for (key, label, press), width in zip(hints, widths, strict=True):
            self.add(
                Control(f"hint {key}", FRect(x, at[1] - 18, width - 20, 36), press, key, focusable=False)
            )
            canvas.text(label, (x + keycap(canvas, key_name(key), (x, at[1])) + 8, at[1]), 18, theme.MUTED)
            x += width


def _face(box: FRect) -> FRect:
    return FRect(box.topleft, (box.width, box.height - _LIP + 1))


def _label(
    canvas: Canvas,
    text: str,
    room: FRect,
    size: float,
    colour: Colour,
    *,
    bold: bool = False,
    align: Align = "left",
) -> None:
    """On one line, or on two where one would be much smaller."""
    if canvas.text_width(text, size * 0.8, bold=bold) > room.width and " " in text and room.height >= 40:
        two_lines = min(size * 0.85, room.height / 2.64)
        canvas.paragraph(text, room, two_lines, colour, bold=bold, align=align, middle=True)
    else:
        at = room.center if align == "centre" else room.midleft
        canvas.text(text, at, size, colour, bold=bold, align=align, max_width=room.width)


def _place(box: Box) -> str:
    return str(FRect(box).topleft)


def key_name(key: int) -> str:
    return tr(_KEY_NAMES.get(key, "")) or layout.label(chr(key))


def keycap_width(canvas: Canvas, name: str) -> float:
    return max(26, canvas.text_width(name, 15, bold=True) + 14)


def keycap(canvas: Canvas, name: str, left: Point) -> float:
    box = FRect(left[0], left[1] - 13, keycap_width(canvas, name), 26)
    canvas.rect(box, theme.NIGHT, 7)
    canvas.rect(box, theme.EDGE, 7, line=1.5)
    canvas.heading(name, box.center, 15, theme.TEXT)
    return box.width
