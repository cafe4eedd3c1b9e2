import re
import subprocess
import sys
import time

from tests.support.processes import running
from wittyvoice.application.calibrating import PROMPTS
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.voiceprint import store as calibration_store

SWAPPED = str.maketrans("tk", "kt")


def test_a_player_is_prompted_advised_and_learnt_on_the_microphone(room):
    command = [sys.executable, "-m", "wittyvoice", "calibrate", "--no-verifier"]
    said, output = {}, ""
    with running(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8") as game:
        for line in game.stdout:
            output += line
            if asked := re.match(r" ?(\d+)/\d+  Say  (\S+)", line):
                number, call = int(asked[1]), asked[2].lower()
                said[number] = call  # a prompt comes again if the call was lost
                room.play(
                    clip(call.translate(SWAPPED)) * (0.03 if number == 3 else 1), time.monotonic() + 0.15
                )
    assert game.returncode == 0
    assert tuple(said.values()) == PROMPTS
    assert "Too quiet" in output
    assert "Kept." in output
    assert len(calibration_store.load_takes(None)) == len(PROMPTS)
