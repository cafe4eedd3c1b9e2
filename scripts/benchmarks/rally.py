"""Rally's deadline against simulated players: `python -m scripts.benchmarks.rally [--rounds 400]`.

A player's times are a floor plus a skewed thinking time, with a few lapses and wrong calls. The true
deadline is the one at which 85% of that player's calls are right and in time.
"""

import argparse
from bisect import bisect_left
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise
from random import Random
from statistics import mean, median, quantiles

from wittyvoice.play.deadlines import RALLY_SUCCESS
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.records import RoundSummary, TurnRecord
from wittyvoice.play.round_info import DisplayKind, Input, Mode, RoundInfo
from wittyvoice.rules.calls import Call
from wittyvoice.rules.verdicts import Ruling, Verdict

SETTLED_AFTER = 20


@dataclass(frozen=True)
class RallyPlayer:
    median_s: float
    errors: float = 0.04

    def time_s(self, rng: Random) -> float:
        lapse_s = rng.expovariate(2) if rng.random() < 0.04 else 0
        return 0.3 + (self.median_s - 0.3) * rng.lognormvariate(0, 0.3) + lapse_s

    def true_deadline_s(self) -> float:
        rng = Random(0)
        times_s = sorted(self.time_s(rng) for _ in range(20_000))
        return times_s[int(len(times_s) * RALLY_SUCCESS / (1 - self.errors))]


def play(player: RallyPlayer, rng: Random, first_s: float | None) -> RoundSummary:
    """`first_s` is what the history would give, and None is a player without one."""
    preset = preset_for(DrillOptions(Mode.RALLY), slow_call_s=first_s)
    assert preset.moving_deadline and preset.cards
    now, table = datetime.now().astimezone(), preset.dealer(rng).table
    turns: list[TurnRecord] = []
    for number in range(1, preset.cards + 1):
        deadline_s, time_s = preset.moving_deadline(turns), player.time_s(rng)
        ruling = Ruling(
            Verdict.WRONG_CALL if rng.random() < player.errors else Verdict.CORRECT, reaction_s=time_s
        )
        if time_s > deadline_s:
            ruling = replace(ruling, verdict=Verdict.HESITATION)
        turns.append(TurnRecord(number, now, table, table.free[0], Call.PING, ruling, deadline_s))
    info = RoundInfo(preset.mode, preset.rules, Input.VOICE, DisplayKind.WINDOW, "", now, preset.scoring)
    return RoundSummary(info, tuple(turns))


def settled_success(rounds: list[RoundSummary]) -> float:
    return mean(turn.ruling.correct for each in rounds for turn in each.turns[SETTLED_AFTER:])


def share_ranked_higher(faster: list[RoundSummary], slower: list[RoundSummary]) -> float:
    """Of all pairs of one round from each."""
    scores = sorted(each.score or 3000 for each in faster)
    return mean(bisect_left(scores, each.score or 3000) / len(scores) for each in slower)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=400, help="for each row")
    count, rng, usual = parser.parse_args().rounds, Random(1), {}
    print("| Player's median | True deadline | Start | Off after 20 cards (quartiles) | Right after that |")
    print("|---|---|---|---|---|")
    for player in map(RallyPlayer, (0.6, 0.9, 1.4)):
        true_s = player.true_deadline_s()
        starts = {"the true deadline": true_s, "no history": None, "30% too short": 0.7 * true_s}
        for name, first_s in starts.items():
            rounds = [play(player, rng, first_s) for _ in range(count)]
            errors = [each.turns[SETTLED_AFTER].deadline_s / true_s - 1 for each in rounds]
            low, _, high = quantiles(errors)
            print(
                f"| {player.median_s * 1000:,.0f} ms | {true_s * 1000:,.0f} ms | {name} "
                f"| {median(errors):+.0%} ({low:+.0%} to {high:+.0%}) | {settled_success(rounds):.0%} |"
            )
    for median_s in (0.7, 0.8, 0.9, 1.1):
        first_s = RallyPlayer(median_s).true_deadline_s()
        usual[median_s] = [play(RallyPlayer(median_s), rng, first_s) for _ in range(count)]
    for faster, slower in pairwise(usual):
        share = share_ranked_higher(usual[faster], usual[slower])
        print(f"{faster * 1000:,.0f} ms beats {slower * 1000:,.0f} ms in {share:.0%} of pairs of rounds.")


if __name__ == "__main__":
    main()
