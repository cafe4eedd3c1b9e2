"""What the pages of the statistics screen draw."""

from collections.abc import Sequence
from itertools import accumulate

from pygame import FRect

from wittyvoice.history.analysis.improvement import Direction
from wittyvoice.history.analysis.rank import LADDER, Ranking
from wittyvoice.history.analysis.statistics import Statistics
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.ui.window import charts, parts, theme
from wittyvoice.ui.wording import history as wording
from wittyvoice.ui.wording import history_progress as progress
from wittyvoice.ui.wording.history_coach import coach_lines

BODY = FRect(70, 164, 1140, 452)
CHARTED_DAYS = 60
CHARTED_WEEKS = 26
_TILE_WIDTHS = (150, 172, 146, 152, 160, 170, 162)


def draw_nothing(canvas: Canvas, why: str) -> None:
    canvas.text(why, parts.panel(canvas, BODY).center, 24, theme.MUTED, align="centre")


def draw_overview(canvas: Canvas, statistics: Statistics) -> None:
    room = parts.panel(canvas, (*BODY.topleft, 720, 204))
    first, *others = progress.answers(statistics)
    colour = theme.GOOD if first.direction is Direction.FASTER else theme.TEXT
    canvas.text(first.headline, (room.left, room.top + 12), 30, colour, bold=True, max_width=room.width)
    canvas.paragraph(
        first.evidence, (room.left, room.top + 34, room.width, 54 if others else 110), 18, theme.MUTED
    )
    for answer in others:
        canvas.text(
            answer.headline, (room.left, room.top + 106), 21, theme.TEXT, bold=True, max_width=room.width
        )
        canvas.paragraph(answer.evidence, (room.left, room.top + 122, room.width, 52), 18, theme.MUTED)

    room = parts.panel(canvas, (BODY.left, BODY.top + 218, 720, 234))
    parts.caption(canvas, progress.chart_title(statistics), (room.left, room.top + 4))
    box = FRect(room.left, room.top + 40, room.width, room.height - 34)
    charts.weeks(canvas, box, statistics.improvement.points[-CHARTED_WEEKS:])

    _draw_rank(canvas, parts.panel(canvas, (BODY.left + 734, BODY.top, 406, 266)), statistics.ranking)
    room = parts.panel(canvas, (BODY.left + 734, BODY.top + 280, 406, 172))
    parts.caption(canvas, "Coach", (room.left, room.top + 2))
    advice = "\n\n".join(coach_lines(statistics.coaching))
    canvas.paragraph(advice, (room.left, room.top + 16, room.width, 124), 19, theme.BANANA)


def _draw_rank(canvas: Canvas, room: FRect, ranking: Ranking | None) -> None:
    name = progress.rank_name(ranking.rung) if ranking else "No rank yet"
    canvas.text(name, (room.left, room.top + 12), 30, theme.BANANA if ranking else theme.TEXT, bold=True)
    reached = ranking.rung.number if ranking else 0
    parts.steps(canvas, FRect(room.left, room.top + 40, room.width, 10), reached, len(LADDER))
    if ranking:
        place = progress.rank_place(ranking.rung)
        canvas.text(place, (room.left, room.top + 70), 18, theme.MUTED, max_width=room.width)
    following = progress.next_rank(ranking) if ranking else progress.NO_RANK
    canvas.paragraph(following, (room.left, room.top + 88, room.width, 56), 19, theme.TEXT)
    basis = f"{progress.rank_basis(ranking) if ranking else ''} {progress.OWN_SCALE}".strip()
    canvas.paragraph(basis, (room.left, room.top + 154, room.width, 76), 17, theme.MUTED)


def draw_figures(canvas: Canvas, statistics: Statistics) -> None:
    room = parts.panel(canvas, (*BODY.topleft, BODY.width, 138))
    left = room.left
    for (label, value, detail), width in zip(wording.headline(statistics), _TILE_WIDTHS, strict=True):
        parts.figure(canvas, label, value, (left, room.top + 4), width - 20, detail, 30)
        left += width
    room = parts.panel(canvas, (BODY.left, BODY.top + 152, BODY.width, 300))
    parts.caption(canvas, "Median by day", (room.left, room.top + 4))
    days = statistics.trend.days[-CHARTED_DAYS:]
    charts.trend(canvas, FRect(room.left, room.top + 40, room.width, 194), days)
    slope = wording.slope_sentence(statistics.trend)
    canvas.text(slope, (room.left, room.bottom - 2), 17, theme.MUTED, max_width=room.width)


def draw_table(
    canvas: Canvas,
    room: FRect,
    section: wording.Section,
    rows: slice,
    widths: Sequence[float],
    left_aligned: int = 1,
    faint: Sequence[bool] = (),
) -> list[FRect]:
    """Returns where each row lies."""
    edges = list(accumulate(widths, initial=room.left))

    def write(cells: Sequence[str], y: float, size: float, colour: tuple[int, int, int], bold: int) -> None:
        for index, cell in enumerate(cells):
            left = index < left_aligned
            at, width = (edges[index] if left else edges[index + 1] - 8, y), widths[index] - 12
            canvas.text(
                cell, at, size, colour, bold=index < bold, align="left" if left else "right", max_width=width
            )

    write([heading.upper() for heading in section.columns], room.top + 6, 15, theme.MUTED, len(widths))
    shown, small_print = section.rows[rows], section.small_print[rows]
    step = min(56 if small_print else 42, (room.height - 18) / len(shown))
    lines = [
        FRect(room.left - 10, room.top + 24 + row * step, room.width + 20, step) for row in range(len(shown))
    ]
    for row, (cells, line) in enumerate(zip(shown, lines, strict=True)):
        if row % 2 == 0:
            canvas.rect(line, theme.CANOPY, 8)
        colour = theme.FAINT if faint and faint[row] else theme.TEXT
        write(cells, line.centery - 10 * bool(small_print), 20, colour, 1)
        if small_print:
            write(small_print[row], line.centery + 14, 16, theme.MUTED, 0)
    return lines
