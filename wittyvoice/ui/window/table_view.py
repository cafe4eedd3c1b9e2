"""The table: four stacks on the four courts of a ping-pong table, and the Ball."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator

from pygame import FRect, Vector2

from wittyvoice.kit.drawing import layout
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.play.keys import STACK_LABELS
from wittyvoice.rules.cards import FACES, deck
from wittyvoice.rules.table import STACKS, Table
from wittyvoice.ui.window import art, theme
from wittyvoice.ui.window.table_parts import OFF_SCREEN

TABLE = FRect(390, 44, 500, 596)
_ASKEW = ((-6, -5), (6, 4), (-5, 5), (6, -5))


def stack_centre(stack: int) -> Point:
    return TABLE.centerx + (stack % 2 - 0.5) * 240, TABLE.centery + (stack // 2 - 0.5) * 290


def stack_box(stack: int) -> FRect:
    return FRect((0, 0), art.CARD_SIZE).move_to(center=stack_centre(stack))


def draw_room(canvas: Canvas) -> None:
    """The jungle and the empty table."""

    def paint(sheet: Canvas) -> None:
        sheet.backdrop("jungle", art.jungle)
        sheet.shadow(TABLE.move(0, 12), 24, 30, (0, 0, 0, 150))
        sheet.rect(TABLE.move(0, 8), mix(theme.FELT, theme.NIGHT, 0.6), 20)
        sheet.rect(TABLE, theme.FELT, 20)
        sheet.shadow(TABLE.inflate(-170, -170), 160, 84, (150, 255, 190, 44))
        chalk = mix(theme.FELT, theme.WHITE, 0.8)
        sheet.rect(TABLE, chalk, 20, line=4)
        sheet.rect((TABLE.centerx - 1, TABLE.top, 2, TABLE.height), chalk)
        sheet.rect((TABLE.left, TABLE.centery + 2, TABLE.width, 7), (0, 30, 20, 60))
        sheet.rect((TABLE.left - 10, TABLE.centery - 3, TABLE.width + 20, 6), theme.CREAM, 3)
        for x in (TABLE.left - 10, TABLE.right + 10):
            sheet.circle((x, TABLE.centery), 8, theme.CREAM)
            sheet.circle((x, TABLE.centery), 4, theme.INK)

    canvas.backdrop("room", paint)


class Stacks:
    """The cards on the table. On a `plain` one, nothing is marked or dimmed.

    There each card lands a little off the last, as real ones do: a card just like it would go unseen.
    """

    def __init__(self, *, plain: bool = False) -> None:
        self._plain = plain
        self._laid: Counter[int] = Counter()

    def lay(self, stacks: Collection[int]) -> None:
        self._laid.update(stacks)

    def draw(self, canvas: Canvas, table: Table, *, played: int | None = None, hidden: bool = False) -> None:
        """Only the card just played shows its pictures, since only there do they count."""
        for stack in STACKS:
            top, centre = table.tops[stack], Vector2(stack_centre(stack))
            face = None if hidden else top if stack == played else art.plain(top)
            if self._plain:
                art.card(canvas, FACES[0], centre + _ASKEW[(self._laid[stack] - 1) % len(_ASKEW)])  # its edge
                art.card(canvas, face, centre + _ASKEW[self._laid[stack] % len(_ASKEW)], border=False)
            else:
                art.card(canvas, face, centre, dim=stack == table.ball and not hidden)

    def paint_unseen(self, canvas: Canvas) -> Iterator[bool]:
        """Paints one card into the cache at each step."""
        for face in dict.fromkeys(deck()):
            art.card(canvas, face, OFF_SCREEN, border=not self._plain)
            yield True
        for face in () if self._plain else FACES:
            art.card(canvas, face, OFF_SCREEN, dim=True)
            yield True


def draw_ball(canvas: Canvas, on: Point) -> None:
    """Low on the card, whose letter matters again once the Ball moves."""
    art.ball(canvas, (on[0] + 36, on[1] + 62), 56)


def outline(canvas: Canvas, stacks: Collection[int], colour: Colour) -> None:
    for stack in stacks:
        canvas.rect(stack_box(stack).inflate(16, 16), colour, art.CARD_RADIUS + 8, line=5)


def draw_stack_keys(canvas: Canvas, lit: Collection[int] = ()) -> None:
    for stack in STACKS:
        x, y = stack_box(stack).topright if stack % 2 else stack_box(stack).topleft
        cap = FRect(0, 0, 32, 32).move_to(center=(x + (-6 if stack % 2 else 6), y + 8))
        canvas.rect(cap, theme.BANANA if stack in lit else theme.PANEL, 9)
        colour = theme.INK if stack in lit else theme.MUTED
        canvas.heading(layout.label(STACK_LABELS[stack]), cap.center, 18, colour)


def draw_deadline(canvas: Canvas, read: Callable[[], tuple[float | None, Colour]]) -> None:
    """`read` gives the share left and a colour. It drains to the middle, to pull the eye to neither side."""
    track = FRect(TABLE.left, 17, TABLE.width, 14)

    def paint(state: tuple[float | None, Colour]) -> None:
        share_left, colour = state
        if share_left:
            colour = colour if share_left > 0.3 else theme.BAD
            bar = track.inflate(-(track.width - 14) * (1 - min(1, share_left)), 0)
            canvas.rect(bar.inflate(-14, 0), colour)
            for x in (bar.left, bar.right - 14):
                canvas.rect((x, bar.top, 14, 14), colour, 7)

    canvas.rect(track, theme.NIGHT, 7)
    canvas.moving(track, read, paint)
