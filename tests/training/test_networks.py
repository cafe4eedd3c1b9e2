"""Trained weights reach NumPy and Vosk unchanged. Needs the train extra."""

import pytest

from wittyvoice.hearing.models import acoustic, verifier, voice
from wittyvoice.hearing.models.tdnn import Tdnn

torch = pytest.importorskip("torch", reason="the train extra is not installed")

from scripts.training.kaldi import write_model  # noqa: E402
from scripts.training.network import Network  # noqa: E402


def used_network(shape):
    """With statistics in its norms, as after training; and frames to try it on."""
    torch.manual_seed(0)
    network, frames = Network(shape), torch.randn(4, 60, shape.inputs) * 2 + 1
    for _ in range(20):
        network(frames)
    return network.eval().requires_grad_(False), frames


def in_numpy(shape, weights, frames):
    network = Tdnn(shape, weights)
    return network.logits(network.hidden(frames.numpy()))


@pytest.mark.parametrize("shape", [voice.SHAPE, verifier.SHAPE, acoustic.SHAPE])
def test_a_network_gives_the_same_in_numpy_and_when_trained_further(shape):
    network, frames = used_network(shape)
    wanted = network(frames)[0].numpy()
    assert in_numpy(shape, network.weights(), frames[0]) == pytest.approx(wanted, abs=1e-3)
    continued = Network(shape).requires_grad_(False)
    continued.start_from(network.weights(), frames)
    assert continued(frames)[0].numpy() == pytest.approx(wanted, abs=1e-3)


def test_the_acoustic_model_survives_kaldi_s_format(tmp_path):
    network, frames = used_network(acoustic.SHAPE)
    write_model(network.weights(), tmp_path)
    written = acoustic.read_weights(tmp_path / "am/final.mdl")
    assert in_numpy(acoustic.SHAPE, written, frames[0]) == pytest.approx(network(frames)[0].numpy(), abs=0.01)
