from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from pingi.window.pictures import ART
from wittyvoice.history.analysis.rank import Rank
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.play.options import Level, Mode
from wittyvoice.ui.window.art import PICTURES
from wittyvoice.ui.window.gorillas import Mood, animal, gorilla
from wittyvoice.ui.window.icons import icon

import pygame  # isort: skip

SIZE = 88  # a seat's picture at a match
KINDS = [{"person": True}, *({"level": level} for level in Level)]
DRAWN_BY_SDL = {
    "svg",
    "g",
    "path",
    "rect",
    "circle",
    "ellipse",
    "defs",
    "linearGradient",
    "radialGradient",
    "stop",
}


def in_grey(draw, *arguments, **options):
    """As someone who sees no colour would see it, in the smallest window."""
    canvas = Canvas(pygame.Surface((SIZE // 2, SIZE // 2)), (SIZE, SIZE))
    draw(canvas, (SIZE / 2, SIZE / 2), SIZE, *arguments, **options)
    return pygame.surfarray.array3d(canvas.surface) @ (0.3, 0.59, 0.11)


def least_difference(pictures):
    """The fewest pixels in which any two clearly differ."""
    return min(np.count_nonzero(abs(one - other) > 40) for one, other in combinations(pictures, 2))


@pytest.mark.parametrize("kind", KINDS, ids=str)
def test_eight_of_a_kind_and_their_moods_differ_without_colour(kind):
    assert least_difference([in_grey(gorilla, seat, **kind) for seat in range(8)]) >= 20
    assert least_difference([in_grey(gorilla, 1, mood, **kind) for mood in Mood]) >= 20


@pytest.mark.parametrize("mood", [mood for mood in Mood if mood is not Mood.OUT])
def test_every_rank_and_level_has_its_own_face(mood):
    ranks = [in_grey(animal, rank, mood) for rank in (None, *Rank)]
    assert least_difference(ranks + [in_grey(gorilla, 1, mood, **kind) for kind in KINDS]) >= 300


def test_every_mode_has_its_own_icon():
    def draw(canvas, centre, size, name):
        icon(canvas, name, centre, size)

    assert least_difference([in_grey(draw, mode) for mode in Mode]) >= 300


def test_the_files_hold_nothing_that_sdl_would_silently_leave_out():
    files = [*PICTURES.folder.parent.rglob("*.svg"), *ART.folder.glob("*.svg")]
    assert len(files) > 100
    for file in files:
        assert {shape.tag.split("}")[1] for shape in ElementTree.parse(file).iter()} <= DRAWN_BY_SDL, file


def test_two_folders_may_have_pictures_of_one_name():
    canvas = Canvas(pygame.Surface((200, 100)), (200, 100))
    for pictures, x in ((ART, 50), (type(ART)(PICTURES.folder.parent), 150)):
        pictures.stamp(canvas, "app-icon", (x, 50), 100)
    assert canvas.surface.get_at((10, 50)) != canvas.surface.get_at((110, 50))
