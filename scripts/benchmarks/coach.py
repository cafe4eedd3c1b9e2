"""How often the coach finds a planted weakness, names a wrong one, or accuses a player who has none."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from random import Random
from statistics import median

from scripts.simulated_player import SimulatedPlayer, empty_history, keep, play, when
from wittyvoice.history.analysis.coach import Measure, WeakSpot, coach
from wittyvoice.history.analysis.groups import Group
from wittyvoice.history.storage.rounds import load_rounds
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call

K_SLOW = when(lambda call: call.is_k, 240)
DOUBLES_SLOW = when(lambda call: call.is_double, 240)


@dataclass(frozen=True)
class Case:
    player: SimulatedPlayer
    planted: tuple[Group | Call, ...] = ()
    measure: Measure = Measure.TIME


CASES = {
    "No weakness": Case(SimulatedPlayer()),
    "None; K dealt mostly in a harder mode": Case(
        SimulatedPlayer(modes=(Mode.PRACTICE, Mode.BENCHMARK), need={call: 1.0 for call in Call if call.is_k})
    ),
    "None; 40% of K calls void or appealed": Case(
        SimulatedPlayer(extra_voids=[when(lambda call: call.is_k, 0.4)])
    ),
    "K calls 240 ms slower": Case(SimulatedPlayer([K_SLOW]), (Group.K,)),
    "K calls 100 ms slower": Case(SimulatedPlayer([when(lambda call: call.is_k, 100)]), (Group.K,)),
    "Doubles 240 ms slower": Case(SimulatedPlayer([DOUBLES_SLOW]), (Group.DOUBLES,)),
    "Both K calls and doubles 240 ms slower": Case(
        SimulatedPlayer([K_SLOW, DOUBLES_SLOW]), (Group.K, Group.DOUBLES)
    ),
    "TONG alone 240 ms slower": Case(
        SimulatedPlayer([when(lambda call: call is Call.TONG, 240)]), (Call.TONG,)
    ),
    "240 ms slower after a Ball move": Case(
        SimulatedPlayer([lambda turn: 240 * turn.after_ball]), (Group.AFTER_BALL,)
    ),
    "Doubles missed 8 times more in 100": Case(
        SimulatedPlayer(extra_faults=[when(lambda call: call.is_double, 0.08)]),
        (Group.DOUBLES,),
        Measure.FAULTS,
    ),
    "Doubles missed 20 times more in 100": Case(
        SimulatedPlayer(extra_faults=[when(lambda call: call.is_double, 0.2)]),
        (Group.DOUBLES,),
        Measure.FAULTS,
    ),
}


def looks(
    player: SimulatedPlayer, seed: int, turns: int, every_round: bool = False
) -> Iterator[tuple[WeakSpot, ...]]:
    """What the coach says at the end, or after each round."""
    with closing(empty_history()) as connection:
        rounds = list(play(player, Random(seed), turns))
        for batch in [[each] for each in rounds] if every_round else [rounds]:
            keep(connection, "player", batch, ranked=False)
            yield coach(connection, load_rounds(connection, "player")).weak_spots


def rates(case: Case, players: int, turns: int) -> tuple[float, float, list[float]]:
    """The shares of players told all that was planted, and told anything else, and the sizes told."""
    planted = {(name, case.measure) for name in case.planted}
    found = misled = 0
    sizes = []
    for seed in range(players):
        (findings,) = looks(case.player, seed, turns)
        told = {(each.group, each.measure): each.size for each in findings}
        found += planted <= set(told)
        misled += bool(set(told) - planted)
        sizes += [size for key, size in told.items() if key in planted]
    return found / players, misled / players, sizes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=20, help="simulated players for each cell")
    parser.add_argument("--turns", type=int, nargs="+", default=[300, 1000], help="the histories' lengths")
    parser.add_argument("--only", nargs="+", metavar="PLAYER", choices=CASES, help="only these rows")
    options = parser.parse_args()
    players, headings = options.players, [f"{turns:,} turns: found | wrong" for turns in options.turns]
    print(f"| Player | {' | '.join(headings)} | size told |\n" + "|---" * (2 * len(headings) + 2) + "|")
    for name in options.only or CASES:
        case, cells = CASES[name], [name]
        for turns in options.turns:
            found, misled, sizes = rates(case, players, turns)
            cells += [f"{found:.1%}" if case.planted else "", f"{misled:.1%}"]
        size = ""
        if sizes:
            size = f"{median(sizes):.0f} ms" if case.measure is Measure.TIME else f"{median(sizes):.0%}"
        print(f"| {' | '.join(cells)} | {size} |", flush=True)
    if options.only:
        return
    asked = [list(looks(SimulatedPlayer(), seed, 1000, every_round=True)) for seed in range(players)]
    print(
        f"\nNo weakness, asked after each of about {median(map(len, asked)):.0f} rounds: "
        f"{sum(map(any, asked)) / players:.1%} of players are ever told of one."
    )


if __name__ == "__main__":
    main()
