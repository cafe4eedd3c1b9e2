"""Finds the channel that carries the voice.

Choosing beats averaging, which cancels opposed channels and adds the noise of unused ones.
"""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from wittyvoice.audio.samples import FRAMES_PER_S

_VOICE_BAND_HZ = (150, 4_000)
_FADE_IN_FRAMES = 4  # a stream may start from zeros, and hum would then seem to rise
_FLOOR_FRAMES = 12
_SYLLABLE_FRAMES = 4  # a click is over sooner
_CLEARLY_MORE = 4.0  # 6 dB
_KEPT_PER_FRAME = 0.998  # remembered for about ten seconds
_LEAD_SHARE, _LEAD_VOTES = 1.5, 1.5  # by which another channel must be ahead to take over


class ChannelChooser:
    """A voice rises over the sound just before it and stays there, which hum, hiss and clicks do not.

    A frame in which that happens is a vote for the channels where it is strongest. Until the first
    vote, the loudest channel is taken. How the input is cut into blocks changes nothing.
    """

    def __init__(self, rate_hz: int, channels: int) -> None:
        self.channel = self._frames_weighed = 0
        self._window = np.hanning(round(rate_hz / FRAMES_PER_S))[:, None]
        self._pending: NDArray[np.floating] = np.empty((0, channels), np.float32)
        self._powers: deque[NDArray[np.float64]] = deque(maxlen=_FLOOR_FRAMES)
        self._energy, self._votes = np.zeros((2, channels))

    def follow(self, block: NDArray[np.floating]) -> int:
        """Takes an array of samples by channels, and gives the choice so far."""
        if block.shape[1] > 1:
            audio, length = np.concatenate([self._pending, block]), len(self._window)
            usable = len(audio) - len(audio) % length
            self._pending = audio[usable:]
            frames = audio[:usable].reshape(-1, length, block.shape[1])
            # Silence, or one microphone copied to every channel, leaves nothing to choose.
            for frame in frames[(frames != frames[..., :1]).any(axis=(1, 2))]:
                self._weigh(frame)
        return self.channel

    def _weigh(self, frame: NDArray[np.floating]) -> None:
        low, high = (hz // FRAMES_PER_S for hz in _VOICE_BAND_HZ)
        spectra = np.fft.rfft((frame - frame.mean(axis=0)) * self._window, axis=0)[low:high]
        self._powers.append(np.square(np.abs(spectra)).sum(axis=0))
        powers = np.array(self._powers)
        self._frames_weighed += 1
        if self._frames_weighed <= _FADE_IN_FRAMES:
            self._powers.clear()
        held = powers[-_SYLLABLE_FRAMES:].min(axis=0)
        rise = held * (held > _CLEARLY_MORE * powers.min(axis=0))
        self._votes = self._votes * _KEPT_PER_FRAME + (_CLEARLY_MORE * rise > rise.max())
        self._energy = self._energy * _KEPT_PER_FRAME + powers[-1]
        if self._votes.any():
            if self._votes.max() > _LEAD_SHARE * self._votes[self.channel] + _LEAD_VOTES:
                self.channel = int(self._votes.argmax())
        elif self._energy.max() > _CLEARLY_MORE * self._energy[self.channel]:
            self.channel = int(self._energy.argmax())
