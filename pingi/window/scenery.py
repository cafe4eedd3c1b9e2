"""Paints the sea, the ice and the animals."""

import math
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from random import Random

from pygame import Vector2

from pingi.board import Ice
from pingi.rules import FAMILY_SIZE, Family, Penguin
from pingi.window.cube import FACE_ON, ON_A_CORNER, Angles, draw_die, tumbling
from pingi.window.layout import SHORE_WIDTH, SIZE, Layout, along, leap
from pingi.window.panels import focus_ring, pointer
from pingi.window.pictures import FAMILY_COLOURS, SWIM_BLUE, WHITE, Mood, draw_penguin, stamp
from pingi.window.prompts import Asking
from pingi.window.stage import Burst, Preview, Stage
from wittyvoice.kit.drawing.canvas import Canvas, arc

SKY = {False: ((126, 205, 250), (226, 246, 255)), True: ((16, 18, 62), (58, 62, 140))}
SEA = {False: ((112, 216, 232), (44, 172, 214)), True: ((54, 88, 160), (44, 84, 156))}
SPOTLIGHT = (255, 244, 150)
BLOCKED_LINE = (128, 156, 186)
ORCA_WIDTH = 150
OFFERED_WIDTH = 84
DIE_AT, DIE_SIDE = (1184, 708), 120


def paint_sky_and_sea(canvas: Canvas, horizon: float, night: bool) -> None:
    left, top, width, height = canvas.bounds
    canvas.gradient((left, top, width, horizon - top + 1), *SKY[night])
    rng = Random(4)
    if night:
        stamp(canvas, "aurora", (SIZE[0] / 2, 80), max(width, SIZE[0]))
        for _ in range(70):
            canvas.circle(
                (left + rng.random() * width, rng.uniform(top, horizon)), rng.uniform(1, 2.4), WHITE
            )
    else:
        for centre, size in (((50, 34), 110), ((560, 30), 96), ((770, 50), 70)):
            stamp(canvas, "cloud", centre, size)
    stamp(canvas, "moon" if night else "sun", (370, horizon * 0.46), min(horizon * 0.85, 120))
    stamp(canvas, "hills", (800, horizon - 22), 520, alpha=110 if night else 255)
    canvas.gradient((left, horizon, width, top + height - horizon + 1), *SEA[night])
    for _ in range(60):
        x, y = left + rng.random() * width, rng.uniform(horizon + 12, top + height)
        canvas.line(
            [*arc((x, y), (9, 5), 180, 0, 8), *arc((x + 18, y), (9, 5), 180, 0, 8)], (*WHITE, 55), 2.5
        )


def paint_board(canvas: Canvas, stage: Stage) -> None:
    layout = stage.layout
    canvas.backdrop((layout.board, stage.orca_line), partial(_paint_still_life, layout, stage.orca_line))
    _fish(canvas, stage)
    for field in range(layout.board.pole):
        if layout.board.is_floe(field):
            _floe(canvas, stage, field)
    focus = stage.previews[stage.prompt.focus] if stage.previews and stage.prompt else None
    if focus:
        _trail(canvas, focus, stage.now_s)
    for preview in stage.previews:
        _spotlights(canvas, stage, preview, focused=preview is focus)

    # Farther down the picture is nearer; whoever moves, or may, is in front of all.
    animals: list[tuple[float, Callable[[], None]]] = [
        (stage.orca_at.y + SIZE[1] * bool(stage.orca_leap), partial(_orca, canvas, stage))
    ]
    for penguin in stage.places:
        stands_out = penguin in stage.poses or _is_offered(stage, penguin)
        depth = stage.rest_pose(penguin).feet.y + SIZE[1] * stands_out
        animals.append((depth, partial(_penguin, canvas, stage, penguin)))
    for _, paint in sorted(animals, key=lambda animal: animal[0]):
        paint()

    for preview in stage.previews:
        _landing(canvas, stage, preview, focused=preview is focus)
    if stage.cheering and not stage.prompt:
        _celebration(canvas, stage)
    for burst in stage.bursts:
        _burst(canvas, burst, stage.now_s - burst.started_s)


def paint_corner_die(canvas: Canvas, stage: Stage) -> None:
    (x, y), die = Vector2(DIE_AT), stage.layout.board.die
    angles: Angles = FACE_ON if stage.face else ON_A_CORNER
    if stage.die_spin:
        angles, height = tumbling(stage.die_spin)
        y -= 90 * height
    elif stage.prompt and stage.prompt.asking is Asking.ROLL:
        focus_ring(canvas, DIE_AT, 76, stage.now_s)
        angles = (*ON_A_CORNER[:2], 7 * math.sin(stage.now_s * 4))
        pointer(canvas, (x, y - 112), stage.now_s)
    front = stage.face or die[len(die) // 2]
    draw_die(canvas, (x, y), DIE_SIDE, front, die, angles)


def _paint_still_life(layout: Layout, orca_line: int, canvas: Canvas) -> None:
    paint_sky_and_sea(canvas, layout.horizon, layout.board.night)
    open_colour = (70, 150, 255) if layout.board.night else SWIM_BLUE
    for number, line in enumerate(layout.lines):
        canvas.line([(x, y) for x, y in line], BLOCKED_LINE if number == orca_line else open_colour, 13)
        direction = layout.direction(number)
        for step in range(2, 14):
            x, y = along(line, step / 14)
            canvas.line(
                [(x - 2 * direction, y - 3), (x + 2 * direction, y), (x - 2 * direction, y + 3)], WHITE, 2
            )
    for start, end in pairwise(layout.fields):
        for step in range(round(start.distance_to(end) / 13)):
            dot = start.move_towards(end, step * 13)
            if min(dot.distance_to(start), dot.distance_to(end)) > 0.45 * layout.floe_width:
                canvas.circle((dot.x, dot.y), 3, (*WHITE, 200))
    for shore in layout.board.shores:
        x, y = layout.fields[shore]
        stamp(canvas, "pole" if shore == layout.board.pole else "iceberg", (x, y - 12), SHORE_WIDTH)


def _fish(canvas: Canvas, stage: Stage) -> None:
    for index in range(3):
        x = (stage.now_s * 24 + 900 - index * 34) % (SIZE[0] + 1200) - 600
        y = 676 + (index % 2) * 14 + 3 * math.sin(stage.now_s * 2 + index)
        stamp(canvas, "fish", (x, y), 30, alpha=130)


def _bob(stage: Stage, field: int) -> float:
    return 2 * math.sin(stage.now_s * 1.5 + field * 1.3) if stage.layout.board.is_floe(field) else 0


def _floe(canvas: Canvas, stage: Stage, field: int) -> None:
    ice, width = stage.layout.board.fields[field], stage.layout.floe_width
    x, y = stage.layout.fields[field] + (0, _bob(stage, field) + 0.04 * width)
    if ice is Ice.CRUMBLY:
        crack = stage.cracks.get(field, 0)
        shake = 4 * math.sin(crack * 40)
        stamp(canvas, "floe-crumbly", (x + shake, y), width, blanks={"gap": round(crack * 7)})
        return
    stamp(canvas, "floe-plain", (x, y), width)
    if ice is Ice.WHALE:
        # Under a penguin the whale would be hidden, so it makes room.
        taken = field in stage.places.values()
        at = (x + 0.33 * width, y + 0.03 * width) if taken else (x + 0.02 * width, y - 0.01 * width)
        stamp(canvas, "whale", at, width * (0.52 if taken else 0.92))


def _orca(canvas: Canvas, stage: Stage) -> None:
    direction = stage.layout.direction(stage.orca_line)
    tilt = 35 * math.sin(2 * math.pi * stage.orca_leap) + 2.5 * math.sin(stage.now_s * 1.7)
    x, y = stage.orca_at
    blanks: dict[str, object] = {"spout": int(stage.now_s % 5 < 1.2), "wake": int(not stage.orca_leap)}
    at = (x, y + 3 * math.sin(stage.now_s * 1.7 + 1))
    stamp(
        canvas, "orca", at, ORCA_WIDTH, angle=round(tilt) * direction, mirrored=direction < 0, blanks=blanks
    )


def _penguin(canvas: Canvas, stage: Stage, penguin: Penguin) -> None:
    phase = stage.now_s + 1.7 * penguin.number + 0.9 * stage.layout.families.index(penguin.family)
    if pose := stage.poses.get(penguin):
        x, y = pose.feet
        if pose.heading:
            mood = Mood.FLAPPING if phase % 0.4 < 0.2 else Mood.CALM
            draw_penguin(
                canvas, penguin.family, (x, y + 0.4 * pose.width), pose.width, mood, angle=-70 * pose.heading
            )
            canvas.ellipse((x - 0.7 * pose.width, y, 1.4 * pose.width, 22), (150, 215, 250, 190))
            for bubble in range(1, 5):
                behind, wobble = 0.5 * pose.width + 15 * bubble, 5 * math.sin(phase * 9 + bubble * 2)
                canvas.circle((x - pose.heading * behind, y + wobble), 8 - bubble, (*WHITE, 200), 2)
        else:
            draw_penguin(canvas, penguin.family, (x, y), pose.width, Mood.FLAPPING)
        return

    field = stage.places[penguin]
    feet, width, _ = stage.rest_pose(penguin)
    x, y = feet + Vector2(0, _bob(stage, field))
    canvas.ellipse((x - 0.3 * width, y - 0.07 * width, 0.6 * width, 0.17 * width), (60, 110, 160, 60))
    mood, angle = Mood.EYES_SHUT if phase % 4.3 < 0.14 else Mood.CALM, 0
    if penguin.family in stage.cheering:
        mood, y = Mood.GLAD, y - 18 * abs(math.sin(phase * 5))
    elif field in stage.cracks:
        mood, angle = Mood.FLAPPING, 3 * round(3 * math.sin(phase * 18))
    elif _is_offered(stage, penguin):
        mood, width = Mood.FLAPPING, max(width, OFFERED_WIDTH)
        y -= 9 * abs(math.sin(stage.now_s * 4.5))
    elif penguin.family == stage.to_play and stage.face is None:
        angle = 2 * round(3 * math.sin(phase * 5))
    draw_penguin(canvas, penguin.family, (x, y), width, mood, angle=angle)


def _is_offered(stage: Stage, penguin: Penguin) -> bool:
    return any(preview.penguin == penguin for preview in stage.previews)


def _spotlights(canvas: Canvas, stage: Stage, preview: Preview, *, focused: bool) -> None:
    colour = FAMILY_COLOURS[preview.penguin.family]
    (x, y), radius = preview.route[0], 58 if focused else 52
    canvas.circle((x, y - 34), radius, (*SPOTLIGHT, 240 if focused else 205))
    canvas.circle((x, y - 34), radius, colour, 6 if focused else 3)
    x, y = preview.route[-1]
    canvas.ellipse((x - 48, y - 21, 96, 44), (*SPOTLIGHT, 230 if focused else 120))
    canvas.ellipse((x - 48, y - 21, 96, 44), (*colour, 255 if focused else 130), 5)


def _trail(canvas: Canvas, preview: Preview, now_s: float) -> None:
    """Dots that run along the way, an arch for each hop."""
    hops = pairwise(preview.route)
    path = preview.route if preview.swim else [leap(*hop, step / 8, 44) for hop in hops for step in range(9)]
    count = max(1, round(sum(start.distance_to(end) for start, end in pairwise(path)) / 21))
    for step in range(count):
        x, y = along(path, (step + now_s * 1.5 % 1) / count)
        canvas.circle((x, y), 7, WHITE)
        canvas.circle((x, y), 5, FAMILY_COLOURS[preview.penguin.family])


def _landing(canvas: Canvas, stage: Stage, preview: Preview, *, focused: bool) -> None:
    """A see-through penguin where the move ends, and an arrow over the one in focus."""
    (x, y), width, _ = stage.rest_pose(preview.penguin, preview.landing)
    draw_penguin(canvas, preview.penguin.family, (x, y), width, Mood.GLAD, alpha=175 if focused else 115)
    if focused:
        x, y = preview.route[0]
        pointer(canvas, (x, y - 112), stage.now_s)


def _celebration(canvas: Canvas, stage: Stage) -> None:
    """The cheering families, large, on a floe in the middle."""
    families = [family for family in stage.layout.families if family in stage.cheering]
    dancers = families * FAMILY_SIZE if len(families) == 1 else families
    canvas.circle((SIZE[0] / 2, 390), 270, (*SPOTLIGHT, 225))
    stamp(canvas, "floe-plain", (SIZE[0] / 2, 510), 620)
    for index, family in enumerate(dancers):
        beat = math.sin(stage.now_s * 4.5 + index)
        across = (index - (len(dancers) - 1) / 2) * 480 / max(3, len(dancers))
        feet = (SIZE[0] / 2 + across, 490 - 44 * abs(beat))
        draw_penguin(canvas, family, feet, 190, Mood.GLAD, angle=3 * round(2 * beat))


def _burst(canvas: Canvas, burst: Burst, age_s: float) -> None:
    if age_s > (2.6 if burst.confetti else 0.7):
        return
    rng, colours = Random(burst.started_s), [*(FAMILY_COLOURS[family] for family in Family), WHITE]
    for index in range(46 if burst.confetti else 14):
        speed = Vector2(0, -rng.uniform(150, 520 if burst.confetti else 300)).rotate(rng.uniform(-55, 55))
        # Confetti is slowed by the air; water is not.
        flown_s, fall = (1 - math.exp(-1.6 * age_s), 55) if burst.confetti else (age_s, 420)
        x, y = burst.at + speed * flown_s + Vector2(0, fall * age_s**2)
        if burst.confetti:
            flutter = 2 + round(5 * abs(math.sin(age_s * 8 + index)))
            canvas.rect((x - 7, y - flutter, 14, 2 * flutter), colours[index % len(colours)], 3)
        else:
            canvas.circle((x, y), 3 + index % 4, (*WHITE, 220))
