import ctypes
import sys
from types import SimpleNamespace

import pytest

from wittyvoice.audio.speaker import Speaker, SpeakerError
from wittyvoice.kit import blocked
from wittyvoice.kit.running import command_group, run

IN_GERMAN = "Eine Anwendungssteuerungsrichtlinie hat diese Datei blockiert."


@pytest.fixture(autouse=True)
def german_windows(monkeypatch):
    monkeypatch.setattr(blocked, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "FormatError", {4551: IN_GERMAN}.get, raising=False)


def run_importing(reason, monkeypatch):
    app = command_group()

    @app.command()
    def play():
        raise ImportError("NumPy could not be imported") from ImportError(f"DLL load failed: {reason}")

    monkeypatch.setattr(sys, "argv", ["wittyvoice"])
    monkeypatch.setattr("signal.signal", lambda *_: None)
    run(app, "wittyvoice")


def test_a_blocked_module_is_explained_in_one_line(monkeypatch, capsys):
    with pytest.raises(SystemExit, match="1"):
        run_importing(IN_GERMAN, monkeypatch)
    [line] = capsys.readouterr().err.splitlines()
    assert "Smart App Control" in line
    with pytest.raises(ImportError):
        run_importing("Das angegebene Modul wurde nicht gefunden.", monkeypatch)


def test_a_blocked_portaudio_is_not_called_missing(tmp_path, monkeypatch):
    refusal = "raise OSError(\"cannot load library 'libportaudio64bit.dll': error 0x11c7\")"
    (tmp_path / "sounddevice.py").write_text(refusal, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    with pytest.raises(SpeakerError, match="Smart App Control"):
        Speaker()
