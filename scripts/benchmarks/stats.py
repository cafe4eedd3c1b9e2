"""Times `wittyvoice stats` from start to exit as the history grows, and the history's share of play."""

import os
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from random import Random
from statistics import median, quantiles

from scripts.simulated_player import Player, keep, play, when
from wittyvoice.history.bests import series_of, work_out_again
from wittyvoice.history.database import history_path, writing
from wittyvoice.history.profiles import DEFAULT_PROFILE
from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.history.review import review_round

SIZES = (10_000, 100_000)
OPTIONS = ("", "--json", "--profile default")
RUNS = 5
LIMIT_S = 1.0
PLAYER = Player(
    [when(lambda call: call.is_k, 240)], first_day=datetime(2020, 1, 1, 9, tzinfo=UTC)
)  # it plays for years


def write_history(turns: int) -> None:
    """As play leaves it, but with the records worked out once and not after every round."""
    rounds = list(play(PLAYER, Random(0), turns))
    with writing() as connection:
        keep(connection, DEFAULT_PROFILE, rounds, ranked=False)
        for id, each in enumerate(rounds, 1):
            reasons = ",".join(each.unranked) or None
            connection.execute("UPDATE rounds SET unranked = ? WHERE id = ?", (reasons, id))
            if each.score and not reasons:
                connection.execute(
                    "INSERT INTO results VALUES (?, ?, ?)", (id, each.info.scoring, each.score)
                )
        work_out_again(connection, DEFAULT_PROFILE, {series_of(each.info) for each in rounds})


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
        if b"TONG" not in shown.upper():
            sys.exit("stats showed no statistics")
    return median(elapsed_s), median(processor_s)


def time_play() -> str:
    start_s = time.perf_counter()
    saves_ms, ends_ms = [], []
    with HistoryRecorder() as recorder:
        open_ms = (time.perf_counter() - start_s) * 1000
        for summary in play(PLAYER, Random(1), 500):
            recorder.begin(summary.info)
            for turn in summary.turns:
                start_s = time.perf_counter()
                recorder.record(turn)
                saves_ms.append((time.perf_counter() - start_s) * 1000)
            start_s = time.perf_counter()
            recorder.finish(summary)
            review_round(summary)
            ends_ms.append((time.perf_counter() - start_s) * 1000)
    return (
        f"opening {open_ms:.0f} ms; saving a turn {median(saves_ms):.2f} ms "
        f"(99%: {quantiles(saves_ms, n=100)[-1]:.1f} ms); records and review {median(ends_ms):.0f} ms"
    )


def main() -> None:
    elapsed_s: dict[int, float] = {}
    for turns in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["WITTYVOICE_HOME"] = folder
            write_history(turns)
            print(f"{turns:,} turns, {history_path().stat().st_size / 1e6:.1f} MB")
            for options in OPTIONS:
                taken_s, processor_s = time_stats(*options.split())
                elapsed_s.setdefault(turns, taken_s)
                print(f"  stats {options:<18} {taken_s:.2f} s ({processor_s:.2f} s of processor)")
            print(f"  {time_play()}")
    small, large = SIZES
    growth = elapsed_s[large] / elapsed_s[small]
    print(f"{large // small} times the turns take {growth:.1f} times as long.")
    if hasattr(os, "getloadavg"):
        print(f"Load: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores.")
    if elapsed_s[large] >= LIMIT_S or growth > large / small:
        sys.exit(f"Missed the target: under {LIMIT_S:.0f} s, growing no faster than the history.")


if __name__ == "__main__":
    main()
