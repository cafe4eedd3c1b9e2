"""What the summary draws: a score, its details, or a match's standings."""

from collections.abc import Sequence

from pygame import FRect

from wittyvoice.application.results import RoundResult
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.drawing.shapes import Colour, Point
from wittyvoice.kit.language import tr
from wittyvoice.play.round_info import Scoring
from wittyvoice.play.standings import Standing
from wittyvoice.ui.window import art, charts, parts, theme
from wittyvoice.ui.window.gorillas import Mood, gorilla, seated
from wittyvoice.ui.window.table_parts import plate
from wittyvoice.ui.wording import rounds as wording
from wittyvoice.ui.wording.matches import seat_name, standing_figures, winner_text

CHARTED_TURNS = 100
_HERO, _HERO_SIZE = (270, 310), 270
_CHEERS = ((-0.62, -0.42, 35), (0.62, -0.36, -55), (-0.66, 0.16, -10), (0.66, 0.22, 15))


def cheer(canvas: Canvas, centre: Point, size: float) -> None:
    """Bananas in the air around a face of that size."""
    for x, y, angle in _CHEERS:
        art.banana(canvas, (centre[0] + x * size, centre[1] + y * size), size * 0.28, angle=angle)


def name_plate(canvas: Canvas, name: str, face: Point, face_size: float, colour: Colour = theme.TEXT) -> None:
    """For a face of that size to stand behind."""
    box = FRect(0, 0, face_size + 110, face_size / 8 + 30).move_to(
        midtop=(face[0], face[1] + 0.46 * face_size)
    )
    plate(canvas, box)
    canvas.paragraph(
        name, box.inflate(-24, -4), box.height * 0.54, colour, bold=True, align="centre", middle=True
    )


def draw_score(canvas: Canvas, result: RoundResult, name: str, *, proud: bool) -> None:
    summary, comparisons = result.end.summary, wording.comparisons(result)
    pleased = proud or any((each.lead or 0) > 0 for each in comparisons)
    if proud:
        cheer(canvas, _HERO, _HERO_SIZE)
    mood = Mood.HAPPY if pleased else Mood.CALM if summary.is_good_enough else Mood.PUZZLED
    gorilla(canvas, _HERO, _HERO_SIZE, 0, mood, person=True)
    name_plate(canvas, name, _HERO, _HERO_SIZE)
    x, top, width = 855, 150 if comparisons else 200, 710
    score, unit = wording.score_text(summary)
    canvas.heading(wording.headline(result), (x, top), 40, theme.BANANA, max_width=width)
    canvas.heading(score, (x, top + 104), 140, theme.TEXT, max_width=width)
    under = f"{unit} · {wording.accuracy_text(result)}"
    canvas.text(under, (x, top + 194), 24, theme.MUTED, align="centre", max_width=width)
    for index, comparison in enumerate(comparisons):
        left = x + 10 + (index - len(comparisons) / 2) * 365
        _draw_comparison(canvas, FRect(left, 386, 345, 112), comparison)
    if not result.record and (notes := wording.side_notes(result)):
        box = FRect(x - width / 2, 506 if comparisons else 436, width, 52)
        canvas.paragraph(
            notes[0], box, 19, theme.BANANA if proud else theme.MUTED, align="centre", middle=True
        )


def _draw_comparison(canvas: Canvas, box: FRect, comparison: wording.Comparison) -> None:
    lead, gap, other, tag = comparison
    room = parts.panel(canvas, box)
    colour = theme.GOOD if (lead or 0) > 0 else theme.TEXT
    y = box.centery - 18 * bool(gap) - 14 * bool(tag)
    if gap:
        width = canvas.heading(gap, (box.centerx + 14 * bool(lead), y), 30, colour, max_width=room.width - 28)
        if lead:
            left, tip = box.centerx - width / 2 - 16, -9 if lead > 0 else 9
            canvas.polygon([(left, y - tip), (left + 20, y - tip), (left + 10, y + tip)], colour)
        y += 36
    size, colour = (21, theme.MUTED) if gap else (27, theme.TEXT)
    canvas.text(other, (box.centerx, y), size, colour, align="centre", max_width=room.width)
    if tag:
        canvas.text(tag, (box.centerx, y + 30), 19, theme.DOUBT, align="centre", max_width=room.width)


def draw_details(canvas: Canvas, result: RoundResult) -> None:
    summary = result.end.summary
    room = parts.panel(canvas, (70, 112, 1140, 216))
    parts.caption(canvas, tr("Turn by turn"), (room.left, room.top + 6))
    charts.turns(canvas, FRect(room.left, room.top + 36, room.width, 136), summary.turns[-CHARTED_TURNS:], 12)
    room = parts.panel(canvas, (70, 346, 1140, 258))
    rows = wording.figure_rows(result)
    step = min(40, room.height / len(rows))
    for index, (name, value) in enumerate(rows):
        y = room.top + (index + 0.5) * step
        canvas.text(name, (room.left, y), 21, theme.MUTED, max_width=310)
        canvas.text(value, (room.left + 430, y), 22, theme.TEXT, bold=True, align="right", max_width=115)
    lines = [*wording.slip_lines(result), *wording.side_notes(result)]
    if summary.info.scoring is Scoring.MEDIAN_MS:
        lines.append(tr("The score is the median of your calls, with a miss as the slowest."))
    notes = FRect(room.left + 480, room.top + 4, room.width - 480, room.height)
    canvas.paragraph("\n\n".join(lines), notes, 20, theme.TEXT)


def draw_standings(canvas: Canvas, standings: Sequence[Standing], winner: str | None) -> None:
    if winner:
        cheer(canvas, _HERO, _HERO_SIZE)
    _draw_face(canvas, standings[0], _HERO, _HERO_SIZE, Mood.HAPPY if winner else Mood.PUZZLED)
    name_plate(canvas, winner_text(winner), _HERO, _HERO_SIZE, theme.BANANA)
    step = min(104, 420 / len(standings))
    box = FRect(0, 0, 690, step * len(standings) + 24).move_to(right=1210, centery=332)
    room = parts.panel(canvas, box)
    for row, each in enumerate(standings):
        y, won = box.top + 12 + (row + 0.5) * step, bool(winner and not row)
        colour = theme.BANANA if won else theme.TEXT
        if row:
            canvas.rect((room.left, y - step / 2, room.width, 1), theme.RAISED)
        canvas.heading(str(each.place), (room.left + 12, y), 28, colour)
        mood = Mood.HAPPY if won else Mood.CALM if each.bananas else Mood.SAD
        _draw_face(canvas, each, (room.left + 80, y), min(76, step - 6), mood)
        right, time = standing_figures(each)
        canvas.text(seat_name(each.seat), (room.left + 132, y - 11), 24, colour, bold=True, max_width=290)
        canvas.text(right, (room.left + 132, y + 14), 17, theme.MUTED, max_width=290)
        for banana in range(each.bananas):  # steals may pile up more than three
            art.banana(canvas, (room.left + 448 + banana * min(24, 60 / each.bananas), y), 44)
        canvas.text(time, (room.right, y), 24, theme.TEXT, bold=True, align="right", max_width=116)


def _draw_face(canvas: Canvas, standing: Standing, centre: Point, size: float, mood: Mood) -> None:
    seated(canvas, centre, size, standing.seat, standing.index, mood)
