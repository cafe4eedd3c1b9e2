"""Whoever is at the game: their profile, their settings, and the flags that override these."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from wittyvoice.application.flags import Flags
from wittyvoice.errors import WittyError
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE, current_profile, is_default, shown_name
from wittyvoice.kit import running
from wittyvoice.kit.language import tr, use_language
from wittyvoice.play.events import Notice
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import Settings, load_settings, update_settings


class Player:
    """Making one raises WittyError for bad settings or names. `warn` shows trouble that stops no play."""

    def __init__(
        self, flags: Flags, warn: Callable[[str], None] = running.warn, settings: Settings | None = None
    ) -> None:
        self._flags, self.warn = flags, warn
        self._settings = settings or load_settings()
        self._profile = current_profile(flags.profile or self.settings.profile or DEFAULT_PROFILE)
        self._by_keys = self.settings.keys if flags.keys is None else flags.keys
        self._calibration_tip: Notice | None = None

    @property
    def flags(self) -> Flags:
        return self._flags

    @property
    def settings(self) -> Settings:
        return self._settings

    @property
    def profile(self) -> str:
        return self._profile

    @property
    def name(self) -> str:
        return shown_name(self.profile, self.settings)

    @property
    def has_name(self) -> bool:
        return bool(self.settings.name) or not is_default(self.profile)

    @property
    def by_keys(self) -> bool:
        return self._by_keys

    @property
    def calibration_tip(self) -> Notice | None:
        """Why calibration is suggested again."""
        return self._calibration_tip

    @property
    def rules(self) -> Rules:
        return Rules(self.settings.rules)

    @property
    def match_rules(self) -> Rules:
        return Rules(self.settings.match_rules or self.rules)

    @property
    def hands_free(self) -> bool:
        wanted = self.settings.hands_free if self.flags.hands_free is None else self.flags.hands_free
        return wanted and not self.by_keys

    @property
    def wants_verifier(self) -> bool:
        return self.settings.verifier and not self.flags.no_verifier

    def use_profile(self, name: str) -> None:
        self._profile, self._calibration_tip = name, None

    def use_keys(self, keys: bool) -> None:
        """For this run only."""
        self._by_keys = keys

    def use_device(self, name: str) -> None:
        """Over what the command line chose."""
        self._flags = replace(self.flags, device=name)
        self.change("device", name)

    def use_language(self, code: str) -> None:
        self.change("language", code)
        use_language(code)

    def suggest_calibration(self, why: Notice) -> None:
        self._calibration_tip = why

    def dismiss_calibration_tip(self) -> None:
        self._calibration_tip = None

    def use_hands_free(self, wanted: bool) -> None:
        """Over what the command line chose."""
        self._flags = replace(self.flags, hands_free=None)
        self.change("hands_free", wanted)

    def change(self, name: str, value: Any) -> None:
        """A setting that cannot be saved still holds until the program ends."""
        self._settings = replace(self.settings, **{name: value})
        try:
            update_settings(**{name: value})
        except WittyError as error:
            self.warn(tr("Your choice is not remembered: {error}", error=error))
