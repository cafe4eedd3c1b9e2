"""Daily: rounds in a set order, with a few words before each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import Preset, preset_for
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call, Rules

REST_S = 30.0
READING_S = 7.0  # hands-free, how long a page stays before Daily goes on


@dataclass(frozen=True)
class Step:
    """Shows its text, rests for `rest_s`, then plays its preset if it has one."""

    title: str
    text: str
    preset: Preset | None = None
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
