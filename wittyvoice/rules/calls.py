"""The twelve calls, and which of them three live cards ask for."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import product
from math import perm, prod

from wittyvoice.kit.language import tr
from wittyvoice.rules.cards import FACES, Card, Colour, Letter, RulesError, deck, one_of, parse_card, quoted
from wittyvoice.rules.utterance import Token

LIVE_CARDS = 3


class Rules(StrEnum):
    SUNDAY = "sunday"
    COMPETITION = "competition"
    ULTIMATE = "ultimate"


class Call(StrEnum):
    """Values are spelled like `Utterance.heard`."""

    PING = "ping"
    PONG = "pong"
    TING = "ting"
    TONG = "tong"
    KING = "king"
    KONG = "kong"
    PING_PONG = "ping-pong"
    PONG_PING = "pong-ping"
    TING_TONG = "ting-tong"
    TONG_TING = "tong-ting"
    KING_KONG = "king-kong"
    KONG_KING = "kong-king"

    @property
    def words(self) -> tuple[Token, ...]:
        return tuple(Token(word) for word in self.split("-"))

    @property
    def is_double(self) -> bool:
        return "-" in self

    @property
    def is_k(self) -> bool:
        return self.startswith("k")


def parse_call(text: str) -> Call:
    """Takes any letter case, and `ping pong` as well as `ping-pong`."""
    try:
        return Call("-".join(re.split(r"[\s\-‐‑–]+", text.strip().lower())))
    except ValueError:
        raise RulesError(
            tr("unknown call {text}: use one of {calls}", text=quoted(text), calls=", ".join(Call))
        ) from None


def parse_expected(text: str) -> Call | None:
    """A call, or None for `silence`."""
    try:
        return None if text.strip().lower() == "silence" else parse_call(text)
    except RulesError:
        raise RulesError(
            tr(
                "unknown call {text}: use one of {calls}, or silence",
                text=quoted(text),
                calls=", ".join(Call),
            )
        ) from None


def parse_rules(text: str) -> Rules:
    return one_of(Rules, text, tr("rules"))


@dataclass(frozen=True)
class Explanation:
    """Why a call is what it is: the most common letter and colour, and how many cards show each."""

    letter: Letter
    letter_count: int
    colour: Colour
    colour_count: int
    call: Call


def explain(live: Sequence[Card], rules: Rules) -> Explanation:
    if len(live) != LIVE_CARDS:
        raise RulesError(
            tr("a call needs exactly three cards, such as Pb Tr Pr, but got {count}", count=len(live))
        )
    return _explained(tuple(live), Rules(rules))


@cache  # a dealer asks about every table for each card
def _explained(live: tuple[Card, ...], rules: Rules) -> Explanation:
    letter, letters = Counter(card.letter for card in live).most_common(1)[0]
    colour, colours = Counter(card.colour for card in live).most_common(1)[0]
    surprises = rules is not Rules.SUNDAY
    initial = "k" if surprises and letters == LIVE_CARDS else letter.lower()
    first, second = ("ong", "ing") if colour is Colour.BLUE else ("ing", "ong")
    double = f"-{initial}{second}" if surprises and colours == LIVE_CARDS else ""
    return Explanation(letter, letters, colour, colours, Call(initial + first + double))


def call_for(live: Sequence[Card], rules: Rules = Rules.COMPETITION) -> Call:
    return explain(live, rules).call


def call(*cards: str, rules: str = "competition") -> str:
    """The call for three live cards, in capitals.

    >>> call("Pb", "Tr", "Pr")
    'PING'
    """
    return call_for([parse_card(card) for card in cards], parse_rules(rules)).upper()


def natural_odds(rules: Rules) -> dict[Call, float]:
    """The chance of each possible call when three cards come from the shuffled deck."""
    in_deck = Counter(card.code for card in deck())
    ways: Counter[Call] = Counter()
    for live in product(FACES, repeat=LIVE_CARDS):
        drawn = Counter(card.code for card in live)
        ways[call_for(live, rules)] += prod(perm(in_deck[code], count) for code, count in drawn.items())
    return {answer: ways[answer] / ways.total() for answer in Call if ways[answer]}
