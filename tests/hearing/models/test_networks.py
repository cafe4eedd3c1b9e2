"""The NumPy networks give what PyTorch's gave for the same weights, which a sample holds."""

import numpy as np
import pytest

from tests.support.seeded_networks import PYTORCH_OUTPUTS, SHAPES, encoder_tuning, frames_for, weights_for
from tests.support.speaking import recording
from wittyvoice.hearing.models.tdnn import Tdnn
from wittyvoice.hearing.models.whisper import WhisperEncoder


@pytest.mark.parametrize("name", SHAPES)
def test_a_network_gives_pytorch_s_outputs(name):
    network = Tdnn(SHAPES[name], weights_for(SHAPES[name]))
    with np.load(PYTORCH_OUTPUTS) as wanted:
        assert network.logits(network.hidden(frames_for(SHAPES[name]))) == pytest.approx(
            wanted[name], abs=1e-3
        )


def test_the_tuned_encoder_gives_pytorch_s_outputs(verifier_weights):
    encoded = WhisperEncoder(verifier_weights, encoder_tuning()).encode(recording(0.12, "king", 0.14))
    with np.load(PYTORCH_OUTPUTS) as wanted:
        error = np.abs(encoded[:, ::16] - wanted["encoder"])
    # Not to the bit: NumPy has no erf, so its GELU is the usual approximation.
    assert error.mean() < 0.003
    assert error.max() < 0.1
