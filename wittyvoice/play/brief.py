"""What a view shows with a round, beyond what its mode says. None of it changes the play."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Challenger:
    """A friend who has played the same cards."""

    name: str
    pace_ms: float | None  # their result
    times_ms: tuple[float | None, ...] = ()  # on each card that counted, if known; None for a miss


@dataclass(frozen=True)
class Brief:
    """Its words are in the player's language. Where they are empty, the mode's own are shown."""

    title: str = ""
    goal: str = ""
    marks: tuple[str, ...] = ()  # what earns one, two and three bananas
    challenger: Challenger | None = None
