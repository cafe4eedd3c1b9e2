import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr

from pingi.narration.built_in import CLIP_RATE_HZ, load_clip, spoken_lines
from pingi.narration.language import shipped_language
from scripts.narration.finding import find_clip
from tests.support.commands import as_in_a_shell
from wittyvoice.audio.samples import RATE_HZ

SCRIPT = shipped_language("en").lines
LINES = spoken_lines("en")


def pingi(*arguments, typed=""):
    if not typed and any("--narration-to" in str(each) for each in arguments):
        return as_in_a_shell("pingi", *arguments)
    command = [sys.executable, "-m", "pingi", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)


@pytest.fixture
def recorded(tmp_path):
    """The flag that keeps a run off the speaker."""
    return f"--narration-to={tmp_path / 'narration.wav'}"


def test_roll_prints_only_faces_and_records_each_turn_and_result(tmp_path, recorded):
    result = pingi("roll", "--count", 4, "--seed", 2, "--families", "Green,red", recorded)
    faces, captions = result.stdout.splitlines(), result.stderr.splitlines()
    assert len(faces) == 4
    for family, face, turn, said in zip(
        ["green", "red"] * 2, faces, captions[::2], captions[1::2], strict=True
    ):
        assert turn in SCRIPT[f"turn-{family}"] and said in SCRIPT[face]
    samples, rate_hz = soundfile.read(tmp_path / "narration.wav", dtype="float32")
    samples = soxr.resample(samples, rate_hz, RATE_HZ)
    assert all(find_clip(caption, samples).likeness > 0.95 for caption in captions)


def test_roll_takes_any_usual_colour_and_a_childs_name(recorded):
    result = pingi("roll", "--count", 3, "--families", "Blue:Zoë Marie, gray pink={0}", recorded)
    first, second, third = result.stderr.splitlines()[::2]
    assert first.removeprefix("Zoë Marie: ") in SCRIPT["turn-blue"] and first.startswith("Zoë")
    assert second in SCRIPT["turn-grey"] and third.removeprefix("{0}: ") in SCRIPT["turn-pink"]


def test_the_same_seed_gives_the_same_rolls_by_count_or_by_key(recorded):
    counted = pingi("roll", "--count", 6, "--seed", 5, recorded).stdout
    assert pingi("roll", "--seed", 5, recorded, typed="\n" * 6).stdout == counted
    assert pingi("roll", "--seed", 5, recorded).stdout.split() == counted.split()[:1]


def test_the_right_clip_is_heard_in_the_room(room):
    with room.record() as recording:
        face = pingi("roll", "--count", 1, "--seed", 1).stdout.strip()
    results = [line for topic, lines in SCRIPT.items() if topic in (*"123456", "blue") for line in lines]
    likeness = {line: find_clip(line, recording.samples).likeness for line in results}
    heard = max(likeness, key=likeness.get)
    assert heard in SCRIPT[face]
    assert likeness[heard] > 0.3  # Near 1, unless a busy machine put a gap in the clip.


def test_the_game_takes_names_too_and_keeps_them_in_the_save(recorded):
    first = pingi("play", "--text", "--families", "red:Mia,green:Tom Ole", "--seed", 2, recorded, typed="\n")
    assert "\nMia: " in first.stdout and "\nTom Ole: " in first.stdout
    assert "\nTom Ole: " in pingi("play", "--text", recorded, typed="y\n").stdout


def test_with_no_speaker_it_says_so_and_goes_on_with_captions(no_sound_devices):
    result = pingi("play", "--text", "--auto", "--board", "bedtime")
    assert "no speaker" in result.stderr and "captions" in result.stderr
    assert SCRIPT["welcome"][0] in result.stdout
    assert (result.returncode, result.stdout.splitlines()[-1][:7]) == (0, "Winner:")


def test_an_automatic_game_is_the_same_for_a_seed_all_spoken_and_never_saved(
    tmp_path, scratch_home, recorded
):
    first, second = (
        pingi("play", "--text", "--auto", "--players", 4, "--seed", 7, recorded) for _ in range(2)
    )
    assert first.stdout == second.stdout
    assert first.stdout.splitlines()[-1].startswith("Winner: ")
    captioned_s = sum(first.stdout.count(line) * len(load_clip(line)) for line in LINES) / CLIP_RATE_HZ
    samples, rate_hz = soundfile.read(tmp_path / "narration.wav", dtype="int16")
    assert np.count_nonzero(samples) / rate_hz == pytest.approx(captioned_s, rel=0.05)
    assert not scratch_home.exists()


def test_a_text_game_is_saved_resumed_won_and_brought_home(scratch_home, recorded):
    play = ("play", "--text", "--board", "bedtime", "--seed", 3, recorded)
    begun = pingi(*play, typed="\n" * 5).stdout
    resumed = pingi(*play, typed="y\n" + "\n" * 200).stdout
    assert "Winner" not in begun and SCRIPT["resume"][0] in resumed
    assert begun.split("  Start")[-1].split("\n\n")[0] == resumed.split("  Start")[1].split("\n\n")[0]
    assert SCRIPT["everyone-home"][0] in resumed
    assert not (scratch_home / "pingi" / "game.json").exists()


def test_in_text_undo_keeps_the_roll_and_quitting_asks(recorded):
    output = pingi("play", "--text", "--players", 2, "--seed", 2, recorded, typed="\nu\nq\nn\nq\ny\n").stdout
    first, again = (part.split("'---------'")[0] for part in output.split(".---------.")[1:])
    assert first == again
    assert output.count(SCRIPT["quit"][0]) == 2
    assert output.endswith(SCRIPT["goodbye"][0] + "\n")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("play --text --players 5", "--players"),
        ("play --text --computers 3", "only 2 families"),
        ("play --text --board nowhere.toml", "no board 'nowhere.toml'"),
        ("play --narration-to a.wav", "add --text"),
        ("roll --count 0", "--count"),
        ("roll --families red,mauve", "--families"),
        ("roll --families red,Red", "each once"),
        ("play --text --families red,blue", "for pingi die and roll"),
        ("roll --voice nobody", "no voice 'nobody'"),
        ("roll --narration-to a.mp3", ".wav"),
        ("roll --narration-to no/such/folder/a.wav", "cannot be written"),
        ("roll --count 20000 --narration-to a.wav", "at most"),
    ],
)
def test_bad_input_gets_one_clear_line(arguments, reason):
    result = as_in_a_shell("pingi", *arguments.split())
    assert (result.returncode != 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert reason in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("killed", [False, True])
def test_at_a_terminal_a_mashed_key_rolls_once_and_the_terminal_is_restored(recorded, killed):
    import termios

    ours, theirs = os.openpty()
    before = termios.tcgetattr(theirs)
    command = [sys.executable, "-m", "pingi", "roll", recorded]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert b"Space rolls" in process.stderr.readline()
        os.write(ours, b" " * 20)
        assert process.stdout.readline()
        if killed:
            process.terminate()
        else:
            os.write(ours, b"\x04")
        assert process.communicate(timeout=60)[0] == b""
    assert termios.tcgetattr(theirs) == before
    os.close(ours)
    os.close(theirs)
