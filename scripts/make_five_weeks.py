"""Writes five weeks of a simulated player's history, ending today, for looking at screens and the report.

    python -m scripts.make_five_weeks FOLDER
    WITTYVOICE_HOME=FOLDER wittyvoice

The player gets faster, is slow on K calls, misses doubles, skips some days, and buys a headset in week four.
"""

import argparse
import os
from datetime import datetime, timedelta
from itertools import takewhile
from random import Random

from scripts.simulated_player import SimulatedPlayer, keep, play, when
from wittyvoice.history.storage.database import history_path, writing
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE
from wittyvoice.play.round_info import Mode

DAYS = 35
DAYS_OFF = (3, 9, 10, 17, 24)
MODES = (Mode.REFLEX, Mode.FLASH, Mode.PRACTICE, Mode.BENCHMARK, Mode.CLASSIC, Mode.SPRINT, Mode.SURVIVAL)


def keep_five_weeks(profile: str = DEFAULT_PROFILE) -> None:
    """Into the history of the current data folder."""
    now = datetime.now().astimezone()
    # Today's rounds are over, so that one played now is the latest.
    first_day = now - timedelta(days=DAYS - 1, minutes=3 * len(MODES))
    player = SimulatedPlayer(
        extra_ms=[when(lambda call: call.is_k, 160)],
        extra_faults=[when(lambda call: call.is_double, 0.08)],
        modes=MODES,
        rounds_a_day=len(MODES),
        first_day=first_day,
        new_microphone_at=23 * len(MODES),
        learning_rounds=100,
        thinking_ms=(310, 440),
    )
    rounds = takewhile(lambda each: each.info.started_at < now, play(player, Random(5), 100_000))
    played = (each for each in rounds if (each.info.started_at - first_day).days not in DAYS_OFF)
    with writing() as connection:
        keep(connection, profile, played)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", help="a data folder that has no history yet")
    os.environ["WITTYVOICE_HOME"] = parser.parse_args().folder
    if history_path().exists():
        parser.error(f"{history_path()} exists; name another folder")
    keep_five_weeks()


if __name__ == "__main__":
    main()
