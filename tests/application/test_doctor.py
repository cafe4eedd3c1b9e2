import re
from itertools import islice

import numpy as np
import pytest
from typer.testing import CliRunner

from wittyvoice.application import doctor
from wittyvoice.application.flags import Flags
from wittyvoice.audio import checkup
from wittyvoice.audio.microphone import Microphone
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.cli.main import app
from wittyvoice.kit import home
from wittyvoice.settings import load_settings, settings_path, update_settings
from wittyvoice.ui.wording.doctor import SUBJECTS, finding_text


def test_a_sound_setup_is_pronounced_well(room, no_verifier, monkeypatch):
    monkeypatch.setattr(doctor, "LISTEN_S", 2)
    monkeypatch.setattr(
        "wittyvoice.ui.terminal.doctor.warn", lambda _: room.play(np.pad(clip("ping"), (8_000, 0)))
    )
    result = CliRunner().invoke(app, ["doctor", "--device", "pulse"])
    assert result.exit_code == 0, result.stdout
    for line in (
        "ok +input +default",
        "ok +noise +-6. dBFS",
        "ok +heard +ping",
        "note +verifier .*models get",
    ):
        assert re.search(line, result.stdout), result.stdout
    assert load_settings().device == "pulse"


def test_every_problem_is_listed_with_its_mend(no_sound_devices, no_verifier, scratch_home):
    home.write_atomically(settings_path(), "wait_ms = 1")
    home.write_atomically(scratch_home / "history.db", b"no database" * 100)
    result = CliRunner().invoke(app, ["doctor", "--model", "nowhere"])
    assert result.exit_code == 1
    problems = [line for line in result.stdout.splitlines() if line.startswith("PROBLEM")]
    for problem, mend in zip(
        problems, ("from 150 to 1000", "move it away", "path", "plug one in"), strict=True
    ):
        assert mend in problem


def test_the_report_has_what_a_bug_report_needs_and_nothing_personal(room, no_verifier, monkeypatch):
    monkeypatch.delattr(Microphone, "__init__")  # nothing may listen
    update_settings(profile="Annika", name="Annika", guests="Annika", model="/home/annika/vosk", wait_ms=400)
    result = CliRunner().invoke(app, ["doctor", "--report"])
    assert result.exit_code == 0
    for fact in (
        r"wittyvoice \d",
        r"vosk \d",
        "Python 3",
        r"default \(.+\): ALSA",
        "verifier: not",
        "0 rounds",
        "wait_ms = 400",
    ):
        assert re.search(fact, result.stdout), result.stdout
    assert "annika" not in result.stdout.lower()


def test_the_report_goes_on_past_damaged_files_without_their_paths(
    no_sound_devices, no_verifier, scratch_home
):
    home.write_atomically(settings_path(), "wait_ms = 1")
    home.write_atomically(scratch_home / "history.db", b"no database" * 100)
    report = CliRunner().invoke(app, ["doctor", "--report"]).stdout
    assert re.search(r"history +\w+Error.*\nsettings +SettingsError", report), report
    assert str(scratch_home.parent) not in report


def test_a_data_folder_that_cannot_be_written_is_a_problem(no_sound_devices, no_verifier, scratch_home):
    scratch_home.touch()
    assert re.search("PROBLEM data folder .*WITTYVOICE_HOME", CliRunner().invoke(app, ["doctor"]).stdout)


def test_a_folder_that_goes_with_the_stores_python_is_a_reason_for_a_backup(tmp_path, monkeypatch):
    monkeypatch.setenv("WITTYVOICE_HOME", str(tmp_path / "PythonSoftwareFoundation.Python.3.13" / "ours"))
    place, advice = map(finding_text, islice(doctor.examine(Flags(), pytest.fail), 2))
    assert place == str(home.data_dir()) and "wittyvoice backup" in advice


@pytest.mark.parametrize(
    ("noise_db", "peak", "subject", "mend"),
    [
        (None, 0, "level", "unmute"),
        (-80, 0.005, "level", "raise the input volume"),
        (-30, 0.7, "noise", "turn off fans"),
        (-70, 8, "clipping", "lower the input volume"),
    ],
)
def test_a_poor_signal_is_named(room, noise_db, peak, subject, mend):
    room.microphone.noise_db = noise_db
    with Microphone() as microphone:
        room.play(clip("kong") / np.abs(clip("kong")).max() * peak)
        findings = doctor.sound_findings(checkup.measure(microphone, 1.2))
    [problem] = [finding for finding in findings if isinstance(finding.kind, doctor.Problem)]
    assert SUBJECTS[problem.subject] == subject
    assert mend in finding_text(problem)
