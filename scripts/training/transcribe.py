"""Model-label the corpus recordings that have no text, for the sake of their many speakers."""

import json
from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForCTC, AutoProcessor

from scripts.hub import WAV2VEC2
from scripts.training.corpus import Recording
from scripts.training.precision import fast_products

SOURCE = "librispeech"  # the coffee orders have no text either, but hardly an "ing" or "ong" to splice


def transcripts(recordings: Sequence[Recording], work: Path) -> dict[str, str]:
    """The text of each such recording, by its name. They are kept in `transcripts.json`."""
    kept = work / "transcripts.json"
    texts: dict[str, str] = json.loads(kept.read_text("utf-8")) if kept.exists() else {}
    wanted = [r for r in recordings if not r.text and r.name.startswith(SOURCE) and r.name not in texts]
    if wanted:
        processor = AutoProcessor.from_pretrained(WAV2VEC2.repository, revision=WAV2VEC2.revision)
        model = AutoModelForCTC.from_pretrained(WAV2VEC2.repository, revision=WAV2VEC2.revision).eval()
    for recording in wanted:
        inputs = processor(recording.read(), sampling_rate=16000, return_tensors="pt").input_values
        with torch.inference_mode(), fast_products():
            texts[recording.name] = processor.decode(model(inputs).logits[0].argmax(-1)).lower()
        kept.write_text(json.dumps(texts), "utf-8")
    return texts
