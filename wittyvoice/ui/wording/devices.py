"""How the views name a microphone."""

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.kit.language import tr


def device_text(device: InputDevice) -> str:
    if device.delay:
        return tr("{name} ({delay:.0f} ms taken off)", name=device.name, delay=device.delay.measured_ms)
    return tr("{name} (delay subtracted)", name=device.name) if device.delay_subtracted else device.name


def correction_text(corrected: bool) -> str:
    """To stand beside a time."""
    return tr("microphone's delay taken off") if corrected else tr("includes the microphone's delay")
