"""PortAudio is one per process, and sees new devices only when restarted. This keeps that safe."""

import atexit
import sys
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wittyvoice.audio.library_noise import stderr_silenced
from wittyvoice.errors import WittyError
from wittyvoice.kit.blocked import why_blocked
from wittyvoice.kit.language import tr

CLOSE_PATIENCE_S = 1.0

_lock = threading.RLock()
_closers: list[threading.Thread] = []  # those that did not finish in time
_streams: weakref.WeakSet[Any] = weakref.WeakSet()
_stopped = False


@contextmanager
def portaudio(failure: type[WittyError] = WittyError, *, rescan: bool = False) -> Iterator[Any]:
    """Gives the `sounddevice` module. Open and close streams inside, so no restart comes between.

    Raises `failure` if it does not start. `rescan` restarts it, which closes every registered stream.
    """
    with _lock, stderr_silenced():
        running = "sounddevice" in sys.modules
        try:
            import sounddevice

            if running and (rescan or _stopped):
                _restart(sounddevice)
        except Exception as error:  # PortAudioError cannot be named before the import succeeds
            raise failure(why_blocked(error) or _why_no_start(error)) from error
        yield sounddevice


@contextmanager
def with_new_devices(failure: type[WittyError]) -> Iterator[Any]:
    """As `portaudio`, and it looks for new devices unless that would close a stream."""
    with _lock, portaudio(failure, rescan=not in_use()) as sounddevice:
        yield sounddevice


def register(stream: Any) -> None:
    """Has `stream` closed before a restart, which would otherwise free it behind its owner's back."""
    _streams.add(stream)


def close(stream: Any) -> None:
    """Closes a registered stream, or leaves it behind if the driver hangs, as CoreAudio can."""
    if not _lock.acquire(timeout=CLOSE_PATIENCE_S):
        _leave_running_at_exit()
        return
    try:
        if stream in _streams:
            _streams.discard(stream)
            closer = threading.Thread(target=stream.close, name="closing a stream", daemon=True)
            with stderr_silenced():
                closer.start()
                closer.join(CLOSE_PATIENCE_S)
            if closer.is_alive():
                _closers.append(closer)
                _leave_running_at_exit()
    finally:
        _lock.release()


def _leave_running_at_exit() -> None:
    if stop := getattr(sys.modules.get("sounddevice"), "_exit_handler", None):
        atexit.unregister(stop)  # it would wait for the same stream


def _restart(sounddevice: Any) -> None:
    global _stopped
    for stream in list(_streams):
        close(stream)
    if any(closer.is_alive() for closer in _closers):
        return  # PortAudio would free the stream under it
    if not _stopped:
        sounddevice._terminate()  # private, but its documented way to look for new devices
        _stopped = True
    sounddevice._initialize()
    _stopped = False


def in_use() -> bool:
    with _lock:
        return any(not stream.closed for stream in _streams)


def _why_no_start(error: Exception) -> str:
    if isinstance(error, OSError):
        return tr("the PortAudio library is missing; {how_to_install}", how_to_install=_how_to_install())
    return tr("the sound system did not start ({error}); check the system's sound settings", error=error)


def _how_to_install() -> str:
    if sys.platform == "linux":
        return tr(
            "install it with: sudo apt install libportaudio2 (on Fedora and Arch the package is portaudio)"
        )
    return tr("install it with: python -m pip install --force-reinstall sounddevice")
