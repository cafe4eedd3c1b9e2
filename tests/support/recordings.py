"""Writes audio files."""

import io
from types import SimpleNamespace

import av
import numpy as np
import soundfile

# The container and codec of what phones, browsers and Windows record.
RECORDERS = {
    "M4A": ("ipod", "aac"),
    "lossless M4A": ("ipod", "alac"),
    "AAC": ("adts", "aac"),
    "WebM": ("webm", "libopus"),
    "Opus": ("ogg", "libopus"),
    "WMA": ("asf", "wmav2"),
}


def write(path, samples, rate_hz, kind, piped=False):
    if kind not in RECORDERS and not piped:
        return soundfile.write(path, samples, rate_hz, format=kind)
    container_name, codec = RECORDERS.get(kind, (kind.lower(), kind.lower()))
    data = io.BytesIO()
    with av.open(SimpleNamespace(write=data.write) if piped else data, "w", container_name) as container:
        stream = container.add_stream(codec, rate_hz, layout="mono")
        stream.codec_context.bit_rate = 48_000
        frame = av.AudioFrame.from_ndarray(np.float32([samples]), "flt", "mono")
        frame.sample_rate, frame.pts = rate_hz, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path.write_bytes(data.getvalue())


def piped_mp3(path, samples, mode):
    """Without the first frame, which an encoder goes back to fill with the length."""
    soundfile.write(path, samples, 48_000, format="MP3", bitrate_mode=mode, compression_level=0.5)
    data = path.read_bytes()
    path.write_bytes(data[data.index(data[:2], 4) :])
    return path
