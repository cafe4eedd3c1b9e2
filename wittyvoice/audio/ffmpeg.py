"""Decodes with the FFmpeg that PyAV carries: only the file given, whole, and within our limits."""

import io
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from wittyvoice.audio import cuts
from wittyvoice.kit.language import marked, tr

MAX_LENGTH_S = 60
MIN_RATE_HZ, MAX_RATE_HZ = 8_000, 384_000
MAX_CHANNELS = 32

_TOP_RATE_HZ = 48_000  # more is brought down as it is read, or a file within the limits could take 3 GB
_SLACK_S = 0.05  # a stated length may count an encoder's padding

# No playlist is among the formats, and no protocol is allowed, so a file can lead to no other file or host.
_ONLY_THIS_FILE = {
    "format_whitelist": "aac,aiff,amr,asf,au,caf,flac,matroska,mov,mp3,ogg,w64,wav,"
    "avr,epaf,iff,ircam,nistsphere,pvf,voc",
    "protocol_whitelist": "none",
}
_STATING_THEIR_LENGTH = {"aiff", "au", "flac", "matroska", "mov", "w64", "wav"}  # FFmpeg guesses for others
_TOO_LONG = marked("it is longer than the limit of {limit} s; cut it to one turn")
_UNREADABLE = marked("it is cut off, damaged, or no recording such as WAV, FLAC, Ogg, MP3, M4A, WebM or WMA")


class Refusal(Exception):
    """Why a file cannot be used, without its name."""


class _Source(io.FileIO):
    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        try:
            return super().seek(offset, whence)
        except OSError:  # a damaged header can point anywhere, and FFmpeg expects a number
            return -1


def samples_in(path: Path) -> tuple[NDArray[np.float32], int]:
    """Samples by channels, and their rate. Raises Refusal or OSError."""
    # Opened by descriptor, so that FFmpeg has no name to take for a URL or a format.
    with _Source(os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))) as file:
        size = os.fstat(file.fileno()).st_size
        if cuts.is_cut_off(file, size):
            raise Refusal(tr(_UNREADABLE))
        options = _ONLY_THIS_FILE | ({"ignore_length": "1"} if cuts.outruns_its_size(file, size) else {})
        is_rifx = cuts.part(file, 0, 4) == b"RIFX"
        file.seek(0)
        try:
            with av.open(file, "r", container_options=options) as container:
                return _joined(_frames(container, size, is_rifx))
        except (av.FFmpegError, ValueError):  # PyAV's ValueError: the rate or channels change midway
            raise Refusal(tr(_UNREADABLE)) from None


def _frames(container: InputContainer, size: int, is_rifx: bool) -> Iterator[av.AudioFrame]:
    if not container.streams.audio or not container.streams.audio[0].codec_context:
        raise Refusal(tr(_UNREADABLE))
    stream, kind = container.streams.audio[0], container.format.name.partition(",")[0]
    stated_s, decoder = _stated_length_s(container, kind, size), stream.codec_context
    if is_rifx and decoder.name.endswith("le"):  # FFmpeg takes a big-endian WAV's samples for little-endian
        rate_hz, layout = decoder.sample_rate, decoder.layout
        decoder = cast(av.AudioCodecContext, av.CodecContext.create(f"{decoder.name[:-2]}be", "r"))
        decoder.sample_rate, decoder.layout = rate_hz, layout
    if stated_s > MAX_LENGTH_S + _SLACK_S:
        raise Refusal(tr(_TOO_LONG, limit=MAX_LENGTH_S))
    length_s = end_s = 0.0
    is_broken = is_short = False
    for packet in container.demux(stream):
        is_short |= packet.is_corrupt
        try:
            frames = decoder.decode(packet)
        except av.InvalidDataError:
            is_broken = True
            continue
        for frame in frames:
            if is_broken:  # all that follows would be timed early
                raise Refusal(tr(_UNREADABLE))
            yield frame
            length_s += frame.samples / frame.rate
            # A container's times may have gaps, which its stated length counts.
            end_s = max(length_s, (frame.time or 0) + frame.samples / frame.rate)
            if length_s > MAX_LENGTH_S + _SLACK_S:
                raise Refusal(tr(_TOO_LONG, limit=MAX_LENGTH_S))
    # What does not decode at the end may be a tag, and a WAV without a size always ends in a short packet.
    ends_badly = (is_short and kind != "wav") or (is_broken and not stated_s and kind != "mp3")
    if ends_badly or end_s < stated_s - _SLACK_S or (is_broken and not length_s):
        raise Refusal(tr(_UNREADABLE))


def _joined(frames: Iterator[av.AudioFrame]) -> tuple[NDArray[np.float32], int]:
    if (first := next(frames, None)) is None:
        raise Refusal(tr("the recording is empty"))
    channels, rate_hz = first.layout.nb_channels, min(first.rate, _TOP_RATE_HZ)
    if not MIN_RATE_HZ <= first.rate <= MAX_RATE_HZ:
        raise Refusal(
            tr(
                "its rate of {rate} Hz is outside {min_rate_hz} to {max_rate_hz} Hz",
                rate=first.rate,
                min_rate_hz=MIN_RATE_HZ,
                max_rate_hz=MAX_RATE_HZ,
            )
        )
    if channels > MAX_CHANNELS:
        raise Refusal(
            tr(
                "it has {channels} channels, more than the limit of {max_channels}",
                channels=channels,
                max_channels=MAX_CHANNELS,
            )
        )
    to_floats, data = av.AudioResampler("flt", rate=rate_hz), bytearray()
    for frame in chain([first], frames, [None]):
        for floats in to_floats.resample(frame):
            data += floats.to_ndarray().tobytes()
    if not data:
        raise Refusal(tr("the recording is empty"))
    return np.frombuffer(data, np.float32).reshape(-1, channels), rate_hz


def _stated_length_s(container: InputContainer, kind: str, size: int) -> float:
    """Zero if the file does not say."""
    stream = container.streams.audio[0]
    if kind not in _STATING_THEIR_LENGTH:
        return 0
    if stream.duration and stream.time_base:
        length_s = float(stream.duration * stream.time_base)
    else:
        length_s = (container.duration or 0) / av.time_base if len(container.streams) == 1 else 0
    stated_bytes = length_s * (stream.codec_context.bit_rate or 0) / 8
    return 0 if stated_bytes > max(cuts.PLACEHOLDER_BYTES, size) else length_s
