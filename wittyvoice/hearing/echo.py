"""Keeps a voice that the game plays back from being taken for the player's."""

from dataclasses import replace
from math import inf

from wittyvoice.audio.input_device import InputDevice
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.hearing.live import MicrophoneListener


class EchoGuard:
    """A listener that is deaf to a replay and counts it as talk, so that no card comes until it is over."""

    def __init__(self, live: MicrophoneListener) -> None:
        self.live = live
        self.report: HearingReport | None = None  # the latest
        self._sounding_until_s = -inf

    @property
    def device_name(self) -> str:
        return self.live.device_name

    @property
    def device(self) -> InputDevice:
        return self.live.device

    def poll(self) -> HearingReport:
        report = self.live.poll()
        if self._sounding_until_s > (report.last_voice_s or -inf):
            report = replace(report, last_voice_s=self._sounding_until_s)
        self.report = report
        return report

    def audio_between(self, start_s: float, end_s: float) -> Samples:
        return self.live.audio_between(start_s, end_s)

    def ignore_until(self, end_s: float) -> None:
        self._sounding_until_s = max(self._sounding_until_s, end_s)
        self.live.ignore_until(end_s)
