"""A terminal that a test types into and reads."""

import io

from rich.console import Console

from wittyvoice.ui.terminal.console import Terminal
from wittyvoice.ui.terminal.screen_view import ScreenView


class Typist:
    """A keyboard that moves the stage's time on; `keys` gives what is pressed at each read."""

    def __init__(self, stage, keys=lambda: "", interactive=True):
        self._stage, self._keys, self.interactive = stage, keys, interactive

    def read(self, timeout_s):
        self._stage.now_s += 0.05
        return self._keys()


class Snapshot:
    """Stands where the screen does, and keeps the last frame as text."""

    def __init__(self):
        self.console = Console(file=io.StringIO(), width=80, height=24)
        self.lines = []

    def wrap(self, text):
        return list(text.wrap(self.console, 79))

    def draw(self, lines):
        assert len(lines) <= 24
        assert max(line.cell_len for line in lines) < 80
        self.lines = [line.plain for line in lines]


def terminal_with(keyboard, **console):
    output, messages = io.StringIO(), io.StringIO()
    screen = Console(file=output, width=80, legacy_windows=False, **console)
    return Terminal(keyboard, screen, Console(file=messages)), output, messages


def frame_after(stage):
    screen = Snapshot()
    ScreenView(stage.game, screen).show(stage.events)
    return "\n".join(screen.lines)
