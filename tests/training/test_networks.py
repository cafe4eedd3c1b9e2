"""The NumPy networks that players run give what PyTorch's gave in training. Needs the train extra."""

import numpy as np
import pytest

from tests.hearing.speaking import recording
from wittyvoice.hearing.models import acoustic, verifier, voice
from wittyvoice.hearing.models.spectra import whisper_mel
from wittyvoice.hearing.models.tdnn import Tdnn
from wittyvoice.hearing.models.whisper import WhisperEncoder

torch = pytest.importorskip("torch", reason="the train extra is not installed")

from scripts.training.encoder import TunedEncoder  # noqa: E402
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


def test_the_tuned_encoder_gives_the_same_in_numpy(verifier_weights):
    audio = recording(0.12, "king", 0.14)
    mel = torch.from_numpy(whisper_mel(audio))[None]
    torch.manual_seed(0)
    encoder = TunedEncoder(verifier_weights).requires_grad_(False)
    untuned = encoder(mel)[0].numpy()
    for factor in encoder.ups:
        factor.normal_(0, 0.03)
    tuned = encoder(mel)[0].numpy()
    assert np.abs(tuned - untuned).mean() > 0.05
    # Not to the bit: NumPy has no erf, so its GELU is the usual approximation.
    error = np.abs(WhisperEncoder(verifier_weights, encoder.weights()).encode(audio) - tuned)
    assert error.mean() < 0.003
    assert error.max() < 0.1
