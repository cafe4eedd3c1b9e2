"""The bundled typeface, Nunito, and fitting text to a width."""

import re
import unicodedata
from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame

from wittyvoice.kit.drawing.shapes import Colour, blank

FOLDER = Path(__file__).parents[2] / "assets" / "fonts"
# For names in scripts that Nunito lacks.
_SYSTEM_FONTS = (
    "arialunicodems", "pingfangsc", "microsoftyahei", "malgungothic", "segoeui",
    "notosanscjksc", "dejavusans", "droidsansfallback",
)  # fmt: skip
# A line never breaks inside "15 ± 79 ms" or "99 of 940".
_WORD = re.compile(r"(?:\S*\d (?:(?:±|of) (?=\d)|(?=ms\b)))*[\S\xa0]+")


def font_for(text: str, size_px: int, bold: bool) -> pygame.font.Font:
    """The bundled font, unless one of the system's has more of the text's letters."""
    return _font(size_px, bold, None if text.isascii() else _better_font(text))


@lru_cache(maxsize=256)
def _better_font(text: str) -> str | None:
    def lacking(path: str | None) -> int:
        font = _font(64, False, path)
        return sum(metrics in (None, *font.metrics("\uffff")) for metrics in font.metrics(text))

    if not lacking(None):
        return None
    return min([None, *filter(None, map(pygame.font.match_font, _SYSTEM_FONTS))], key=lacking)


@lru_cache(maxsize=64)
def _font(size_px: int, bold: bool, path: str | None) -> pygame.font.Font:
    pygame.font.init()
    if path:
        return pygame.font.Font(path, max(1, size_px))
    file = FOLDER / ("Nunito-ExtraBold.ttf" if bold else "Nunito-SemiBold.ttf")
    return pygame.font.Font(BytesIO(file.read_bytes()), max(1, size_px))


def _oversampling(size_px: int) -> int:
    """Hinting spaces small letters unevenly, so they are drawn large and scaled down."""
    return 4 if size_px < 24 else 1


def width(text: str, size_px: int, bold: bool) -> int:
    factor = _oversampling(size_px)
    return -(-font_for(text, size_px * factor, bold).size(text)[0] // factor)


def render(text: str, size_px: int, bold: bool, colour: Colour) -> pygame.Surface:
    """A picture whose middle row is the middle of the capitals."""
    factor = _oversampling(size_px)
    font = font_for(text, size_px * factor, bold)
    size = (max(1, width(text, size_px, bold)), 2 * round(size_px * 0.72))
    baseline = (size[1] // 2 + round(size_px * 0.355)) * factor
    picture = blank((size[0] * factor, size[1] * factor), colour)
    picture.blit(font.render(text, True, colour[:3]), (0, baseline - font.get_ascent()))
    picture = pygame.transform.smoothscale(picture, size) if factor > 1 else picture
    picture.set_alpha(pygame.Color(colour).a)
    return picture


def printable(text: str) -> str:
    """Without the control characters that SDL refuses, or arrows, which the typeface lacks."""
    text = text.replace("→", "›")
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)


@lru_cache(maxsize=512)
def fitted(text: str, size_px: int, bold: bool, width_px: int) -> tuple[str, int]:
    """The text and size that fit the width: shrunk by up to a third, then cut short."""
    smallest_px = size_px * 2 // 3
    while (needed_px := width(text, size_px, bold)) > width_px and size_px > smallest_px:
        size_px = max(smallest_px, min(size_px - 1, size_px * width_px // needed_px))
    if needed_px <= width_px:
        return text, size_px
    text = text[: len(text) * width_px // needed_px + 8]
    while text and width(text + "…", size_px, bold) > width_px:
        text = text[:-1]
    return text + "…", size_px


@lru_cache(maxsize=256)
def wrapped(text: str, size_px: int, bold: bool, width_px: int) -> tuple[str, ...]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _WORD.findall(printable(paragraph)):
            if line and width(f"{line} {word}", size_px, bold) > width_px:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}".lstrip()
        lines.append(line)
    return tuple(lines)


@lru_cache(maxsize=256)
def balanced(text: str, size_px: int, bold: bool, width_px: int) -> tuple[str, ...]:
    """Wrapped to as many lines, but of even length, so that centred text leaves no word alone."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        best = wrapped(paragraph, size_px, bold, width_px)
        for percent in range(92, 50, -8) if len(best) > 1 else ():
            narrower = wrapped(paragraph, size_px, bold, width_px * percent // 100)
            if len(narrower) > len(best):
                break
            best = narrower
        lines += best
    return tuple(lines)
