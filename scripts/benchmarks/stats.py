"""Times the commands on the history from start to exit as it grows, and the history's share of play.

python -m scripts.benchmarks.stats [--million]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random, random
from statistics import median, quantiles
from timeit import repeat

from scripts.simulated_player import SimulatedPlayer, keep, play, when
from wittyvoice.application.overview import overview
from wittyvoice.history.analysis.bests import work_out_again
from wittyvoice.history.analysis.review import review_round
from wittyvoice.history.analysis.round_list import list_rounds
from wittyvoice.history.analysis.statistics import Scope, load_statistics
from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.history.storage.database import history_path, writing
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE
from wittyvoice.history.storage.store import series_of
from wittyvoice.play.round_info import SOLO_MODES, DisplayKind, Input, Variant
from wittyvoice.rules.calls import Rules

SIZES = (10_000, 100_000)
OPTIONS = ("", "--all", "--json")
RUNS = 5
LIMIT_S = 1.0
LIMIT_MB = 100
TURN_S = 0.1  # some fifteen times as fast as a player
PLAYER = SimulatedPlayer(
    [when(lambda call: call.is_k, 240)], first_day=datetime(2010, 1, 1, 9, tzinfo=UTC)
)  # it plays for years


def write_history(turns: int) -> None:
    """As play leaves it, but with the records worked out once and not after every round."""
    played = set()
    with writing() as connection:
        for id, each in enumerate(play(PLAYER, Random(0), turns), 1):
            keep(connection, DEFAULT_PROFILE, [each], ranked=False)
            played.add(series_of(each.info))
            reasons = ",".join(each.unranked) or None
            connection.execute("UPDATE rounds SET unranked = ? WHERE id = ?", (reasons, id))
            if each.score and not reasons:
                connection.execute(
                    "INSERT INTO results VALUES (?, ?, ?)", (id, each.info.scoring, each.score)
                )
        work_out_again(connection, DEFAULT_PROFILE, played)


def time_stats(*options: str) -> tuple[float, float]:
    """The median of the elapsed time, and of the processor time where the system reports it."""
    command = [sys.executable, "-m", "wittyvoice", "stats", *options]
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy is compiled only once
    subprocess.run(command, capture_output=True, check=True)
    elapsed_s, processor_s = [], []
    for _ in range(RUNS):
        start_s, before = time.perf_counter(), os.times()
        shown = subprocess.run(command, capture_output=True, check=True).stdout
        elapsed_s.append(time.perf_counter() - start_s)
        processor_s.append(sum(os.times()[2:4]) - sum(before[2:4]))
        if not (b"My time" in shown or b"margin_ms" in shown):
            sys.exit("stats showed no statistics")
    return median(elapsed_s), median(processor_s)


def measure(*arguments: str) -> float:
    """Prints what one run of a command takes, and returns its peak memory in MB."""
    command = [sys.executable, "-m", "wittyvoice", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments[0]} failed")
    peak_mb = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"  {arguments[0]:<7} {usage.ru_utime + usage.ru_stime:.2f} s of processor, {peak_mb:.0f} MB")
    return peak_mb


def time_screens() -> str:
    """What the menu and Progress read as they open, in processor time."""
    reads: dict[str, Callable[[], object]] = {
        "the menu": partial(
            overview,
            None,
            Rules.COMPETITION,
            Input.VOICE,
            DisplayKind.WINDOW,
            dict.fromkeys(SOLO_MODES, Variant()),
        ),
        "Progress": load_statistics,
        "a day's rounds": partial(list_rounds, DEFAULT_PROFILE, Scope(day=PLAYER.first_day.date())),
    }
    return "; ".join(
        f"{name} {1000 * median(repeat(read, timer=time.process_time, number=1, repeat=RUNS)):.0f} ms"
        for name, read in reads.items()
    )


def time_play(profile: str) -> str:
    start_s = time.perf_counter()
    saves_ms, ends_ms, warnings = [], [], 0
    with HistoryRecorder(profile) as recorder:
        open_ms = (time.perf_counter() - start_s) * 1000
        for summary in play(PLAYER, Random(1), 200):
            recorder.begin(summary.info)
            for turn in summary.turns:
                time.sleep(TURN_S * 2 * random())
                start_s = time.perf_counter()
                warnings += recorder.record(turn) is not None
                saves_ms.append((time.perf_counter() - start_s) * 1000)
            start_s = time.perf_counter()
            recorder.finish(summary)
            review_round(summary, profile)
            ends_ms.append((time.perf_counter() - start_s) * 1000)
    return (
        f"opening {open_ms:.0f} ms; saving a turn {median(saves_ms):.1f} ms "
        f"(99%: {quantiles(saves_ms, n=100)[-1]:.1f} ms); records and review {median(ends_ms):.0f} ms; "
        f"{warnings} warnings"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--million", action="store_true", help="also a million turns, which takes minutes")
    elapsed_s: dict[int, float] = {}
    peaks_mb = []
    for turns in (*SIZES, 1_000_000) if parser.parse_args().million else SIZES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["WITTYVOICE_HOME"] = folder
            with ProcessPoolExecutor(2) as copies:  # a command's peak memory would include this process's
                copies.submit(write_history, turns).result()
                print(f"{turns:,} turns, {history_path().stat().st_size / 1e6:.1f} MB")
                for options in OPTIONS:
                    taken_s, processor_s = time_stats(*options.split())
                    elapsed_s.setdefault(turns, taken_s)
                    print(f"  stats {options:<18} {taken_s:.2f} s ({processor_s:.2f} s of processor)")
                print(f"  opening:     {copies.submit(time_screens).result()}")
                backup = ("backup", str(Path(folder, "backup.db")))  # the second is over the first
                peaks_mb += [measure(*each) for each in (("rounds",), ("export",), backup, backup)]
                print(f"  one copy:    {copies.submit(time_play, DEFAULT_PROFILE).result()}")
                for line in copies.map(time_play, (DEFAULT_PROFILE, "other")):
                    print(f"  one of two:  {line}")
    small, large = SIZES
    growth = elapsed_s[large] / elapsed_s[small]
    print(f"{large // small} times the turns take {growth:.1f} times as long.")
    if hasattr(os, "getloadavg"):
        print(f"Load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")
    if max(peaks_mb) >= LIMIT_MB:
        sys.exit(f"Missed the target: under {LIMIT_MB} MB.")
    if elapsed_s[large] >= LIMIT_S or growth > large / small:
        sys.exit(f"Missed the target: under {LIMIT_S:.0f} s, growing no faster than the history.")


if __name__ == "__main__":
    main()
