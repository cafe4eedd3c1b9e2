"""The Climb's stages, in the rulebook's order. `scripts/benchmarks/climb.py` checks their marks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import chain, count
from random import Random

from wittyvoice.play.dealers import CallDealer, Deal
from wittyvoice.play.drill import Drill
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.play.options import DrillOptions, Level, MatchOptions
from wittyvoice.play.presets import Preset, preset_for
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call, Rules

UNHURRIED_S = 10.0


class Goal(Enum):
    """What a stage's marks measure."""

    RIGHT_CARDS = auto()  # of a script's mix
    LAST_OUT = auto()  # the bananas left after the last card
    WIN = auto()  # the bananas left after a match
    OUTLAST = auto()  # the gorillas that went out before the player
    RIGHT_CALLS = auto()  # from here on, the mode's own score
    STEALS = auto()
    MEDIAN_MS = auto()
    DEADLINE_MS = auto()

    @property
    def is_a_time(self) -> bool:
        return self in (Goal.MEDIAN_MS, Goal.DEADLINE_MS)


@dataclass(frozen=True)
class Script:
    """The cards that teach a rule. Those `shown` come first, with their call, and teach the game the voice.

    Then the `mix` is shuffled, so that every try has as many cards of the new rule. None is a ball card.
    """

    shown: tuple[Call, ...]
    mix: tuple[Call | None, ...]


@dataclass(frozen=True)
class Stage:
    key: str  # stored, so it never changes
    plays: DrillOptions | MatchOptions
    goal: Goal
    marks: tuple[int, int, int]  # for one, two and three bananas
    script: Script | None = None
    plain_table: bool = False

    @property
    def number(self) -> int:
        return STAGES.index(self) + 1

    @property
    def following(self) -> "Stage | None":
        return STAGES[self.number] if self.number < len(STAGES) else None

    @property
    def is_a_match(self) -> bool:
        return isinstance(self.plays, MatchOptions)

    def bananas_for(self, score: float | None) -> int:
        """A time is compared as it is shown."""
        if score is None:
            return 0
        return sum(round(score) <= mark if self.goal.is_a_time else score >= mark for mark in self.marks)


def _rule(key: str, rules: Rules, shown: str, mix: str, marks: tuple[int, int, int]) -> Stage:
    mixed = tuple(None if name == "ball" else Call(name) for name in mix.split())
    script = Script(tuple(map(Call, shown.split())), mixed)
    return Stage(key, DrillOptions(Mode.PRACTICE, rules), Goal.RIGHT_CARDS, marks, script)


def _match(key: str, rules: Rules, *gorillas: Level) -> Stage:
    goal = Goal.WIN if len(gorillas) == 1 else Goal.OUTLAST
    return Stage(key, MatchOptions(rules, gorillas=gorillas, equal_chances=True), goal, (1, 2, 3))


_FOUR = "ping pong ting tong "
_SIX = _FOUR + "king kong "
_DOUBLES = "ping-pong pong-ping ting-tong tong-ting king-kong kong-king "

STAGES = (
    _rule("letters", Rules.SUNDAY, "ping ting ting ping", "ping ting " * 5, (8, 9, 10)),
    _rule("colours", Rules.SUNDAY, "pong tong ping tong pong ting", _FOUR * 4, (14, 15, 16)),
    _rule("ball", Rules.SUNDAY, "", _FOUR * 3 + "ball " * 4, (14, 15, 16)),
    _match("beginner", Rules.SUNDAY, Level.BEGINNER),
    _rule("k", Rules.COMPETITION, "king kong kong king", _FOUR * 2 + "king kong " * 4, (13, 15, 16)),
    _rule("doubles", Rules.COMPETITION, _DOUBLES, _DOUBLES + _SIX, (10, 11, 12)),
    Stage("seconds", DrillOptions(Mode.CLASSIC, cards=16), Goal.LAST_OUT, (1, 2, 3)),
    _match("casual", Rules.COMPETITION, Level.CASUAL),
    Stage("sprint", DrillOptions(Mode.SPRINT), Goal.RIGHT_CALLS, (20, 28, 36)),
    Stage("flash", DrillOptions(Mode.FLASH), Goal.MEDIAN_MS, (1900, 1300, 900)),
    Stage("survival", DrillOptions(Mode.SURVIVAL), Goal.RIGHT_CALLS, (14, 20, 27)),
    _match("strong", Rules.COMPETITION, Level.STRONG),
    Stage("steal", DrillOptions(Mode.STEAL, Rules.ULTIMATE, cards=24), Goal.STEALS, (3, 6, 8)),
    Stage("rally", DrillOptions(Mode.RALLY), Goal.DEADLINE_MS, (1700, 1200, 850)),
    Stage(
        "plain", DrillOptions(Mode.BENCHMARK, cards=20), Goal.MEDIAN_MS, (1300, 950, 720), plain_table=True
    ),
    _match("experts", Rules.ULTIMATE, *[Level.EXPERT] * 3),
)
STAGE = {stage.key: stage for stage in STAGES}


def start_stage(
    stage: Stage, equipment: Equipment, slow_call_s: float | None = None, seed: int | None = None
) -> Drill | MatchPlay:
    """It ignores the player's switches and is unranked. A script's cards are not even kept."""
    equipment = replace(equipment, plain_table=stage.plain_table, hands_free=False)
    options = stage.plays
    if isinstance(options, MatchOptions):
        return MatchPlay(replace(options, seed=seed), equipment)
    if script := stage.script:
        preset = Preset(
            options.mode,
            options.rules,
            partial(_ScriptDealer, script, options.rules),
            cards=len(script.shown) + len(script.mix),
            deadline_s=UNHURRIED_S,
            ball_cards=None in script.mix,
            examples=len(script.shown),
            lenient=True,  # the rule against "uh" comes after all of these
        )
        equipment = replace(equipment, recorder=None)
    else:
        bananas = preset_for(replace(options, cards=None)).bananas
        preset = replace(preset_for(options, slow_call_s=slow_call_s), bananas=bananas, refunds_voids=True)
    return Drill(replace(preset, unranked=Unranked.LESSON), equipment, seed)


class _ScriptDealer(CallDealer):
    def __init__(self, script: Script, rules: Rules, rng: Random) -> None:
        # An early stage must not teach TING for three T, which is KING later on.
        super().__init__(rng, {rules, Rules.COMPETITION}, {})
        self._shown = iter(script.shown)
        shuffles = (rng.sample(script.mix, len(script.mix)) for _ in count())  # void cards need more
        self._mix: Iterator[Call | None] = chain.from_iterable(shuffles)

    def deal(self) -> Deal:
        prompt = next(self._shown, None)
        return replace(self.ask_for(prompt or next(self._mix)), prompt=prompt)
