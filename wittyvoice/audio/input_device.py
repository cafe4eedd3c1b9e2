"""What tells one microphone's times from another's."""

from typing import NamedTuple

LONGEST_DELAY_MS = 500


class Delay(NamedTuple):
    """From a sound to its sample. The measured one is taken off in place of the one that macOS reports."""

    measured_ms: float
    reported_ms: float = 0.0


class InputDevice(NamedTuple):
    """Times with and without the delay that macOS reports do not compare, so these count as two devices."""

    name: str
    delay_subtracted: bool = False  # the system reports one
    delay: Delay | None = None  # of an open microphone that was measured

    @property
    def label(self) -> str:
        """The `device` of an export or of JSON. Versions 1 to 3 of the history stored this."""
        return f"{self.name} (delay subtracted)" if self.delay_subtracted else self.name
