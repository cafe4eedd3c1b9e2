"""Our acoustic model's inner view of a sound, which Vosk does not expose and calibration needs."""

import re
import struct
from pathlib import Path

import numpy as np

from wittyvoice.hearing.models.tdnn import Shape, Tdnn, Tensor

SHAPE = Shape(inputs=40, width=384, outputs=36, splice=4, stride=3, dilations=(1, 1, 1, 2, 2, 3, 1))
VOWEL_UNITS, STOP_UNITS = slice(1, 12), slice(12, 18)  # as in scripts/training/phones.py


def read_weights(model_file: Path) -> dict[str, Tensor]:
    """Read the affine layers of a `final.mdl` that `scripts/training/kaldi.py` wrote."""
    data = model_file.read_bytes()
    weights: dict[str, Tensor] = {}
    for at, found in enumerate(re.finditer(rb"<LinearParams> CM2 ", data)):
        lowest, span, rows, columns = struct.unpack_from("<ffii", data, found.end())
        steps = np.frombuffer(data, "<u2", rows * columns, found.end() + 16).reshape(rows, columns)
        weights[f"weight{at}"] = lowest + steps.astype(np.float32) * (span / 65535)
        bias_at = found.end() + 16 + steps.nbytes + len(b"<BiasParams> FV ") + 5
        weights[f"bias{at}"] = np.frombuffer(data, "<f4", rows, bias_at)
    return weights


def read_network(model_file: Path) -> Tdnn:
    return Tdnn(SHAPE, read_weights(model_file))
