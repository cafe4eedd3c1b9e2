"""Keeps the chatter of C libraries such as ALSA off the player's terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from threading import RLock

_STDERR = 2
_lock = RLock()


@contextmanager
def stderr_silenced() -> Iterator[None]:
    """Discards what the whole process writes to standard error meanwhile, so keep it brief."""
    with _lock, ExitStack() as afterwards:
        with suppress(OSError):  # there may be no console
            saved = os.dup(_STDERR)
            afterwards.callback(os.close, saved)
            afterwards.callback(os.dup2, saved, _STDERR)
            _point_stderr_nowhere()
        yield


@contextmanager
def only_python_on_stderr() -> Iterator[None]:
    """For as long as a stream is open: on Linux PortAudio prints from its own thread when a device goes."""
    original = sys.__stderr__
    if sys.platform != "linux" or original is None or original is not sys.stderr:
        yield
        return
    with _lock:
        original.flush()
        ours = os.fdopen(os.dup(_STDERR), "w", 1, encoding=original.encoding, errors=original.errors)
        _point_stderr_nowhere()
    try:
        with redirect_stderr(ours):
            yield
    finally:
        # Without the lock: a driver that hangs in another thread would hold it for good.
        os.dup2(ours.fileno(), _STDERR)
        ours.close()


def _point_stderr_nowhere() -> None:
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), _STDERR)
