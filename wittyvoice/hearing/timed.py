"""Hearing on the clock: takes the microphone's blocks, and reports in `clock_s()` seconds."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wittyvoice.audio.channels import ChannelChooser
from wittyvoice.audio.clock import SampleClock
from wittyvoice.audio.conditioning import Conditioner
from wittyvoice.audio.microphone import CLIPPING_LEVEL, Block
from wittyvoice.audio.recent import RecentAudio
from wittyvoice.audio.samples import FRAMES_PER_S, RATE_HZ, Samples
from wittyvoice.hearing.listener import Cause, HearingReport, Loss
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.stream import Learnt, StreamHearing
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.rules.utterance import Utterance

_CLIPPING_SHOWN_S = 0.5
_HEARD_AGAIN_BLOCKS = 3 * FRAMES_PER_S // 2
_SAME_END_S = 0.05  # a voice heard again on another channel is reported only once
_STEP = RATE_HZ // FRAMES_PER_S
_SLACK = 8  # samples by which the resampler's output may fall short of a whole block


class BlockHearing:
    """Hears one opening of a microphone. It has no thread and reads no clock of its own."""

    def __init__(self, recogniser: Recogniser, wait: SecondWordWait, rate_hz: int, channels: int) -> None:
        self.delay_s = 0.0  # how long the device is known to take over a sound; it may be set at any time
        self._learnt = Learnt(wait)
        self._rate_hz = rate_hz
        self._conditioner = Conditioner(rate_hz)
        self._chooser = ChannelChooser(rate_hz, channels)
        self._all_channels: deque[NDArray[np.float32]] = deque(maxlen=_HEARD_AGAIN_BLOCKS)
        self._reported_until_s = -math.inf
        self._clock = SampleClock()
        self._received = 0  # samples at the device's rate
        self._recent = RecentAudio()
        self._clipped_at_s = -math.inf
        self._last_signal_s: float | None = None
        self.use(recogniser)

    def use(self, recogniser: Recogniser) -> None:
        """Starts hearing afresh, dropping any half-heard utterance."""
        self.recogniser = recogniser
        self._hearing = StreamHearing(recogniser, self._learnt)
        self._hearing_start_s = self._recent.length / RATE_HZ
        self._in_step = False

    def feed(self, blocks: list[Block], ignored: Iterable[tuple[float, float]] = ()) -> HearingReport:
        """Hears `blocks`, but nothing that was captured within the `ignored` spans."""
        losses = tuple(loss for block in blocks if (loss := self._count(block)))
        if losses:
            self._all_channels.clear()
            self.use(self.recogniser)
        audio = np.concatenate([block.audio for block in blocks])
        peak = np.abs(audio).max(initial=0)
        if not peak < 8:  # a faulty driver's NaN would stay in every filter for good
            audio = np.nan_to_num(audio).clip(-1, 1)
        if peak >= CLIPPING_LEVEL:
            self._clipped_at_s = blocks[-1].arrival_s
        samples = self._voice_channel(audio, len(blocks))
        start_s = self._origin_s + self._recent.length / RATE_HZ
        if len(signal := np.flatnonzero(samples)):
            self._last_signal_s = start_s + int(signal[-1]) / RATE_HZ
        for span in ignored:
            first, end = np.clip((np.array(span) - start_s) * RATE_HZ, 0, len(samples)).astype(int)
            samples[first:end] = 0
        self._recent.add(samples)
        if not self._in_step and len(samples):
            # Hearing works in steps of one block. Begun here, each block completes a step at once.
            skipped = max(0, len(samples) - _SLACK) % _STEP
            samples, self._in_step = samples[skipped:], True
            self._hearing_start_s += skipped / RATE_HZ

        report = self._report(self._hearing.feed(samples))
        new = tuple(said for said in report.utterances if said.end_s > self._reported_until_s + _SAME_END_S)
        self._reported_until_s = new[-1].end_s if new else self._reported_until_s
        return replace(
            report,
            utterances=new,
            losses=losses,
            last_signal_s=self._last_signal_s,
            clipping=blocks[-1].arrival_s - self._clipped_at_s < _CLIPPING_SHOWN_S,
        )

    def audio_between(self, start_s: float, end_s: float) -> Samples:
        length, origin_s = max(0, round((end_s - start_s) * RATE_HZ)), self._origin_s
        start = round((start_s - origin_s) * RATE_HZ) if math.isfinite(origin_s) else -length
        return self._recent.between(start, start + length)

    @property
    def _origin_s(self) -> float:
        return self._clock.origin_s - self.delay_s

    def _report(self, utterances: list[Utterance]) -> HearingReport:
        return self._hearing.report(utterances).shifted(self._origin_s + self._hearing_start_s)

    def _voice_channel(self, audio: NDArray[np.float32], block_count: int) -> Samples:
        """The word that shows another channel to be the voice's has begun by then, so hearing goes back."""
        self._all_channels.extend(np.array_split(audio, block_count))
        before, channel = self._chooser.channel, self._chooser.follow(audio)
        if channel != before:
            audio, self._conditioner = np.concatenate(self._all_channels), Conditioner(self._rate_hz)
            self._recent.go_back_to(round((self._received - len(audio)) * RATE_HZ / self._rate_hz))
            self.use(self.recogniser)
        return self._conditioner.process(audio[:, channel])

    def _count(self, block: Block) -> Loss | None:
        lost_since_s = None
        if block.after_overflow:
            lost_since_s = min(self._origin_s + self._received / self._rate_hz, block.arrival_s)
            self._clock = SampleClock()
        self._received += len(block.audio)
        wrong_since_s = self._clock.observe(self._received / self._rate_hz, block.arrival_s)
        since_s = wrong_since_s if lost_since_s is None else lost_since_s
        if since_s is None:
            return None
        voice_s = self._report([]).voice_since_s  # that voice is dropped with the old hearing
        return Loss(Cause.OVERFLOW, since_s if voice_s is None else min(since_s, voice_s), block.arrival_s)
