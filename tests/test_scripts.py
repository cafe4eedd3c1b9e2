"""scripts/play.py and what it installs with. scripts/check_install.py covers the installed package."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import pytest

from scripts import bootstrap, check, play
from scripts.check_readme import commands
from wittyvoice.hearing.models import bundled


@pytest.fixture(autouse=True)
def this_environment(monkeypatch):
    monkeypatch.setattr(play, "program", lambda name: sys.executable if name == "python" else name)


def test_with_a_microphone_it_plays(room):
    assert play.command_for([]) == play.module("wittyvoice")


def test_without_a_microphone_it_says_how_to_mend_that_and_runs_the_demo(no_sound_devices, capsys):
    assert play.command_for([]) == [*play.module("wittyvoice"), "demo"]
    assert "plug one in" in capsys.readouterr().err


def test_other_commands_are_passed_on():
    assert play.command_for(["stats", "--help"]) == [*play.module("wittyvoice"), "stats", "--help"]
    assert play.command_for(["pingi", "roll"]) == [*play.module("pingi"), "roll"]


def test_the_game_starts_with_neither_pips_launcher_nor_its_path_file(tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("raise SystemExit('a file of the user')", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    bootstrap.put_clone_on_path()
    python, *arguments = play.command_for(["call", "Pb", "Tr", "Pr"])
    without_path_files = [python, "-S", *arguments]
    assert subprocess.check_output(without_path_files, cwd=tmp_path, text=True, timeout=120) == "PING\n"


@pytest.mark.parametrize("name", ["ruff", "mypy", "lint-imports", "pytest"])
def test_the_checks_start_without_pips_launchers(name, monkeypatch):
    monkeypatch.setattr(check, "program", {"python": sys.executable}.__getitem__)
    assert b"usage:" in subprocess.check_output([*check.tool(name), "--help"], timeout=240).lower()


def test_the_environment_finds_a_clone_whose_name_is_outside_the_code_page(tmp_path, monkeypatch):
    clone = tmp_path / "Ángel 乒乓's"
    monkeypatch.setattr(bootstrap, "ROOT", clone)
    monkeypatch.setattr(bootstrap, "VENV", clone / ".venv")
    venv.create(bootstrap.VENV)
    (clone / "in_the_clone.py").touch()
    [packages] = bootstrap.VENV.rglob("site-packages")
    (packages / "_editable_impl_wittyvoice.pth").write_text(str(clone), encoding="utf-8")
    bootstrap.spell_clone_in_ascii()
    assert (packages / "_editable_impl_wittyvoice.pth").read_bytes().isascii()
    subprocess.check_call([bootstrap.program("python", bootstrap.VENV), "-c", "import in_the_clone"])


def test_an_environment_in_such_a_folder_is_not_made_anew_at_every_update(tmp_path, monkeypatch):
    monkeypatch.setattr(bootstrap, "VENV", tmp_path / "乒乓")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    venv.create(bootstrap.VENV)
    [packages] = bootstrap.VENV.rglob("site-packages")
    shutil.copytree(Path(find_spec("pip").origin).parent, packages / "pip")
    (packages / "installed_before.py").touch()
    bootstrap.make_venv(bootstrap.VENV)
    assert (packages / "installed_before.py").exists()


@pytest.mark.parametrize("left_behind", ["packages", "compiled libraries"])
def test_an_upgrade_of_python_makes_the_environment_anew(tmp_path, monkeypatch, left_behind):
    monkeypatch.setattr(bootstrap, "VENV", tmp_path)
    commands_run = []

    def call(command, **_):
        """In place of the minutes that venv and pip take."""
        commands_run.append(command[2])
        if command[2] == "venv":
            venv.create(tmp_path, clear=True, symlinks=os.name == "posix")
            (next(tmp_path.rglob("site-packages")) / "pip.py").touch()
        return 0

    monkeypatch.setattr(subprocess, "call", call)
    assert bootstrap.install() and not bootstrap.install()
    if left_behind == "packages":  # in the folder of the old version
        shutil.rmtree(next(tmp_path.rglob("site-packages")))
    else:
        settings = tmp_path / "pyvenv.cfg"
        older = settings.read_text("utf-8").replace(f"= 3.{sys.version_info.minor}.", "= 3.10.")
        settings.write_text(older, "utf-8")
    assert bootstrap.install() and not bootstrap.install()
    assert commands_run == ["venv", "pip", "compileall"] * 2


@pytest.mark.skipif(os.name != "posix", reason="the stand-in Pythons are shell scripts")
def test_an_old_python_hands_over_to_a_newer_one_that_works(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(bootstrap, "sys", SimpleNamespace(**vars(sys) | {"version_info": (3, 9, 6)}))
    monkeypatch.setattr(os, "execv", lambda python, _: sys.exit(Path(python).name))
    with pytest.raises(SystemExit, match=r"3\.11 or later"):
        bootstrap.install()
    for name, status in (("python3.13", 127), ("python3.12", 0)):
        (tmp_path / name).write_text(f"#!/bin/sh\nexit {status}\n", encoding="utf-8")
        (tmp_path / name).chmod(0o755)
    with pytest.raises(SystemExit, match=r"^python3\.12$"):
        bootstrap.install()


def test_windows_on_arm_is_told_which_python_to_install(monkeypatch):
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-arm64")
    with pytest.raises(SystemExit, match="install x64 Python"):
        bootstrap.install()


def test_the_verifier_is_fetched_at_the_set_up_and_for_the_game_but_never_against_a_flag():
    assert play.wants_verifier([], just_installed=False)
    assert play.wants_verifier(["drill"], just_installed=True)
    assert not play.wants_verifier(["stats"], just_installed=False)
    assert not play.wants_verifier(["pingi"], just_installed=True)
    assert not play.wants_verifier(["drill", "--no-verifier"], just_installed=True)


@pytest.mark.skipif(os.name != "posix", reason="the stand-in package manager is a shell script")
@pytest.mark.parametrize("user", [0, 1000])
def test_portaudio_is_installed_when_allowed_and_otherwise_named(tmp_path, monkeypatch, capsys, user):
    (tmp_path / "apt-get").write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/ran"\n', encoding="utf-8")
    (tmp_path / "apt-get").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(os, "geteuid", lambda: user)
    bootstrap._install_portaudio()
    if user:
        assert "Install it with: sudo apt-get install -y libportaudio2" in capsys.readouterr().err
        assert not (tmp_path / "ran").exists()
    else:
        assert Path(tmp_path, "ran").read_text(encoding="utf-8") == "install -y libportaudio2\n"


def test_the_readmes_commands_are_found_with_their_output():
    readme = (
        "```sh\ngit clone x\npingi roll  # a die\n```\n```console\n$ wittyvoice call Pb Tr Pr\nPING\n```\n"
    )
    assert list(commands(readme)) == [
        (["pingi", "roll"], []),
        (["wittyvoice", "call", "Pb", "Tr", "Pr"], ["PING"]),
    ]


@pytest.mark.skipif(not shutil.which("git"), reason="git is missing")
def test_the_models_keep_their_checksums_through_git_with_windows_line_ends(tmp_path):
    shutil.copy(bootstrap.ROOT / ".gitattributes", tmp_path)
    shutil.copytree(bundled.MODELS, tmp_path / "models")
    git = ["git", "-c", "core.autocrlf=true"]
    for arguments in (["init", "--quiet"], ["add", "."], ["checkout-index", "--all", "--prefix=clone/"]):
        subprocess.run([*git, *arguments], cwd=tmp_path, check=True, capture_output=True)
    assert bundled.checked(tmp_path / "clone" / "models")
