"""The table, the meter and the deadline bar, as lines of coloured text."""

from collections.abc import Collection

from rich.text import Text

from wittyvoice.hearing.listener import HearingReport
from wittyvoice.kit.language import tr
from wittyvoice.play.keys import STACK_LABELS
from wittyvoice.rules.cards import Card, Colour, Letter
from wittyvoice.rules.table import Table
from wittyvoice.ui.wording.verdicts import colour_word

CARD_WIDTH = 15
TABLE_WIDTH = 2 * (CARD_WIDTH + 2) + 1
METER_FLOOR_DB = -60.0

_LETTERS = {
    Letter.P: ("██▀▀█▄ ", "██▄▄█▀ ", "██     "),
    Letter.T: ("▀▀███▀▀", "  ███  ", "  ███  "),
}
_STYLES = {Colour.BLUE: "bright_white on #005fd7", Colour.RED: "bright_white on #d70000"}
_BALL = (" ▄███▄ ", "███████", " ▀███▀ ")


def table_lines(
    table: Table,
    *,
    new: int | None = None,
    lit: bool = False,
    hidden: bool = False,
    bananas: bool = False,
    plain: bool = False,
    askew: Collection[int] = (),
) -> list[Text]:
    """Pictures are drawn only on the `new` card, the one place where they count. `lit` frames it.

    A `plain` table does not dim the card under the Ball. A card that is `askew` has its letter a step aside,
    so that it can be seen to land on one just like it.
    """
    cards = []
    for stack, card in enumerate(table.tops):
        if hidden:
            face = [Text("░" * CARD_WIDTH, "grey50")] * 5
        elif stack == table.ball:
            face = _under_ball(card, plain)
        else:
            face = _face(
                card,
                ball=stack == new and card.ball,
                bananas=stack == new and card.bananas and bananas,
                askew=stack in askew,
            )
        cards.append(_framed(face, STACK_LABELS[stack], lit and stack == new))
    return [
        Text.assemble(left, " ", right)
        for first in (0, 2)
        for left, right in zip(cards[first], cards[first + 1], strict=True)
    ]


def table_in_a_line(table: Table, new: int, *, bananas: bool) -> str:
    """`Pb [Tr] Pr* Tb`: the Ball's stack is in brackets and the new card starred."""
    codes = [
        f"[{card.code}]" if stack == table.ball else f"{' ' + card.code}{'*' if stack == new else ' '}"
        for stack, card in enumerate(table.tops)
    ]
    card = table.tops[new]
    return " ".join(
        ["".join(codes), *[tr("ball card")] * card.ball, *[tr("bananas")] * (card.bananas and bananas)]
    )


def bar(share: float, width: int, style: str) -> Text:
    filled = round(min(1.0, max(0.0, share)) * width)
    return Text.assemble(("━" * filled, style), ("─" * (width - filled), "grey35"))


def meter(report: HearingReport, width: int = 12) -> Text:
    return bar(1 - report.level_db / METER_FLOOR_DB, width, "red" if report.clipping else "green")


def _face(card: Card, *, ball: bool, bananas: bool, askew: bool) -> list[Text]:
    style, colour = _STYLES[card.colour], colour_word(card.colour)
    # The colour is also written out, for players and terminals that cannot tell the two apart.
    return [
        _row(tr("● BALL CARD ●"), "bold #000000 on #ff8700") if ball else _row("", style),
        *(_row("  " * askew + row, style) for row in _LETTERS[card.letter]),
        _row(colour + " " + tr("BANANAS"), "bold #000000 on #ffd700") if bananas else _row(colour, style),
    ]


def _under_ball(card: Card, plain: bool) -> list[Text]:
    style = _STYLES[card.colour] if plain else "grey66 on grey19"
    ball = (_row(row, f"{style} #ff8700") for row in _BALL)
    return [_row("", style), *ball, _row(f"{card.letter} {colour_word(card.colour)}", style)]


def _row(text: str, style: str) -> Text:
    return Text(text.center(CARD_WIDTH), style)


def _framed(face: list[Text], key: str, lit: bool) -> list[Text]:
    top, side, bottom = ("┏━┓", "┃", "┗━┛") if lit else ("┌─┐", "│", "└─┘")
    style = "bold yellow" if lit else "grey42"
    return [
        Text(top[0] + f" {key} ".center(CARD_WIDTH, top[1]) + top[2], style),
        *(Text.assemble((side, style), row, (side, style)) for row in face),
        Text(bottom[0] + bottom[1] * CARD_WIDTH + bottom[2], style),
    ]
