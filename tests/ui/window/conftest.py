import os
import time

import pytest

from tests.support.window import WindowUser
from wittyvoice.application import audio
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import use_language
from wittyvoice.settings import update_settings
from wittyvoice.ui.window import app
from wittyvoice.voiceprint.consent import save_consent


@pytest.fixture
def newcomer(monkeypatch, no_verifier, tmp_path):
    """A player at the first start, on a computer with no speaker and no browser."""
    player, draw_text = WindowUser(), Canvas.text

    def note_text(canvas, text, at, *arguments, **options):
        player.drawn.append(str(text))
        width = draw_text(canvas, text, at, *arguments, **options)
        left = at[0] - width * {"left": 0, "centre": 0.5, "right": 1}[options.get("align", "left")]
        if width and not -1 <= left <= canvas.size[0] - width + 1:
            player.clipped.append(text)
        return width

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(time, "perf_counter", lambda: player.microphone.now_s)
    monkeypatch.setattr(Canvas, "text", note_text)
    monkeypatch.setattr(app, "HURRIED_TICK_S", 0)
    monkeypatch.setattr(app, "IDLE_TICK_S", 0)
    monkeypatch.setattr(audio, "listening", player.listen)
    # Listing the real ones would knock at this computer's sound servers.
    monkeypatch.setattr(audio, "microphone_names", lambda: [player.microphone.device_name])
    monkeypatch.setattr(app, "lacks_verifier", lambda _: False)
    monkeypatch.setattr(audio.Audio, "open_speaker", lambda _: None)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    monkeypatch.setattr("webbrowser.open", lambda _: False)
    yield player
    player.close()


@pytest.fixture
def player(newcomer, monkeypatch):
    """One who has been asked every question that comes once. Calm motion spares the tests many frames."""
    update_settings(first_start_done=True, name_asked=True, verifier_offered=True, calm_motion=True)
    monkeypatch.setattr("wittyvoice.application.delay.offer_once", lambda *_: False)
    save_consent(None, False)
    return newcomer


@pytest.fixture(params=["en", "fr", "de", "long"] if os.environ.get("SCREENSHOTS") else ["long"])
def any_language(request):
    """The made-up language, and for screenshots each real one too."""
    if request.param == "long":
        request.getfixturevalue("long_words")
    else:
        use_language(request.param)
