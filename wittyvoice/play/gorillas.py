"""Computer opponents: what they will do with a card is drawn as it is dealt, blind to the player."""

from dataclasses import dataclass, replace
from itertools import combinations
from random import Random
from typing import NamedTuple

from wittyvoice.play.options import Level
from wittyvoice.rules.calls import Call, Rules, natural_odds
from wittyvoice.rules.match import Attempt, Match
from wittyvoice.rules.referee import rule
from wittyvoice.rules.table import Table
from wittyvoice.rules.turn import BallMove, Observed
from wittyvoice.rules.utterance import Token, Utterance

# A level has its own face, and so its own names: enough for a full table, whatever the people are called.
NAMES = {
    Level.BEGINNER: ("Bongo", "Kiki", "Momo", "Lulu", "Pipo", "Nino", "Bibi", "Zazou"),
    Level.CASUAL: ("Mango", "Coco", "Samba", "Kiwi", "Papaya", "Salsa", "Mambo", "Calypso"),
    Level.STRONG: ("Tango", "Zuri", "Turbo", "Bruno", "Django", "Rocco", "Brutus", "Tonka"),
    Level.EXPERT: ("Jumbo", "Atlas", "Titan", "Goliath", "Magnus", "Sultan", "Rex", "Zeus"),
}

K_COST, DOUBLE_COST, READING_GAIN = 0.30, 0.25, 0.25  # shares of the thinking time
HARD_CALL_ERRORS = 1.6
ATTACK_DELAY_S = 0.12  # the bananas have to be spotted first
_CALLS = {rules: tuple(natural_odds(rules)) for rules in Rules}


@dataclass(frozen=True)
class Skill:
    floor_s: float
    thinking_s: float  # the median
    spread: float  # of the thinking time's logarithm, which gives the long tail that people have
    errors: float
    attacks: float  # the chance of joining a race
    rashness: float  # the chance of attacking a card without bananas
    bananas: int  # under Equal Chances
    tactical: bool = False


SKILLS = {
    Level.BEGINNER: Skill(0.42, 1.15, 0.42, 0.15, 0.35, 0.012, 3),
    Level.CASUAL: Skill(0.38, 0.80, 0.38, 0.10, 0.55, 0.008, 2),
    Level.STRONG: Skill(0.34, 0.52, 0.34, 0.06, 0.75, 0.004, 2, tactical=True),
    Level.EXPERT: Skill(0.30, 0.34, 0.30, 0.035, 0.90, 0.002, 1, tactical=True),
}


class Plan(NamedTuple):
    attempt: Attempt
    words: tuple[Token, ...]  # none for a silent move

    @property
    def said(self) -> str:
        return _bubble(self.words) if self.words else ""


def reading_stack(table: Table) -> int | None:
    """The stack beside two opposite cards: whatever is played there is simply read out."""
    for first, second in combinations(table.free, 2):
        one, other = table.tops[first], table.tops[second]
        if one.letter != other.letter and one.colour != other.colour:
            return next(stack for stack in table.free if stack not in (first, second))
    return None


def choose_stack(match: Match, level: Level, rng: Random) -> int:
    """A strong gorilla takes the easy stack, or with bananas to spare spoils it for the next player."""
    easy = reading_stack(match.table)
    if easy is None or not SKILLS[level].tactical:
        return rng.choice(match.table.free)
    if match.bananas[match.active] == 1 or rng.random() < 0.5:
        return easy
    return rng.choice([stack for stack in match.table.free if stack != easy])


def plan(match: Match, seat: int, level: Level, rng: Random) -> Plan | None:
    """What the gorilla does with the card in play, ruled on by the referee that people get."""
    skill, attacking = SKILLS[level], seat != match.active
    if not match.may_act(seat):
        return None
    if attacking and rng.random() >= (skill.attacks if match.is_race else skill.rashness):
        return None
    question = match.question
    expected = question.expected
    at_s = answer_s(level, match.table, match.stack, expected, rng) + ATTACK_DELAY_S * attacking
    if at_s > question.limit_s:
        return None
    hard = expected is not None and (expected.is_k or expected.is_double)
    errs = rng.random() < skill.errors * (HARD_CALL_ERRORS if hard else 1)
    if expected is None and not errs:
        tokens: tuple[Token, ...] = ()
        ruling = rule(question, Observed(move=BallMove(at_s, rng.choice(match.table.free))))
    else:
        tokens = _blunder(expected, match.rules, rng) if errs or expected is None else expected.words
        ruling = rule(question, Observed([Utterance(at_s, at_s + 0.3, tokens)]))
    assert ruling is not None
    return Plan(Attempt(seat, at_s, replace(ruling, certainty=None)), tokens)


def answer_s(level: Level, table: Table, stack: int | None, expected: Call | None, rng: Random) -> float:
    """How long the gorilla takes over the card on this stack, on its own turn."""
    skill = SKILLS[level]
    thinking_s = skill.thinking_s * _difficulty(table, stack, expected) * rng.lognormvariate(0, skill.spread)
    return skill.floor_s + thinking_s


def _difficulty(table: Table, stack: int | None, expected: Call | None) -> float:
    if expected is None:
        return 1.0
    reading = reading_stack(table) == stack
    return 1 + K_COST * expected.is_k + DOUBLE_COST * expected.is_double - READING_GAIN * reading


def _blunder(expected: Call | None, rules: Rules, rng: Random) -> tuple[Token, ...]:
    if expected is None:
        return rng.choice(_CALLS[Rules.SUNDAY]).words
    if rng.random() < 0.3:
        return (rng.choice((Token.FILLER, Token.FRAGMENT)), *expected.words)
    near = [call for call in _CALLS[rules] if call is not expected and _differences(call, expected) == 1]
    return rng.choice(near).words


def _differences(one: Call, other: Call) -> int:
    return (one[0] != other[0]) + (one[1] != other[1]) + (one.is_double != other.is_double)


def _bubble(tokens: tuple[Token, ...]) -> str:
    words = "-".join(token.upper() for token in tokens if token not in (Token.FILLER, Token.FRAGMENT))
    if tokens[0] is Token.FILLER:
        return f"uh... {words}"
    return f"{words[0].lower()}-{words}" if tokens[0] is Token.FRAGMENT else words
