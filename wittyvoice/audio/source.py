"""Names the real microphone behind the one device that PulseAudio or PipeWire shows to PortAudio."""

import json
import os
import re
import shutil
import subprocess
import threading
from contextlib import suppress
from typing import Any

from wittyvoice.kit.closing import Closing

_SOUND_SERVER_DEVICES = ("default", "pulse", "pipewire")
_PATIENCE_S = 1.0
_PROCESS = "application.process.id"
_NO_ANSWER = (OSError, subprocess.SubprocessError, ValueError, LookupError)


def real_source(device_name: str) -> str:
    """The source that the sound server records from for us, or `device_name` where that cannot be asked."""
    return (device_name in _SOUND_SERVER_DEVICES and _ask_server()) or device_name


class FollowedSource(Closing):
    """Keeps `name` true while the server moves an open stream, as it does when a headset drops out."""

    def __init__(self, device_name: str) -> None:
        self._changes: subprocess.Popen[bytes] | None = None
        if device_name in _SOUND_SERVER_DEVICES:
            with suppress(OSError):
                self._changes = subprocess.Popen(
                    ["pactl", "subscribe"] if shutil.which("pactl") else ["pw-metadata", "--monitor"],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                )
        self.name = real_source(device_name)
        if self._changes:
            threading.Thread(target=self._follow, args=(self._changes,), name="source", daemon=True).start()

    def close(self) -> None:
        if self._changes:
            self._changes.terminate()

    def _follow(self, changes: subprocess.Popen[bytes]) -> None:
        with changes:
            for line in changes.stdout or ():
                if b"source-output" in line or b"default.audio.source" in line:  # neither is translated
                    self.name = _ask_server() or self.name


def _ask_server() -> str | None:
    with suppress(*_NO_ANSWER):  # neither tool, no server, or one too old for these requests
        return _ask_pulseaudio() if shutil.which("pactl") else _ask_pipewire()
    return None


def _ask_pulseaudio() -> str:
    sources, process = _listed("sources"), str(os.getpid())
    ours = [each for each in _listed("source-outputs") if each["properties"].get(_PROCESS) == process]
    if ours:
        source = {each["index"]: each for each in sources}[ours[-1]["source"]]
    else:
        name = os.environ.get("PULSE_SOURCE") or _ask("pactl", "get-default-source")
        source = {each["name"]: each for each in sources}[name]
    # pactl's JSON drops non-ASCII text.
    return str(source["name" if source["description"] == "(null)" else "description"])


def _ask_pipewire() -> str:
    """The default source, which a stream follows. A PipeWire desktop may lack pactl."""
    properties = _ask("wpctl", "inspect", "@DEFAULT_AUDIO_SOURCE@")
    return str(re.findall(r'node\.description = "(.*)"', properties)[0])


def _listed(kind: str) -> Any:
    return json.loads(_ask("pactl", "--format=json", "list", kind))


def _ask(*command: str) -> str:
    done = subprocess.run(command, capture_output=True, check=True, timeout=_PATIENCE_S)
    return done.stdout.decode("utf-8", "replace").strip()
