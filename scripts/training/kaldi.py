"""Write the acoustic model in Kaldi's binary form, without Kaldi."""

import struct
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.acoustic import SHAPE

FBANK_CONF = "--num-mel-bins=40\n--low-freq=60\n--high-freq=7600\n--dither=0\n--sample-frequency=16000\n"
# --max-mem narrows the lattice of ordinary talk, which would otherwise take seconds to rank.
MODEL_CONF = f"""\
--frame-subsampling-factor={SHAPE.stride}
--frames-per-chunk=96
--acoustic-scale=1.0
--beam=17
--lattice-beam=10
--max-mem=500000
--max-active=2000
--endpoint.silence-phones=1
"""


def integer(value: int) -> bytes:
    return struct.pack("<bi", 4, value)


def real(value: float) -> bytes:
    return struct.pack("<bf", 4, value)


def integers(values: list[int]) -> bytes:
    return integer(len(values)) + struct.pack(f"<{len(values)}i", *values)


def vector(values: Samples | list[float]) -> bytes:
    return b"FV " + integer(len(values)) + np.asarray(values, "<f4").tobytes()


def matrix(values: Samples) -> bytes:
    """Kaldi's 16-bit compressed form, which halves the file."""
    lowest, span = float(values.min()), float(np.ptp(values))
    steps = np.round((values - lowest) / span * 65535).astype("<u2")
    return b"CM2 " + struct.pack("<ffii", lowest, span, *values.shape) + steps.tobytes()


def transition_model(count: int) -> bytes:
    """One single-state phone an output, so that output i has the transition ids 2i+1 and 2i+2."""
    emitting = integer(0) + integer(2) + integer(0) + real(0.5) + integer(1) + real(0.5)
    states = integer(2) + emitting + integer(-1) + integer(0)
    topology = integers(list(range(1, count + 1))) + integers([-1] + [0] * count) + integer(1) + states
    triples = b"".join(integer(at + 1) + integer(0) + integer(at) for at in range(count))
    return b"".join([
        b"<TransitionModel> <Topology> ", topology, b"</Topology> <Triples> ", integer(count), triples,
        b"</Triples> <LogProbs> ", vector([0.0] + [float(np.log(0.5))] * 2 * count),
        b"</LogProbs> </TransitionModel> ",
    ])  # fmt: skip


def affine(weight: Samples, bias: Samples) -> bytes:
    body = b"<LinearParams> " + matrix(weight) + b"<BiasParams> " + vector(bias)
    return b"<FixedAffineComponent> " + body + b"</FixedAffineComponent> "


def nonlinearity(kind: bytes, size: int) -> bytes:
    body = (
        b"<Dim> "
        + integer(size)
        + b"<ValueAvg> "
        + vector([])
        + b"<DerivAvg> "
        + vector([])
        + b"<Count> "
        + real(0)
    )
    return b"<" + kind + b"Component> " + body + b"</" + kind + b"Component> "


def neighbours(node: str, reach: int, step: int) -> str:
    return f"Append({', '.join(f'Offset({node}, {at})' for at in range(-reach, reach + 1, step))})"


def network(weights: Mapping[str, Samples]) -> bytes:
    def layer(at: int) -> bytes:
        return affine(weights[f"weight{at}"], weights[f"bias{at}"])

    relu = nonlinearity(b"RectifiedLinear", len(weights["bias0"]))
    nodes = [("affine0", neighbours("input", SHAPE.splice, 1), layer(0)), ("relu0", "affine0", relu)]
    for at, dilation in enumerate(SHAPE.dilations, 1):
        step = dilation * SHAPE.stride
        nodes.append((f"affine{at}", neighbours(f"relu{at - 1}", step, step), layer(at)))
        nodes.append((f"relu{at}", f"Sum(affine{at}, relu{at - 1})", relu))
    nodes.append(("last", nodes[-1][0], layer(len(SHAPE.dilations) + 1)))
    nodes.append(("scores", "last", nonlinearity(b"LogSoftmax", SHAPE.outputs)))
    lines = [f"input-node name=input dim={SHAPE.inputs}"]
    lines += [f"component-node name={name} component={name} input={source}" for name, source, _ in nodes]
    lines += ["output-node name=output input=scores objective=linear"]
    components = b"".join(f"<ComponentName> {name} ".encode() + component for name, _, component in nodes)
    return b"".join([
        b"<Nnet3> \n", "\n".join(lines).encode(), b"\n\n<NumComponents> ", integer(len(nodes)), components,
        b"</Nnet3> <LeftContext> ", integer(0), b"<RightContext> ", integer(0), b"<Priors> ", vector([]),
    ])  # fmt: skip


def write_model(weights: Mapping[str, Samples], folder: Path) -> None:
    for part in ("am", "conf"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    (folder / "am/final.mdl").write_bytes(b"\0B" + transition_model(SHAPE.outputs) + network(weights))
    (folder / "conf/fbank.conf").write_text(FBANK_CONF, "ascii")
    (folder / "conf/model.conf").write_text(MODEL_CONF, "ascii")
