"""`pingi play`, `roll` and `die`."""

from random import randrange
from typing import Annotated

import typer

from pingi.board_file import load_board
from pingi.cli import voice as voice_commands
from pingi.cli.options import (
    BoardOption,
    ColoursOption,
    NarrationOption,
    PlayersOption,
    SeedOption,
    VoiceOption,
    VolumeOption,
    players_from,
)
from pingi.flow import Flow, die_steps
from pingi.players import Participant, first_players
from pingi.race import Lineup, Race
from pingi.rules import Family
from pingi.saves import SaveSlot
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr
from wittyvoice.kit.running import command_group, run, warn

MOST_ROLLS = 1_000_000
MOST_RECORDED_ROLLS = 10_000  # A WAV file ends at 4 GB.

app = command_group()
app.add_typer(voice_commands.app, name="voice", help="Record and manage narrators of your own.")


@app.callback(invoke_without_command=True)
def start(context: typer.Context) -> None:
    """Pingi Pongo, the penguins' race to the South Pole, told aloud. With no command it opens the game."""
    if context.invoked_subcommand is None:
        play()


@app.command()
def play(
    players: PlayersOption = None,
    families: Annotated[
        str | None,
        typer.Option(
            metavar="LIST",
            help="Which families play, in order, each with a child's name if you like: red:Mia,green. "
            "Of red, yellow, green, purple.",
        ),
    ] = None,
    computers: Annotated[
        int | None,
        typer.Option(
            min=0, max=len(Family), metavar="N", help="How many of them, from the last, are the computer's."
        ),
    ] = None,
    board: BoardOption = "standard",
    text: Annotated[bool, typer.Option("--text", help="Play in the terminal.")] = False,
    auto: Annotated[bool, typer.Option("--auto", help="The computer plays every family.")] = False,
    seed: SeedOption = None,
    voice: VoiceOption = None,
    volume: VolumeOption = None,
    narration_to: NarrationOption = None,
) -> None:
    """Play the whole game, in a window or in the terminal."""
    from pingi.narration.narrator import NarratorOptions

    if narration_to and not text:
        raise WittyError(tr("--narration-to does not wait for the picture; add --text"))
    playing = players_from(players, families) or first_players()
    players_given = players is not None or families is not None or computers is not None
    lineup = _lineup(playing, len(playing) if auto else (computers or 0) if players_given else 1)
    race = Race(load_board(board), lineup, _seed(seed))
    options = NarratorOptions(race.seed, voice, volume, narration_to)
    if text:
        from pingi.terminal.dialogue import open_dialogue
        from pingi.terminal.game import play_in_text

        with open_dialogue(options, to_stderr=False) as dialogue:
            play_in_text(dialogue, Flow(race, None if auto else SaveSlot(warn)))
    else:
        from pingi.window.opening import play_in_window

        play_in_window(race, options, choose_players=not (players_given or auto), saving=not auto)


@app.command()
def die(
    players: PlayersOption = None,
    families: ColoursOption = None,
    board: BoardOption = "standard",
    seed: SeedOption = None,
    voice: VoiceOption = None,
    volume: VolumeOption = None,
) -> None:
    """Be the die and announcer for the printed game, in a window. The families are remembered."""
    from pingi.narration.narrator import NarratorOptions
    from pingi.window.opening import die_in_window

    playing, faces = players_from(players, families), load_board(board).die
    die_in_window(faces, playing, NarratorOptions(_seed(seed), voice, volume))


@app.command()
def roll(
    count: Annotated[
        int | None,
        typer.Option(
            min=1, max=MOST_ROLLS, metavar="N", help="Roll so many times, without waiting for a key."
        ),
    ] = None,
    players: PlayersOption = None,
    families: ColoursOption = None,
    board: BoardOption = "standard",
    seed: SeedOption = None,
    voice: VoiceOption = None,
    volume: VolumeOption = None,
    narration_to: NarrationOption = None,
) -> None:
    """Be the die and announcer for the printed game, in the terminal."""
    from pingi.narration.narrator import NarratorOptions
    from pingi.terminal.announcer import announce
    from pingi.terminal.dialogue import open_dialogue

    if narration_to and count and count > MOST_RECORDED_ROLLS:
        raise WittyError(
            tr(
                "--narration-to holds at most {most_recorded_rolls:,} rolls; lower --count",
                most_recorded_rolls=MOST_RECORDED_ROLLS,
            )
        )
    seed = _seed(seed)
    steps = die_steps(load_board(board).die, players_from(players, families) or first_players(), seed)
    with open_dialogue(NarratorOptions(seed, voice, volume, narration_to), to_stderr=True) as dialogue:
        announce(dialogue, steps, count)


def main() -> None:
    run(app, "pingi")


def _lineup(players: tuple[Participant, ...], computers: int) -> Lineup:
    if any(colour.value not in set(Family) for colour, _ in players):
        raise WittyError(
            tr(
                "--families takes {family} here; other colours are for pingi die and roll",
                family=", ".join(Family),
            )
        )
    if computers > len(players):
        raise WittyError(
            tr(
                "--computers is {computers}, but only {count} families play; raise --players",
                computers=computers,
                count=len(players),
            )
        )
    families = tuple(Family(player.colour) for player in players)
    names = {Family(colour): name for colour, name in players if name}
    return Lineup(families, frozenset(families[len(families) - computers :]), names)


def _seed(given: int | None) -> int:
    return randrange(2**32) if given is None else given
