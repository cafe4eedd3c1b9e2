"""A second copy of the game: records turns, and prints each number once it is saved."""

import sys
import time
from dataclasses import replace

from tests.support.rounds import info, turns
from wittyvoice.history.recorder import HistoryRecorder

if __name__ == "__main__":
    (turn,) = turns("500")
    recorder = HistoryRecorder(sys.argv[1])
    recorder.begin(info())
    for number in range(1, int(sys.argv[2]) + 1):
        recorder.record(replace(turn, number=number))
        print(number, flush=True)
        time.sleep(0.02)  # a hundred times as fast as a player, but leaving others a turn
    sys.exit(recorder.close())
