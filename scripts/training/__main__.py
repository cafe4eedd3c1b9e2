"""Train every model in `models/`. Each stage resumes where it stopped; see docs/development/training.md."""

import argparse
import hashlib
import subprocess
import sys
import tomllib
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scripts.training.corpus import read_corpora
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.bundled import CHECKSUMS, MODELS


class Stage(NamedTuple):
    job: str
    amount: int = 0  # clips, steps or scenes
    rate: float = 0  # a network's peak learning rate


RECIPE = Path(__file__).with_name("recipe.toml")
ON_REQUEST = {"player": Stage("player")}


def read_recipe(path: Path) -> dict[str, Stage]:
    return {name: Stage(**stage) for name, stage in tomllib.loads(path.read_text("utf-8")).items()}


def save(weights: Mapping[str, Samples], path: Path) -> None:
    halved = {name: value.astype(np.float16) for name, value in weights.items()}
    np.savez_compressed(path, allow_pickle=False, **halved)


def write_checksums(models: Path) -> None:
    files = sorted(p for p in models.rglob("*") if p.is_file() and p.suffix != ".md" and p.name != CHECKSUMS)
    lines = [
        f"{hashlib.sha256(p.read_bytes()).hexdigest()}  {p.relative_to(models).as_posix()}\n" for p in files
    ]
    (models / CHECKSUMS).write_text("".join(lines), "ascii")


def train_network(name: str, stage: Stage, seed: int, given: argparse.Namespace) -> None:
    from scripts.training import acoustic, kaldi, verifier, voice
    from scripts.training.bank import load_bank
    from scripts.training.loop import Course

    course = Course(stage.amount, stage.rate, seed, given.work / f"{name}.pt", given.start_from)
    bank = load_bank(given.work, held_out=False)
    match name:
        case "voice":
            save(voice.train_voice(bank, course), given.models / "voice.npz")
        case "verifier":
            save(verifier.train_verifier(bank, course), given.models / "verifier.npz")
        case "acoustic":
            weights = acoustic.train_acoustic(bank, course, given.models / "verifier.npz")
            kaldi.write_model(weights, given.models / "vosk")


def run_stage(name: str, stage: Stage, given: argparse.Namespace) -> None:
    work, models = given.work, given.models
    seed = given.seed + zlib.crc32(name.encode())  # whatever stages come before it
    amount = given.amount or stage.amount
    match stage.job:
        case "synthesise":
            from scripts.training.synthesis import synthesise

            if given.kokoro_voices:
                synthesise(name, work, given.kokoro_voices, amount, seed)
        case "chimes":
            from scripts.training.chimes import write_chimes

            write_chimes(work, amount, seed)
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
        case "network":
            train_network(name, stage._replace(amount=amount), seed, given)
    write_checksums(models)


def main() -> None:
    recipe = read_recipe(RECIPE)
    parser = argparse.ArgumentParser(prog="python -m scripts.training", description=__doc__)
    parser.add_argument("work", type=Path, help="where clips and checkpoints are kept")
    parser.add_argument("corpora", type=Path, nargs="+", help="the folders that each hold a corpus.tsv")
    parser.add_argument(
        "--kokoro-voices", type=Path, help="kokoro-js's voices folder; without it nothing is synthesised"
    )
    parser.add_argument("--stage", choices=[*recipe, *ON_REQUEST], help="run only this stage")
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
        run_stage(given.stage, (recipe | ON_REQUEST)[given.stage], given)
        return
    for stage in recipe:  # a process each: kaldifst and vosk hang when imported together
        subprocess.run(
            [sys.executable, "-m", "scripts.training", *sys.argv[1:], "--stage", stage], check=True
        )


if __name__ == "__main__":
    main()
