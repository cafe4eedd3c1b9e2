import pygame
import pytest

from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.history.storage.profiles import list_profiles
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import load_settings, settings_path
from wittyvoice.ui.window.menu import Menu

NO_MICROPHONE = MicrophoneError("no microphone was found; plug one in, then run: wittyvoice doctor")


def reachable_by_arrows(player):
    ui, found, unexplored = player.scene.ui, set(), {player.scene.ui.focus}
    while unexplored:
        found.add(start := unexplored.pop())
        chooser = any(control.id == start and control.step for control in ui.all)
        for key in (pygame.K_UP, pygame.K_DOWN, *(() if chooser else (pygame.K_LEFT, pygame.K_RIGHT))):
            ui.focus = start
            ui.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
            unexplored |= {ui.focus} - found
    return found


@pytest.mark.parametrize(
    "entry",
    [None, "match", "practice", "Statistics", "The calls", "Microphone", "Calibrate", "Profiles", "Settings"],
)
def test_every_control_is_reached_by_arrows_and_esc_leads_back(player, entry):
    player.open()
    if entry:
        player.click(entry)
    player.look(f"menu-{entry}".lower().replace(" ", "-"))
    assert reachable_by_arrows(player) == {control.id for control in player.scene.ui.all if control.focusable}
    player.press("escape")
    assert isinstance(player.scene, Menu)


def test_the_mode_and_rules_are_remembered(player):
    player.open()
    player.click("rules back")
    player.click("sprint")
    player.open()
    player.press("return")
    player.step()
    assert (player.game.preset.mode, player.game.rules) == (Mode.SPRINT, Rules.SUNDAY)
    player.press("space")
    assert "KING" not in player.look("pause-sunday")


def test_settings_are_saved_as_they_change(player):
    player.open()
    player.click("Settings")
    player.press("down", "down", "return", "down", "down", "left")
    player.click("Wait for a second word")
    settings = load_settings()
    assert (settings.review_faults, settings.volume, settings.wait_ms) == (False, 60, 400)


def test_settings_that_cannot_be_saved_still_hold(player):
    player.open()
    settings_path().write_text("not toml", encoding="utf-8")
    player.click("Rules")
    assert player.app.player.rules is Rules.ULTIMATE and "not remembered" in player.look("toast")
    assert settings_path().read_text(encoding="utf-8") == "not toml"


def test_a_match_is_set_up_with_equal_chances_for_each_person(player):
    player.open()
    player.click("match")
    for name in ("Their level", "People at this laptop", "Equal Chances", "seat 0", "seat 1", "seat 1"):
        player.click(name)
    player.look("match-setup")
    player.click("Rules")
    assert "cannot tell who attacked" in player.look("match-setup-refused")
    assert "Start the match" not in player.text
    player.click("rules back")
    player.click("Start the match")
    assert player.game.bananas[:2] == (2, 1) and len(player.game.seats) == 5


def test_practice_takes_chosen_calls_and_explains_a_lack_of_misses(player):
    player.open()
    player.click("practice")
    player.click("Last round’s misses")
    assert "no missed calls" in player.text
    for name in ("practice", "king", "kong-king"):
        player.click(name)
    player.look("practice-chosen")
    player.click("Practise these")
    assert player.game.preset.mode is Mode.PRACTICE


def test_profiles_are_made_chosen_and_deleted_only_on_purpose(player):
    player.open()
    player.click("Profiles")
    player.click("New profile")
    player.press("return")
    assert "1 to 40 characters" in player.text
    player.post(pygame.TEXTINPUT, text="Zoë Bx")
    player.press("backspace")
    player.look("profile-new")
    player.press("return")
    assert "Zoë B 0 turns · playing" in player.look("profiles")
    assert load_settings().profile == "Zoë B"
    for key in ("return", "escape"):
        player.click("Delete Zoë B…")
        player.look("profile-delete")
        player.press(key)
    assert "Zoë B" in [profile.name for profile in list_profiles()]
    player.click("Delete Zoë B…")
    player.click("Delete")
    assert [profile.name for profile in list_profiles()] == [player.app.player.profile] == ["default"]


def test_without_a_microphone_the_keys_are_offered(player):
    player.microphone_error = NO_MICROPHONE
    player.open()
    assert "cannot hear" in player.look("menu-no-microphone")
    player.click("classic")
    assert "plug one in" in player.look("no-microphone")
    player.click("Play with keys")
    assert player.game.uses_keys and not load_settings().keys


def test_a_microphone_plugged_in_later_is_taken(player):
    player.microphone_error = NO_MICROPHONE
    player.open(DrillOptions())
    player.microphone_error = None
    player.click("Try again")
    assert not player.game.uses_keys


def test_a_script_gets_the_error_and_no_question(player):
    player.microphone_error = NO_MICROPHONE
    with pytest.raises(MicrophoneError):
        player.open(DrillOptions(), unattended=True)


def test_daily_leads_through_its_steps_and_rests(player):
    player.open()
    player.click("daily")
    assert "Warm-up" in player.look("daily")
    player.click("Start")
    for _ in range(player.game.cards_left):
        player.answer(after_s=0.3)
    player.wait(1)
    assert "300" in player.look("daily-summary")
    player.click("Continue")
    player.click("Skip")
    assert "Rest" in player.look("daily-rest")
    player.microphone.now_s += 60
    player.step()
    assert "Weak spots" in player.text
