"""`pingi roll`: the die and the narrator alone, for a family at the printed game."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import typer

from pingi.flow import Rolled, TurnBegins
from pingi.narration.topics import roll_topic
from pingi.players import Participant
from pingi.terminal.dialogue import Dialogue, QuitError
from pingi.terminal.pictures import die_picture
from wittyvoice.kit.language import tr

ROLL_KEYS = " abcdefghijklmnoptuvwxyz0123456789"


def announce(dialogue: Dialogue, steps: Iterator[TurnBegins | Rolled], rolls: int | None) -> None:
    """Make so many `rolls`, or one for each key press. Only the faces go to standard output."""
    dialogue.narrator.offer_recording()
    if rolls is None and dialogue.presses.interactive:
        dialogue.show(tr("Space rolls, R repeats, S skips, + and - set the volume, Q quits."))
    with suppress(QuitError, EOFError):
        for number, step in enumerate(islice(steps, rolls and 2 * rolls)):
            if isinstance(step, Rolled):
                if dialogue.presses.interactive:
                    dialogue.show(die_picture(step.face))
                typer.echo(step.face)
                dialogue.tell(roll_topic(step.face))
            elif rolls:
                dialogue.call(step.player)
                dialogue.hear_out()
            else:
                _await_press(dialogue, step.player, is_first=number == 0)


def _await_press(dialogue: Dialogue, player: Participant, *, is_first: bool) -> None:
    if dialogue.presses.interactive:
        dialogue.call(player)
        dialogue.ask(ROLL_KEYS)
        return
    # From a pipe each line is a press. No input at all still gets the roll that was asked for.
    try:
        dialogue.ask(ROLL_KEYS)
    except EOFError:
        if not is_first:
            raise
    dialogue.call(player)
    dialogue.hear_out()
