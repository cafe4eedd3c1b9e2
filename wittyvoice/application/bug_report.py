"""What a bug report needs. It records nothing, and gives no path and no player's name."""

import platform
import re
import sqlite3
import sysconfig
from collections.abc import Callable, Iterator
from dataclasses import fields
from importlib import metadata

import soundfile

from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.audio.portaudio import portaudio
from wittyvoice.audio.source import real_source
from wittyvoice.errors import WittyError
from wittyvoice.hearing.models import bundled, downloads
from wittyvoice.history.storage import database
from wittyvoice.settings import load_settings


def facts() -> Iterator[tuple[str, str]]:
    """Pairs of a subject and a line about it."""
    parts: dict[str, Callable[[], Iterator[str]]] = {
        "system": _system,
        "versions": _versions,
        "sound": _sound,
        "models": _models,
        "history": _history,
        "settings": _settings,
    }
    for subject, part in parts.items():
        try:
            yield from ((subject, line) for line in part())
        except (WittyError, OSError, metadata.PackageNotFoundError) as error:  # its message may hold a path
            yield subject, f"{type(error).__name__}; wittyvoice doctor says more"


def _system() -> Iterator[str]:
    yield platform.platform()
    yield f"{platform.python_implementation()} {platform.python_version()} for {sysconfig.get_platform()}"


def _versions() -> Iterator[str]:
    yield f"SQLite {sqlite3.sqlite_version}, libsndfile {soundfile.__libsndfile_version__}"
    needed = {
        re.split(r"[^\w.-]", line)[0] for line in metadata.requires("wittyvoice") or () if "extra" not in line
    }
    for name in ("wittyvoice", *sorted(needed)):
        yield from [f"{name} {found.version}" for found in metadata.distributions(name=name)][:1]


def _sound() -> Iterator[str]:
    with portaudio(MicrophoneError) as sounddevice:
        version, apis = sounddevice.get_portaudio_version()[1], sounddevice.query_hostapis()
        found, defaults = sounddevice.query_devices(), tuple(sounddevice.default.device)
    yield f"{version}; host APIs: {', '.join(api['name'] for api in apis)}"
    for device in found:
        name, inputs = device["name"], device["max_input_channels"]
        source = real_source(name) if inputs else name
        yield (
            f"{name}{f' ({source})' * (source != name)}: {apis[device['hostapi']]['name']},"
            f" {device['default_samplerate']:.0f} Hz, {inputs} in, {device['max_output_channels']} out"
            + f", input latency {1000 * device['default_low_input_latency']:.0f} ms" * bool(inputs)
            + ", a default" * (device["index"] in defaults)
        )


def _models() -> Iterator[str]:
    if weights := downloads.verifier_weights():
        yield f"verifier: {'intact' if downloads.verifier_is_intact(weights) else 'damaged'}"
    else:
        yield "verifier: not downloaded"
    yield f"{downloads.STOCK_MODEL}: {'downloaded' if downloads.stock_model() else 'not downloaded'}"
    bundled.checked()
    yield "built-in: intact"


def _history() -> Iterator[str]:
    with database.reading() as connection:
        yield f"{connection.execute('SELECT count(*) FROM rounds').fetchone()[0]} rounds"


def _settings() -> Iterator[str]:
    settings = load_settings()
    for setting in fields(settings):
        name, value = setting.name, getattr(settings, setting.name)
        is_typed_in = isinstance(value, str) and not setting.metadata["choices"] and name != "device"
        personal = is_typed_in and value not in ("", downloads.STOCK_MODEL)
        yield f"{name} = {'(set)' if personal else repr(value)}"
