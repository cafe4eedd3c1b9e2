"""What the game's own sounds cost hearing: the accuracy benchmark, with and without them in the recordings.

Each recording gets a sound as its card is shown, as in Sprint, and again at its verdict, where a second word
may still come. Both are up to 300 ms late, as through Bluetooth. It exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile
from threadpoolctl import threadpool_limits

from scripts.benchmarks import accuracy
from scripts.benchmarks.accuracy import PLAYERS, Result, hear, percent, scores
from scripts.benchmarks.cases import GROUPS, Case, Score, add_case_options, cases_for, subsample
from scripts.benchmarks.timing import Table
from wittyvoice.audio.effects import IN_A_ROUND, STREAK_SEMITONES, Effect, samples_of
from wittyvoice.audio.files import read_audio
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.hearing.certainty import Heard
from wittyvoice.hearing.listener import HearingReport
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.stream import StreamHearing
from wittyvoice.play.room import RoomMonitor
from wittyvoice.rules.calls import Rules, parse_expected
from wittyvoice.rules.referee import rule
from wittyvoice.rules.turn import Question

MOST_POINTS, MOST_MS = 1.0, 5.0
LOWEST_HZ = 250  # of a laptop's speaker
DIRECT_DB, REVERBERATION_S = 16, 0.5  # it is three times as near as the player, whose voice has 6 dB
_BLOCK = RATE_HZ // 50


class Remembering(Recogniser):
    """Recognises the same samples only once, since most voices are heard three times here."""

    def __init__(self, recogniser: Recogniser) -> None:
        self.voice, self._recogniser = recogniser.voice, recogniser
        self._heard: dict[int, Heard] = {}

    def recognise(self, audio: Samples) -> Heard:
        key = hash(audio.tobytes())
        if key not in self._heard:
            self._heard[key] = self._recogniser.recognise(audio)
        return self._heard[key]


def through_a_laptop(sound: Samples, rng: np.random.Generator) -> Samples:
    """As its own microphone takes it, at full scale."""
    time_s = np.arange(round(REVERBERATION_S * RATE_HZ)) / RATE_HZ
    room = rng.standard_normal(len(time_s)) * 1000 ** (-time_s / REVERBERATION_S)
    room *= 10 ** (-DIRECT_DB / 20) / np.linalg.norm(room)
    room[0], size = 1, len(sound) + len(room)
    pitch = 1j * np.fft.rfftfreq(size, 1 / RATE_HZ) / LOWEST_HZ
    speaker = pitch**2 / (pitch**2 + 2**0.5 * pitch + 1)
    heard = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(room, size) * speaker, size)
    return np.asarray(heard / np.abs(heard).max(), np.float32)


def verdict_sample(recording: Samples, expected: str, recogniser: Recogniser) -> int:
    """Where a round would give its verdict, or else the recording's end."""
    hearing, room = StreamHearing(recogniser), RoomMonitor(HearingReport(0), 0, can_chatter=True)
    question = Question(parse_expected(expected), Rules.COMPETITION, ball_by_key=False)
    for end in range(_BLOCK, len(recording), _BLOCK):
        room.take(hearing.report(hearing.feed(recording[end - _BLOCK : end])), end / RATE_HZ, 0)
        if rule(question, room.observed(0)):
            return end
    return len(recording)


def with_sounds(case: Case, effect: Effect, recogniser: Recogniser, given: argparse.Namespace) -> Samples:
    recording, rng = read_audio(case.path), np.random.default_rng([given.seed, int(case.path.stem)])
    semitones = int(rng.choice(STREAK_SEMITONES)) if effect is Effect.RIGHT else 0
    sound = through_a_laptop(samples_of(effect, semitones), rng)
    sound *= np.abs(recording).max() * 10 ** (given.level_db / 20)
    late = round(rng.uniform(0, given.late_ms / 1000) * RATE_HZ)
    mixed: Samples = soundfile.read(case.path, dtype="float32")[0]  # raw, as `hear` conditions it
    for start in (0, verdict_sample(recording, case.expected, recogniser)):
        part = mixed[start + late :][: len(sound)]
        part += sound[: len(part)]
    return mixed.clip(-1, 1)


def compare(cases: Sequence[Case], real: Recogniser, given: argparse.Namespace) -> tuple[list[Result], ...]:
    """The results without the sounds, and with them. The recordings take the sounds in turn."""
    effects = [Effect[name.upper()] for name in given.sounds]
    plain, sounded = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "turn.wav")
        for index, case in enumerate(cases):
            recogniser = Remembering(real)
            plain.append(hear(recogniser, case))
            mixed = with_sounds(case, effects[index % len(effects)], recogniser, given)
            soundfile.write(path, mixed, RATE_HZ, subtype="FLOAT")
            sounded.append(replace(hear(recogniser, replace(case, path=path)), case=case))
    return plain, sounded


def moved_ms(plain: Result, sounded: Result) -> float | None:
    """Of an accepted call's time, or of an onset that people have rated."""
    first, second = (r.onset_ms if r.case.group == "onset" else r.reaction_ms for r in (plain, sounded))
    return None if first is None or second is None else second - first


def print_changes(plain: list[Result], sounded: list[Result]) -> None:
    for before, after in zip(plain, sounded, strict=True):
        rescored = any(after.players[name].score is not each.score for name, each in before.players.items())
        if rescored or abs(moved_ms(before, after) or 0) > MOST_MS:
            right = " -> ".join(f"{r.players[PLAYERS[0]].verdict}: {r.heard}" for r in (before, after))
            print(f"{before.case.path.name} {before.case.group}: {right}")
    print()


def print_costs(plain: list[Result], sounded: list[Result], table: Table) -> None:
    for player in PLAYERS:
        losses = {
            group: percent(before, Score.FAIR) - percent(scores(sounded, player, group), Score.FAIR)
            for group in GROUPS
            if (before := scores(plain, player, group))
        }
        for group, loss in losses.items():
            if loss > MOST_POINTS or group == max(losses, key=losses.__getitem__):
                name = f"{player}'s fair rulings lost: {group}, of {scores(plain, player, group).total()}"
                table.row(name, f"{loss:.1f} points", f"{MOST_POINTS:g}", loss <= MOST_POINTS)
        before_n, after_n = (
            sum(scores(run, player, group)[Score.FAIR] for group in GROUPS) for run in (plain, sounded)
        )
        table.row(f"{player}'s fair rulings in all, without / with", f"{before_n:,} / {after_n:,}")
    moves_ms = np.array([ms for ms in map(moved_ms, plain, sounded) if ms is not None])
    table.row(f"Times moved by over {MOST_MS:g} ms", f"{sum(abs(moves_ms) > MOST_MS)} of {len(moves_ms):,}")
    table.row(
        "Mean move / 99th percentile", f"{moves_ms.mean():+.2f} / {np.percentile(abs(moves_ms), 99):.1f} ms"
    )
    table.at_most("Largest move", abs(moves_ms).max(), MOST_MS, " ms", 1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmarks.sounds", description=__doc__)
    add_case_options(parser)
    accuracy.add_model_options(parser)
    add, names = parser.add_argument, [effect.name.lower() for effect in IN_A_ROUND]
    add("--every", type=int, default=1, metavar="N", help="only one recording in N of each group")
    add("--sounds", nargs="+", choices=names, default=names, help="the recordings take them in turn")
    add("--level-db", type=float, default=0, help="a sound's peak over the voice's")
    add("--late-ms", type=float, default=300, help="the most by which a sound is late")
    add("--changes", action="store_true", help="list each recording that fared otherwise")
    given, missed = parser.parse_args(), False
    with threadpool_limits(1), cases_for(given) as cases:
        for name, recogniser in accuracy.recognisers_for(given).items():
            print(f"\n{name}\n")
            plain, sounded = compare(subsample(cases, GROUPS, given.every), recogniser, given)
            if given.changes:
                print_changes(plain, sounded)
            print_costs(plain, sounded, table := Table())
            missed |= table.missed
    sys.exit(missed)


if __name__ == "__main__":
    main()
