"""Makes a take of a recording: one channel, at the narrator's rate and loudness, starting with the words."""

from pathlib import Path

import numpy as np
import soxr
from numpy.typing import NDArray

from pingi.narration.built_in import CLIP_RATE_HZ, Sound
from wittyvoice.audio.files import AudioFileError, decode
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

FRAMES_PER_S = 100
LONGEST_TAKE_S = 15
LOUDNESS_RMS = 0.11
PEAK = 0.89
# Below this, -60 dB, levelling would only bring up hiss.
FAINTEST_RMS = 0.001
# A key or a mouse button sounds for less than this, and a word for longer.
CLICK_FRAMES = 6
PAUSE_FRAMES = 15
# Soft sounds such as "f" and "s" at the ends of the words. Anything farther out is a breath.
SOFT_START_FRAMES, SOFT_END_FRAMES = 15, 30


class TakeError(WittyError):
    """The recording cannot be used; the message says why, without naming it."""


def frame_levels(audio: NDArray[np.float32], rate_hz: int) -> NDArray[np.float32]:
    """The RMS of every hundredth of a second, free of any DC offset, in the shape of `audio`."""
    length = round(rate_hz / FRAMES_PER_S)
    levels: NDArray[np.float32] = (
        audio[: len(audio) // length * length].reshape(-1, length, *audio.shape[1:]).std(axis=1)
    )
    return levels


def voice_channel(levels: NDArray[np.float32]) -> int:
    """Of frames by channels, the one whose level moves most: hum may be louder, but it is steady."""
    return int((np.percentile(levels, 98, axis=0) - 0.99 * np.percentile(levels, 10, axis=0)).argmax())


def words_in(loud: NDArray[np.bool_]) -> range:
    """The frames from the first word to the last, without the clicks before and after."""
    frames = np.flatnonzero(loud)
    sounds = np.split(frames, np.flatnonzero(np.diff(frames) > PAUSE_FRAMES) + 1)
    words = [sound for sound in sounds if len(sound) > CLICK_FRAMES]
    return range(words[0][0], words[-1][-1] + 1) if words else range(0)


def make_take(audio: NDArray[np.float32], rate_hz: int) -> Sound:
    """Trims and levels a recording, given as samples by channels. Raises TakeError."""
    if len(audio) < rate_hz / 10:
        raise TakeError(tr("it is too short to hold a word"))
    mono = audio[:, voice_channel(frame_levels(audio, rate_hz))]
    take = _trimmed(soxr.resample(mono - mono.mean(), rate_hz, CLIP_RATE_HZ))
    if len(take) > LONGEST_TAKE_S * CLIP_RATE_HZ:
        raise TakeError(
            tr("its words last longer than the limit of {longest_take_s} s", longest_take_s=LONGEST_TAKE_S)
        )
    return levelled(take)


def read_take(path: Path) -> Sound:
    try:
        return make_take(*decode(path))
    except AudioFileError as error:
        raise TakeError(error.reason) from error


def levelled(audio: Sound) -> Sound:
    """As loud as every other line, and faded at both ends so that it does not click."""
    levels = frame_levels(audio, CLIP_RATE_HZ)
    voiced_rms = np.sqrt((levels[levels > levels.max() * 0.1] ** 2).mean())
    fade = CLIP_RATE_HZ // 200
    envelope = np.interp(np.arange(len(audio)), (0, fade, len(audio) - 4 * fade, len(audio)), (0, 1, 1, 0))
    gain = min(LOUDNESS_RMS / voiced_rms, PEAK / np.abs(audio).max())
    result: Sound = (audio * envelope * gain).astype(np.float32)
    return result


def _trimmed(audio: Sound) -> Sound:
    levels = frame_levels(audio, CLIP_RATE_HZ)
    # Not the very loudest frames, which may be a click's.
    speech, noise = np.sort(levels)[-CLICK_FRAMES - 1], np.percentile(levels, 5)
    soft = max(speech * 0.02, min(noise * 2, speech * 0.3))
    words = words_in(levels > max(speech * 0.12, soft))
    if speech < FAINTEST_RMS or not words:
        raise TakeError(tr("it is silent"))
    start, end = words.start, words.stop
    while start > max(0, words.start - SOFT_START_FRAMES) and levels[start - 1] > soft:
        start -= 1
    # A last "t" or "ks" comes after a moment of silence.
    end += 1 + int(np.flatnonzero(levels[end : end + SOFT_END_FRAMES] > soft).max(initial=0))
    frame = CLIP_RATE_HZ // FRAMES_PER_S
    return audio[max(0, start * frame - frame // 2) : (end + 3) * frame]
