"""Fixtures for every test: a scratch home, and sound and a screen without hardware."""

import gc
import os
import re
import shutil
import signal
import sys
import tempfile
from collections import defaultdict
from functools import lru_cache
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import pytest
from hypothesis import HealthCheck, settings

from scripts.virtual_room import VirtualRoom, why_no_room
from scripts.virtual_screen import VirtualScreen, why_no_screen
from tests.support.environment import require, set_variables
from wittyvoice.audio.portaudio import portaudio
from wittyvoice.hearing.models import downloads
from wittyvoice.history.storage import database
from wittyvoice.kit import home, language

LONG_VOWELS = {"a": "áá", "e": "éé", "i": "íí", "o": "óó", "u": "úú"}

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

# A background job ignores Ctrl-C, and so would the games that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_addoption(parser):
    parser.addoption("--small-sweeps", action="store_true", help="try only a fifth of each sweep's cases")


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(config, items):
    if config.getoption("--small-sweeps"):
        places = defaultdict(count)
        items[:] = [
            item
            for item in items
            if not (item.get_closest_marker("sweep") and next(places[item.function]) % 5)
        ]
    for item in items:
        if {"room", "screen"} & set(item.fixturenames):
            item.add_marker(pytest.mark.real_time)


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks all that the imports made
    gc.set_threshold(20_000)


def rescan_sound_devices():
    if "sounddevice" in sys.modules:
        with portaudio(rescan=True):
            pass


@pytest.fixture
def sweep(request):
    """`range`, for the seeds of a long run of random games."""
    return lambda seeds: range(seeds // 5 if request.config.getoption("--small-sweeps") else seeds)


@pytest.fixture(scope="session")
def downloaded_encoder(tmp_path_factory):
    """A copy of the verifier in the real cache folder, which no test may touch."""
    weights = downloads.verifier_weights()
    return weights and Path(shutil.copy(weights, tmp_path_factory.mktemp("downloaded")))


@pytest.fixture(autouse=True)
def scratch_home(tmp_path_factory, monkeypatch, downloaded_encoder):
    """The data folder of this test. Its name has a space and non-ASCII letters, as users' folders do."""
    scratch = Path(tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))  # `mktemp` lists all earlier ones
    monkeypatch.setenv("WITTYVOICE_HOME", str(scratch / "Zoë 乒乓"))
    monkeypatch.setenv("WITTYVOICE_CACHE", str(scratch / "cache"))
    if downloaded_encoder:
        home.cache_dir().mkdir()
        (home.cache_dir() / downloaded_encoder.name).hardlink_to(downloaded_encoder)
    return scratch / "Zoë 乒乓"


@pytest.fixture(autouse=True)
def english_computer(monkeypatch):
    """Whatever the system's language, and whatever an earlier test chose."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setattr(language, "_chosen", language.ENGLISH)
    monkeypatch.setattr(language, "_compiled_folder", None)


@pytest.fixture(autouse=True)
def no_wait_for_the_disk(monkeypatch):
    """Tests store thousands of turns in this process, and none cuts the power."""
    monkeypatch.setattr(database, "SETTINGS", (*database.SETTINGS, "synchronous = OFF"))
    monkeypatch.setattr(os, "fsync", lambda _: None)


@pytest.fixture(autouse=True, scope="session")
def pictures_drawn_once():
    """Each test's window would otherwise draw the same SVG files afresh."""
    import pygame

    load = pygame.image.load_sized_svg
    drawn = lru_cache(300)(lambda svg, size: load(BytesIO(svg), size))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pygame.image, "load_sized_svg", lambda file, size: drawn(file.read(), size).copy())
        yield


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    """Games without a seed, as ranked rounds must be, still get the same cards and dice in every run."""
    seeds = count()
    monkeypatch.setattr("wittyvoice.play.loop.Random", lambda seed: Random(seed or next(seeds)))
    monkeypatch.setattr("pingi.cli.commands.randrange", Random(0).randrange)


@pytest.fixture
def room(monkeypatch):
    """A virtual microphone and speaker, for this process and those that it starts."""
    require(why_no_room())
    with VirtualRoom() as room:
        set_variables(monkeypatch, room.variables)
        rescan_sound_devices()
        yield room
        room.unplug()
        rescan_sound_devices()  # while the room's ALSA configuration exists: without one PortAudio aborts


@pytest.fixture
def no_sound_devices(room):
    """A computer with neither microphone nor speaker."""
    room.unplug()
    rescan_sound_devices()


@pytest.fixture
def screen(monkeypatch):
    """A virtual 1280 by 720 screen, for the processes that this test starts."""
    require(why_no_screen())
    with VirtualScreen() as screen:
        set_variables(monkeypatch, screen.variables)
        yield screen


@pytest.fixture(scope="session")
def verifier_weights(downloaded_encoder):
    require(
        None if downloaded_encoder else "the verifier is not downloaded; run: wittyvoice models get verifier"
    )
    return downloaded_encoder


@pytest.fixture
def no_verifier(tmp_path_factory, monkeypatch):
    """A computer on which the verifier has not been downloaded."""
    monkeypatch.setenv("WITTYVOICE_CACHE", str(tmp_path_factory.mktemp("caches") / "ours"))


@pytest.fixture(scope="session")
def messages():
    """All that is marked for translation."""
    from scripts import translate

    return translate.extract()


@pytest.fixture
def long_words(messages, tmp_path_factory, monkeypatch):
    """Speaks a made-up language, a third longer than English: every vowel is doubled and has an accent."""
    from babel.messages import Catalog

    from scripts import translate

    def made_up(text):
        return re.sub(
            r"\{.*?\}|[aeiouAEIOU]", lambda found: LONG_VOWELS.get(found[0].lower(), found[0]), text
        )

    catalogue = Catalog("fi", fuzzy=False)  # a code that Babel knows, for the numbers
    for message in filter(lambda message: message.id, messages):
        words = tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
        catalogue.add(message.id, words, context=message.context)
    monkeypatch.setattr(language, "CATALOGUES", tmp_path_factory.mktemp("locale"))
    monkeypatch.setenv("LANGUAGE", "fi")
    translate.write(catalogue)
    language.use_language("fi")
