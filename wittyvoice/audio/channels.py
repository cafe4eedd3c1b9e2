"""Finds the channel whose speech is clearest.

Choosing beats averaging, which cancels opposed channels and adds the noise of unused ones.
"""

import numpy as np
from numpy.typing import NDArray

from wittyvoice.audio.samples import FRAMES_PER_S

_VOICE_BAND_HZ = (150, 4_000)
_FADE_IN_FRAMES = 4  # a stream may start from zeros, and hum would then seem to rise
_SYLLABLE_FRAMES = 4  # a click is over sooner
_KEPT_FRAMES = 6 * FRAMES_PER_S
_USUAL_SHARE = 0.4  # of the time, at least, nobody speaks
# Ratios of power
_CLEARLY_MORE = 4.0  # 6 dB
_KEPT_PER_FRAME = 0.999  # of the best clarity, which so fades by 13 dB a minute
_CLEAR_ENOUGH = 1e4  # 40 dB; past that the stronger wins, or faint crosstalk on a silent input would


class ChannelChooser:
    """A channel's clarity is how far its loudest recent syllable stands over its usual sound.

    Hum, hiss and clicks have none, and a throbbing buzz little. Until some channel has any, the loudest
    is taken. How the input is cut into blocks changes nothing.
    """

    def __init__(self, rate_hz: int, channels: int) -> None:
        self.channel = self._frames_weighed = 0
        self._window = np.hanning(round(rate_hz / FRAMES_PER_S))[:, None]
        self._pending: NDArray[np.floating] = np.empty((0, channels), np.float32)
        self._powers = np.empty((0, channels))  # of each recent frame
        self._held = np.empty((0, channels))  # for each frame, the power that lasted a syllable
        self._best_clarity = 0.0  # that a chosen channel has shown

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
        self._frames_weighed += 1
        if self._frames_weighed <= _FADE_IN_FRAMES:
            return
        powers = np.vstack([self._powers[1 - _KEPT_FRAMES :], np.square(np.abs(spectra)).sum(axis=0)])
        self._held = np.vstack([self._held[1 - _KEPT_FRAMES :], powers[-_SYLLABLE_FRAMES:].min(axis=0)])
        self._powers, rank = powers, int(len(powers) * _USUAL_SHARE)
        usual, peak = np.partition(powers, rank, axis=0)[rank], self._held.max(axis=0)
        rise = peak * (peak > _CLEARLY_MORE * usual)
        if rise.any():
            clarity = rise / np.maximum(usual, rise.max() / _CLEAR_ENOUGH)
            # So that a buzz does not take over while the player rests.
            least = max(_CLEARLY_MORE * clarity[self.channel], self._best_clarity / _CLEARLY_MORE)
            self.channel = int(clarity.argmax()) if clarity.max() > least else self.channel
            self._best_clarity = max(self._best_clarity * _KEPT_PER_FRAME, clarity[self.channel])
        elif not self._best_clarity and peak.max() > _CLEARLY_MORE * peak[self.channel]:
            self.channel = int(peak.argmax())
