"""The one best that a mode shows, out of the series that the history keeps apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from wittyvoice.history.analysis.bests import Best
from wittyvoice.history.storage.rounds import Station, variant_of
from wittyvoice.play.recorder import BestKind
from wittyvoice.play.round_info import Mode, Variant


class Difference(Enum):
    """The one that matters most comes first."""

    INPUT = auto()
    RULES = auto()
    BALL = auto()
    HANDS_FREE = auto()
    PLAIN_TABLE = auto()
    PACE = auto()
    DISPLAY = auto()
    MICROPHONE = auto()


@dataclass(frozen=True)
class ShownBest(Best):
    differs: Difference | None  # from how the player would play now


def shown_best(
    bests: Iterable[Best], mode: str, rules: str, station: Station, variant: Variant, timing: str | None
) -> ShownBest | None:
    """The top score with this input and these rules, or else with others. No other switch moves it."""

    def differences(best: Best) -> list[Difference]:
        series, played = best.series, variant_of(best.series.variant)
        differs = {
            Difference.INPUT: series.input != station.input,
            Difference.RULES: series.rules != rules
            and mode not in (Mode.REFLEX, Mode.STEAL),  # have their own
            Difference.BALL: played.ball != variant.ball,
            Difference.HANDS_FREE: played.hands_free != variant.hands_free,
            Difference.PLAIN_TABLE: played.plain_table != variant.plain_table,
            Difference.PACE: played.quick_deal != variant.quick_deal,
            Difference.DISPLAY: series.display != station.display,
            Difference.MICROPHONE: timing not in (None, series.timing),
        }
        return [condition for condition in Difference if differs[condition]]

    def order(best: Best) -> tuple[bool, bool, float, int]:
        found = differences(best)
        value = -best.value if best.kind is BestKind.RIGHT_ANSWERS else best.value
        return Difference.INPUT in found, Difference.RULES in found, value, len(found)

    scores = (
        each for each in bests if each.is_score and each.series.mode == mode and each.series.usual_length
    )
    best = min(scores, key=order, default=None)
    return ShownBest(**vars(best), differs=next(iter(differences(best)), None)) if best else None
