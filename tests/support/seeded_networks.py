"""Networks with seeded weights. Run with the train extra, this writes what PyTorch makes of them."""

from pathlib import Path

import numpy as np

from tests.support.speaking import recording
from wittyvoice.hearing.models import acoustic, verifier, voice
from wittyvoice.hearing.models.downloads import get_verifier
from wittyvoice.hearing.models.spectra import whisper_mel
from wittyvoice.hearing.models.whisper import WIDTH

PYTORCH_OUTPUTS = Path(__file__).parents[1] / "samples/pytorch-outputs.npz"
SHAPES = {"voice": voice.SHAPE, "verifier": verifier.SHAPE, "acoustic": acoustic.SHAPE}


def drawn(seed, rows, columns):
    """From NumPy's old generator, whose numbers never change."""
    return (np.random.RandomState(seed).randn(rows, columns) / columns**0.5).astype(np.float32)


def frames_for(shape):
    return drawn(99, 40, shape.inputs) * shape.inputs**0.5


def weights_for(shape):
    inner = [(shape.width, 3 * shape.width)] * len(shape.dilations)
    sizes = [(shape.width, shape.inputs * (2 * shape.splice + 1)), *inner, (shape.outputs, shape.width)]
    weights = {f"weight{at}": drawn(at, *size) for at, size in enumerate(sizes)}
    return weights | {f"bias{at}": drawn(at, 1, rows)[0] for at, (rows, _) in enumerate(sizes)}


def encoder_tuning():
    sizes = {"conv2": (WIDTH, 3 * WIDTH), "layers.1.fc1": (4 * WIDTH, WIDTH)}
    ups = {f"{name}.up": drawn(1, rows, 16) / 8 for name, (rows, _) in sizes.items()}
    return ups | {f"{name}.down": drawn(2, 16, columns) for name, (_, columns) in sizes.items()}


def from_pytorch():
    import torch

    from scripts.training.encoder import TunedEncoder
    from scripts.training.network import Network

    outputs = {}
    for name, shape in SHAPES.items():
        network, frames = Network(shape).requires_grad_(False), torch.from_numpy(frames_for(shape))[None]
        network.start_from(weights_for(shape), frames)
        outputs[name] = network(frames)[0].numpy()
    encoder = TunedEncoder(get_verifier()).requires_grad_(False)
    encoder.start_from(encoder_tuning())
    mel = torch.from_numpy(whisper_mel(recording(0.12, "king", 0.14)))
    return outputs | {"encoder": encoder(mel[None])[0, :, ::16].numpy()}


if __name__ == "__main__":
    np.savez_compressed(PYTORCH_OUTPUTS, **from_pytorch())
