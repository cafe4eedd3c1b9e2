import subprocess
import sys
import time

import pygame
import pytest

from pingi.narration.language import shipped_language
from pingi.narration.own_voice import load_own_voice
from pingi.players import FamilyColour, Participant, parse_players
from pingi.race import roll_die
from pingi.settings import Settings
from pingi.window.cube import IVORY
from pingi.window.die_screen import DIE_AT, DieScreen
from pingi.window.families_screen import FamiliesScreen, NameButton, PenguinButton, Swatch
from pingi.window.first_screen import FirstScreen
from pingi.window.pictures import INK, Mood, draw_penguin
from pingi.window.prompts import Asking, Tool
from pingi.window.record_screen import RecordScreen
from pingi.window.voice_screen import VOICE_BUTTONS
from scripts.narration.finding import find_clip
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.kit.drawing.canvas import Canvas

DIE = (2, 3, 4, 5, 6, "blue")


@pytest.fixture
def at_die(sit):
    def sit_down(families="blue:Zoë, white, red", die=DIE, voice=None):
        players = parse_players(families) if families else ()
        sitting = sit(lambda narrator: DieScreen(narrator, die, 1, players), voice=voice)
        return sitting, sitting.first

    return sit_down


def roll(sitting, key=pygame.K_SPACE):
    sitting.next_prompt()
    sitting.press(key)
    assert sitting.first.moment.die_spin
    sitting.until(lambda: not sitting.first.moment.die_spin)


def test_any_key_or_click_rolls_for_each_family_in_turn_and_the_result_is_said_as_it_settles(at_die):
    sitting, screen = at_die()
    for key in (pygame.K_SPACE, pygame.K_RETURN, pygame.K_j):
        roll(sitting, key)
        assert sitting.narrator.caption in shipped_language("en").lines[str(screen.moment.face)]
    sitting.next_prompt()
    sitting.click((5, 795))
    sitting.until(lambda: not screen.moment.die_spin)
    colours = ["blue", "white", "red", "blue"]
    rolls = [(player.colour, face) for player, face in screen.rolls]
    assert rolls == [(colour, roll_die(DIE, 1, turn)) for turn, colour in enumerate(colours)]


@pytest.mark.parametrize("pips", range(1, 7))
def test_the_die_shows_the_face_that_was_said(at_die, pips):
    sitting, _ = at_die(die=(pips, pips))
    roll(sitting)
    picture, (x, y) = sitting.picture(), DIE_AT
    spots = [
        picture.get_at((x + 105 * across, y + 105 * down))[:3] for across in (-1, 0, 1) for down in (-1, 0, 1)
    ]
    assert (spots.count(INK), spots.count(IVORY)) == (pips, 9 - pips)


def test_the_result_stays_while_the_penguin_is_moved_and_repeat_still_tells_it_later(at_die):
    sitting, screen = at_die(die=(4, 4))
    roll(sitting)
    sitting.wait(4)
    assert (screen.moment.face, screen.player.name) == (4, "Zoë")
    sitting.until(lambda: sitting.said("turn-white"), limit_s=5)
    sitting.press(pygame.K_r)
    assert "four" in sitting.narrator.caption and "white" in sitting.narrator.caption.lower()


def test_blue_is_explained_only_the_first_three_times(at_die):
    sitting, _ = at_die(die=("blue", "blue"))
    for _ in range(5):
        roll(sitting)
    sitting.next_prompt()
    assert sitting.captions.count(shipped_language("en").lines["blue-allows"][0]) == 3


def test_mashing_rolls_once_and_undo_gives_the_turn_back_with_the_same_face(at_die):
    sitting, screen = at_die()
    for _ in range(60):
        sitting.tap(pygame.K_SPACE)
        sitting.wait(0.16)
    (first,) = screen.rolls
    sitting.use(Tool.UNDO)
    assert not screen.rolls
    roll(sitting)
    assert list(screen.rolls) == [first]


def test_colours_and_names_are_chosen_and_remembered(at_die):
    sitting, screen = at_die(families=None)
    sitting.use(Tool.FAMILIES)
    for button in (Swatch(0, "yellow"), Swatch(2, "black"), PenguinButton(3), NameButton(2)):
        sitting.pick(button)
    sitting.type("Zoë q\tx")
    for key in (pygame.K_q, pygame.K_BACKSPACE, pygame.K_RETURN):
        sitting.tap(key)
    sitting.pick("go")
    assert screen.players == parse_players("yellow, red, black:Zoë q, green") == at_die(None)[1].players
    assert sitting.asking is Asking.ROLL and sitting.said("turn-yellow")


def test_the_first_screen_leads_to_the_die_and_back(sit, race):
    sitting = sit(race(), choose_players=True)
    sitting.pick("die")
    assert isinstance(sitting.director.screen, FamiliesScreen)
    sitting.press()
    assert sitting.asking is Asking.ROLL
    for expected in (FirstScreen, None):
        sitting.press(pygame.K_ESCAPE)
        sitting.click(sitting.director.prompt.targets[1][0])
        sitting.next_prompt()
        assert isinstance(sitting.director.screen, expected) if expected else sitting.director.finished


def test_the_narrator_button_goes_through_the_languages_and_is_remembered(sit, race):
    sitting = sit(race(), choose_players=True)
    sitting.pick("narrator")
    assert sitting.narrator.caption.startswith("Hallo") and Settings(pytest.fail).voice == "de"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes the language from the user, not from LANG")
def test_the_record_button_is_in_the_systems_language_before_any_narrator_speaks_it(sit, race, monkeypatch):
    def button(voice):
        sitting = sit(race(), choose_players=True, voice=voice)
        inside = VOICE_BUTTONS["record"].inflate(-52, -8)
        return sitting.narrator.voice.name, pygame.image.tobytes(sitting.picture().subsurface(inside), "RGB")

    (_, english), (_, german) = button("en"), button("de")
    monkeypatch.setenv("LANG", "de_DE.UTF-8")
    assert english != german and button(None) == ("Deutsch", german)


def test_every_colour_has_a_penguin_of_its_own(at_die):
    sitting, screen = at_die()
    pictures = set()
    for colour in FamilyColour:
        screen.player = Participant(colour, "Zoë")
        pictures.add(pygame.image.tobytes(sitting.picture().subsurface((150, 130, 160, 120)), "RGB"))
    assert len(pictures) == len(FamilyColour)


def test_without_a_microphone_the_record_button_says_so_and_play_goes_on(sit, race, no_sound_devices):
    sitting = sit(race(), choose_players=True)
    for button in ("record", "go"):
        sitting.pick(button)
    assert "no microphone" in next(iter(sitting.notices.left_s))
    sitting.use(Tool.QUIT)
    sitting.pick("go")
    assert sitting.next_prompt() is Asking.ROLL


def test_the_record_button_records_a_voice_that_then_narrates(sit, race, room):
    sitting = sit(race(), choose_players=True)
    sitting.pick("record")
    sitting.type("Opa")
    sitting.pick(("language", "de"))
    sitting.pick("go")
    assert isinstance(sitting.director.screen, RecordScreen)
    waiting, give_up_s = pygame.image.tobytes(sitting.picture(), "RGB"), time.monotonic() + 30
    room.play(0.3 * clip("hello"), time.monotonic() + 0.5)
    while not load_own_voice("opa"):
        assert time.monotonic() < give_up_s
        time.sleep(0.02)
        sitting.step()
    assert pygame.image.tobytes(sitting.picture(), "RGB") != waiting
    sitting.press(pygame.K_ESCAPE)
    assert isinstance(sitting.director.screen, FirstScreen)
    assert (sitting.narrator.voice.name, sitting.narrator.caption[:5]) == ("Opa", "Hallo")


def test_the_real_window_rolls_at_a_real_key_and_is_heard(screen, room):
    command = [sys.executable, "-m", "pingi", "die", "--seed", "1", "--families", "blue,red"]
    with room.record() as recording, subprocess.Popen(command) as process:
        try:
            screen.focus("pingi")
            for _ in range(5):
                time.sleep(1.5)
                screen.press("space")
        finally:
            process.terminate()
    wordings = shipped_language("en").lines[str(roll_die(DIE, 1, 0))]
    assert max(find_clip(line, recording.samples).likeness for line in wordings) > 0.3


@pytest.mark.parametrize("mood", Mood)
def test_a_penguins_wings_lie_within_its_picture(mood):
    canvas = Canvas(pygame.Surface((600, 600), pygame.SRCALPHA), (600, 600))
    draw_penguin(canvas, "red", (300, 500), 400, mood)
    drawn = canvas.surface.get_bounding_rect(128)
    assert 100 < drawn.left < 300 < drawn.right < 500
