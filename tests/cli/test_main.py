import os
import subprocess
import sys
from importlib.metadata import version

import pytest
import typer

from tests.support.processes import running
from wittyvoice.errors import WittyError
from wittyvoice.kit.running import run

PROGRAM = [sys.executable, "-m", "wittyvoice"]


def wittyvoice(*arguments, **variables):
    return subprocess.run(
        [*PROGRAM, *arguments], env=os.environ | variables, capture_output=True, timeout=120
    )


def test_the_version():
    assert wittyvoice("--version").stdout.decode().split() == ["wittyvoice", version("wittyvoice")]


def test_help_loads_no_heavy_library():
    done = wittyvoice("--help", PYTHONPROFILEIMPORTTIME="1")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines()}
    assert b"doctor" in done.stdout
    assert "typer" in loaded
    assert not loaded & {"numpy", "rich", "pygame", "vosk", "sounddevice", "huggingface_hub", "sqlite3"}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["dril"], b"drill"), (["drill", "--cards", "many"], b"--cards"), (["models", "get"], b"verifier")],
)
def test_a_usage_error_is_one_line(arguments, named):
    done = wittyvoice(*arguments)
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, b"")
    assert named in line
    assert line.endswith(b"--help)")


def test_a_console_without_the_letters_still_gets_the_text(tmp_path):
    model = tmp_path / "乒" / "small-en-us" / "am" / "final.mdl"
    model.parent.mkdir(parents=True)
    model.touch()
    done = wittyvoice("models", WITTYVOICE_CACHE=str(tmp_path / "乒"), PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, b"")
    assert f"?{os.sep}small-en-us".encode() in done.stdout


def test_a_reader_that_leaves_early_causes_no_message():
    with running([*PROGRAM, "models"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name != "posix", reason="a shell closes the stream")
@pytest.mark.parametrize(("rest", "status"), [("Pb Tr Pr >&-", 0), ("Xx Tr Pr 2>&-", 1)])
def test_a_closed_stream_spills_nothing_into_the_other(rest, status):
    done = subprocess.run(["sh", "-c", f'"$@" call {rest}', "sh", *PROGRAM], capture_output=True, timeout=120)
    assert (done.returncode, done.stdout, done.stderr) == (status, b"", b"")


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "game: interrupted\n"),
        (WittyError("two\nlines"), 1, "game: two lines\n"),
        (PermissionError(13, "Permission denied", "a.txt"), 1, "game: a.txt: Permission denied\n"),
        (typer.Exit(3), 3, ""),
    ],
)
def test_how_a_command_ends(monkeypatch, capsys, error, status, message):
    app = typer.Typer()

    @app.command()
    def fail():
        raise error

    monkeypatch.setattr(sys, "argv", ["game"])
    with pytest.raises(SystemExit) as ending:
        run(app, "game")
    assert (ending.value.code, capsys.readouterr().err) == (status, message)
