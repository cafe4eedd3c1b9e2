import shutil
from pathlib import Path

import pygame
import pytest

from tests.support.five_weeks import keep_five_weeks
from wittyvoice.history.storage.profiles import list_profiles, use_profile
from wittyvoice.play.options import DrillOptions
from wittyvoice.settings import load_settings, settings_path, update_settings
from wittyvoice.ui.window.climb_pages import StagePage
from wittyvoice.ui.window.menu import Menu
from wittyvoice.ui.window.verifier import VerifierOffer
from wittyvoice.ui.window.welcome import Hello


def give_name(player, name):
    player.post(pygame.TEXTINPUT, text=name)
    player.press("return")


def test_a_name_a_ping_and_enter_lead_to_the_first_card_and_nothing_is_asked_twice(newcomer):
    player = newcomer
    player.open()
    player.click("fr")
    assert "Comment tu t’appelles" in player.text
    give_name(player, "Zoë")
    player.wait(0.2)
    player.microphone.say("ping")
    player.wait(3)
    assert isinstance(player.scene, StagePage) and player.scene.stage.number == 1
    player.press("return")
    player.step()
    player.answer()
    player.open()
    assert isinstance(player.scene, VerifierOffer)
    player.press("escape")
    player.open()
    assert isinstance(player.scene, Menu) and "Zoë" in player.text and load_settings().language == "fr"


@pytest.mark.parametrize("name", ["Zoë", ""])
def test_someone_who_upgrades_is_asked_once_and_keeps_everything(newcomer, name):
    keep_five_weeks()
    shutil.copy(Path(__file__).parents[2] / "samples" / "settings-v1.toml", settings_path())
    released = update_settings(profile="", first_start_done=True, verifier_offered=True)
    newcomer.open()
    assert "stays yours" in newcomer.look("hello-again")
    give_name(newcomer, name)
    assert isinstance(newcomer.scene, Menu)
    newcomer.open(keys=False)
    assert (name or "Player") in newcomer.text and "±" in newcomer.text and "default" not in newcomer.text
    assert vars(load_settings()) == vars(released) | {"name": name, "name_asked": True}


def test_a_named_profile_is_not_asked_and_its_name_chooses_it(newcomer):
    use_profile("Tom")
    update_settings(profile="", first_start_done=True, verifier_offered=True)
    newcomer.open(profile="Tom")
    assert isinstance(newcomer.scene, Menu)
    newcomer.open()
    give_name(newcomer, "tom")
    assert newcomer.app.player.profile == "Tom" and [each.name for each in list_profiles()] == ["Tom"]


def test_a_command_at_the_first_start_gets_its_round_and_no_stage(newcomer):
    newcomer.open(DrillOptions())
    assert isinstance(newcomer.scene, Hello)
    newcomer.press("escape", "escape", "escape")
    newcomer.step()
    assert newcomer.game.preset.mode == "classic"


def test_a_muted_microphone_is_named_and_the_keys_lead_to_the_first_stage(newcomer):
    newcomer.microphone.zeros_since_s = 1.0
    newcomer.open()
    give_name(newcomer, "Zoë")
    newcomer.wait(5)
    assert "unmute" in newcomer.look("microphone-muted")
    newcomer.click("keys")
    assert isinstance(newcomer.scene, StagePage) and load_settings().keys
