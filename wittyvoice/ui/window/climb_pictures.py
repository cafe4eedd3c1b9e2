"""A stage's emblem, and a rule as the cards show it."""

from pygame import FRect, Vector2

from wittyvoice.kit.drawing import layout
from wittyvoice.kit.drawing.canvas import Canvas, mix
from wittyvoice.kit.drawing.shapes import Point
from wittyvoice.kit.language import tr
from wittyvoice.play.climb import Stage
from wittyvoice.play.keys import STACK_LABELS
from wittyvoice.play.options import MatchOptions
from wittyvoice.play.seats import seats_for
from wittyvoice.rules.calls import Explanation
from wittyvoice.rules.cards import parse_card
from wittyvoice.rules.table import STACKS, Table
from wittyvoice.ui.window import art, parts, theme
from wittyvoice.ui.window.gorillas import Mood, seated
from wittyvoice.ui.window.icons import icon
from wittyvoice.ui.window.table_parts import bubble
from wittyvoice.ui.wording.verdicts import explanation_steps

FELT = FRect(70, 30, 440, 476)
_BUBBLE = FRect(70, 522, 440, 84)
_ZOOM = 0.8
_FANS = {"letters": "Pr Tr", "colours": "Pr Pb", "k": "Tr Tb Tr", "doubles": "Pb Tb Pb"}


def emblem(canvas: Canvas, stage: Stage, centre: Point, size: float, mood: Mood = Mood.CALM) -> None:
    middle = Vector2(centre)
    if isinstance(stage.plays, MatchOptions):
        _, first, *others = seats_for(stage.plays)
        for seat, side in zip(others, (-1, 1), strict=False):
            seated(canvas, middle + Vector2(0.3 * side, 0.18) * size, 0.62 * size, seat, 0, mood)
        shrink = 0.22 * bool(others)
        seated(canvas, middle + Vector2(0, shrink / 2) * size, (1 - shrink) * size, first, 0, mood)
    elif stage.key in _FANS:
        codes = _FANS[stage.key].split()
        for place, code in enumerate(codes):
            lean = 2 * place / (len(codes) - 1) - 1
            at = middle + Vector2(0.125 * len(codes) * lean, 0.04 * abs(lean)) * size
            art.card(canvas, parse_card(code), at, zoom=size / (240 + 60 * len(codes)), angle=-12 * lean)
    elif stage.key == "ball":
        art.ball(canvas, centre, 0.4 * size)
    else:
        icon(canvas, stage.plays.mode, centre, size)


def hero(canvas: Canvas, stage: Stage) -> None:
    """In place of the cards, where there is no rule to show on them."""
    centre = (FELT.centerx, 320)
    canvas.circle(centre, 214, mix(theme.CANOPY, theme.LIT, 0.45))
    canvas.circle(centre, 214, theme.EDGE, line=4)
    if not isinstance(stage.plays, MatchOptions):
        emblem(canvas, stage, centre, 270)
        return
    emblem(canvas, stage, centre, 350)
    plate = FRect(0, 0, 400, 64).move_to(midtop=(centre[0], 482))
    canvas.rect(plate.move(0, 6), theme.shade(theme.WOOD), 20)
    canvas.rect(plate, theme.WOOD, 20)
    names = " · ".join(seat.name for seat in seats_for(stage.plays) if seat.level)
    canvas.heading(names, plate.center, 30, theme.INK, max_width=plate.width - 30)


def rule_on_cards(
    canvas: Canvas, stage: Stage, rule: Stage, table: Table, played: int, why: Explanation | None
) -> None:
    """Rings the cards that decide under this rule, over the answer. Without `why` that is silence."""
    canvas.rect(FELT.move(0, 7), theme.shade(theme.FELT), 26)
    canvas.rect(FELT, theme.FELT, 26)
    for stack in STACKS:
        top = table.tops[stack]
        centre = FELT.center + Vector2((stack % 2 - 0.5) * 202, (stack // 2 - 0.5) * 228)
        box = FRect((0, 0), Vector2(art.CARD_SIZE) * _ZOOM).move_to(center=centre)
        art.card(
            canvas, top if stack == played else art.plain(top), centre, zoom=_ZOOM, dim=stack == table.ball
        )
        if stack == table.ball:
            art.ball(canvas, centre + Vector2(28, 48), 44)
            continue
        decides = stack == played
        if why and rule.key != "steal":
            by_letter = {"letters": True, "k": True, "colours": False, "doubles": False}.get(rule.key)
            decides = by_letter is None or (
                top.letter == why.letter if by_letter else top.colour == why.colour
            )
        if decides:
            canvas.rect(box.inflate(16, 16), theme.BANANA, art.CARD_RADIUS + 4, line=5)
        if why is None and rule.key == "ball":
            cap = FRect(0, 0, 42, 42).move_to(center=box.topright if stack % 2 else box.topleft).move(0, 12)
            canvas.rect(cap, theme.NIGHT, 11)
            canvas.heading(layout.label(STACK_LABELS[stack]), cap.center, 24, theme.TEXT)
    _answer(canvas, why, letter_only=stage.key == "letters")


def _answer(canvas: Canvas, why: Explanation | None, *, letter_only: bool) -> None:
    box = _BUBBLE
    bubble(canvas, box, FELT.center)
    if why is None:
        canvas.heading(tr("Shh…"), box.center, 42, theme.INK, max_width=box.width - 40)
        return
    seen = [seen for seen, _ in explanation_steps(why)][: 1 if letter_only else 2]
    for row, text in enumerate(seen):
        at = (box.left + 154, box.centery + (row - (len(seen) - 1) / 2) * 29)
        canvas.text(text, at, 23, theme.INK, align="right", max_width=140)
    parts.arrow(canvas, (box.left + 180, box.centery), theme.INK)
    colour = theme.RED if why.call[1] == "i" else theme.BLUE
    canvas.heading(
        why.call.upper(),
        (box.left + 314, box.centery),
        34 if why.call.is_double else 54,
        colour,
        max_width=224,
    )
