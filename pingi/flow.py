"""The course of a game as a series of steps. The window and the terminal only show and answer them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from pingi.board import Face
from pingi.players import FamilyColour, Participant
from pingi.race import Race, Turn, roll_die
from pingi.rules import Event, Game, Move
from pingi.saves import SaveSlot


class TurnBegins(NamedTuple):
    player: Participant
    awaits_roll: bool = True
    computer: bool = False


class Rolled(NamedTuple):
    face: Face
    again: bool = False  # After an undo or a pause, the die already shows it.


class Happened(NamedTuple):
    events: tuple[Event, ...]
    turn: Turn | None = None


@dataclass
class Choice:
    face: Face
    moves: list[Move]
    picked: int = 0


@dataclass
class Question:
    topic: str
    about: Game
    yes: bool = False


# A string is a topic for the narrator. A view fills in `picked` or `yes` before it takes the next step.
Step = str | TurnBegins | Rolled | Happened | Choice | Question


def die_steps(
    die: tuple[Face, ...], players: tuple[Participant, ...], seed: int, first_turn: int = 0
) -> Iterator[TurnBegins | Rolled]:
    """Turns and rolls without end, for the printed game."""
    for turn in count(first_turn):
        yield TurnBegins(players[turn % len(players)])
        yield Rolled(roll_die(die, seed, turn))


class Flow:
    """Gives the steps of a race. Without a `slot` to save in, the computer plays alone and asks nothing."""

    def __init__(self, race: Race, slot: SaveSlot | None) -> None:
        self.race = race
        self.slot = slot
        self.resumed = False

    @property
    def farewell(self) -> str:
        return "goodnight" if self.race.game.board.night else "goodbye"

    def offer_saved_game(self) -> Iterator[Step]:
        if self.slot and (saved := self.slot.load()):
            yield (resume := Question("resume", saved.game))
            if resume.yes:
                self.race, self.resumed = saved, True
        elif self.slot and self.slot.found_unreadable:
            yield "set-aside"

    def play(self) -> Iterator[Step]:
        """The rest of the game, from wherever it stands."""
        race = self.race
        while not race.over:
            yield from self._turn(race)
            if race.over and self.slot and not race.bringing_home:
                yield (go_on := Question("bring-home", race.game))
                race.bringing_home = go_on.yes

    def undo(self) -> str:
        """Take a move back if there is one, and give the topic that says so. Then call `play` afresh."""
        topic = "undo" if self.race.can_undo else "undo-nothing"
        self.race.undo()
        self._save()
        return topic

    def _turn(self, race: Race) -> Iterator[Step]:
        rolled_before, computer = race.face is not None, race.computers_turn
        player = Participant(FamilyColour(race.game.to_play), race.lineup.names.get(race.game.to_play, ""))
        yield TurnBegins(player, not (computer or rolled_before), computer)
        face = race.roll()
        self._save()
        yield Rolled(face, rolled_before)
        if obstacle := race.game.obstacle(face):
            yield Happened((obstacle,))
        choice = Choice(face, [race.computer_move()] if computer else race.game.choices(face))
        # After an undo even a lone move waits, or it would be made again at once.
        if not computer and (len(choice.moves) > 1 or rolled_before):
            yield choice
        events = race.play(choice.moves[choice.picked])
        self._save()
        yield Happened(events, race.turns[-1])

    def _save(self) -> None:
        if self.slot:
            self.slot.keep(self.race)
