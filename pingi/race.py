"""One game as it is played: who sits at it, the die, and the turns so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from pingi.board import Board, Face
from pingi.computer import gentle_move
from pingi.rules import Event, Family, Game, Move


def roll_die(die: tuple[Face, ...], seed: int, turn: int) -> Face:
    """A turn's roll depends on nothing else, so neither undoing nor quitting gets a better one."""
    # Python promises the same numbers in later versions for random(), but not for choice().
    return die[int(Random(f"die {seed} {turn}").random() * len(die))]


@dataclass(frozen=True)
class Lineup:
    families: tuple[Family, ...]
    computers: frozenset[Family]
    names: Mapping[Family, str] = field(default_factory=dict)  # Of the children, where they are known.


class Turn(NamedTuple):
    before: Game
    face: Face
    move: Move


class Race:
    def __init__(self, board: Board, lineup: Lineup, seed: int) -> None:
        self.lineup = lineup
        self.seed = seed
        self.game = Game.start(board, lineup.families)
        self.turns: list[Turn] = []
        self.face: Face | None = None  # The roll that is waiting for its move.
        self.bringing_home = False  # Whether play goes on after the win.

    @property
    def computers_turn(self) -> bool:
        return self.game.to_play in self.lineup.computers

    @property
    def over(self) -> bool:
        return self.game.everyone_home if self.bringing_home else self.game.winner is not None

    def roll(self) -> Face:
        if self.face is None:
            self.face = roll_die(self.game.board.die, self.seed, len(self.turns))
        return self.face

    def computer_move(self) -> Move:
        return gentle_move(self.game, self.roll(), Random(f"computer {self.seed} {len(self.turns)}"))

    def play(self, move: Move) -> tuple[Event, ...]:
        turn = Turn(self.game, self.roll(), move)
        self.game, events = self.game.play(turn.face, move)
        self.turns.append(turn)
        self.face = None
        return events

    @property
    def can_undo(self) -> bool:
        return any(turn.before.to_play not in self.lineup.computers for turn in self.turns)

    def undo(self) -> None:
        """Go back to just before the last move that a person made, with its roll still showing."""
        while self.can_undo:
            self.game, self.face, _ = self.turns.pop()
            self.bringing_home = self.game.winner is not None
            if not self.computers_turn:
                return
