from collections import Counter
from dataclasses import replace
from textwrap import fill

import pytest

from tests.support.challenges import CARDS, CODE, OPENING, REPLY
from wittyvoice.play import challenge_code
from wittyvoice.play.challenge import ChallengeDealer, Condition, Result
from wittyvoice.play.challenge_code import CodeError, read_code, write_code
from wittyvoice.rules.calls import Rules, call_for, natural_odds

ZOE = Result("Zoë", 810, 18, Condition.DELAY_UNMEASURED)


def test_a_committed_code_holds_its_result_and_deals_its_cards():
    challenge = read_code(CODE)
    assert (challenge.sender, challenge.answered, challenge.times_ms[:3]) == (ZOE, None, (840, 720, None))
    dealer = ChallengeDealer(challenge.deal)
    assert (" ".join(card.code for card in dealer.table.tops), dealer.table.ball) == OPENING
    stacks = (dealer.deal().stack for _ in range(24))
    assert " ".join(f"{stack}{dealer.table.tops[stack].code}" for stack in stacks) == CARDS


def test_a_committed_reply_holds_both_results():
    reply = read_code(REPLY)
    assert (reply.deal, reply.answered) == (read_code(CODE).deal, ZOE)
    assert reply.sender == Result("美咲", 702, 20, Condition.KEYS | Condition.TERMINAL)
    assert write_code(reply) == REPLY


def test_the_calls_come_at_about_the_decks_odds():
    dealer = ChallengeDealer(7)
    calls = Counter(dealer.deal() and call_for(dealer.table.live) for _ in range(10_000))
    for call, chance in natural_odds(Rules.COMPETITION).items():
        assert calls[call] / 10_000 == pytest.approx(chance, abs=0.02)


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        f"Beat this: {CODE}! Good luck",
        fill(CODE, 7).replace("\n", " \r\n"),
        fill(CODE, 5).replace("\n", "-"),
        f"«\xa0{CODE[:20]}\u200b{CODE[20:]}\xa0».",
        CODE.replace("0", "o").replace("1", "l"),
        "".join(chr(ord(each) + 0xFEE0) for each in CODE),  # as a Japanese keyboard types it
    ],
)
def test_a_code_is_read_however_it_was_typed_or_sent(typed):
    assert read_code(typed) == read_code(CODE)


def test_every_slip_of_one_character_is_refused():
    slips = {"", "00", "défi", CODE + CODE, CODE + "0"}
    for at in range(len(CODE)):
        before, after = CODE[:at], CODE[at + 1 :]
        slips |= {before + other + after for other in "0123456789ABCDEFGHJKMNPQRSTUVWXYZ"}
        slips |= {before, before + after, before + after[:1] + CODE[at] + after[1:]}
    for slip in slips - {CODE}:
        with pytest.raises(CodeError, match="mistyped or incomplete"):
            read_code(slip)


def test_a_newer_code_and_an_overlong_one_say_so(monkeypatch):
    challenge = read_code(CODE)
    with monkeypatch.context() as later:
        later.setattr(challenge_code, "VERSION", 2)
        newer = write_code(challenge)
    with pytest.raises(CodeError, match="newer"):
        read_code(newer)
    with pytest.raises(CodeError, match="too long"):
        read_code(CODE * 100)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("🦍" * 60, "🦍" * 40),
        ("مه\u200cلقا", "مه\u200cلقا"),
        ("[red]{x}%s", "[red]{x}%s"),
        ("\x1b[2JAnn\n\x9b\u202e", "[2JAnn"),
    ],
)
def test_a_name_in_any_script_stays_text(name, read):
    named = replace(ZOE, name=name)
    challenge = read_code(fill(write_code(replace(read_code(CODE), sender=named, answered=named)), 5))
    assert challenge.sender.name == challenge.answered.name == read


def test_the_lower_median_wins_and_then_the_more_right_calls():
    ladder = [
        replace(ZOE, median_ms=ms, right=right) for ms, right in ((700, 12), (810, 19), (810, 18), (None, 9))
    ]
    for place, result in enumerate(ladder):
        assert [result.beats(other) for other in ladder] == [other > place for other in range(4)]
