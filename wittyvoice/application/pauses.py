"""Remembers the pauses in each profile's doubles, which the wait for a second word follows."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from wittyvoice.application.player import Player
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.kit import home
from wittyvoice.settings import Settings
from wittyvoice.voiceprint.files import file_of

FORMAT_VERSION = 1


@contextmanager
def remembered_wait(player: Player) -> Iterator[SecondWordWait]:
    """What is noted in it is saved at the end. A `wait_ms` that the player has changed still wins.

    A few doubles make up for a file that cannot be read or written, so neither is worth a message.
    """
    path = file_of(player.profile, "pauses")
    saved = _read(path)
    if saved == ():
        _write(path, saved)  # if it is gone at the end, the profile was deleted or its voice forgotten
    is_changed = player.settings.wait_ms != Settings.wait_ms
    wait = SecondWordWait(saved or (), player.settings.wait_s if is_changed else None)
    try:
        yield wait
    finally:
        with suppress(OSError):
            if saved is not None and wait.pauses_s != saved and path.exists():
                _write(path, wait.pauses_s)
            elif _read(path) == ():
                path.unlink()


def _read(path: Path) -> tuple[float, ...] | None:
    """None for a later release's file, which is neither used nor written over."""
    try:
        saved = json.loads(home.read_text(path))
        return None if saved["version"] > FORMAT_VERSION else tuple(map(float, saved["pauses_s"]))
    except (home.FileError, ValueError, TypeError, KeyError):
        return ()


def _write(path: Path, pauses_s: tuple[float, ...]) -> None:
    with suppress(home.FileError):
        home.write_atomically(path, json.dumps({"version": FORMAT_VERSION, "pauses_s": pauses_s}))
