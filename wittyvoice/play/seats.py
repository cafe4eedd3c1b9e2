"""Who sits at a match, and what the gorillas among them do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from wittyvoice.kit.language import tr
from wittyvoice.play import gorillas
from wittyvoice.play.gorillas import Plan
from wittyvoice.play.options import Level, MatchOptions
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.cards import RulesError, quoted
from wittyvoice.rules.match import BANANAS, Match, Settlement, check_bananas, check_players

MAX_NAME_LENGTH = 20


@dataclass(frozen=True)
class Seat:
    name: str
    level: Level | None = None  # None for a person
    bananas: int = BANANAS  # at the start


def gorillas_beside(people: int, players: int | None, levels: Sequence[Level]) -> tuple[Level, ...]:
    """Unless told how many play, several people play alone, and otherwise four sit at the table."""
    if players is None:
        players = people if people > 1 else 4
    check_players(players)
    if players < people:
        raise RulesError(
            tr(
                "--players {players} leaves no seat for some of the {people} people",
                players=players,
                people=people,
            )
        )
    return tuple(islice(cycle(levels), players - people))


def seats_for(options: MatchOptions) -> tuple[Seat, ...]:
    """The people first, then the gorillas, clockwise."""
    people = [name.strip() for name in options.people]
    check_players(len(people) + len(options.gorillas))
    check_bananas(options.bananas)
    if len(people) > 1 and options.rules is Rules.ULTIMATE:
        raise RulesError(tr("one microphone cannot tell who attacked: share the laptop under other rules"))
    for name in people:
        if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
            raise RulesError(
                tr(
                    "a name has 1 to {most} printable characters, unlike {name}",
                    most=MAX_NAME_LENGTH,
                    name=quoted(name),
                )
            )
    taken = {name.casefold() for name in people}
    if len(taken) < len(people):
        raise RulesError(tr("two people have the same name"))
    if len(options.bananas) > len(people):
        raise RulesError(tr("give at most one banana count for each person"))
    bananas = (*options.bananas, *[BANANAS] * len(people))
    names = {
        level: iter([name for name in own if name.casefold() not in taken])
        for level, own in gorillas.NAMES.items()
    }
    return (
        *(Seat(name, None, count) for name, count in zip(people, bananas, strict=False)),
        *(
            Seat(
                next(names[level]),
                level,
                gorillas.SKILLS[level].bananas if options.equal_chances else BANANAS,
            )
            for level in options.gorillas
        ),
    )


def plans_for(match: Match, seats: Sequence[Seat], rng: Random) -> list[Plan]:
    plans = (gorillas.plan(match, index, seat.level, rng) for index, seat in enumerate(seats) if seat.level)
    return sorted((plan for plan in plans if plan), key=lambda plan: plan.attempt.at_s)


def play_out(
    match: Match, seats: Sequence[Seat], card_rng: Random, gorilla_rng: Random
) -> Iterator[tuple[Match, Settlement]]:
    """Plays gorillas against each other to the end, giving each card as dealt and as settled."""
    while match.winner is None:
        level = seats[match.active].level
        assert level is not None
        dealt = match.play(gorillas.choose_stack(match, level, gorilla_rng), card_rng)
        settlement = dealt.settle(plan.attempt for plan in plans_for(dealt, seats, gorilla_rng))
        yield dealt, settlement
        match = settlement.after
