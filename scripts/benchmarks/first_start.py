"""Times a newcomer's way to their first call: `python -m scripts.benchmarks.first_start [LANGUAGE]`.

The real window starts on an empty data folder and the virtual microphone (Linux). Its player reads every word
of every screen, types a name, and skips nothing. It exits with 1 if the target is missed.
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any
from unittest.mock import patch

from scripts.virtual_room import VirtualRoom, why_no_room

LIMIT_S = 60
WORDS_A_MINUTE, KEY_S, CALL_S = 180, 0.5, 1.4
NAME = "Camille"


def time_first_call(room: VirtualRoom, language: str) -> float:
    start_s = time.monotonic()
    import pygame  # the program's imports count

    from wittyvoice.application.flags import Flags
    from wittyvoice.audio.synthetic_voice import clip
    from wittyvoice.kit.drawing.canvas import Canvas
    from wittyvoice.kit.language import use_language
    from wittyvoice.rules.calls import call_for
    from wittyvoice.ui.window.app import App

    def play_until(done: Callable[[], object]) -> None:
        while not done():
            if time.monotonic() > start_s + 2 * LIMIT_S:
                sys.exit(f"stuck at {type(app.scenes[-1]).__name__}")
            app.step()

    def wait(seconds: float) -> None:
        until_s = time.monotonic() + seconds
        play_until(lambda: time.monotonic() > until_s)

    def read() -> None:
        with patch.object(Canvas, "text", autospec=True, side_effect=Canvas.text) as text:
            app.frame()
        lines = {call.args[1] for call in text.call_args_list}
        words = sum(len(word) > 1 for line in lines for word in line.split())
        print(f"{time.monotonic() - start_s:5.1f} s  {type(app.scenes[-1]).__name__}, {words} words")
        wait(60 * words / WORDS_A_MINUTE)

    def press(kind: int, **attributes: Any) -> None:
        pygame.event.post(pygame.Event(kind, **attributes))
        wait(KEY_S)

    use_language(language)
    with closing(App(Flags())) as app:
        app.open(None)
        read()
        for letter in NAME:
            press(pygame.TEXTINPUT, text=letter)
        press(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        read()
        check = app.scenes[-1]
        room.play(clip("ping"))
        play_until(lambda: app.scenes[-1] is not check)
        read()
        press(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0)
        game = vars(app.scenes[-1])["game"]
        play_until(lambda: game.deal)
        room.play(clip(call_for(game.table.live, game.rules)), time.monotonic() + CALL_S)
        play_until(lambda: game.turns and game.turns[0].ruling.correct)
        return time.monotonic() - start_s


def main() -> None:
    if reason := why_no_room():
        sys.exit(reason)
    with tempfile.TemporaryDirectory() as folder, VirtualRoom() as room:
        os.environ.update(room.env, WITTYVOICE_HOME=folder, SDL_VIDEODRIVER="dummy", OPENBLAS_NUM_THREADS="1")
        taken_s = time_first_call(room, sys.argv[1] if sys.argv[1:] else "en")
    print(f"{taken_s:5.1f} s  the first call is judged right (the target is {LIMIT_S} s)")
    sys.exit(taken_s > LIMIT_S)


if __name__ == "__main__":
    main()
