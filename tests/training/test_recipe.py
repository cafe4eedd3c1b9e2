"""The whole recipe on a few sentences. Needs the train extra, eSpeak NG and FluidSynth."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr

from scripts.training.corpus import is_held_out
from tests.support.speaking import recording
from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.recogniser import Recogniser

pytest.importorskip("torch", reason="the train extra is not installed")
pytestmark = [
    pytest.mark.skipif(
        not all(map(shutil.which, ("espeak-ng", "fluidsynth"))),
        reason="eSpeak NG or FluidSynth is not installed",
    ),
    pytest.mark.timeout(1200),
]

SENTENCES = (
    "pick. top. king. long song.",
    "take. pot. coffee. sing. ring.",
    "big. dog. good. tea. hum. far. fun.",
    "happy. little. much. cut. some. bird.",
)


def write_corpus(folder):
    names = [f"reader{number}" for number in range(40)]
    speakers = [next(n for n in names if is_held_out(n) == held_out) for held_out in (False, True)]
    rows = ["path\tspeaker\ttext"]
    for speaker, voice in zip(speakers, ("en-us", "en-us+m3"), strict=True):
        for number, text in enumerate(SENTENCES):
            path = folder / f"{speaker}-{number}.wav"
            subprocess.run(["espeak-ng", "-v", voice, "-s", "130", "-w", path, text], check=True)
            audio, rate_hz = soundfile.read(path)
            soundfile.write(path, recording(0.4, soxr.resample(audio, rate_hz, 16000) * 0.7, 0.2), 16000)
            rows.append(f"{path.name}\t{speaker}\t{text}")
    (folder / "corpus.tsv").write_text("\n".join(rows), "utf-8")


def test_every_stage_runs_and_gives_models_that_load(tmp_path, verifier_weights):
    corpus, voices, work, models = (tmp_path / name for name in ("corpus", "voices", "work", "models"))
    corpus.mkdir()
    write_corpus(corpus)
    voices.mkdir()
    for seed in (1, 2):  # Kokoro speaks in any style, if badly
        np.random.default_rng(seed).normal(0, 0.1, (40, 256)).astype(np.float32).tofile(
            voices / f"ff_{seed}.bin"
        )
    options = ["--kokoro-voices", voices, "--models", models, "--amount", "3"]
    subprocess.run([sys.executable, "-m", "scripts.training", work, corpus, *options], check=True)

    def files(folder):
        return {
            path.relative_to(folder) for path in folder.rglob("*") if path.is_file() and path.suffix != ".md"
        }

    assert files(bundled.checked(models)) == files(bundled.MODELS)
    for folder in ("english", "aspirates", "fillers", "french"):
        assert len(list((work / "synthetic" / folder).glob("*.flac"))) == 3
    assert "other" in (work / "validation/clips.tsv").read_text("utf-8")
    heard = Recogniser(models, encoder=verifier_weights).recognise(recording(0.12, "ping", 0.14))
    assert sum(chance for _, chance in heard.chances) == pytest.approx(1, abs=0.01)
