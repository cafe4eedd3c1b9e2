"""Writes a small history in the current format. Each format's sample is committed once, and never remade."""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from scripts.simulated_player import SimulatedPlayer, play
from wittyvoice.audio.input_device import Delay
from wittyvoice.history.analysis.delays import keep_delay
from wittyvoice.history.analysis.round_list import list_rounds, set_excluded
from wittyvoice.history.analysis.statistics import Scope
from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.history.storage import schema
from wittyvoice.history.storage.climb import keep_stage
from wittyvoice.history.storage.database import history_path, writing


def main() -> None:
    sample = Path(__file__).parents[1] / "tests" / "samples" / f"history-v{len(schema.MIGRATIONS)}.db"
    if sample.exists():
        sys.exit(f"{sample} stands for the files that players have; it must not change")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WITTYVOICE_HOME"] = folder
        for profile, turns in (("default", 240), ("Zoë", 20)):
            with HistoryRecorder(profile) as recorder:
                for summary in play(
                    SimulatedPlayer(rounds_a_day=4, new_microphone_at=4), Random(turns), turns
                ):
                    recorder.begin(summary.info)
                    for turn in summary.turns:
                        recorder.record(turn)
                    recorder.finish(summary)
        set_excluded(list_rounds("Zoë", Scope())[0][0].round.id, True)
        with writing() as connection:
            keep_stage(connection, "Zoë", "ball", 2)
            connection.execute("UPDATE rounds SET device = 'Earbuds' WHERE profile_id = 2")
        keep_delay("Earbuds", Delay(60.0))
        shutil.copy(history_path(), sample)


if __name__ == "__main__":
    main()
