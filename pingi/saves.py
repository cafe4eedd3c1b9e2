"""The game in progress, kept as its board, its players and its turns, and checked by replaying them."""

import json
from collections.abc import Callable
from typing import Any

from pingi.board import Board, Face
from pingi.board_file import board_from_table, board_to_table
from pingi.folder import set_aside, stored_path
from pingi.players import clean_name
from pingi.race import Lineup, Race
from pingi.rules import Family, Move
from wittyvoice.errors import WittyError
from wittyvoice.kit import home
from wittyvoice.kit.language import marked, tr

FORMAT = 1


class NewerSaveError(ValueError):
    """A later release wrote it."""


def encode(race: Race) -> str:
    lineup = race.lineup
    saved = {
        "format": FORMAT,
        "board": board_to_table(race.game.board),
        "players": [
            {"family": family, "computer": family in lineup.computers, "name": lineup.names.get(family, "")}
            for family in lineup.families
        ],
        "seed": race.seed,
        "turns": [{"face": face, "penguin": move.number, "swim": move.swim} for _, face, move in race.turns],
        "rolled": race.face,
    }
    return json.dumps(saved) + "\n"


def decode(text: str) -> Race:
    """Raises ValueError for anything but a game that could have been played."""
    try:
        saved = json.loads(text)
        if _typed(saved["format"], int) > FORMAT:
            raise NewerSaveError
        return _replay(saved)
    except (LookupError, TypeError, RecursionError, WittyError) as error:
        raise ValueError("not a saved game") from error


def _replay(saved: dict[str, Any]) -> Race:
    board = board_from_table(_typed(saved["board"], dict))
    families = tuple(Family(player["family"]) for player in saved["players"])
    computers = (Family(player["family"]) for player in saved["players"] if _typed(player["computer"], bool))
    named = (player for player in saved["players"] if player.get("name"))
    names = {Family(player["family"]): clean_name(_typed(player["name"], str)) for player in named}
    race = Race(board, Lineup(families, frozenset(computers), names), _typed(saved["seed"], int))
    for turn in _typed(saved["turns"], list):
        race.face = _face(turn["face"], board)
        race.play(Move(_typed(turn["penguin"], int), _typed(turn["swim"], bool)))
    race.face = None if saved["rolled"] is None else _face(saved["rolled"], board)
    # A game that ends with its win is not kept, so one that has a winner has gone on.
    race.bringing_home = race.game.winner is not None
    return race


def _typed(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value


def _face(value: object, board: Board) -> Face:
    return board.die[board.die.index(value)]


class SaveSlot:
    """Trouble with the file never stops play: it is told to `warn`."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.path = stored_path("game.json")
        self.found_unreadable = False
        self._warn = warn
        self._in_the_way = False
        self._has_warned = False

    def load(self) -> Race | None:
        try:
            if self.path.exists():
                race = decode(home.read_text(self.path))
                return None if race.over else race
        except NewerSaveError:
            self._set_aside(
                marked("The saved game is from a newer release. It was set aside as {aside}"),
                marked(
                    "The saved game {path} is from a newer release and cannot be moved,"
                    " so this game is not saved."
                ),
            )
        except (ValueError, OSError, home.FileError):
            self._set_aside(
                marked("The saved game is damaged or unreadable. It was set aside as {aside}"),
                marked(
                    "The saved game {path} is damaged or unreadable and cannot be moved,"
                    " so this game is not saved."
                ),
            )
        return None

    def keep(self, race: Race) -> None:
        """Save the game, or forget it if it is over."""
        if self._in_the_way:
            return
        try:
            if race.over:
                self.path.unlink(missing_ok=True)
            else:
                home.write_atomically(self.path, encode(race))
        except (OSError, home.FileError) as error:
            if not self._has_warned:
                self._warn(tr("The game cannot be saved ({error}), but you can play on.", error=error))
            self._has_warned = True

    def _set_aside(self, if_moved: str, if_stuck: str) -> None:
        self.found_unreadable = True
        try:
            aside = set_aside(self.path)
        except OSError:
            self._in_the_way = True
            self._warn(tr(if_stuck, path=self.path))
        else:
            self._warn(tr(if_moved, aside=aside))
