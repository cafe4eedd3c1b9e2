import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import numpy as np
import pytest
import soundfile
import soxr

from pingi.narration.built_in import CLIP_RATE_HZ
from pingi.narration.language import load_languages, own_languages_folder, shipped_language
from pingi.narration.own_voice import Line, OwnVoice, VoiceError, folder_of, load_own_voice
from pingi.race import roll_die
from pingi.settings import Settings
from scripts.narration.finding import find_sound
from tests.support.commands import as_in_a_shell
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip

FACES = [*"123456", "blue"]


def pingi(*arguments, encoding=None):
    if not encoding:
        return as_in_a_shell("pingi", *arguments)
    command = [sys.executable, "-m", "pingi", *map(str, arguments)]
    return subprocess.run(command, input="", capture_output=True, text=True, encoding=encoding, timeout=120)


def heard_in_order(sounds, rate_hz, recording):
    """Which of the sounds are in the recording, by their starts."""
    matches = {
        name: find_sound(soxr.resample(sound, rate_hz, CLIP_RATE_HZ), recording)
        for name, sound in sounds.items()
    }
    return sorted((name for name in sounds if matches[name].likeness > 0.7), key=lambda name: matches[name])


def test_recordings_are_added_listed_heard_and_deleted(recordings, tmp_path, scratch_home):
    folder, glides = recordings("4.WAV", "Blue.flac", "name-Zoë.wav", "holiday.wav")
    (folder / "5.m4a").write_bytes(b"\0\0\0 ftypM4A ")
    soundfile.write(folder / "6.wav", np.zeros(8000), 8000)
    name = "../Oma: CON?"
    added = pingi("voice", "add", name, folder)
    assert added.returncode == 0 and "3 added" in added.stdout and "1, 2, 3, 5, 6" in added.stdout
    assert [line.split("'")[1] for line in added.stderr.splitlines()] == ["5.m4a", "6.wav", "holiday.wav"]
    assert "Choose it with --voice" in added.stdout
    assert not any("Oma" in path.name for path in scratch_home.parent.rglob("*"))
    assert f"  {name}  en  your own; lines recorded: 3" in pingi("voice", "list").stdout

    (tmp_path / "fours.toml").write_text('die = [4, 4]\nlegs = [["whale"], ["plain"]]')
    options = ("--count=1", "--families=blue:ZOË,red", f"--board={tmp_path / 'fours.toml'}")
    rolled = pingi("roll", "--voice", name.upper(), *options, "--narration-to", tmp_path / "told.wav")
    told = soxr.resample(soundfile.read(tmp_path / "told.wav", dtype="float32")[0], CLIP_RATE_HZ, RATE_HZ)
    assert heard_in_order(glides, 44_100, told) == ["name-Zoë.wav", "4.WAV"]
    assert rolled.stderr.splitlines()[0] == "Zoë, it's your turn!"

    unasked = pingi("voice", "delete", name)
    assert unasked.returncode == 1 and "add --yes" in unasked.stderr and load_own_voice(name)
    (scratch_home / "pingi" / "settings.json").write_text(json.dumps({"voice": name}))
    assert pingi("voice", "delete", name.lower(), "--yes").returncode == 0
    assert Settings(pytest.fail).voice == ""
    assert list((scratch_home / "pingi" / "voices").iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("add", "Oma", "nowhere"), "not a folder"),
        (("add", " ", "."), "needs a name"),
        (("add", "french", "."), "language's own narrator"),
        (("add", "Oma", ".", "--language=klingon"), "no language 'klingon'"),
        (("delete", ".."), "no voice '..'"),
    ],
)
def test_bad_input_gets_one_clear_line_and_stores_nothing(arguments, reason, scratch_home):
    result = pingi("voice", *arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert reason in result.stderr and not scratch_home.exists()


def test_voices_that_are_added_to_at_once_keep_every_line():
    topics = list(shipped_language("en").lines)[:40]

    def add(number):
        OwnVoice("Oma", "en").keep({topics[number]: Line("Hi", np.full(9000, number / 50, np.float32))})

    with ThreadPoolExecutor(4) as programs:
        list(programs.map(add, range(len(topics))))
    assert all(map(load_own_voice("Oma").has, topics))


def test_a_voice_that_was_made_meanwhile_in_another_language_is_not_mixed_with_it():
    line = Line("Vier", np.zeros(9000, np.float32))
    OwnVoice("Oma", "de").keep({"4": line})
    with pytest.raises(VoiceError, match="another language"):
        OwnVoice("Oma", "en").keep({"5": line})
    assert list(load_own_voice("Oma").takes) == ["4"]


def test_the_recordings_that_a_kill_left_go_at_the_next_change():
    folder_of("Oma").mkdir(parents=True)
    for name in ("0123456789abcdef.flac", ".wittyvoice-0123.part"):
        (folder_of("Oma") / name).touch()
    OwnVoice("Oma", "de").keep({"4": Line("Vier", np.zeros(9000, np.float32))})
    assert len(list(folder_of("Oma").iterdir())) == 2 and load_own_voice("Oma").has("4")


@pytest.mark.parametrize(
    "arguments",
    [
        "record Oma --language es",
        "record Oma --language Spanish",
        "add Oma . --language ES",
        "lines --language es",
    ],
)
def test_a_language_whose_file_is_faulty_gives_that_fault(arguments):
    own_languages_folder().mkdir(parents=True)
    (own_languages_folder() / "es.toml").write_text('name = "Spanish"\n[lines]\nfour = "Cuatro"')
    result = pingi("voice", *arguments.split())
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "es.toml" in result.stderr and "'four' is not one of" in result.stderr
    assert ("no language" in result.stderr) == ("Spanish" in arguments)


def test_the_printed_lines_are_a_language_file(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    own_languages_folder().mkdir(parents=True)
    (own_languages_folder() / "ch.toml").write_text(
        pingi("voice", "lines", "--language=German", encoding="utf-8").stdout, "utf-8"
    )
    added, german = load_languages(pytest.fail)["ch"], shipped_language("de")
    assert (added.lines["4"], added.labels) == (german.lines["4"], german.labels)


def test_recording_without_a_microphone_says_so(no_sound_devices):
    result = pingi("voice", "record", "Oma", "--text")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1) and "no microphone" in result.stderr


def test_a_voice_recorded_at_the_microphone_says_the_right_take_for_each_face(room, tmp_path):
    words = dict(
        zip(FACES, ["ping", "tong", "king-kong", "hello", "pong-ping", "um", "ting-tong"], strict=True)
    )
    takes = {
        face: 0.4 * np.concatenate([clip(word) for word in said.split("-")]) for face, said in words.items()
    }
    takes = {
        face: soxr.resample(take, RATE_HZ * (0.8 + 0.07 * n), RATE_HZ)
        for n, (face, take) in enumerate(takes.items())
    }
    labels = shipped_language("de").labels

    def record(*sounds_and_keys):
        command = [sys.executable, "-m", "pingi", "voice", "record", "oma", "--text", "--language=de"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8", "bufsize": 1}
        with subprocess.Popen(command, **pipes) as recorder:
            timer = threading.Timer(150, recorder.kill)
            timer.start()
            for sound, key in sounds_and_keys:
                assert any(labels["listening"] in line for line in recorder.stdout)
                room.play(sound, time.monotonic() + 0.5)
                assert labels["recorded"] in recorder.stdout.readline()
                recorder.stdin.write(key + "\n")
            recorder.communicate()
            timer.cancel()
        assert recorder.returncode == 0

    # The first take is a slip and is made again; after three lines there is a break.
    record((takes["blue"], "r"), (takes["1"], ""), (takes["2"], ""), (takes["3"], "q"))
    record(*((takes[face], "q" if face == "blue" else "") for face in FACES[3:]))
    assert list(load_own_voice("OMA").takes) == FACES

    die = [int(face) if face.isdigit() else face for face in FACES]
    (tmp_path / "board.toml").write_text(f'die = {json.dumps(die)}\nlegs = [["whale"], ["plain"]]')
    seed = next(seed for seed in count() if len({roll_die(die, seed, turn) for turn in range(7)}) == 7)
    with room.record() as recording:
        rolled = pingi(
            "roll", "--voice=Oma", "--count=7", f"--seed={seed}", "--board", tmp_path / "board.toml"
        )
    assert heard_in_order(takes, RATE_HZ, recording.samples) == rolled.stdout.split()
    assert "Familie Rot, ihr seid dran!" in rolled.stderr.splitlines()  # beside any warning of ALSA's
