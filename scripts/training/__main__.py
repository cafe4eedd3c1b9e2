"""Train every model in `models/`. Each stage resumes where it stopped; see docs/development/training.md."""

import argparse
import hashlib
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from scripts.training.corpus import read_corpora
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.bundled import CHECKSUMS, MODELS

# Each stage's amount of work: clips, steps or scenes.
STAGES = {
    "synthesise": 600, "align": 0, "bank": 0, "validation": 0, "voice": 8000, "verifier": 5000,
    "acoustic": 9000, "aspirates": 600, "acoustic-further": 5000, "verifier-further": 4000,
    "acoustic-wider": 8000, "fillers": 300, "acoustic-last": 9000, "verifier-last": 12_000,
    "voice-last": 20_000, "graph": 0, "certainty": 3000,
}  # fmt: skip
ROUNDS = {"": 1, "further": 2, "wider": 2, "last": 3}  # by what follows a network's name
ON_REQUEST = ("player",)


def save(weights: Mapping[str, Samples], path: Path) -> None:
    halved = {name: value.astype(np.float16) for name, value in weights.items()}
    np.savez_compressed(path, allow_pickle=False, **halved)


def write_checksums(models: Path) -> None:
    files = sorted(p for p in models.rglob("*") if p.is_file() and p.suffix != ".md" and p.name != CHECKSUMS)
    lines = [
        f"{hashlib.sha256(p.read_bytes()).hexdigest()}  {p.relative_to(models).as_posix()}\n" for p in files
    ]
    (models / CHECKSUMS).write_text("".join(lines), "ascii")


def train_network(stage: str, steps: int, given: argparse.Namespace) -> None:
    from scripts.training import acoustic, kaldi, verifier, voice
    from scripts.training.additions import additions
    from scripts.training.bank import load_bank
    from scripts.training.loop import Course

    seed = given.seed + list(STAGES).index(stage)
    network, _, further = stage.partition("-")
    course = Course(steps, seed, given.work / f"{stage}.pt", given.models if further else given.start_from)
    bank = load_bank(given.work, held_out=False)
    bank += additions(given.work, bank, ROUNDS[further], seed)
    match network:
        case "voice":
            save(voice.train_voice(bank, course), given.models / "voice.npz")
        case "verifier":
            save(verifier.train_verifier(bank, course), given.models / "verifier.npz")
        case "acoustic":
            teacher = given.models / "verifier.npz"
            weights = acoustic.train_acoustic(bank, course, teacher, widen=further == "wider")
            kaldi.write_model(weights, given.models / "vosk")


def run_stage(stage: str, given: argparse.Namespace) -> None:
    work, models, seed = given.work, given.models, given.seed
    amount = given.amount or STAGES.get(stage, 0)
    match stage:
        case "synthesise" | "aspirates" | "fillers":
            from scripts.training.synthesis import SYNTHESISERS

            if given.kokoro_voices:
                SYNTHESISERS[stage](work, given.kokoro_voices, amount, seed)
        case "align":
            from scripts.training.align import align_corpus
            from scripts.training.transcribe import transcripts

            recordings = read_corpora(given.corpora)
            align_corpus(recordings, transcripts(recordings, work), work)
        case "bank":
            from scripts.training.bank import build_bank

            build_bank(read_corpora(given.corpora), work, seed)
        case "validation":
            from scripts.training.validation import write_validation_voices

            write_validation_voices(work, work / "validation", seed)
        case "graph":
            from scripts.training.graph import write_graph

            write_graph(models / "vosk")
        case "certainty":
            from scripts.training.weighing import fit_certainty

            fit_certainty(work, models, amount, seed)
        case "player":
            from scripts.training.player import record_player

            record_player(given.kokoro_voices)
        case _:
            train_network(stage, amount, given)
    write_checksums(models)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.training", description=__doc__)
    parser.add_argument("work", type=Path, help="where clips and checkpoints are kept")
    parser.add_argument("corpora", type=Path, nargs="+", help="the folders that each hold a corpus.tsv")
    parser.add_argument(
        "--kokoro-voices", type=Path, help="kokoro-js's voices folder; without it nothing is synthesised"
    )
    parser.add_argument("--stage", choices=[*STAGES, *ON_REQUEST], help="run only this stage")
    parser.add_argument("--models", type=Path, default=MODELS, help="where the models are written")
    parser.add_argument("--start-from", type=Path, help="a copy of a models folder, to train further")
    parser.add_argument(
        "--amount", type=int, help="this many clips, steps or scenes, in place of the recipe's"
    )
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if given.stage == "player" and not given.kokoro_voices:
        parser.error("the player stage needs --kokoro-voices")
    for folder in (given.work, given.models):
        folder.mkdir(parents=True, exist_ok=True)
    if given.stage:
        run_stage(given.stage, given)
        return
    for stage in STAGES:  # a process each: kaldifst and vosk hang when imported together
        subprocess.run(
            [sys.executable, "-m", "scripts.training", *sys.argv[1:], "--stage", stage], check=True
        )


if __name__ == "__main__":
    main()
