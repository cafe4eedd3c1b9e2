"""Memory over hours of play: `python -m scripts.benchmarks.memory [--hours 2]` (Linux).

A drill with its history runs on a made-up clock, so that 48 kHz audio can be fed as fast as it is heard.
"""

import argparse
import json
import os
import re
import tempfile
from pathlib import Path

import numpy as np
import soxr

from wittyvoice.audio.microphone import Block
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.listener import HearingReport, Listener
from wittyvoice.hearing.timed import BlockHearing
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.history.background import BackgroundRecorder
from wittyvoice.play.drill import Drill
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import CardDealt
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import MAX_CARDS, preset_for
from wittyvoice.rules.calls import call_for
from wittyvoice.voiceprint.loading import load_recogniser

DEVICE_RATE_HZ = 48_000
BLOCK_S = 0.1
REACTION_S = 0.6


def memory_mb(pid: int | str = "self", field: str = "VmRSS") -> float:
    found = re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text("ascii"))
    assert found
    return int(found[1]) * 1024 / 1e6


class FastListener(Listener):
    """A `Listener` for which each poll is a tenth of a second of a quiet room."""

    device_name = "benchmark"

    def __init__(self) -> None:
        self.now_s = 0.0
        self._hearing = BlockHearing(load_recogniser(), SecondWordWait(), DEVICE_RATE_HZ, channels=1)
        self._hiss = np.random.default_rng(0)
        self._unplayed = np.empty(0, np.float32)

    def say(self, samples: Samples) -> None:
        self._unplayed = soxr.resample(
            np.pad(samples, (round(REACTION_S * RATE_HZ), 0)), RATE_HZ, DEVICE_RATE_HZ
        )

    def poll(self) -> HearingReport:
        audio = self._hiss.normal(0, 3e-4, round(BLOCK_S * DEVICE_RATE_HZ)).astype(np.float32)
        voice, self._unplayed = np.split(self._unplayed, [len(audio)])
        audio[: len(voice)] += voice
        self.now_s += BLOCK_S
        return self._hearing.feed([Block(audio[:, None], self.now_s, self.now_s)])

    def audio_between(self, start_s: float, end_s: float) -> Samples:
        return self._hearing.audio_between(start_s, end_s)

    def ignore_until(self, end_s: float) -> None:
        """There is no speaker to ignore."""


def measure(hours: float) -> dict[str, float]:
    listener, sizes_mb = FastListener(), []
    with BackgroundRecorder(None) as recorder:
        preset = preset_for(DrillOptions(cards=MAX_CARDS, ball=False))
        drill = Drill(preset, Equipment(listener, lambda: listener.now_s, recorder=recorder), seed=1)
        for tenth in range(1, 11):
            while listener.now_s < hours * 360 * tenth:
                if any(isinstance(event, CardDealt) for event in drill.tick()):
                    drill.card_shown(listener.now_s)
                    listener.say(clip(call_for(drill.table.live, drill.rules).lower()))
            sizes_mb.append(memory_mb())
    return {
        "turns": len(drill.turns),
        "after_a_tenth_mb": sizes_mb[0],
        "at_the_end_mb": sizes_mb[-1],
        "peak_mb": memory_mb(field="VmHWM"),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=2.0)
    hours = parser.parse_args().hours
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["WITTYVOICE_HOME"] = scratch
        print(json.dumps({name: round(value, 1) for name, value in measure(hours).items()}))


if __name__ == "__main__":
    main()
