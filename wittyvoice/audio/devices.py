"""Finds microphones by name, since their numbers change whenever one is plugged in."""

import sys
from dataclasses import dataclass
from typing import Any

from wittyvoice.audio.portaudio import with_new_devices
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

_CUT_NAME_LETTERS = 30  # 31, or one less where the cut falls after a space


class MicrophoneError(WittyError):
    """There is no microphone that can be listened to."""


class NoSuchMicrophoneError(MicrophoneError):
    """There are microphones, but the name given does not pick one out."""


@dataclass(frozen=True)
class Device:
    name: str
    index: int
    rate_hz: int
    channels: int
    latency_s: float
    is_default: bool


def microphones() -> list[Device]:
    """The input devices. New ones show only while no stream is open."""
    with with_new_devices(MicrophoneError) as sounddevice:
        return list_devices(sounddevice)


def microphone_names() -> list[str]:
    return [device.name for device in microphones()]


def list_devices(sounddevice: Any) -> list[Device]:
    inputs = [found for found in sounddevice.query_devices() if found["max_input_channels"] > 0]
    # Windows lists each microphone once for every sound API.
    inputs = [found for found in inputs if found["hostapi"] == sounddevice.default.hostapi] or inputs
    return [
        Device(
            name=found["name"],
            index=found["index"],
            rate_hz=round(found["default_samplerate"]),
            channels=found["max_input_channels"],
            latency_s=found["default_low_input_latency"],
            is_default=found["index"] == sounddevice.default.device[0],
        )
        for found in inputs
    ]


def choose(devices: list[Device], wanted: str) -> Device:
    """The device whose name is or contains `wanted`, in any letter case; the default if that is empty."""
    if not devices:
        raise MicrophoneError(
            tr("no microphone was found; plug one in, or switch it on in the system's sound settings")
        )
    part = _plain(wanted)
    if not part:
        return next((device for device in devices if device.is_default), devices[0])
    matches = [device for device in devices if part == _plain(device.name)][:1]
    matches = matches or [device for device in devices if part in _plain(device.name)]
    matches = matches or [device for device in devices if _is_cut_from(part, device.name)]
    if len(matches) == 1:
        return matches[0]
    names = ", ".join(repr(device.name) for device in matches or devices)
    if matches:
        raise NoSuchMicrophoneError(
            tr("several microphones match {wanted!r}; choose from {names}", wanted=wanted, names=names)
        )
    raise NoSuchMicrophoneError(
        tr("no microphone matches {wanted!r}; choose from {names}", wanted=wanted, names=names)
    )


def _is_cut_from(whole: str, name: str) -> bool:
    """Windows' MME cuts a name short, though the sound settings show all of it."""
    return len(name) >= _CUT_NAME_LETTERS and whole.startswith(_plain(name))


def _plain(name: str) -> str:
    """The same in any letter case, and with any kind of space."""
    return " ".join(name.split()).casefold()


def how_to_unmute() -> str:
    """The mend for a microphone that delivers only zeros, as a forbidden or a gated one can."""
    return {
        "darwin": tr(
            "unmute it, and allow this app or your terminal"
            " in System Settings > Privacy & Security > Microphone"
        ),
        "win32": tr(
            "unmute it, turn its Audio enhancements off in Settings > System > Sound,"
            " and allow desktop apps in Settings > Privacy & security > Microphone"
        ),
    }.get(sys.platform, tr("unmute it in the system's sound settings, or choose another microphone"))
