"""Who sits at the printed game: a family of any usual colour, perhaps with its child's name."""

import re
import unicodedata
from enum import StrEnum
from typing import NamedTuple

from pingi.rules import LEAST_FAMILIES, Family
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

LONGEST_NAME = 24


class FamilyColour(StrEnum):
    """The first four are those of `Family`, which play on our own boards."""

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    PURPLE = "purple"
    BLUE = "blue"
    ORANGE = "orange"
    PINK = "pink"
    BLACK = "black"
    WHITE = "white"
    BROWN = "brown"
    GREY = "grey"


OTHER_SPELLINGS = {"gray": FamilyColour.GREY, "violet": FamilyColour.PURPLE}


class Participant(NamedTuple):
    colour: FamilyColour
    name: str = ""


def first_players(count: int = LEAST_FAMILIES) -> tuple[Participant, ...]:
    return tuple(map(Participant, FamilyColour))[:count]


def clean_name(name: str, longest: int = LONGEST_NAME) -> str:
    """With single spaces. Raises WittyError for what could not be shown as it is."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > longest or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise WittyError(
            tr(
                "a name has at most {longest} letters and no control characters, not {name!r:.50}",
                longest=longest,
                name=name,
            )
        )
    return name


def checked_players(pairs: list[tuple[str, str]]) -> tuple[Participant, ...]:
    """From colours and names. Raises ValueError unless they are two to four different colours."""
    players = tuple(
        Participant(OTHER_SPELLINGS.get(colour) or FamilyColour(colour), clean_name(name))
        for colour, name in pairs
    )
    if not LEAST_FAMILIES <= len({player.colour for player in players}) == len(players) <= len(Family):
        raise ValueError("not two to four different colours")
    return players


def parse_players(text: str) -> tuple[Participant, ...]:
    """From a list such as `red:Mia, blue:Jon Ole` or `red blue`."""
    pairs = re.findall(r"([^\s,:=]+)(?:\s*[:=]([^,]*?)(?=,|$|\s+[^\s,:=]+\s*[:=]))?", text)
    return checked_players([(colour.lower(), name) for colour, name in pairs])
