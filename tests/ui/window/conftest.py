import time

import pytest

from tests.support.window import WindowUser
from wittyvoice.application import audio
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.settings import update_settings
from wittyvoice.ui.window import app
from wittyvoice.voiceprint.consent import save_consent


@pytest.fixture
def newcomer(monkeypatch, no_verifier, tmp_path):
    """A player at the first start, on a computer with no speaker and no browser."""
    player, draw_text = WindowUser(), Canvas.text

    def note_text(canvas, text, *arguments, **options):
        player.drawn.append(str(text))
        return draw_text(canvas, text, *arguments, **options)

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(time, "perf_counter", lambda: player.microphone.now_s)
    monkeypatch.setattr(Canvas, "text", note_text)
    monkeypatch.setattr(app, "HURRIED_TICK_S", 0)
    monkeypatch.setattr(app, "IDLE_TICK_S", 0)
    monkeypatch.setattr(audio, "listening", player.listen)
    monkeypatch.setattr(app, "lacks_verifier", lambda _: False)  # its toast would hold up the others
    monkeypatch.setattr(audio.Audio, "open_speaker", lambda _: None)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr("webbrowser.open", lambda _: False)
    yield player
    player.close()


@pytest.fixture
def player(newcomer):
    """One who has been asked every question that comes once."""
    update_settings(first_start_done=True)
    save_consent(None, False)
    return newcomer
