"""Racket cards and the deck."""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import TypeVar

from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

Choice = TypeVar("Choice", bound=str)


class RulesError(WittyError, ValueError):
    """Something that the rules of the game do not know or do not allow."""


class Letter(StrEnum):
    P = "P"
    T = "T"


class Colour(StrEnum):
    BLUE = "blue"
    RED = "red"


@dataclass(frozen=True)
class Card:
    """A racket card. Its pictures of a ball and of bananas count only as it is played."""

    letter: Letter
    colour: Colour
    ball: bool = False
    bananas: bool = False

    @property
    def code(self) -> str:
        """The letter and colour as users type them: `Pb`, `Pr`, `Tb` or `Tr`."""
        return f"{self.letter}{self.colour[0]}"


FACES = tuple(Card(letter, colour) for letter in Letter for colour in Colour)


def parse_card(text: str) -> Card:
    """The plain card for a code in any letter case."""
    for face in FACES:
        if face.code.lower() == text.strip().lower():
            return face
    raise RulesError(
        tr("unknown card {text}: use Pb, Pr, Tb or Tr (the letter, then blue or red)", text=quoted(text))
    )


def one_of(choices: Iterable[Choice], text: str, what: str) -> Choice:
    """Takes any letter case."""
    known = list(choices)
    for choice in known:
        if choice == text.strip().lower():
            return choice
    raise RulesError(
        tr(
            "unknown {what} {text}: use {others} or {last}",
            what=what,
            text=quoted(text),
            others=", ".join(known[:-1]),
            last=known[-1],
        )
    )


def quoted(text: str) -> str:
    """What a user typed, short enough and on one line for an error message."""
    return repr(text if len(text) <= 30 else text[:30] + "...")


@cache
def deck() -> tuple[Card, ...]:
    counts = tomllib.loads(files("wittyvoice.rules").joinpath("deck.toml").read_text(encoding="utf-8"))
    return tuple(
        replace(parse_card(code), ball=kind in ("ball", "both"), bananas=kind in ("bananas", "both"))
        for code, kinds in counts.items()
        for kind, count in kinds.items()
        for _ in range(count)
    )
