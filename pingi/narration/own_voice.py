"""A family's own recordings, as they are stored. No name is ever part of a path: files go by their hash."""

import hashlib
import io
import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import soundfile

from pingi.folder import stored_path
from pingi.narration.built_in import CLIP_RATE_HZ, Sound
from pingi.narration.language import name_key
from pingi.players import clean_name
from pingi.settings import Settings
from wittyvoice.errors import WittyError
from wittyvoice.kit import home
from wittyvoice.kit.language import system_reason, tr

FORMAT = 1
INDEX = "voice.json"
LONGEST_VOICE_NAME = 60
MOST_TAKE_BYTES = 2_000_000
LONGEST_WAIT_S = 60


class VoiceError(WittyError):
    """A stored voice, or one of its recordings, cannot be used."""


class Line(NamedTuple):
    words: str
    sound: Sound


class StoredTake(NamedTuple):
    words: str
    hash: str


@dataclass
class OwnVoice:
    name: str
    language: str  # Its code.
    takes: dict[str, StoredTake] = field(default_factory=dict)  # By topic.

    def line(self, topic: str) -> Line:
        take = self.takes[topic]
        try:
            with self._file(take).open("rb") as file:
                data = file.read(MOST_TAKE_BYTES)
        except OSError as error:
            raise VoiceError(
                tr("{name}'s recording of {topic!r} is missing or unreadable", name=self.name, topic=topic)
            ) from error
        if _hash(data) != take.hash:
            raise VoiceError(tr("{name}'s recording of {topic!r} is damaged", name=self.name, topic=topic))
        return Line(take.words, soundfile.read(io.BytesIO(data), dtype="float32")[0])

    def has(self, topic: str) -> bool:
        """Whether it is recorded, and the recording is whole."""
        with suppress(KeyError, VoiceError):
            return bool(self.line(topic))
        return False

    def keep(self, lines: dict[str, Line]) -> None:
        """All or none: the voice changes only when its index is replaced, after the takes are written."""
        with _one_at_a_time():
            stored = load_own_voice(self.name)  # Another program may have made it or added to it meanwhile.
            if stored and stored.language != self.language:
                raise VoiceError(
                    tr("{name} now speaks another language; choose another name", name=self.name)
                )
            self._write(stored.takes if stored else {}, lines)

    def _write(self, before: dict[str, StoredTake], lines: dict[str, Line]) -> None:
        takes, folder = dict(before), folder_of(self.name)
        for topic, line in lines.items():
            flac = io.BytesIO()
            soundfile.write(flac, line.sound, CLIP_RATE_HZ, format="FLAC")
            takes[topic] = StoredTake(line.words, _hash(flac.getvalue()))
            home.write_atomically(self._file(takes[topic]), flac.getvalue())
        index = {"format": FORMAT, "name": self.name, "language": self.language}
        index["takes"] = {topic: take._asdict() for topic, take in takes.items()}
        home.write_atomically(folder / INDEX, json.dumps(index, indent=1) + "\n")
        self.takes = takes
        files = {*folder.glob("*.flac"), *folder.glob(home.DRAFTS)}
        for unused in files - set(map(self._file, takes.values())):  # Replaced, or left by a kill.
            with suppress(OSError):
                unused.unlink()

    def _file(self, take: StoredTake) -> Path:
        return folder_of(self.name) / f"{take.hash}.flac"


def folder_of(name: str) -> Path:
    return stored_path("voices") / _hash(name_key(name).encode("utf-8", "replace"))


def load_own_voice(name: str) -> OwnVoice | None:
    index = folder_of(name) / INDEX
    return _read(index) if index.exists() else None


def own_voices(warn: Callable[[str], None]) -> list[OwnVoice]:
    voices = []
    for index in stored_path("voices").glob(f"*/{INDEX}"):
        try:
            voices.append(_read(index))
        except VoiceError as error:
            warn(tr("A voice was left out: {error}", error=error))
    return sorted(voices, key=lambda voice: name_key(voice.name))


def delete_own_voice(name: str, settings: Settings) -> None:
    with _one_at_a_time():
        (folder_of(name) / INDEX).unlink(missing_ok=True)  # First, so that no half of a voice is offered.
        shutil.rmtree(folder_of(name))
    if name_key(settings.voice) == name_key(name):
        settings.voice = ""
        settings.save()


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Other programs wait before they change a voice. The system frees the lock of one that is killed."""
    from filelock import FileLock, Timeout  # Slow to import.

    with ExitStack() as held:
        try:
            held.enter_context(FileLock(stored_path("voices.lock"), LONGEST_WAIT_S))
        except Timeout:
            raise VoiceError(
                tr("another pingi is changing a voice; try again when it has finished")
            ) from None
        except OSError as error:
            raise VoiceError(
                tr(
                    "cannot write in {stored_path}: {reason}",
                    stored_path=stored_path(""),
                    reason=system_reason(error),
                )
            ) from error
        yield


def _read(index: Path) -> OwnVoice:
    try:
        stored = json.loads(home.read_text(index))
        if stored["format"] > FORMAT:
            raise VoiceError(tr("the voice in {parent} is from a newer release", parent=index.parent))
        takes = {
            topic: StoredTake(str(take["words"]), take["hash"]) for topic, take in stored["takes"].items()
        }
        voice = OwnVoice(clean_name(stored["name"], LONGEST_VOICE_NAME), str(stored["language"]), takes)
        hashes_only = all(re.fullmatch("[0-9a-f]{16}", take.hash) for take in takes.values())
        if not hashes_only or folder_of(voice.name) != index.parent:
            raise ValueError("not as it was written")
    except VoiceError:
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError, WittyError) as error:
        raise VoiceError(
            tr("the voice in {parent} is damaged; delete it and record it again", parent=index.parent)
        ) from error
    return voice


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
