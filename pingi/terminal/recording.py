"""`pingi voice record --text`."""

from contextlib import suppress

from rich.console import Console
from rich.live import Live
from rich.text import Text

from pingi.narration.narrator import NarratorOptions
from pingi.narration.own_voice import OwnVoice
from pingi.narration.recorder import Action, Recorder
from pingi.players import Participant
from pingi.terminal.dialogue import open_dialogue
from pingi.terminal.presses import Presses
from wittyvoice.audio.microphone import Microphone

KEYS = {
    " ": Action.NEXT,
    "r": Action.RETAKE,
    "p": Action.PLAY_BACK,
    "b": Action.BACK,
    "f": Action.FORWARD,
    "q": Action.STOP,
}
TICK_S = 0.05
METER_WIDTH = 30


def record_in_text(voice: OwnVoice, players: tuple[Participant, ...], device: str) -> None:
    with Microphone(device) as microphone, open_dialogue(NarratorOptions(), to_stderr=False) as dialogue:
        _prompt(Recorder(voice, players, microphone, dialogue.narrator), dialogue.presses)


def _prompt(recorder: Recorder, presses: Presses) -> None:
    """From a pipe, a line is read as a press only when a take is done, and its end stops."""
    labels, console = recorder.language.labels, Console(highlight=False)
    keys = (f"{key.upper().strip() or labels['space']}: {labels[action]}" for key, action in KEYS.items())
    console.print(Text(f"{labels['private']}\n{'.  '.join(keys)}."), soft_wrap=True)
    shown_index, shown_advice = None, None
    with suppress(EOFError), Live(console=console, auto_refresh=False, transient=True) as meter:
        while not recorder.finished:
            recorder.poll()
            if recorder.index != shown_index:
                place = "\n{}, {}/{}:  ".format(labels[recorder.cue.part], *recorder.place)
                console.print(Text.assemble(place, (recorder.cue.words, "bold")), soft_wrap=True)
            if (recorder.index, recorder.advice) != (shown_index, shown_advice):
                console.print(Text(f"  {recorder.advice}"), soft_wrap=True)
            shown_index, shown_advice = recorder.index, recorder.advice
            lit = "#" * round(METER_WIDTH * recorder.listener.level)
            style = "green" if recorder.listener.listening else "dim"
            meter.update(Text(f"  [{lit:<{METER_WIDTH}}]", style), refresh=True)
            key = presses.poll(TICK_S) if presses.interactive or recorder.busy else presses.wait()
            if key in KEYS:
                recorder.do(KEYS[key])
