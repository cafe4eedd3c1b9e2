"""Films a round for the README: `python -m scripts.make_animation docs/images/round.gif`.

The synthetic player calls, and the game's own hearing, referee and table do the rest, on a quicker clock.
"""

import argparse
import os
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pygame
from PIL import Image

from scripts.benchmarks.fake_clock import BLOCK, FakeClockRoom, hiss
from wittyvoice.application.audio import Audio
from wittyvoice.application.flags import Flags
from wittyvoice.application.player import Player
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import in_english
from wittyvoice.play.drill import Drill
from wittyvoice.play.loop import Phase
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.rules.calls import Call, call_for
from wittyvoice.settings import Settings
from wittyvoice.ui.window.scene import SMOOTH_S, Scene
from wittyvoice.ui.window.table_scene import Exits
from wittyvoice.ui.window.tables import table_scene

SIZE, COLOURS, SEED = (640, 360), 255, 3
CALLS_S = (0.78, 0.7, 0.74, 0.62, 0.51, 0.6)  # the last call is wrong
FIRST_S, LAST_S = 1.6, 2.2  # left out of the countdown; kept after the fault
MOVING_S, WAITING_S = 0.03, 0.18  # between frames, which are most of the file
FRAME_MS = 1000 * BLOCK // RATE_HZ


class Room(FakeClockRoom):
    device_name = "Microphone"

    def audio_between(self, start_s: float, end_s: float) -> np.ndarray:
        return self._hearing.audio_between(start_s, end_s)


def frames() -> Iterator[Image.Image]:
    room = Room(Recogniser(bundled.checked()), hiss(-65))
    preset = replace(preset_for(DrillOptions(ball=False)), wait_s=(0.6, 0.2))
    game, canvas = Drill(preset, room.equipment, SEED), Canvas(pygame.Surface(SIZE))
    player = Player(Flags(), settings=Settings(sound_effects=False))
    scene = table_scene(game, player, Audio(player), Exits(print, Scene, print))
    ends_s, drawn_s = np.inf, -np.inf
    while room.now_s < ends_s:
        if scene.update() or room.now_s - drawn_s > (MOVING_S if scene.frame_s == SMOOTH_S else WAITING_S):
            scene.ui.begin()
            scene.draw(canvas)
            drawn_s = room.now_s
        if game.phase is Phase.DEALT:
            scene.shown(room.now_s)
            call, played = call_for(game.table.live), len(game.turns)
            if played == len(CALLS_S) - 1:
                call = Call.PONG if call is Call.PING else Call.PING
            room.say(np.pad(clip(call), (round(CALLS_S[played] * RATE_HZ), 0)))
        if len(game.turns) == len(CALLS_S):
            ends_s = min(ends_s, room.now_s + LAST_S)
        if room.now_s > FIRST_S:
            yield Image.frombytes("RGB", SIZE, pygame.image.tobytes(canvas.surface, "RGB"))


def save(film: list[Image.Image], path: Path) -> None:
    """One palette and no dithering, so that a frame holds only what has changed."""
    samples = film[:: len(film) // 16]
    strip = Image.fromarray(np.vstack([np.asarray(each) for each in samples]))
    palette = strip.quantize(COLOURS, Image.Quantize.MEDIANCUT, kmeans=2)
    first, *rest = (each.quantize(palette=palette, dither=Image.Dither.NONE) for each in film)
    first.save(path, save_all=True, append_images=rest, duration=FRAME_MS, loop=0, optimize=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    path = parser.parse_args().out
    with tempfile.TemporaryDirectory() as home, in_english():
        os.environ.update(WITTYVOICE_HOME=home, SDL_VIDEODRIVER="dummy")
        pygame.display.init()
        film = list(frames())
    save(film, path)
    print(f"{path}: {len(film) * FRAME_MS / 1000:.1f} s, {path.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
