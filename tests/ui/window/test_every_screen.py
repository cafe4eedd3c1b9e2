"""A newcomer visits every screen in the made-up language. Rarer states are in each screen's own tests."""

import re
from random import Random

import pygame

from tests.support.window import MADE_UP
from wittyvoice.application.calibrating import PROMPTS
from wittyvoice.audio.devices import MicrophoneError
from wittyvoice.history.storage.climb import stages_earned
from wittyvoice.history.storage.database import reading
from wittyvoice.history.storage.export import stored_turns
from wittyvoice.kit.language import current_language, tr, use_language
from wittyvoice.play.loop import Phase
from wittyvoice.settings import load_settings, update_settings
from wittyvoice.ui.window import welcome
from wittyvoice.ui.window.dialog import Dialog
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.window.table_scene import TableScene
from wittyvoice.voiceprint.consent import save_consent

JARGON = re.compile(r"verifier|quick deal|DNF|percentile|default", re.IGNORECASE)
PLAIN_VOWELS = str.maketrans("áéíóúÁÉÍÓÚ", "aeiouaeiou")


def all_screens(base=Scene):
    for kind in base.__subclasses__():
        if kind.__module__.startswith("wittyvoice."):
            yield from all_screens(kind) if kind.__subclasses__() else [kind]


class Tour:
    def __init__(self, player):
        self.player, self.seen, self.faults = player, set(), []

    def look(self, name=""):
        kind = type(self.player.scene)
        self.seen.add(kind)
        try:
            text = self.player.look(f"tour-{kind.__name__}-{name}".rstrip("-").lower())
        except AssertionError as fault:
            self.faults.append(str(fault).splitlines()[0])
            return
        if current_language() == MADE_UP:
            text = re.sub(r"([aeiou])\1", r"\1", text.translate(PLAIN_VOWELS))
        self.faults += [f"{kind.__name__} says {word!r}" for word in JARGON.findall(text)]

    def visit(self, *controls):
        for control in controls:
            self.player.click(control)
            self.look(control)

    def go_home(self, *controls):
        self.player.app.screens.pop(len(self.player.app.scenes) - 1)
        self.visit(*controls)

    def play(self, words="right"):
        """To the screen after the round, past the question of consent."""
        player = self.player
        player.until(lambda: isinstance(player.scene, TableScene))
        self.look("opening")
        game, microphone, answered = player.game, player.microphone, None
        microphone.game = game
        while not game.finished:
            if game.paused:
                self.look("fault")
                player.press("return")
            elif game.phase is Phase.CHOOSING:
                player.press("qwas"[game.table.free[0]])
            elif game.deal and game.deal is not answered and not game.deal.seat:
                answered = game.deal
                call = "ping" if answered.ball_card else getattr(microphone, f"{words}_call")
                microphone.say(call, after_s=0.3)
            else:
                microphone.now_s += 0.35
                player.step()
        player.until(lambda: not isinstance(player.scene, TableScene))
        self.look("after")


def test_no_screen_has_english_clipped_text_or_jargon(newcomer, any_language, monkeypatch):
    monkeypatch.setattr("wittyvoice.application.delay.offer_once", lambda *_: False)
    update_settings(calm_motion=True)
    player, tour = newcomer, Tour(newcomer)
    player.open()
    tour.look()
    player.post(pygame.TEXTINPUT, text="Zoë")
    tour.visit("go", "continue", "go")
    tour.play("wrong")
    tour.visit("go")
    if isinstance(player.scene, Dialog):
        tour.visit("No, thanks")
    tour.play()
    tour.visit("tree")
    if isinstance(player.scene, Dialog):
        tour.visit("No, thanks")
    tour.visit("Back", "Not now", "progress", "weak-spots", "history")
    tour.go_home("profiles", "delete", "Cancel", "New player")
    tour.go_home("more", "options", "Back", "calls", "Back", "practice", "Back", "daily")
    tour.go_home("more", "steal")
    player.press("escape")
    tour.look()
    tour.go_home("my-time", "start")
    tour.play()
    tour.visit("start")
    tour.play()
    player.press("return")
    tour.look()
    tour.go_home("progress", "weak-spots", "history")
    tour.go_home("more", "classic")
    tour.play("wrong")
    tour.visit("details")
    tour.go_home("match", "remove gorilla", "remove gorilla", "start")
    tour.play("wrong")
    tour.go_home("more", "challenge", "new")
    player.names += [re.compile(r"(\b[0-9A-Z]{5} )+[0-9A-Z]{1,5}\b")]
    tour.play()
    tour.go_home("settings", "voice", "delay")
    tour.go_home("settings", "voice", "calibrate", "Start")
    session = player.scene.session
    for count, prompt in enumerate(PROMPTS):
        player.microphone.say(session.prompt, after_s=0.15, length_s=0.4 * len(prompt.split("-")))
        while len(session.takes) == count:
            player.microphone.now_s += 0.35
            player.step()
    player.until(lambda: getattr(player.scene, "result", None))
    tour.look()
    player.microphone_error = MicrophoneError(tr("The game cannot hear you"))
    player.open()
    tour.look("deaf")
    tour.visit("sprint")
    assert not tour.faults, "\n".join(tour.faults)
    assert set(all_screens()) - tour.seen == {welcome.Welcome}  # which only leads to the others


def test_what_is_stored_is_the_same_in_every_language(player, monkeypatch, tmp_path):
    def stored_after_playing_in(code):
        monkeypatch.setenv("WITTYVOICE_HOME", str(tmp_path / code))
        monkeypatch.setattr("wittyvoice.play.loop.Random", lambda _: Random(5))
        update_settings(name_asked=True, first_start_done=True, verifier_offered=True, calm_motion=True)
        save_consent(None, False)
        use_language(code)
        player.open()
        tour = Tour(player)
        tour.visit("continue", "go")
        tour.play()
        tour.go_home("more", "options", "sunday", "plain", "Back", "classic")
        tour.play("wrong")
        tour.go_home("match", "rules back", "level", "remove gorilla", "remove gorilla", "start")
        tour.play("wrong")
        player.close()
        with reading() as history:
            stages = stages_earned(history, "default")
        words = [
            {
                key: value
                for key, value in turn.items()
                if isinstance(value, str) and not re.search(r"\d\d", value)
            }
            for turn in stored_turns()
        ]
        return stages, words, load_settings()

    stages, words, settings = stored_after_playing_in("en")
    assert stages and {turn["mode"] for turn in words} == {"classic", "match"}
    assert stored_after_playing_in("fr") == (stages, words, settings)
