import json
import subprocess
import sys
import time
from itertools import pairwise

import pygame
import pytest

from pingi.board import FLOES, Board
from pingi.narration.language import shipped_language
from pingi.narration.topics import roll_topic
from pingi.race import Race
from pingi.rules import Family
from pingi.saves import SaveSlot
from pingi.window import panels
from pingi.window.first_screen import BUTTONS, CARDS
from pingi.window.layout import SIZE, Layout
from pingi.window.prompts import Asking, Tool
from pingi.window.race_screen import RaceScreen
from pingi.window.scenery import DIE_AT
from wittyvoice.kit.language import use_language

SCRIPT = shipped_language("en").lines


def reach_a_choice(sitting):
    while sitting.next_prompt() is not Asking.PENGUIN:
        sitting.press()
    return sitting.director.prompt


def test_one_key_plays_a_whole_game_and_brings_everyone_home(sit, race):
    sitting = sit(race(computers=1, board="bedtime"), choose_players=True)
    while sitting.next_prompt() and not sitting.said("again"):
        assert sitting.stage.places == sitting.race.game.places
        sitting.press()
    assert sitting.race.game.everyone_home
    assert sitting.said(f"win-{sitting.race.game.winner}") and sitting.said("everyone-home")
    sitting.press(pygame.K_RIGHT)
    sitting.press()
    sitting.until(lambda: sitting.director.finished)
    assert sitting.said("goodnight")


def test_every_roll_is_said_as_it_settles_and_every_hop_counted_as_it_lands(sit, race):
    sitting = sit(race(computers=2, seed=4, board="bedtime"), saving=False)
    stage, rolls, counts = sitting.stage, 0, 0
    while not sitting.director.finished:
        spinning, places, lines = stage.die_spin, dict(stage.places), sitting.narrator.lines
        sitting.step()
        if spinning and not stage.die_spin:
            rolls += 1
            assert sitting.narrator.caption in SCRIPT[roll_topic(sitting.race.face)]
        if sitting.narrator.lines is not lines and sitting.narrator.caption.startswith("One!"):
            counts += 1
            assert sum(stage.places.values()) == sum(places.values()) + 1
    assert counts > rolls == len(sitting.race.turns)


def test_everything_that_happens_can_be_drawn(sit, race):
    sitting, pictures = sit(race(families=3, computers=3, seed=2, board="bedtime"), saving=False), set()
    while not sitting.director.finished:
        sitting.wait(1.1)
        pictures.add(hash(sitting.picture().get_buffer().raw))
    assert all(sitting.said(topic) for topic in ("swim", "jump", "crumble", "orca", "home"))
    assert len(pictures) > 100


def test_nobody_is_asked_when_all_choices_are_the_same(sit, race):
    sitting = sit(race(seed=2))
    assert sitting.next_prompt() is Asking.ROLL
    sitting.click(DIE_AT)
    assert sitting.next_prompt() is Asking.ROLL
    assert len(sitting.race.turns) == 1


@pytest.mark.parametrize("spot", [0, 1], ids=["the penguin", "its landing"])
def test_a_click_picks_a_penguin_and_it_lands_as_previewed(sit, race, spot):
    sitting = sit(race(seed=2))
    prompt = reach_a_choice(sitting)
    preview, before = sitting.stage.previews[1], sitting.picture()
    sitting.click((640, 690))
    assert sitting.asking is Asking.PENGUIN
    sitting.click(prompt.targets[1][spot] + (0, 20))
    assert sitting.race.game.places[preview.penguin] == preview.landing
    assert before.get_at(preview.route[-1] + (34, 0)) != sitting.picture().get_at(preview.route[-1] + (34, 0))


def test_undo_keeps_the_roll_and_waits(sit, race):
    sitting = sit(race(computers=1, seed=2))
    reach_a_choice(sitting)
    game, face = sitting.race.game, sitting.race.face
    sitting.press()
    sitting.next_prompt()
    sitting.use(Tool.UNDO)
    assert sitting.next_prompt() is Asking.PENGUIN
    assert (sitting.race.game, sitting.stage.places, sitting.stage.face) == (game, game.places, face)
    assert SaveSlot(pytest.fail).load().face == face


@pytest.mark.parametrize(
    "others", [[], [pygame.K_u, pygame.K_ESCAPE, pygame.K_s, pygame.K_RETURN, pygame.K_j]]
)
def test_mashing_rolls_once(sit, race, others):
    sitting = sit(race(seed=2))
    sitting.next_prompt()
    for key in [pygame.K_SPACE, *others] * 100:
        sitting.tap(key)
        sitting.wait(0.16)
    assert (len(sitting.race.turns), sitting.asking) == (1, Asking.ROLL)


def test_a_held_key_rolls_once(sit, race):
    sitting = sit(race(seed=2))
    sitting.next_prompt()
    for _ in range(40):
        sitting.send(pygame.KEYDOWN, key=pygame.K_SPACE)
        sitting.wait(0.7)
    assert (len(sitting.race.turns), sitting.asking) == (1, Asking.ROLL)


def test_quitting_asks_first_and_the_game_stands_still(sit, race):
    sitting = sit(race(computers=2))
    sitting.until(lambda: sitting.stage.poses)
    poses = dict(sitting.stage.poses)
    sitting.send(pygame.QUIT)
    sitting.send(pygame.QUIT)
    sitting.wait(20)
    assert (sitting.asking, sitting.stage.poses, sitting.director.finished) == (Asking.QUESTION, poses, False)
    sitting.press()
    assert sitting.asking is None
    sitting.press(pygame.K_ESCAPE)
    sitting.click(sitting.director.prompt.targets[1][0])
    sitting.until(lambda: sitting.director.finished, limit_s=5)
    assert sitting.said("goodbye")


def test_skip_repeat_and_volume(sit, race):
    sitting = sit(race())
    sitting.tap(pygame.K_s)
    assert sitting.asking is Asking.ROLL
    caption = sitting.narrator.caption
    sitting.until(lambda: not sitting.narrator.speaking)
    sitting.tap(pygame.K_r)
    sitting.tap(pygame.K_MINUS)
    assert (sitting.narrator.speaking, sitting.narrator.caption) == (True, caption)
    assert sitting.narrator.settings.volume == 60


def test_a_saved_game_is_offered_and_resumed(sit, race):
    first = sit(race(families=3, seed=2))
    reach_a_choice(first)
    second = sit(race(), choose_players=True)
    assert second.asking is Asking.QUESTION
    second.press()
    assert second.next_prompt() is Asking.PENGUIN
    assert (second.race.game, second.stage.face) == (first.race.game, first.race.face)


def test_a_damaged_save_is_explained_to_child_and_parent(sit, race, scratch_home):
    (scratch_home / "pingi").mkdir(parents=True)
    (scratch_home / "pingi" / "game.json").write_text("{")
    sitting = sit(race())
    assert sitting.next_prompt() is Asking.ROLL
    assert sitting.said("set-aside") and "set aside" in next(iter(sitting.notices.left_s))


def test_players_and_board_are_chosen_by_pictures(sit, race):
    sitting = sit(race(computers=1), choose_players=True)
    for button in ((Family.YELLOW, "computer"), "go", Family.PURPLE, (Family.RED, "computer"), "night"):
        sitting.pick(button)
    assert sitting.said("setup-too-few") and sitting.said("seat-purple-person")
    assert sum(sitting.picture().get_at((5, 5))[:3]) < 200
    sitting.pick("go")
    assert (sitting.race.lineup.families, sitting.race.lineup.computers) == (("red", "purple"), {"red"})
    assert sitting.race.game.board.night


def test_a_tap_makes_the_computers_family_a_player(sit, race):
    sitting = sit(race(computers=1), choose_players=True)
    sitting.pick(Family.YELLOW)
    sitting.pick("go")
    assert sitting.next_prompt() is Asking.ROLL
    assert (sitting.race.lineup.families, sitting.race.lineup.computers) == (("red", "yellow"), set())


def test_with_one_family_play_is_grey_and_the_sleepers_are_pointed_at(sit, race, monkeypatch):
    pointed_at = []
    monkeypatch.setattr(panels, "pointer", lambda _, centre, now_s: pointed_at.append(centre))
    sitting = sit(race(), choose_players=True)
    rim_of_play = (640, 596 - 64)
    assert sitting.picture().get_at(rim_of_play)[:3] == panels.GO_GREEN and not pointed_at
    sitting.pick(Family.YELLOW)
    assert sitting.picture().get_at(rim_of_play)[:3] == panels.IDLE_GREY
    assert [family for family, card in CARDS.items() if any(map(card.collidepoint, pointed_at))] == [
        "yellow",
        "green",
        "purple",
    ]


def test_a_german_system_gets_german_captions_and_an_offer_that_covers_no_button(sit, race, monkeypatch):
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    use_language("de")
    sitting = sit(race(), choose_players=True)
    assert sitting.narrator.caption in shipped_language("de").lines["setup"]
    before = sitting.picture()
    sitting.narrator.offer_recording()
    after = sitting.picture()
    assert "Nimm eine Stimme auf" in next(iter(sitting.notices.left_s)) and not sitting.canvas.cramped
    assert after.get_buffer().raw != before.get_buffer().raw
    for box in (*BUTTONS.values(), *panels.tool_boxes(RaceScreen.tools).values(), panels.FAMILIES_BOX):
        assert len({pygame.image.tobytes(each.subsurface(box), "RGB") for each in (before, after)}) == 1


@pytest.mark.parametrize("legs", [2, 3, 4])
@pytest.mark.parametrize("floes", [1, 8])
def test_every_allowed_board_fits_the_window(sit, race, legs, floes):
    board = Board(((FLOES * 3)[:floes],) * legs, (1, 6, "blue"), 0)
    layout = Layout(board, tuple(Family))
    assert all(60 < x < SIZE[0] - 60 and 120 < y < 660 for x, y in layout.fields)
    assert all(first.distance_to(second) > layout.floe_width for first, second in pairwise(layout.fields))
    sitting = sit(Race(board, race(computers=2).lineup, 1), saving=False)
    sitting.until(lambda: sitting.director.finished)
    assert sitting.stage.places == sitting.race.game.places


def test_the_real_window_takes_a_real_key_and_saves(screen, no_sound_devices, scratch_home):
    saved = scratch_home / "pingi" / "game.json"
    with subprocess.Popen([sys.executable, "-m", "pingi", "play", "--players", "2"]) as process:
        try:
            screen.focus("pingi")
            give_up_s = time.monotonic() + 90
            while not (saved.exists() and json.loads(saved.read_text("utf-8"))["turns"]):
                assert process.poll() is None and time.monotonic() < give_up_s
                screen.press("s", "space")
                time.sleep(0.6)
        finally:
            process.terminate()
    assert SaveSlot(pytest.fail).load().turns
