from pathlib import Path

import pytest

from tests.support.commands import wittyvoice
from wittyvoice.kit import home
from wittyvoice.settings import load_settings, settings_path
from wittyvoice.voiceprint.consent import load_consent, save_consent

SAMPLE = (Path(__file__).parents[1] / "samples" / "settings-v1.toml").read_text(encoding="utf-8")
ALLOWED = "learn_from_appeals = true\n"


@pytest.mark.parametrize(("answer", "consent"), [(None, True), (True, True), (False, False)])
def test_stored_learning_from_appeals_becomes_the_current_players_consent(answer, consent):
    home.write_atomically(settings_path(), SAMPLE)
    if answer is not None:
        save_consent("Zoë", answer)
    wittyvoice("profile", "list")
    assert (load_consent("Zoë"), load_consent(None)) == (consent, None)
    assert home.read_text(settings_path()) == SAMPLE.replace(ALLOWED, "")


def test_it_neither_passes_to_the_next_player_nor_outlives_forgetting():
    home.write_atomically(settings_path(), SAMPLE)
    wittyvoice("profile", "use", "Bo")
    wittyvoice("calibrate", "--forget", "--profile", "Zoë")
    wittyvoice("profile", "use", "Zoë")
    wittyvoice("profile", "list")
    assert (load_consent("Zoë"), load_consent("Bo")) == (None, None)


def test_its_default_is_no_answer():
    home.write_atomically(settings_path(), SAMPLE.replace(ALLOWED, "learn_from_appeals = false\n"))
    wittyvoice("profile", "list")
    assert (load_consent("Zoë"), load_settings().profile) == (None, "Zoë")
