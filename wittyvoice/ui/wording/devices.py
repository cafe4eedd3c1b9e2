"""How the views name a microphone."""

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.kit.language import tr


def device_text(device: InputDevice) -> str:
    return tr("{name} (delay subtracted)", name=device.name) if device.delay_subtracted else device.name
