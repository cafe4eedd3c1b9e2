"""Whoever is at the game: their profile, their settings, and the flags that override these."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from wittyvoice.application.flags import Flags
from wittyvoice.errors import WittyError
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE, current_profile
from wittyvoice.kit import running
from wittyvoice.kit.language import tr
from wittyvoice.play.events import Notice
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import Settings, load_settings, update_settings

if TYPE_CHECKING:
    from wittyvoice.hearing.recogniser import Recogniser  # slow to import


class Player:
    """Making one raises WittyError for bad settings or names. `warn` shows trouble that stops no play."""

    def __init__(
        self, flags: Flags, warn: Callable[[str], None] = running.warn, settings: Settings | None = None
    ) -> None:
        self.flags, self.warn = flags, warn
        self.settings = settings or load_settings()
        self.profile = current_profile(flags.profile or self.settings.profile or DEFAULT_PROFILE)
        self.by_keys = self.settings.keys if flags.keys is None else flags.keys
        self.calibration_tip: Notice | None = None  # why calibration is suggested again
        self.recogniser: Recogniser | None = None  # the one that last heard them live, which learning adapts
        self.wait = SecondWordWait()  # likewise

    @property
    def rules(self) -> Rules:
        return Rules(self.settings.rules)

    @property
    def hands_free(self) -> bool:
        wanted = self.settings.hands_free if self.flags.hands_free is None else self.flags.hands_free
        return wanted and not self.by_keys

    @property
    def wants_verifier(self) -> bool:
        return self.settings.verifier and not self.flags.no_verifier

    def use_hands_free(self, wanted: bool) -> None:
        """Over what the command line chose."""
        self.flags = replace(self.flags, hands_free=None)
        self.change("hands_free", wanted)

    def change(self, name: str, value: Any) -> None:
        """A setting that cannot be saved still holds until the program ends."""
        self.settings = replace(self.settings, **{name: value})
        try:
            update_settings(**{name: value})
        except WittyError as error:
            self.warn(tr("Your choice is not remembered: {error}", error=error))
