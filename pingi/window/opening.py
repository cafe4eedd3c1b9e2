"""Opens the window on one of its screens, and runs the frames."""

import os
import time
from collections.abc import Callable

import pygame

from pingi.board import Face
from pingi.flow import Flow
from pingi.narration.narrator import Narrator, NarratorOptions, open_narrator
from pingi.narration.own_voice import OwnVoice
from pingi.narration.recorder import Recorder
from pingi.players import Participant
from pingi.race import Race
from pingi.saves import SaveSlot
from pingi.window.controls import Controls
from pingi.window.die_screen import DieScreen
from pingi.window.director import Director
from pingi.window.layout import SIZE
from pingi.window.panels import Notices
from pingi.window.pictures import ART
from pingi.window.prompts import Asking
from pingi.window.race_screen import RaceScreen
from pingi.window.record_screen import RecordScreen
from pingi.window.screen import Screen
from wittyvoice.audio.microphone import Microphone
from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.drawing.display import Display, NoDisplayError, has_display, keep_awake
from wittyvoice.kit.language import tr

FRAME_S = 1 / 60
# Waiting for a child, only the waves move.
IDLE_FRAME_S = 1 / 30
# After a stall, or a closed lid, the picture goes on from where it was.
LONGEST_STEP_S = 0.25


def play_in_window(race: Race, options: NarratorOptions, *, choose_players: bool, saving: bool) -> None:
    def first_screen(narrator: Narrator) -> Screen:
        narrator.offer_recording()
        flow = Flow(race, SaveSlot(narrator.warn) if saving else None)
        return RaceScreen(narrator, flow, choose_players=choose_players)

    _show(first_screen, options)


def die_in_window(die: tuple[Face, ...], players: tuple[Participant, ...], options: NarratorOptions) -> None:
    if not can_open():
        raise WittyError(
            tr("cannot open a window: there is no display; pingi roll is the die for the terminal")
        )

    def first_screen(narrator: Narrator) -> Screen:
        narrator.offer_recording()
        return DieScreen(narrator, die, options.seed, players)

    _show(first_screen, options)


def record_in_window(voice: OwnVoice, players: tuple[Participant, ...], device: str) -> None:
    with Microphone(device) as microphone:
        _show(lambda narrator: RecordScreen(narrator, Recorder(voice, players, microphone, narrator)))


def can_open() -> bool:
    """Whether there is a display. It starts SDL, which reads these variables then."""
    # SDL would turn a signal to end into a close request, which only asks. The game is always saved.
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "pingi"  # What Linux desktops call the program.
    return has_display()


def open_display() -> Display:
    if not can_open():
        raise NoDisplayError
    display = Display("Pingi Pongo", SIZE)
    display.window.set_icon(ART.render("app-icon", 128))
    return display


def run_frames(display: Display, director: Director) -> None:
    controls, framed_at_s, was_typing = Controls(director), clock_s(), False
    while not director.finished:
        due_at_s = framed_at_s + (IDLE_FRAME_S if director.prompt else FRAME_S)
        time.sleep(max(0, due_at_s - clock_s()))
        now_s = clock_s()
        for event in display.events():
            controls.handle(event, now_s)
        director.advance(min(now_s - framed_at_s, LONGEST_STEP_S))
        framed_at_s = now_s
        if (typing := bool(director.prompt and director.prompt.typing)) != was_typing:
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
            was_typing = typing
        # Not on a menu. At the printed game, minutes may pass without a key.
        keep_awake(not (director.prompt and director.prompt.asking is Asking.SETUP))
        director.paint(display.canvas)
        display.flip()


def _show(first_screen: Callable[[Narrator], Screen], options: NarratorOptions | None = None) -> None:
    notices = Notices()
    with open_display() as display, open_narrator(options or NarratorOptions(), notices.post) as narrator:
        run_frames(display, Director(first_screen(narrator), notices))
