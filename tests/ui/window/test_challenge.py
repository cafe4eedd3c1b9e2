from dataclasses import replace

import pygame
import pytest

from tests.support.challenges import CARDS, CODE, REPLY, card_of
from wittyvoice.application.challenge import Duel, DuelState
from wittyvoice.history.analysis.bests import load_bests
from wittyvoice.history.storage.database import reading
from wittyvoice.history.storage.rounds import load_rounds
from wittyvoice.play.challenge import Condition
from wittyvoice.play.challenge_code import read_code, write_code
from wittyvoice.ui.window.challenge import Challenges, Duels, Versus
from wittyvoice.voiceprint.consent import save_consent


def play_it(player, after_s=0.25, void=()):
    """Returns the cards."""
    cards = []
    for number in range(20 + len(void)):
        cards.append(card_of(player.card()))
        player.answer(after_s=after_s, sure=number not in void)
        if number in void:
            player.press("return")
    player.until(lambda: isinstance(player.scene, Versus))
    return " ".join(cards)


def paste(player, text):
    pygame.scrap.put_text(text)
    player.post(pygame.KEYDOWN, key=pygame.K_v, mod=pygame.KMOD_CTRL)


def test_a_challenge_goes_to_a_friend_and_comes_back(player):
    player.open(profile="Mia")
    player.show(Challenges)
    player.click("New challenge")
    cards = play_it(player, 0.3)
    code = pygame.scrap.get_text()
    assert "Can a friend beat that? Mia 300 ms 20 of 20 right" in player.text and code[:5] in player.text

    save_consent("Tom", False)
    player.open(profile="Tom")
    player.show(Challenges)
    paste(player, f" {code[:30].lower()}\n{code[30:]}\n")
    assert "Mia challenges you!" in player.text
    player.click("Play these cards")
    assert play_it(player, 0.2, void={3}).startswith(cards)
    assert (
        "You win! Tom 200 ms" in player.text and "Mia 300 ms" in player.text and "Send it back" in player.text
    )
    reply = pygame.scrap.get_text()
    assert read_code(reply).sender.conditions == Condition.DELAY_UNMEASURED

    player.open(profile="Mia")
    player.show(Challenges)
    pygame.scrap.put_text(reply)
    player.click("Paste the code")
    assert "Tom wins! Mia 300 ms" in player.text and "Tom 200 ms" in player.text
    with reading() as connection:
        (played,) = load_rounds(connection, "Mia")
        assert load_bests(connection, [played]) == []


def test_the_table_shows_the_rivals_pace_and_a_restart_marks_the_cards_as_seen(player):
    player.show(lambda rounds: Duels(rounds).play(read_code(CODE)))
    player.answer(after_s=0.6)
    assert "240 ms ahead of Zoë" in player.look("challenge-table")
    player.game.restart()
    assert CARDS.startswith(play_it(player))
    assert "Cards seen before" in player.text


def test_a_typed_code_is_refused_until_it_is_whole(player):
    player.show(Challenges)
    player.click("Type or paste it here")
    for letter in CODE[:-1]:
        player.post(pygame.TEXTINPUT, text=letter)
    assert "mistyped" not in player.text
    player.press("return")
    assert "That code is mistyped or incomplete" in player.text
    player.post(pygame.TEXTINPUT, text=CODE[-1])
    assert "Zoë challenges you!" in player.text


@pytest.mark.parametrize(("letters", "shown"), [(9, True), (20, False)])
def test_a_code_with_long_names_is_shown_whole_or_only_copied(player, long_words, letters, shown):
    reply, name = read_code(REPLY), "美" * letters
    reply = replace(
        reply, sender=replace(reply.sender, name=name), answered=replace(reply.answered, name=name)
    )
    code = write_code(reply)
    player.names += [code[at : at + 5] for at in range(0, len(code), 5)]
    player.show(lambda rounds: Versus(Duels(rounds), Duel(reply, DuelState.PLAYED)))
    text = player.look("challenge-long-names").replace(" ", "")
    assert (code in text, code[:5] in text) == (shown, shown)
    assert pygame.scrap.get_text() == code


def test_keys_against_a_voice_has_no_winner(player):
    player.show(lambda rounds: Versus(Duels(rounds), Duel(read_code(REPLY), DuelState.ANSWERED)))
    assert "No winner this time" in player.text and "do not compare" in player.text


def test_every_page_fits_in_any_language(player, any_language):
    player.show(Challenges)
    player.look("challenges")
    paste(player, "123 456")
    player.look("challenges-damaged")
    player.names += ["美咲", *(code[at : at + 5] for code in (CODE, REPLY) for at in range(0, len(code), 5))]
    for code in (CODE, REPLY):
        for stage in DuelState if code == REPLY else (DuelState.INVITED, DuelState.PLAYED):
            player.show(lambda rounds: Versus(Duels(rounds), Duel(read_code(code), stage)))  # noqa: B023
            player.look(f"challenge-{'reply' if code == REPLY else 'code'}-{stage.name.lower()}")
