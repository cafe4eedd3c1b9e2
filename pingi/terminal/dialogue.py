"""The narrator at a terminal: captions, questions, and the keys that work at any time."""

import time
from collections.abc import Container, Iterator
from contextlib import contextmanager

import typer

from pingi.narration.narrator import Narrator, NarratorOptions, open_narrator
from pingi.narration.topics import name_topic
from pingi.players import Participant
from pingi.terminal.presses import Presses
from wittyvoice.kit.keys import open_keyboard
from wittyvoice.kit.language import tr
from wittyvoice.kit.running import warn

PAUSE_S = 0.2


class QuitError(Exception):
    """The players asked to stop, and confirmed it."""


class Dialogue:
    """`paced` waits for each line to be heard. `to_stderr` keeps standard output free for results."""

    def __init__(self, narrator: Narrator, presses: Presses, *, paced: bool, to_stderr: bool) -> None:
        self.narrator = narrator
        self.presses = presses
        self._paced = paced
        self._to_stderr = to_stderr

    def show(self, text: str = "", *, newline: bool = True) -> None:
        typer.echo(text, nl=newline, err=self._to_stderr)

    def say(self, topic: str) -> None:
        """Speak and caption, without waiting: for a line that asks for a key."""
        self.narrator.say(topic)
        self.show(self.narrator.caption)

    def call(self, player: Participant, *, computer: bool = False) -> None:
        """As `say`, for the player's turn. A name that the narrator cannot say is still shown."""
        topic = self.narrator.topic_for(player, computer=computer)
        if player.name and topic != name_topic(player.name):
            self.show(f"{player.name}: ", newline=False)
        self.say(topic)

    def tell(self, topic: str) -> None:
        self.say(topic)
        self.hear_out()

    def hear_out(self) -> None:
        """Wait for the end of the line. Presses meanwhile are not kept for the next question."""
        if self._paced and self.narrator.audible:
            while self.narrator.speaking:
                self._serve(self.presses.poll(0.02))
            time.sleep(PAUSE_S)

    def ask(self, keys: Container[str]) -> str:
        while (key := self.presses.wait()) not in keys:
            self._serve(key)
        return key

    def confirm(self, topic: str) -> bool:
        self.say(topic)
        self.show(tr("  Space or Y: yes.  N: no."))
        return self.ask((" ", "y", tr("yes")[0], "n")) != "n"

    def _serve(self, key: str) -> None:
        if key == "r":
            self.narrator.repeat()
            self.show(self.narrator.caption)
        elif key == "s":
            self.narrator.skip()
        elif key in ("+", "-"):
            self.narrator.turn_volume(1 if key == "+" else -1)
            self.show(tr("  Volume: {volume}%", volume=self.narrator.settings.volume))
        elif key == "q":
            interrupted = self.narrator.lines
            self.say("quit")
            self.show(tr("  Y: stop.  Any other key: play on."))
            if self.presses.wait() in ("y", tr("yes")[0]):
                raise QuitError
            self.narrator.lines = interrupted
            self._serve("r")


@contextmanager
def open_dialogue(options: NarratorOptions, *, to_stderr: bool) -> Iterator[Dialogue]:
    with open_narrator(options, warn) as narrator, open_keyboard() as keyboard:
        yield Dialogue(narrator, Presses(keyboard), paced=not options.wav_file, to_stderr=to_stderr)
