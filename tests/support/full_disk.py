"""Plays on a small disk of its own while that really fills up, and prints what came of it."""

import json
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import count

from tests.support.rounds import info, stored, turns
from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.kit import home


def fill_the_disk():
    with suppress(OSError), (home.data_dir() / "films").open("ab", buffering=0) as file:
        for _ in range(10_000):
            file.write(bytes(4096))


def play(recorder, cards, numbers=count(1)):  # noqa: B008
    recorder.begin(info())
    (turn,) = turns("500")
    failures = (recorder.record(replace(turn, number=next(numbers))) for _ in range(cards))
    return [failure.message for failure in failures if failure]


def main():
    seen = {}
    with HistoryRecorder() as recorder:
        play(recorder, 10)
        if sys.argv[1] == "before the start":
            recorder.close()
        fill_the_disk()
        seen["warnings"] = play(recorder, 3)
        seen["farewell"] = recorder.close()
    seen["kept on the full disk"] = len(stored())
    with HistoryRecorder() as recorder:
        play(recorder, 20)
        (home.data_dir() / "films").unlink()
        seen["warnings with space"] = play(recorder, 1)
    seen["kept in the end"] = len(stored())
    print(json.dumps(seen))


if __name__ == "__main__":
    main()
