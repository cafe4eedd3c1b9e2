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
    reported_ms: float = 0.0  # by the system, for an open one

    @property
    def taken_off_ms(self) -> float:
        return self.delay.measured_ms if self.delay else self.reported_ms

    @property
    def label(self) -> str:
        """The `device` of an export or of JSON. Versions 1 to 3 of the history stored this."""
        return f"{self.name} (delay subtracted)" if self.delay_subtracted else self.name


def storable(name: str) -> str:
    return name.encode("utf-8", "replace").decode("utf-8")  # a driver's name need not be valid text
