"""The one-turn recordings of real voices that `make-turns` makes, and which rulings are fair for each."""

import argparse
import csv
import hashlib
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from wittyvoice.rules.verdicts import Ruling, Verdict

CALL_GROUPS = (
    "quiet", "shouted", "shouted-room", "double", "clipped", "high", "noisy", "accent",
    "real", "french", "european", "suppressed",
)  # fmt: skip
VOID_IS_AS_GOOD = ("gated", "slow-double")
GROUPS = (
    *CALL_GROUPS, "click", "after", "others", "processed", *VOID_IS_AS_GOOD,
    "stutter", "filler", "head-start", "chime-first", "late-half", "other", "noise", "chime", "onset",
)  # fmt: skip


class Score(StrEnum):
    FAIR = "fair"
    VOID = "void"
    UNFAIR = "unfair"


@dataclass(frozen=True)
class Case:
    """A recording that starts as the card is shown."""

    path: Path
    group: str
    said: str  # empty when it holds no call
    not_said: str  # a call one step away, which a wrong player should have said
    speaker: str
    earliest_ms: int  # the bounds of a fair reaction time
    latest_ms: int

    @property
    def expected(self) -> str:
        """What the card asks of a right player."""
        return self.said or ("silence" if self.group in ("noise", "chime") else "ping")

    def is_timed_well(self, time_ms: float | None) -> bool:
        return time_ms is not None and self.earliest_ms <= time_ms <= self.latest_ms

    def score_right_player(self, ruling: Ruling, onset_ms: float | None) -> Score:
        accepted = ruling.correct and self.is_timed_well(ruling.reaction_ms)
        match self.group:
            case "onset":
                return Score.FAIR if self.is_timed_well(onset_ms) else Score.UNFAIR
            case "other" | "late-half":
                fair = not ruling.correct
            case "noise" | "chime":
                fair = ruling.correct
            case "stutter" | "filler":
                fair = ruling.fault
            case "head-start":
                fair = accepted or ruling.verdict in (Verdict.STUTTER, Verdict.FILLER)
            case _:
                fair = accepted
        return Score.FAIR if fair else Score.VOID if ruling.void else Score.UNFAIR


def score_wrong_player(ruling: Ruling) -> Score:
    return Score.FAIR if ruling.fault else Score.VOID if ruling.void else Score.UNFAIR


def add_case_options(parser: argparse.ArgumentParser) -> None:
    """The options that `cases_for` reads."""
    add = parser.add_argument
    add("shared", type=Path, help="the folder that holds voices/ and tools/make-turns")
    add("--voices", type=Path, metavar="DIR", help="other clips, in a folder shaped like voices/")
    add("--turns", type=Path, metavar="DIR", help="keep the recordings here, and reuse them next time")
    add("--seed", type=int, default=0, help="for the recordings' rooms, noise and gaps")


@contextmanager
def cases_for(given: argparse.Namespace) -> Iterator[list[Case]]:
    with tempfile.TemporaryDirectory() as scratch:
        tool, voices = given.shared / "tools/make-turns", given.voices or given.shared / "voices"
        yield make_cases(tool, voices, given.turns or Path(scratch), given.seed)


def make_cases(tool: Path, voices: Path, folder: Path, seed: int) -> list[Case]:
    """Makes the recordings in `folder`, unless it holds the very same ones already."""
    recipe = hashlib.sha256(tool.read_bytes() + (voices / "clips.tsv").read_bytes() + b"%d" % seed)
    stamp = folder / "made-from.sha256"
    if not stamp.is_file() or stamp.read_text("ascii") != recipe.hexdigest():
        stamp.unlink(missing_ok=True)
        subprocess.run([sys.executable, tool, voices, folder, str(seed)], check=True, stdout=subprocess.PIPE)
        stamp.write_text(recipe.hexdigest(), "ascii")
    return read_cases(folder)


def read_cases(folder: Path) -> list[Case]:
    with (folder / "turns.tsv").open(encoding="utf-8") as index:
        return [
            Case(
                folder / row["path"],
                row["group"],
                row["said"],
                row["not_said"],
                row["speaker"],
                int(row["earliest_ms"]),
                int(row["latest_ms"]),
            )
            for row in csv.DictReader(index, delimiter="\t")
        ]


def subsample(cases: Sequence[Case], groups: Sequence[str], every: int) -> list[Case]:
    """One in `every` of each group, always the same ones. A stride would pick just one kind of scene."""
    chosen = []
    for group in groups:
        members = [case for case in cases if case.group == group]
        random.Random(group).shuffle(members)
        chosen += sorted(members[::every], key=lambda case: case.path)
    return chosen
