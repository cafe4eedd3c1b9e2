import json
import subprocess
import sys

import numpy as np
import pytest
import soundfile
import soxr

import wittyvoice
from tests.support.commands import as_in_a_shell
from tests.support.speaking import recording


def judge(*arguments):
    command = [sys.executable, "-m", "wittyvoice", "judge", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, timeout=240)


@pytest.fixture
def saved(tmp_path):
    def save(*parts, name="turn.wav", **noise):
        soundfile.write(tmp_path / name, recording(*parts, 0.6, **noise), 16000)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    ("parts", "expect", "rules", "verdict"),
    [
        ((0.8, "ping-pong"), "Ping Pong", "competition", "correct"),
        ((0.8, "ping"), "ping-pong", "competition", "wrong-call"),
        ((0.8, "pi-", 0.15, "ping"), "ping", "competition", "stutter"),
        ((0.8, "pi-", 0.15, "ping"), "ping", "sunday", "correct"),
        ((0.8, "uh", 0.8, "ping"), "ping", "competition", "filler"),
        ((0.8, "uh", 0.8, "ping"), "ping", "sunday", "correct"),
        ((2.95, "king"), "king", "competition", "correct"),
        ((3.05, "king"), "king", "competition", "hesitation"),
        ((1.0,), "king", "competition", "hesitation"),
        ((0.1, "king"), "king", "competition", "false-start"),
        ((0.8, "hello"), "king", "competition", "unsure"),
        ((0.8, "tong"), "silence", "competition", "spoke"),
        ((1.0,), "SILENCE", "competition", "correct"),
    ],
)
def test_verdicts(saved, parts, expect, rules, verdict):
    assert wittyvoice.judge(saved(*parts), expect=expect, rules=rules).verdict == verdict


@pytest.mark.parametrize("expect", ["ping", "silence"])
def test_a_muted_microphone_is_void(saved, expect):
    assert wittyvoice.judge(saved(1.0, noise_db=None), expect=expect).verdict == "unsure"


def test_what_is_heard_does_not_depend_on_what_is_expected(saved):
    file = saved(0.8, "ting")
    assert {wittyvoice.judge(file, expect=call).heard for call in ("ping", "ting", "silence", None)} == {
        "ting"
    }


def test_json_has_a_line_for_each_file_and_goes_on_past_a_bad_one(saved, tmp_path):
    (tmp_path / "notes.wav").write_text("not sound")
    files = [saved(0.8, "ping-pong", name="a.wav"), tmp_path / "notes.wav", saved(1.0, name="quiet.wav")]
    done = judge(*files, "--json", "--expect", "PING-PONG")
    call, bad, quiet = map(json.loads, done.stdout.splitlines())
    assert call == {
        "file": str(files[0]), "speech": True, "heard": "ping-pong", "sure": True,
        "onset_ms": pytest.approx(800, abs=12), "flags": [], "verdict": "correct",
        "reaction_ms": pytest.approx(800, abs=12),
    }  # fmt: skip
    assert list(bad) == ["file", "error"]
    assert (quiet["speech"], quiet["heard"], quiet["onset_ms"], quiet["verdict"]) == (
        False,
        None,
        None,
        "hesitation",
    )
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)


def test_the_plain_line_says_what_was_heard_and_why_it_is_wrong(saved):
    done = as_in_a_shell("wittyvoice", "judge", saved(0.8, "kong"), "--expect", "king", "--no-verifier")
    assert "KONG at " in done.stdout
    assert "wrong-call (the call was KING)" in done.stdout
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--expect", "pang"], "unknown call"),
        (["--rules", "monday"], "unknown rules"),
        (["--model", "nowhere"], "not a folder"),
    ],
)
def test_bad_flags_give_one_line(saved, flags, message):
    done = as_in_a_shell("wittyvoice", "judge", saved(0.8, "kong"), *flags)
    (line,) = done.stderr.splitlines()
    assert message in line
    assert (done.returncode, done.stdout) == (1, "")


@pytest.mark.parametrize(
    ("rate", "kind", "subtype", "gain", "offset", "channels"),
    [
        (8000, "WAV", "PCM_16", 1, 0, 1),
        (22050, "WAV", "PCM_16", 0.02, 0, 1),
        (44100, "WAV", "PCM_24", 1, 0.2, 2),
        (48000, "WAV", "PCM_32", 1, 0, 2),
        (96000, "WAV", "FLOAT", 1, 0, 1),
        (44100, "FLAC", "PCM_16", 1, 0, 1),
        (44100, "OGG", "VORBIS", 1, 0, 2),
        (48000, "OGG", "OPUS", 1, 0, 1),
        (44100, "MP3", "MPEG_LAYER_III", 1, 0, 1),
        (44100, "AIFF", "PCM_16", 1, 0, 1),
    ],
)
def test_every_format_gives_the_same_answer(tmp_path, rate, kind, subtype, gain, offset, channels):
    audio = soxr.resample(recording(0.8, "tong-ting", 0.6), 16000, rate) * gain + offset
    file = tmp_path / "mon enregistrement 乒.dat"
    soundfile.write(file, np.tile(audio[:, None], channels), rate, subtype, format=kind)
    for verifier in (True, False):
        judged = wittyvoice.judge(file, expect="tong-ting", verifier=verifier)
        assert (judged.verdict, judged.onset_ms) == ("correct", pytest.approx(800, abs=15))


def test_the_python_interface_raises_one_kind_of_error(tmp_path):
    assert wittyvoice.call("pb", "TR", "Pr") == "PING"
    with pytest.raises(wittyvoice.WittyError):
        wittyvoice.call("Pb", "Tr", "Xx")
    with pytest.raises(wittyvoice.WittyError, match="unknown card"):
        wittyvoice.call(["Pb", "Tr", "Pr"])
    with pytest.raises(wittyvoice.WittyError):
        wittyvoice.judge(tmp_path / "missing.wav")
