"""`pingi play --text`."""

from collections.abc import Iterator
from contextlib import suppress

from pingi.flow import Choice, Flow, Happened, Question, Rolled, Step, TurnBegins
from pingi.narration.topics import choice_topic, event_topic, roll_topic
from pingi.rules import Game, Hopped
from pingi.terminal.dialogue import Dialogue, QuitError
from pingi.terminal.pictures import LEGEND, board_picture, describe_move, die_picture
from wittyvoice.kit.language import tr


def play_in_text(dialogue: Dialogue, flow: Flow) -> None:
    dialogue.narrator.offer_recording()
    try:
        _follow(dialogue, flow, flow.offer_saved_game())
        if not flow.resumed:
            dialogue.tell("welcome")
        dialogue.show(tr(LEGEND))
        if flow.slot:
            dialogue.show(
                tr("Space rolls, U takes a move back, R repeats, S skips, + and - set the volume, Q quits.")
            )
        while not _follow(dialogue, flow, flow.play()):
            dialogue.tell(flow.undo())
        dialogue.show(board_picture(flow.race.game))
    except (QuitError, EOFError):
        with suppress(QuitError, EOFError):
            dialogue.tell(flow.farewell)
    if flow.race.game.winner:
        dialogue.show(f"Winner: {flow.race.game.winner}")  # scripts read this line


def _follow(dialogue: Dialogue, flow: Flow, steps: Iterator[Step]) -> bool:
    """Show and answer the steps. False if a player breaks off to take a move back."""
    return all(_show(dialogue, flow.race.game, step) for step in steps)


def _show(dialogue: Dialogue, game: Game, step: Step) -> bool:
    match step:
        case str(topic):
            dialogue.tell(topic)
        case Question():
            step.yes = dialogue.confirm(step.topic)
        case TurnBegins(player, awaits_roll, computer):
            dialogue.show(board_picture(game))
            dialogue.call(player, computer=computer)
            if awaits_roll:
                return dialogue.ask((" ", "u")) != "u"
            dialogue.hear_out()
        case Rolled(face):
            dialogue.show(die_picture(face))
            dialogue.tell(roll_topic(face))
        case Choice(face, moves):
            dialogue.say(choice_topic(face, moves))
            for number, move in enumerate(moves, 1):
                dialogue.show(f"  {number}: {describe_move(game, face, move)}")
            by_key = {" ": 0} | {str(index + 1): index for index in range(len(moves))}
            if (key := dialogue.ask((*by_key, "u"))) == "u":
                return False
            step.picked = by_key[key]
        case Happened(events, turn):
            if turn:
                dialogue.show(f"  {describe_move(*turn)}.")
            for event, following in zip(events, (*events[1:], None), strict=True):
                dialogue.narrator.say(event_topic(event))
                more_hops = isinstance(following, Hopped)
                dialogue.show(dialogue.narrator.lines[-1].words + " " * more_hops, newline=not more_hops)
                dialogue.hear_out()
    return True
