"""How the views name a microphone, and say how it sounds."""

from wittyvoice.application.microphone_check import SoundProblem
from wittyvoice.audio.devices import how_to_unmute
from wittyvoice.audio.input_device import InputDevice
from wittyvoice.kit.language import marked, tr

_PROBLEMS = {
    SoundProblem.MUTED: marked("the microphone gives only silence; {how_to_unmute}"),
    SoundProblem.CLIPPING: marked("your voice clips; lower the input volume, or sit back"),
    SoundProblem.TOO_QUIET: marked("too quiet; speak up, come closer, or raise the input volume"),
    SoundProblem.NOISY: marked("the room is noisy; turn off fans and music, or come closer"),
}


def device_text(device: InputDevice) -> str:
    if device.delay:
        return tr("{name} ({delay:.0f} ms taken off)", name=device.name, delay=device.delay.measured_ms)
    return tr("{name} (delay subtracted)", name=device.name) if device.delay_subtracted else device.name


def correction_text(corrected: bool) -> str:
    """To stand beside a time."""
    return tr("microphone's delay taken off") if corrected else tr("includes the microphone's delay")


def sound_problem_text(problem: SoundProblem) -> str:
    return tr(_PROBLEMS[problem], how_to_unmute=how_to_unmute())
