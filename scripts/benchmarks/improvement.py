"""How often simulated players are told that they got faster or slower, with and without having learnt."""

import argparse
from collections import Counter
from contextlib import closing
from itertools import islice, product
from random import Random

from scripts.simulated_player import SimulatedPlayer, empty_history, keep, play
from wittyvoice.history.analysis.improvement import Direction, improvement
from wittyvoice.history.analysis.loading import load_turns
from wittyvoice.history.storage.rounds import load_rounds
from wittyvoice.play.round_info import Mode

ROUNDS = 42  # a Reflex and a Benchmark a day for three weeks


def directions(to_learn_ms: float, new_microphone: bool, players: int) -> Counter[Direction | None]:
    """What the last week against the first tells them. The new microphone is 90 ms slower."""
    player = SimulatedPlayer(
        modes=(Mode.REFLEX, Mode.BENCHMARK),
        rounds_a_day=2,
        new_microphone_at=ROUNDS // 2 if new_microphone else 0,
        learning_rounds=10,
        thinking_ms=(400, to_learn_ms),
    )
    told: Counter[Direction | None] = Counter()
    for seed in range(players):
        with closing(empty_history()) as connection:
            keep(connection, "player", islice(play(player, Random(seed), 10_000), ROUNDS), ranked=False)
            rounds = load_rounds(connection, "player")
            change = improvement(rounds[1::2], rounds[::2], load_turns(connection, rounds)).since_first
        told[change.direction if change else None] += 1
    return told


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=20, help="simulated players for each row")
    players = parser.parse_args().players
    print("| Thinking time to lose | New microphone | Told faster | Told slower |\n|---|---|---|---|")
    for to_learn_ms, new_microphone in product((0, 200), (False, True)):
        told = directions(to_learn_ms, new_microphone, players)
        shares = " | ".join(f"{told[each] / players:.0%}" for each in (Direction.FASTER, Direction.SLOWER))
        print(f"| {to_learn_ms} ms | {'yes' if new_microphone else 'no'} | {shares} |", flush=True)


if __name__ == "__main__":
    main()
