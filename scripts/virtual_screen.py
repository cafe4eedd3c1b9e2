"""A screen without a monitor, on a private Xvfb server, with real key presses (Linux only)."""

import math
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


def why_no_screen() -> str | None:
    """What this machine lacks for a virtual screen, if anything."""
    if shutil.which("Xvfb") and shutil.which("xdotool"):
        return None
    return "the virtual screen needs Linux with xvfb and xdotool"


class VirtualScreen:
    """Programs started with `env` open their windows here. There is no window manager."""

    def __init__(self, width: int = 1280, height: int = 720, frame_folder: Path | None = None) -> None:
        """With a `frame_folder` it keeps the screen's picture there, as the XWD file Xvfb_screen0."""
        self._size, self._frame_folder = (height, width), frame_folder
        self._options = ["-screen", "0", f"{width}x{height}x24"]
        self._options += ["-fbdir", str(frame_folder)] if frame_folder else []

    def __enter__(self) -> "VirtualScreen":
        self._server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", *self._options, "-nolisten", "tcp", "-noreset"],
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
        )
        assert self._server.stdout
        number = self._server.stdout.readline().strip()  # printed once it takes connections
        if not number:
            self.__exit__()
            raise RuntimeError("Xvfb did not start")
        self.variables = {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
        return self

    def __exit__(self, *_: object) -> None:
        self._server.terminate()
        self._server.communicate(timeout=60)

    @property
    def env(self) -> dict[str, str]:
        return {**os.environ, **self.variables}

    def pixels(self) -> NDArray[np.uint32]:
        """What it shows now, row by row. This needs the `frame_folder`."""
        assert self._frame_folder
        frame = np.memmap(self._frame_folder / "Xvfb_screen0", np.uint8, "r")
        return frame[-4 * math.prod(self._size) :].view(np.uint32).reshape(self._size)

    def xdotool(self, *arguments: str) -> str:
        return subprocess.check_output(["xdotool", *arguments], env=self.env, encoding="utf-8", timeout=60)

    def focus(self, window_class: str = "wittyvoice") -> str:
        """Waits for a window of this class, gives it the keyboard and returns its id."""
        window = self.xdotool("search", "--sync", "--onlyvisible", "--class", window_class).split()[0]
        self.xdotool("windowfocus", "--sync", window)
        return window

    def press(self, *keys: str) -> None:
        self.xdotool("key", *keys)
