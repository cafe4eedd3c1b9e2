"""Keys that click, for a scripted microphone."""

import numpy as np

from scripts.benchmarks.delay import Case, key_sound
from wittyvoice.audio.input_device import InputDevice
from wittyvoice.audio.samples import RATE_HZ


class Clicks:
    """Mixed into a stage's listener, which then hears by its measured delay as the real one does."""

    def __init__(self, microphone, monkeypatch, delay_ms):
        self._microphone, self._delay_s, self._times_s = microphone, delay_ms / 1000, []
        microphone.audio_between, microphone.delays = self._between, {}
        device = property(lambda it: InputDevice(it.device_name, False, it.delays.get(it.device_name)))
        monkeypatch.setattr(type(microphone), "device", device)

    def click(self):
        self._times_s.append(self._microphone.now_s + self._delay_s)

    def _between(self, start_s, end_s):
        sound = np.zeros(round((end_s - start_s + 2) * RATE_HZ), np.float32)
        click = key_sound(Case(0), np.random.default_rng(0))
        for at_s in self._times_s:
            place_s = at_s - self._microphone.device.taken_off_ms / 1000 - start_s
            if at_s <= self._microphone.now_s and 0 <= place_s < end_s - start_s:
                sound[round(place_s * RATE_HZ) :][: len(click)] += click
        return sound[: -2 * RATE_HZ]
