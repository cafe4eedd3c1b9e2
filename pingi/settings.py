"""What is remembered from one sitting to the next: the volume, the narrator and who sits at the die."""

import json
from collections.abc import Callable
from typing import Any

from pingi.folder import set_aside, stored_path
from pingi.players import Participant, checked_players
from wittyvoice.errors import WittyError
from wittyvoice.kit import home
from wittyvoice.kit.language import tr

FORMAT = 1
KEYS = ("format", "volume", "voice", "families")
DEFAULT_VOLUME = 80


class Settings:
    """Trouble with the file never stops play: it is told to `warn`."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._path = stored_path("settings.json")
        self._warn = warn
        self._is_newer = self._is_damaged = False
        self._unknown: dict[str, object] = {}  # Keys that mean nothing to us, which are written back.
        self.volume = DEFAULT_VOLUME  # In percent.
        self.voice = ""  # A narrator's name; with none, the system's language decides.
        self.players: tuple[Participant, ...] = ()
        try:
            if self._path.exists():
                self._read(json.loads(home.read_text(self._path).replace("\N{NO-BREAK SPACE}", " ")))
        except (ValueError, RecursionError, OSError, WittyError) as error:
            self._is_damaged = True
            warn(tr("The settings in {path} were not used: {error}", path=self._path, error=error))

    @property
    def gain(self) -> float:
        """On a curve, so that the steps sound about equal."""
        return float((self.volume / 100) ** 1.5)

    def set_volume(self, percent: int) -> None:
        self.volume = min(100, max(0, percent))
        self.save()

    def seat(self, players: tuple[Participant, ...]) -> tuple[Participant, ...]:
        """Remember the players if there are any, and give those that are remembered."""
        if players and players != self.players:
            self.players = players
            self.save()
        return self.players

    def save(self) -> None:
        if self._is_newer:
            return
        stored = {"format": FORMAT, "volume": self.volume, **self._unknown}
        if self.voice:
            stored["voice"] = self.voice
        if self.players:
            stored["families"] = [player._asdict() for player in self.players]
        try:
            if self._is_damaged and self._path.exists():
                self._warn(
                    tr("The damaged settings were set aside as {set_aside}", set_aside=set_aside(self._path))
                )
            self._is_damaged = False
            home.write_atomically(self._path, json.dumps(stored) + "\n")
        except (OSError, home.FileError) as error:
            self._warn(tr("The settings cannot be remembered: {error}", error=error))

    def _read(self, stored: Any) -> None:
        if not isinstance(stored, dict):
            raise ValueError(tr("it must hold a JSON object"))
        version, volume = stored.get("format", FORMAT), stored.get("volume", DEFAULT_VOLUME)
        if version != FORMAT:
            self._is_newer = True
            raise ValueError(
                tr(
                    "'format' is {version!r:.30}, but this release reads only format {format}",
                    version=version,
                    format=FORMAT,
                )
            )
        if type(volume) is not int or not 0 <= volume <= 100:
            raise ValueError(
                tr("'volume' is {volume!r:.30}, but must be a whole number from 0 to 100", volume=volume)
            )
        self.volume, self.voice = volume, str(stored.get("voice") or "")
        self._unknown = {key: value for key, value in stored.items() if key not in KEYS}
        try:
            if families := stored.get("families"):
                self.players = checked_players([(one["colour"], one.get("name", "")) for one in families])
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            raise ValueError(tr("'families' must list two to four different colours")) from error
