import zlib

import pygame
import pytest

from tests.support.five_weeks import keep_five_weeks
from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.history.storage.climb import keep_stage
from wittyvoice.history.storage.database import writing
from wittyvoice.history.storage.profiles import list_profiles
from wittyvoice.play.climb import STAGES
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.round_info import SOLO_MODES, Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.settings import load_settings, settings_path, update_settings
from wittyvoice.ui.window.menu import Menu
from wittyvoice.ui.wording.climb import stage_title
from wittyvoice.ui.wording.history_progress import rank_name
from wittyvoice.ui.wording.overview import my_time_text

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
    "page", [None, "more", "options", "match", "practice", "calls", "settings", "profiles"]
)
def test_every_control_is_reached_by_arrows_and_esc_leads_back(player, page):
    update_settings(humans=2, equal_chances=True)
    player.open()
    if page:
        player.go(page)
    player.look(page or "menu")
    assert reachable_by_arrows(player) == {control.id for control in player.scene.ui.all if control.focusable}
    player.press("escape")
    assert isinstance(player.scene, Menu)


def test_the_front_door_has_ten_controls_at_most_and_leads_with_my_time(player):
    keep_five_weeks()
    update_settings(name="Zoë")
    player.open()
    overview, text = player.app.rounds.overview(), player.look("menu-five-weeks")
    assert len(player.scene.ui.all) <= 10 and player.scene.ui.focus == "continue"
    for part in ("Zoë", my_time_text(overview.my_time), rank_name(overview.ranking.rung), "Best"):
        assert part in text


def test_more_shares_the_front_door_s_reading_until_another_screen_was_open(player):
    player.open()
    keep_five_weeks()
    player.click("more")
    assert "Best" not in player.text
    player.click("options")
    player.press("escape")
    assert "Best" in player.text


def test_continue_leads_to_the_next_stage_and_after_the_last_to_daily(player):
    for stage, page in ((STAGES[3], stage_title(STAGES[4])), (STAGES[-1], "Daily")):
        with writing() as connection:
            keep_stage(connection, "default", stage.key, 1)
        player.open()
        assert page in player.look(f"menu-after-{stage.number}")
        player.click("continue")
        assert page in player.text and not isinstance(player.scene, Menu)


def test_every_mode_is_two_clicks_away_at_most(player):
    player.open()
    player.click("sprint")
    assert player.game.preset.mode is Mode.SPRINT
    for mode in set(SOLO_MODES) - {Mode.SPRINT, Mode.PRACTICE}:
        player.app.screens.pop(len(player.app.scenes) - 1)
        player.click("more")
        player.click(mode)
        assert player.game.preset.mode == mode


def test_the_animal_repeats_a_call_and_falls_silent_again(player):
    player.open()
    player.microphone.say("king-kong", 0.1)
    player.wait(1.2)
    assert "KING-KONG" in player.look("menu-echo")
    player.wait(2)
    assert "KING-KONG" not in player.text


def test_the_mode_and_rules_are_remembered(player):
    player.open()
    for name in ("more", "options", "sunday", "Back", "survival"):
        player.click(name)
    player.open()
    player.click("more")
    assert "Options: Sunday" in player.text
    player.press("return")
    player.step()
    assert (player.game.preset.mode, player.game.rules) == (Mode.SURVIVAL, Rules.SUNDAY)


def test_settings_are_saved_as_they_change(player):
    player.go("settings")
    for name in ("Stop after a fault", "volume back", "Calm motion"):
        player.click(name)
    settings = load_settings()
    assert (settings.review_faults, settings.volume, settings.calm_motion) == (False, 60, False)


def test_settings_that_cannot_be_saved_still_hold(player):
    player.go("options")
    settings_path().write_text("not toml", encoding="utf-8")
    player.click("ultimate")
    assert player.app.player.rules is Rules.ULTIMATE and "not remembered" in player.look("toast")
    assert settings_path().read_text(encoding="utf-8") == "not toml"


def test_the_language_changes_at_once_on_the_front_door_and_in_settings(player):
    player.open()
    player.click("language")
    assert "Réglages" in player.text and load_settings().language == "fr"
    player.click("settings")
    player.click("language back")
    player.press("escape")
    assert "Einstellungen" in player.text and load_settings().language == "de"


def test_no_picture_keeps_the_words_of_the_language_before(player):
    def pictures():
        for page in ("more", "match", "climb", "progress", "voice", "settings", None):
            player.go(page) if page else player.app.screens.pop(len(player.app.scenes) - 1)
            player.app.frame()
            yield zlib.crc32(player.app.display.canvas.surface.get_buffer().raw)

    player.open()
    english = list(pictures())
    player.app.player.use_language("de")
    changed = list(pictures())
    player.open()
    assert changed == list(pictures()) and not set(changed) & set(english)


def test_a_match_s_rules_leave_solo_play_alone(player):
    player.go("match")
    player.click("rules back")
    player.press("escape")
    player.go("classic")
    assert player.game.rules is Rules.COMPETITION
    player.open()
    player.go("match")
    player.click("start")
    assert player.game.rules is Rules.SUNDAY


def test_friends_type_their_names_which_are_remembered(player):
    update_settings(name="Zoë")
    player.go("match")
    for name in ("Mia, <b>", "Tom", "zoë"):
        player.click("add friend")
        player.post(pygame.TEXTINPUT, text=name)
    player.click("start")
    assert "same name" in player.look("match-setup-same-name")
    for name in ("remove 3", "remove gorilla", "Back"):
        player.click(name)
    player.open()
    player.go("match")
    player.click("start")
    assert [seat.name for seat in player.game.seats if not seat.level] == ["Zoë", "Mia <b>", "Tom"]
    assert len(player.game.seats) == 5


@pytest.mark.parametrize(("humans", "opponents", "seats"), [(8, 7, 8), (1, 0, 2), (2, 0, 2)])
def test_any_saved_table_can_be_played(player, humans, opponents, seats):
    update_settings(humans=humans, opponents=opponents, name="A name\xa0that is longer than any seat takes")
    player.go("match")
    player.look(f"match-setup-{humans}")
    player.click("start")
    assert len(player.game.seats) == seats


def test_a_match_is_set_up_with_equal_chances_for_each_person(player):
    player.go("match")
    for name in ("level", "add friend", "Equal Chances", "seat 0", "seat 1", "seat 1", "rules", "start"):
        player.click(name)
    assert "cannot tell who attacked" in player.look("match-setup-refused")
    player.click("rules back")
    player.click("start")
    assert player.game.bananas[:2] == (2, 1) and len(player.game.seats) == 5


def test_practice_takes_chosen_calls_and_explains_a_lack_of_misses(player):
    player.go("practice")
    player.click("Last round’s misses")
    assert "no missed calls" in player.text
    player.go("practice")
    for name in ("king", "kong-king"):
        player.click(name)
    player.look("practice-chosen")
    player.click("Practise these")
    assert player.game.preset.mode is Mode.PRACTICE


def test_players_are_added_renamed_and_deleted_only_on_purpose(player):
    update_settings(name="Mia")
    player.go("profiles")
    player.click("New player")
    player.press("return")
    assert "1 to 40 characters" in player.text
    player.post(pygame.TEXTINPUT, text="Zoë Bx")
    player.press("return")
    player.click("rename")
    player.press("backspace", "return")
    assert "Mia 0 turns Zoë B 0 turns · playing" in player.look("profiles")
    assert load_settings().profile == "Zoë B"
    for key in ("return", "escape"):
        player.click("delete")
        assert "Delete Zoë B?" in player.text
        player.press(key)
    assert [profile.name for profile in list_profiles()] == ["Zoë B"]
    for left in ("Mia", "Player"):
        player.click("delete")
        player.click("Delete")
        assert [profile.name for profile in list_profiles()] == ["default"]
        assert player.app.player.name == left and "default" not in player.text


def test_without_a_microphone_the_keys_are_offered(player):
    player.microphone_error = NO_MICROPHONE
    player.open()
    assert "cannot hear" in player.look("menu-no-microphone")
    player.click("sprint")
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
    player.go("daily")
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
