"""Boards as TOML files: reading them as editors save them, and refusing those that make no sense."""

import os
from pathlib import Path
from typing import Any

from pingi.board import BLUE, FLOES, Board, Face, Ice
from pingi.toml_file import FORMAT, ContentError, check_keys, parse_toml
from wittyvoice.kit.home import read_text
from wittyvoice.kit.language import marked, tr

BOARDS = Path(__file__).with_name("boards")
BUILT_IN = ("standard", "bedtime")
MOST_BYTES = 64_000
# With one leg the orca would never leave it. The upper limits are what fits the window.
LEGS = range(2, 5)
FLOES_PER_LEG = range(1, 9)
FACES = range(2, 21)
PIPS = range(1, 7)
KEYS = ("format", "die", "legs", "orca_starts", "night")


def load_board(name_or_path: str) -> Board:
    built_in = name_or_path.lower() in BUILT_IN
    path = BOARDS / f"{name_or_path.lower()}.toml" if built_in else Path(name_or_path)
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on an overlong name)
        raise ContentError(
            tr(
                "there is no board {name_or_path!r}; give {built_in} or the path of a board file",
                name_or_path=name_or_path,
                built_in=", ".join(BUILT_IN),
            )
        )
    try:
        return board_from_table(parse_toml(read_text(path, MOST_BYTES)))
    except ContentError as error:
        raise ContentError(f"{path}: {error}") from error


def board_from_table(table: dict[str, Any]) -> Board:
    check_keys(table, KEYS, marked("{key!r:.30} is not a key of a board; the keys are {keys}"))
    rows = _list(table.get("legs"), "'legs'", LEGS, marked("a list of {least} to {most} legs"))
    legs = tuple(_leg(row, number) for number, row in enumerate(rows, 1))
    die = tuple(
        _face(face)
        for face in _list(table.get("die"), "'die'", FACES, marked("a list of {least} to {most} faces"))
    )
    orca_leg = table.get("orca_starts", len(legs))
    if _word(orca_leg) not in map(str, range(1, len(legs) + 1)):
        raise ContentError(
            tr(
                "'orca_starts' is {orca_leg!r:.30}, but must be a leg from 1 to {count}",
                orca_leg=orca_leg,
                count=len(legs),
            )
        )
    night = table.get("night", False)
    if not isinstance(night, bool):
        raise ContentError(tr("'night' is {night!r:.30}, but must be true or false", night=night))
    if not any(Ice.WHALE in leg for leg in legs):
        raise ContentError(tr("'legs' has no \"whale\" floe, so the orca could never move; add one"))
    return Board(legs, die, int(orca_leg) - 1, night)


def board_to_table(board: Board) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "die": list(board.die),
        "legs": [[str(ice) for ice in leg] for leg in board.legs],
        "orca_starts": board.orca_start + 1,
        "night": board.night,
    }


def _list(value: object, name: str, lengths: range, kind: str) -> list[object]:
    wanted = tr(kind, least=lengths[0], most=lengths[-1])
    if value is None:
        raise ContentError(tr("{name} is missing; it must be {wanted}", name=name, wanted=wanted))
    if not isinstance(value, list):
        raise ContentError(
            tr("{name} is {value!r:.30}, but must be {wanted}", name=name, value=value, wanted=wanted)
        )
    if len(value) not in lengths:
        raise ContentError(
            tr("{name} has {count}, but must be {wanted}", name=name, count=len(value), wanted=wanted)
        )
    return value


def _leg(row: object, number: int) -> tuple[Ice, ...]:
    name = tr("leg {number} of 'legs'", number=number)
    floes = _list(row, name, FLOES_PER_LEG, marked("a list of {least} to {most} floes"))
    for floe in floes:
        if _word(floe) not in FLOES:
            raise ContentError(
                tr(
                    '{name} has {floe!r:.30}, but a floe is "plain", "crumbly" or "whale"',
                    name=name,
                    floe=floe,
                )
            )
    return tuple(Ice(_word(floe)) for floe in floes)


def _face(face: object) -> Face:
    if _word(face) == BLUE:
        return BLUE
    if _word(face) not in map(str, PIPS):
        least, most = PIPS[0], PIPS[-1]
        raise ContentError(
            tr(
                "'die' has {face!r:.30}, but a face is {least} to {most} or \"blue\"",
                face=face,
                least=least,
                most=most,
            )
        )
    return int(_word(face))


def _word(value: object) -> str:
    return str(value).strip().lower()
