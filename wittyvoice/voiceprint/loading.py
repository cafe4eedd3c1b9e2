"""Put together a recogniser from the bundled models, the downloaded ones and a player's calibration."""

from pathlib import Path

from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.models.downloads import verifier_weights
from wittyvoice.hearing.models.vosk_model import check_model
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.voiceprint.adapting import apply_saved


def load_recogniser(
    model_dir: Path | None = None, *, verifier: bool = True, profile: str | None = None
) -> Recogniser:
    """Never downloads: without its weights the verifier is left out. Raises ModelError."""
    if model_dir:
        check_model(model_dir)
    recogniser = Recogniser(bundled.checked(), model_dir, verifier_weights() if verifier else None)
    apply_saved(recogniser, profile)
    return recogniser
