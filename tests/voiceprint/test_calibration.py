import shutil
from pathlib import Path

import numpy as np
import pytest
import soundfile

from tests.support.commands import as_in_a_shell
from tests.support.speaking import faster, recording
from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.recording import utterances_in
from wittyvoice.rules.calls import Call
from wittyvoice.rules.utterance import CALL_WORDS
from wittyvoice.voiceprint import files, store
from wittyvoice.voiceprint.adapting import calibrate
from wittyvoice.voiceprint.consent import load_consent
from wittyvoice.voiceprint.labelled import label_of
from wittyvoice.voiceprint.loading import load_recogniser
from wittyvoice.voiceprint.takes import CalibrationError, Take

SAMPLE = Path(__file__).parents[1] / "samples" / "calibration-v1.words"
SPEEDS = (0.95, 1.0, 1.05)
# A player whom the models are sure to mishear: their T sounds like our K, and their K like our T.
ODD = {"ting": "king", "tong": "kong", "king": "ting", "kong": "tong"}


def takes_of(accent):
    return [
        Take((word,), recording(0.12, faster(accent.get(word, word), speed), 0.14, seed=at))
        for at, speed in enumerate(SPEEDS)
        for word in CALL_WORDS
    ]


def heard(*parts, **options):
    (said,) = utterances_in(recording(0.5, *parts, 0.5, seed=9), load_recogniser(**options))
    return said.heard, said.flags, said.sure


@pytest.mark.parametrize("verifier", [False, True])
def test_a_misheard_player_is_understood_afterwards(request, verifier):
    if verifier:
        request.getfixturevalue("verifier_weights")
    result = calibrate(load_recogniser(verifier=verifier), takes_of(ODD), None)
    assert (result.kept, result.before.wrong + result.before.void, result.after.wrong) == (True, 12, 0)
    assert heard(faster("kong", 1.02), verifier=verifier) == ("tong", (), True)
    assert heard("ping", verifier=verifier) == ("ping", (), True)
    assert heard("king", 0.05, "kong", verifier=verifier) == ("ting-tong", (), True)
    assert heard("pi-", 0.15, "ping", verifier=verifier)[1] == ("stutter",)
    assert heard("hello", verifier=verifier)[1] == ("other-speech",)


def test_it_belongs_to_one_profile_survives_a_change_of_models_and_can_be_undone(verifier_weights):
    calibrate(load_recogniser(verifier=False), takes_of(ODD), "Zoë")
    assert heard("king", profile=" ZOE\u0308", verifier=True)[0] == "ting"
    assert heard("king")[0] == "king"
    store.undo("zoë")
    assert heard("king", profile="Zoë")[0] == "king"
    with pytest.raises(CalibrationError, match="no calibration to undo"):
        store.undo("Zoë")


def test_nothing_is_kept_when_it_is_no_gain(scratch_home):
    result = calibrate(load_recogniser(verifier=False), takes_of({}), None)
    assert (result.kept, result.before.right) == (False, 18)
    assert not scratch_home.exists()


def test_one_slip_of_the_tongue_is_not_learnt():
    takes = takes_of({})
    takes[0] = Take(takes[0].words, takes[5].audio)
    assert not calibrate(load_recogniser(verifier=False), takes, None).kept


def test_takes_that_lack_a_sound_are_refused():
    takes = [take for take in takes_of(ODD) if take.words[0][0] != "p"]
    with pytest.raises(CalibrationError, match="needs calls with P too"):
        calibrate(load_recogniser(verifier=False), takes, None)


def test_forgetting_leaves_no_file(scratch_home):
    calibrate(load_recogniser(verifier=False), takes_of(ODD), None)
    files.forget("default")
    assert list((scratch_home / "calibration").iterdir()) == []


@pytest.fixture
def words_file(scratch_home):
    store.save_takes(None, takes_of({})[:1])
    (path,) = scratch_home.glob("calibration/*.words")
    return path


def test_the_first_format_opens(words_file):
    shutil.copy(SAMPLE, words_file)
    takes = store.load_takes(None)
    assert ["-".join(take.words) for take in takes] == ["ping", "king-kong"]
    assert [load_recogniser().recognise(take.audio).tokens for take in takes] == [
        take.words for take in takes
    ]


def test_a_calibration_of_the_released_version_carries_over_with_its_undo(words_file):
    takes = takes_of(ODD)
    audio = {f"audio{at}": take.audio for at, take in enumerate(takes)}
    with words_file.open("wb") as file:
        np.savez(file, version=1, calls=[take.words[0].value for take in takes], **audio)
    shutil.copy(SAMPLE, words_file.with_suffix(".previous"))
    assert heard("king", verifier=False)[0] == "ting"
    words_file.with_suffix(".model").write_text("the model before")
    assert store.undo(None) == "the model before"
    assert len(store.load_takes(None)) == 2


def test_a_damaged_file_is_played_without_and_then_set_aside(words_file):
    words_file.write_bytes(damaged := words_file.read_bytes()[:200])
    assert "is damaged" in load_recogniser(verifier=False).notice
    store.save_takes(None, takes_of({})[:2])
    assert words_file.with_suffix(".damaged").read_bytes() == damaged


def test_a_newer_file_is_never_overwritten(words_file):
    with words_file.open("wb") as file:
        np.savez(file, version=2)
    newer = words_file.read_bytes()
    assert "newer wittyvoice" in load_recogniser(verifier=False).notice
    with pytest.raises(CalibrationError, match="newer"):
        store.save_takes(None, takes_of({}))
    assert words_file.read_bytes() == newer


@pytest.mark.parametrize(
    ("name", "call"),
    [
        ("ping.wav", "ping"),
        ("Ping Pong (2).WAV", "ping-pong"),
        ("KingKong3.mp3", "king-kong"),
        ("me_tong_1.flac", "tong"),
        ("ting-tong/Recording 1.ogg", "ting-tong"),
        ("testing.wav", None),
        ("ping ping.wav", None),
    ],
)
def test_labels_in_file_names(name, call):
    assert label_of(Path(name)) == (Call(call).words if call else ())


def run(*arguments):
    return as_in_a_shell("wittyvoice", *arguments)


def test_the_command_takes_a_folder_and_its_fit_carries_over_to_another_model(tmp_path):
    folder, other = tmp_path / "takes", shutil.copytree(bundled.MODELS / "vosk", tmp_path / "other-model")
    folder.mkdir()
    for at, take in enumerate(takes_of(ODD)):
        soundfile.write(folder / f"{take.words[0]}_{at}.wav", recording(0.3, take.audio, 0.3), 16000)
    (folder / "ping_notes.txt").write_text("not sound")
    done = run("calibrate", folder, "--no-verifier", "--model", other)
    assert done.returncode == 0
    assert all(text in done.stdout for text in ("Kept.", "You said"))
    assert "Skipped" in done.stderr and "ping_notes.txt" in done.stderr
    assert "TING at" in run("judge", folder / "ting_2.wav", "--no-verifier").stdout
    assert run("calibrate", "--undo").returncode == 0
    assert "KING at" in run("judge", folder / "ting_2.wav", "--no-verifier").stdout


def test_the_command_gives_and_takes_back_consent_to_learning():
    for flag, given in (("--learn", True), ("--no-learn", False)):
        assert run("calibrate", flag).returncode == 0
        assert load_consent(None) is given


def test_too_few_recordings_give_one_line(tmp_path):
    done = run("calibrate", tmp_path)
    assert (done.returncode, done.stderr) == (1, "wittyvoice: calibration takes 8 to 120 calls, and got 0\n")
