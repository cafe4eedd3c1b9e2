"""What the screens are made of: buttons, cards, the caption, questions and notices."""

import math
from collections.abc import Container, Mapping

from pygame import FRect

from pingi.narration.narrator import Narrator
from pingi.window.layout import SIZE
from pingi.window.pictures import FAMILY_COLOURS, INK, WHITE, Mood, draw_penguin, stamp
from pingi.window.prompts import QUESTION_SPOTS, Prompt, TextField, Tool, around
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.kit.language import marked, tr
from wittyvoice.kit.running import warn

GO_GREEN = (40, 180, 84)
BUTTON_BLUE = (63, 114, 184)
OTHER_ORANGE = (244, 140, 50)
IDLE_GREY = (168, 190, 216)
FOCUS_YELLOW = (255, 232, 110)
NOTICE_S = 12.0
TOOL_RADIUS = 24
KEY_LABELS = {Tool.REPEAT: "R", Tool.SKIP: "S", Tool.UNDO: "U", Tool.QUIT: marked("Esc")}
FAMILIES_BOX = FRect(20, 22, 250, 56)
NOTICE_BOX = FRect(306, 6, 596, 52)  # Between the buttons on the left and those on the right.


def tool_boxes(offered: Container[Tool]) -> dict[Tool, FRect]:
    """The round ones close up to the right."""
    round_ones: list[Tool] = [
        tool for tool in reversed(Tool) if tool in offered and tool is not Tool.FAMILIES
    ]
    boxes = {
        tool: around(1241 - 61 * place, 34, 2 * TOOL_RADIUS + 8) for place, tool in enumerate(round_ones)
    }
    return boxes | {Tool.FAMILIES: FAMILIES_BOX} if Tool.FAMILIES in offered else boxes


def round_button(canvas: Canvas, icon: str, centre: Point, radius: float, colour: Colour) -> None:
    x, y = centre
    rim = max(2.5, radius * 0.08)
    canvas.circle((x, y + rim), radius, (*INK, 70))
    canvas.circle(centre, radius, WHITE)
    canvas.circle(centre, radius - rim, colour)
    stamp(canvas, f"icon-{icon}", centre, radius * 1.25)


def focus_ring(canvas: Canvas, centre: Point, radius: float, now_s: float) -> None:
    canvas.circle(centre, radius + 12 + round(3 * math.sin(now_s * 4)), FOCUS_YELLOW)


def go_button(
    canvas: Canvas, centre: Point, radius: float, now_s: float, *, focused: bool, ready: bool = True
) -> None:
    if focused:
        focus_ring(canvas, centre, radius, now_s)
    round_button(canvas, "go", centre, radius, GO_GREEN if ready else IDLE_GREY)


def pointer(canvas: Canvas, centre: Point, now_s: float) -> None:
    stamp(canvas, "pointer", (centre[0], centre[1] - 8 * abs(math.sin(now_s * 4.5))), 50)


def plate(canvas: Canvas, box: FRect, colour: Colour, *, focused: bool = False) -> None:
    radius = min(34, box.height / 2)
    if focused:
        margin = 11 if box.height > 100 else 6
        canvas.rect(box.inflate(2 * margin, 2 * margin), FOCUS_YELLOW, radius + margin)
    canvas.rect(box, colour, radius)


def labelled_button(canvas: Canvas, box: FRect, icon: str, label: str, *, focused: bool = False) -> None:
    plate(canvas, box, WHITE, focused=focused)
    canvas.circle((box.left + box.height / 2, box.centery), box.height / 2 - 4, BUTTON_BLUE)
    stamp(canvas, f"icon-{icon}", (box.left + box.height / 2, box.centery), box.height * 0.56)
    at, room = (box.left + box.height + 6, box.centery), box.width - box.height - 22
    canvas.text(label, at, 23, INK, bold=True, max_width=room)


def rim_colour(family: str) -> Colour:
    """The family's colour, but that white on white needs an edge."""
    return (196, 204, 218) if family == "white" else FAMILY_COLOURS[family]


def family_card(canvas: Canvas, box: FRect, family: str | None, *, focused: bool) -> None:
    plate(
        canvas, box, mix(FAMILY_COLOURS[family], WHITE, 0.82) if family else (208, 224, 240), focused=focused
    )
    canvas.rect(box, rim_colour(family) if family else WHITE, 34, 7)


def text_field(
    canvas: Canvas, box: FRect, field: TextField, hint: str, prompt: Prompt, *, focused: bool
) -> None:
    typing, size = prompt.typing is field, box.height / 2
    plate(canvas, box, WHITE, focused=focused or typing)
    canvas.rect(box, BUTTON_BLUE if typing else IDLE_GREY, min(34, size), 3)
    text, colour = (field.text, INK) if field.text else (hint, (140, 154, 178))
    width = canvas.heading(text, box.center, size, colour, max_width=box.width - 40)
    if typing:
        x = box.centerx + (width / 2 + 4 if field.text else -width / 2 - 6)
        canvas.rect(around(x, box.centery, 3, size * 1.1), INK)


def paint_tools(canvas: Canvas, usable: Mapping[Tool, bool], narrator: Narrator, *, night: bool) -> None:
    ink = WHITE if night else INK
    for tool, box in tool_boxes(usable).items():
        x, y = box.center
        if tool is Tool.FAMILIES:
            labelled_button(canvas, box, tool, f"{narrator.labels['families']} (F)")
            continue
        round_button(canvas, tool, (x, y), TOOL_RADIUS, BUTTON_BLUE if usable[tool] else IDLE_GREY)
        if tool in KEY_LABELS:
            canvas.heading(tr(KEY_LABELS[tool]), (x, y + 38), 15, ink)
        for bar in range(5) if tool is Tool.QUIETER else ():
            lit = narrator.settings.volume > bar * 20
            canvas.rect((x - 10 + 17 * bar, y + 41 - 3 * bar, 13, 6 + 3 * bar), (*ink, 230 if lit else 50), 3)


def name_tag(canvas: Canvas, name: str, family: str) -> None:
    """On the caption's upper edge, which is painted over it."""
    box = FRect(60, 672, min(400, canvas.text_width(name, 26, bold=True) + 44), 60)
    canvas.rect(box, rim_colour(family), 22)
    canvas.rect(box.inflate(-10, -10), WHITE, 17)
    canvas.heading(name, (box.centerx, 694), 26, INK, max_width=box.width - 30)


def paint_caption(
    canvas: Canvas,
    caption: str,
    family: str | None = None,
    width: float = SIZE[0] - 40,
    *,
    computer: bool = False,
) -> None:
    box = FRect(20, 710, width, 76)
    canvas.rect(box, (*WHITE, 245), 38)
    canvas.rect(box, rim_colour(family) if family else (170, 210, 238), 38, 6)
    if family:
        draw_penguin(canvas, family, (78, 777), 70, Mood.FLAPPING)
        if computer:
            stamp(canvas, "computer", (124, 758), 42)
    middle, room = box.centerx + 40 * bool(family), width - 180
    if canvas.text_width(caption, 28, bold=True) <= room:
        canvas.heading(caption, (middle, 748), 32, INK, max_width=room)
    else:
        lines = (middle - room / 2, 716, room, 64)
        canvas.paragraph(caption, lines, 24, INK, bold=True, align="centre", middle=True)


def paint_question(canvas: Canvas, prompt: Prompt, now_s: float) -> None:
    canvas.shadow((360, 250, 560, 296), 70, 24)
    canvas.rect((360, 242, 560, 296), WHITE, 70)
    for index, (spot, icon) in enumerate(zip(QUESTION_SPOTS, prompt.icons, strict=True)):
        radius, colour = (78, OTHER_ORANGE) if index else (108, GO_GREEN)
        if index == prompt.focus:
            focus_ring(canvas, spot, radius, now_s)
        round_button(canvas, icon, spot, radius, colour)


class Notices:
    """For the grown-up: shown for a while, written to the terminal too, and never spoken."""

    def __init__(self) -> None:
        self.left_s: dict[str, float] = {}

    def post(self, message: str) -> None:
        warn(message)
        self.left_s[message] = NOTICE_S

    def advance(self, elapsed_s: float) -> None:
        self.left_s = {text: left_s - elapsed_s for text, left_s in self.left_s.items() if left_s > elapsed_s}

    def paint(self, canvas: Canvas) -> None:
        box = NOTICE_BOX.copy()
        for message in self.left_s:
            lines = math.ceil(1.1 * canvas.text_width(message, 17) / (box.width - 32))
            box.height = max(NOTICE_BOX.height, 7 + 22.5 * lines)
            canvas.rect(box, (*INK, 235), 16)
            canvas.paragraph(message, box.inflate(-32, -6), 17, WHITE, middle=True)
            box.top = box.bottom + 6
