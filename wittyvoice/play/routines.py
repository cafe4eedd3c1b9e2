"""Rounds in a set order, with a few words before each: the first lesson and the Daily routine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from wittyvoice.play.dealers import CallDealer
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import FOCUS_GROUPS, Preset, preset_for
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.cards import Card, Colour, Letter, parse_card
from wittyvoice.rules.table import Table

LESSON_DEADLINE_S = 10.0
UNPROMPTED_CARDS = 2  # in each step of the lesson
REST_S = 30.0
READING_S = 7.0  # hands-free, how long a page stays before Daily goes on


@dataclass(frozen=True)
class Step:
    """Shows its text and example, rests for `rest_s`, then plays its preset if it has one."""

    title: str
    text: str
    preset: Preset | None = None
    example: Table | None = None
    rest_s: float = 0.0


class Part(Enum):
    REFLEX = auto()
    FLASH = auto()
    REST = auto()
    WEAK_SPOTS = auto()
    AGAIN = auto()
    BENCHMARK = auto()


def daily(
    rules: Rules, need: Mapping[Call, float], page: Callable[[Part], tuple[str, str]]
) -> tuple[Step, ...]:
    """About ten minutes. `page` gives a part's title and text."""

    def play(part: Part, mode: Mode, cards: int | None = None) -> Step:
        return Step(*page(part), preset_for(DrillOptions(mode, rules, cards), need))

    rest = Step(*page(Part.REST), rest_s=REST_S)
    return (
        play(Part.REFLEX, Mode.REFLEX),
        play(Part.FLASH, Mode.FLASH),
        rest,
        play(Part.WEAK_SPOTS, Mode.PRACTICE, 45),
        rest,
        play(Part.AGAIN, Mode.PRACTICE, 45),
        rest,
        play(Part.BENCHMARK, Mode.BENCHMARK),
    )


def lesson(ball: bool = True) -> tuple[Step, ...]:
    """About two minutes of unhurried cards. Nothing costs a banana or goes into the history.

    Each step starts with cards that show their call. Those have every sound, and so serve as a calibration.
    """
    ball_step = Step(
        "The Ball",
        "The stack under the Ball does not count. When the new card shows a ball, say nothing: "
        "move the Ball to another stack with the key shown on it. The keys lie like the table.",
        _exercise(Rules.SUNDAY, "", "ping", ball_share=1),
        _example("Pr Tb Pb Tr").place(Card(Letter.T, Colour.RED, ball=True), 1),
    )
    return (
        Step(
            "Letters",
            "Three cards count: those without the Ball. Their most common letter starts the call. "
            "Two P here, so say PING. With two T it would be TING.",
            _exercise(Rules.SUNDAY, "ping ting", "ping ting"),
            _example("Pr Tr Pb Tb"),
        ),
        Step(
            "Colours",
            "The most common colour ends the call: red is ING, blue is ONG. Two T and two blue here: TONG.",
            _exercise(Rules.SUNDAY, "tong pong ting", "pong tong pong tong ping ting"),
            _example("Tb Pb Tr Pr"),
        ),
        *([ball_step] if ball else []),
        Step(
            "Three of a letter",
            "Under Competition rules, three P or three T start the call with K. "
            "Three T and two red here: KING.",
            _exercise(Rules.COMPETITION, "king kong", "king kong"),
            _example("Tr Tb Tr Pb"),
        ),
        Step(
            "Three of a colour",
            "Three of one colour double the call. Red is ING then ONG; blue is ONG then ING. "
            "Two P and three red here: PING-PONG.",
            _exercise(Rules.COMPETITION, "ping-pong tong-ting kong-king", " ".join(FOCUS_GROUPS["doubles"])),
            _example("Pr Tr Pr Tb"),
        ),
        Step(
            "That is the whole game",
            'From now on you have 3 seconds and three bananas. A wrong call, a stutter or an "uh" costs one.',
        ),
    )


def _exercise(rules: Rules, prompts: str, mix: str, ball_share: float = 0) -> Preset:
    """The `prompts` show their call. Then come cards drawn from the `mix`."""
    shown, calls = ([Call(name) for name in names.split()] for names in (prompts, mix))
    chances = {call: calls.count(call) / len(calls) for call in calls}
    under = {rules, Rules.COMPETITION}  # an early step must not teach TING for three T, which is KING
    dealer = partial(CallDealer, rules=under, chances=chances, ball_share=ball_share, prompts=shown)
    return Preset(
        Mode.LESSON,
        rules,
        dealer,
        cards=len(shown) + UNPROMPTED_CARDS,
        deadline_s=LESSON_DEADLINE_S,
        ball_cards=ball_share > 0,
        unranked=Unranked.LESSON,
    )


def _example(codes: str) -> Table:
    return Table(tuple(map(parse_card, codes.split())), ball=3)
