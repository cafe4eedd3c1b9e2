"""What tells one microphone's times from another's."""

from typing import NamedTuple


class InputDevice(NamedTuple):
    """Times with and without the device's own delay do not compare, so these count as two devices."""

    name: str
    delay_subtracted: bool = False

    @property
    def label(self) -> str:
        """The `device` of an export or of JSON. Versions 1 to 3 of the history stored this."""
        return f"{self.name} (delay subtracted)" if self.delay_subtracted else self.name
