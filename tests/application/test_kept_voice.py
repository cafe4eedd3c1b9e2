import os
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from tests.support.commands import as_in_a_shell
from tests.support.speaking import faster, recording
from wittyvoice.application.calibrating import takes_in
from wittyvoice.application.flags import Flags
from wittyvoice.application.kept_voice import export_voice, forget_voice, stop_learning
from wittyvoice.application.player import Player
from wittyvoice.application.profiles import delete_profile
from wittyvoice.errors import WittyError
from wittyvoice.history.storage.profiles import use_profile
from wittyvoice.rules.calls import Call
from wittyvoice.voiceprint import files, store
from wittyvoice.voiceprint.consent import load_consent, save_consent
from wittyvoice.voiceprint.fitting import MOST_TAKES
from wittyvoice.voiceprint.labelled import SET_APART
from wittyvoice.voiceprint.takes import Source, Take

# Root may write anywhere, unless it gives that up.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]

KILLED_WHILE_SAVING = """
import os, numpy
from wittyvoice.voiceprint import store, takes
from wittyvoice.voiceprint import archive, files
from wittyvoice.voiceprint.consent import load_consent, save_consent
os.fsync = lambda _: os._exit(9)
store.add_learnt("Ann", [takes.Take(("ping",), numpy.ones(8000))])
"""


def take(call, source=Source.PROMPTED):
    return Take(Call(call).words, recording(0.12, faster(call, 1), 0.1), source)


def calibrate(*arguments, before=()):
    if not before:
        return as_in_a_shell("wittyvoice", "calibrate", *arguments)
    command = [*before, sys.executable, "-m", "wittyvoice", "calibrate", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture
def ann():
    save_consent("Ann", True)
    store.add_learnt("Ann", [take("ping", Source.ACCEPTED)])
    return Player(Flags("Ann"))


@pytest.mark.parametrize("flag", ["--forget", "--no-learn"])
def test_a_mistyped_profile_is_an_error(ann, flag):
    done = calibrate(flag, "--profile", "Anm")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no profile 'Anm'" in done.stderr and not files.is_known("Anm")
    assert calibrate(flag, "--profile", "ANN").returncode == 0
    assert not load_consent("Ann")


def test_a_player_of_whom_nothing_is_kept_is_no_error():
    use_profile("Ben")
    for name in ("Ben", "default"):
        forget_voice(Player(Flags(name)))
        stop_learning(Player(Flags(name)))
        assert load_consent(name) is False


@pytest.mark.skipif(os.name != "posix", reason="permissions as Unix has them")
@pytest.mark.parametrize(("flag", "mode"), [("--forget", 0o500), ("--forget", 0), ("--no-learn", 0o500)])
def test_a_locked_folder_is_an_error(ann, scratch_home, flag, mode):
    use_profile("Ann")
    (scratch_home / "calibration").chmod(mode)
    done = calibrate(flag, before=AS_A_USER if os.geteuid() == 0 else ())
    (scratch_home / "calibration").chmod(0o700)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert str(scratch_home / "calibration") in done.stderr and "Permission denied" in done.stderr


@pytest.mark.parametrize("erase", [forget_voice, lambda player: delete_profile(player.profile)])
def test_what_a_kill_left_and_the_caches_go_too_and_other_players_stay(ann, scratch_home, erase):
    folder = scratch_home / "calibration"
    files.file_of("Ann", "heard-0123").touch()
    save_consent("Ben", True)
    assert subprocess.call([sys.executable, "-c", KILLED_WHILE_SAVING]) == 9
    assert len(list(folder.glob("*.part"))) == 1
    erase(ann)
    assert list(folder.iterdir()) == [files.file_of("Ben", "consent")]


def test_every_kept_call_is_exported_and_a_calibration_reads_those_that_are_surely_right(ann, tmp_path):
    store.save_takes("Ann", [take("kong")])
    store.save_takes("Ann", [take("tong"), take("king-kong")])
    store.add_learnt("Ann", [take("ting", Source.VOID), take("pong", Source.APPEALED)])
    folder = tmp_path / "ping pong"
    assert calibrate("--export", folder, "--profile", "Ann").stdout.endswith(": 6.\n")
    apart = sorted(path.name for path in (folder / SET_APART).iterdir())
    assert apart == ["kong_previous_1.wav", "pong_appealed_3.wav", "ting_void_2.wav"]
    np.testing.assert_allclose(
        soundfile.read(folder / "tong_calibration_1.wav")[0], take("tong").audio, atol=1e-4
    )
    read = takes_in(folder, Player(Flags("Ben"), pytest.fail))
    assert ["-".join(each.words) for each in read] == ["king-kong", "ping", "tong"]


def test_an_export_holds_no_more_than_a_calibration_takes(ann, tmp_path):
    store.save_takes("Ann", [take("tong")] * MOST_TAKES)
    assert export_voice(ann, tmp_path) == MOST_TAKES + 1
    assert len(list(tmp_path.glob("*.wav"))) == MOST_TAKES


def test_an_export_replaces_nothing_and_is_never_empty(ann, tmp_path, scratch_home):
    (tmp_path / "mine.wav").touch()
    for player, folder, reason in (
        (ann, tmp_path, "new or empty"),
        (ann, tmp_path / "mine.wav", "new or empty"),
        (ann, scratch_home / "calibration" / "out", "its own data"),
        (Player(Flags("Anm")), tmp_path / "out", "no profile"),
        (Player(Flags()), tmp_path / "out", "no calls"),
    ):
        with pytest.raises(WittyError, match=reason):
            export_voice(player, folder)
    assert list(tmp_path.iterdir()) == [tmp_path / "mine.wav"]
