"""Simulated players on the Climb: `python -m scripts.benchmarks.climb [--tries 60] [--stages KEY ...]`.

Each tries every stage through the real turn loop on a fake clock. Whole climbs are then drawn from those
tries, with the time to read each page. Nobody gets better on the way, as people do.
"""

import argparse
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from random import Random
from statistics import mean, quantiles

from wittyvoice.hearing.listener import HearingReport, Listener
from wittyvoice.play.climb import STAGE, STAGES, Stage, start_stage
from wittyvoice.play.climb_outcome import Outcome, outcome_of
from wittyvoice.play.equipment import Equipment
from wittyvoice.play.events import CardDealt, Finished, Judged, StackWanted
from wittyvoice.play.gorillas import ATTACK_DELAY_S, DOUBLE_COST, HARD_CALL_ERRORS, K_COST
from wittyvoice.play.loop import TurnLoop
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.rules.calls import Call, Rules, call_for, natural_odds
from wittyvoice.rules.utterance import Token, Utterance
from wittyvoice.ui.wording.climb import stage_goal, stage_rule, stage_tip, stage_title

TICK_S = 0.06
FLOOR_S, SPREAD, WORD_S, VERDICT_S = 0.3, 0.35, 0.3, 0.3
VOID_SHARE = 0.03
SLOWER = {"flash": 1.4, "plain": 1.15}  # the thinking, where there is more to take in
WORDS_A_SECOND, GLANCE_S, COUNTDOWN_S, REVIEW_S, CHOICE_S = 3, 6, 3, 3, 1.0
GIVING_UP_S = 3 * 3600

_ODDS = natural_odds(Rules.COMPETITION)


def _effort(call: Call) -> float:
    return 1 + K_COST * call.is_k + DOUBLE_COST * call.is_double


def _risk(call: Call) -> float:
    return HARD_CALL_ERRORS if call.is_k or call.is_double else 1


_USUAL_EFFORT, _USUAL_RISK = (sum(odds * of(call) for call, odds in _ODDS.items()) for of in (_effort, _risk))


@dataclass(frozen=True)
class Climber:
    """The figures are those that they would get in a Benchmark."""

    name: str
    median_s: float
    right: float


CLIMBERS = (
    Climber("newcomer", 1.4, 0.85),
    Climber("regular", 1.1, 0.91),
    Climber("strong", 0.85, 0.95),
    Climber("expert", 0.62, 0.975),
)


@dataclass(frozen=True)
class Try:
    outcome: Outcome
    seconds: float


class Mouth(Listener):
    """A clock, and hearing that gets the words that the climber meant."""

    device_name = "simulation"

    def __init__(self, climber: Climber, slower: float, rng: Random) -> None:
        self.now_s, self._climber, self._slower, self._rng = 0.0, climber, slower, rng
        self._said: Utterance | None = None
        self._last_voice_s: float | None = None
        self.key_s = inf  # when a stack's key is pressed

    def answer(self, deal: CardDealt, rules: Rules) -> None:
        climber, rng, card = self._climber, self._rng, deal.table.tops[deal.stack]
        call, anothers = call_for(deal.table.live, rules), bool(deal.seat) or deal.race is not None
        errors = (1 - climber.right) * (1 if card.ball else _risk(call)) / _USUAL_RISK
        may_attack = anothers and rules is Rules.ULTIMATE
        self._said, self.key_s = None, inf
        if anothers and not (may_attack and (card.bananas or rng.random() < errors / 10)):
            return
        thinking_s = (climber.median_s - FLOOR_S) * self._slower * rng.lognormvariate(0, SPREAD)
        thinking_s *= (1 if card.ball else _effort(call)) / _USUAL_EFFORT
        at_s = self.now_s + FLOOR_S + thinking_s + ATTACK_DELAY_S * anothers
        errs = not deal.prompt and rng.random() < errors
        if card.ball and not errs:
            self.key_s = at_s
            return
        words: tuple[Token, ...] = call.words
        if errs:
            words = rng.choice([other for other in natural_odds(rules) if other is not call]).words
        self._said = Utterance(at_s, at_s + WORD_S * len(words), words, sure=rng.random() > VOID_SHARE)

    def poll(self) -> HearingReport:
        now_s, said = self.now_s, self._said
        if not said or said.onset_s > now_s:
            return HearingReport(now_s, last_voice_s=self._last_voice_s, last_signal_s=now_s)
        self._last_voice_s = min(now_s, said.end_s)
        if now_s < said.end_s + VERDICT_S:
            return HearingReport(
                now_s, voice_since_s=said.onset_s, last_voice_s=self._last_voice_s, last_signal_s=now_s
            )
        self._said = None
        return HearingReport(now_s, (said,), last_voice_s=self._last_voice_s, last_signal_s=now_s)


def try_stage(stage: Stage, climber: Climber, rng: Random) -> Try:
    mouth = Mouth(climber, SLOWER.get(stage.key, 1), rng)
    slow_call_s = FLOOR_S + 1.6 * (climber.median_s - FLOOR_S)  # as their history would give it
    game: TurnLoop = start_stage(
        stage, Equipment(mouth, lambda: mouth.now_s), slow_call_s, rng.getrandbits(32)
    )
    stopped_s = COUNTDOWN_S
    while True:
        mouth.now_s += TICK_S
        if mouth.now_s >= mouth.key_s:
            game.press_stack(rng.choice(game.table.free))
            mouth.key_s = inf
        for event in game.tick():
            match event:
                case CardDealt():
                    game.card_shown(mouth.now_s)
                    mouth.answer(event, game.rules)
                case StackWanted():
                    mouth.key_s = mouth.now_s + CHOICE_S
                case Judged() if event.turn.ruling.fault and stage.key not in ("sprint", "rally"):
                    stopped_s += REVIEW_S
                case Finished():
                    outcome = outcome_of(stage, game, event.summary)
                    assert outcome
                    return Try(outcome, mouth.now_s + stopped_s)
        if isinstance(game, MatchPlay) and not game.bananas[0]:
            game.skip_to_result()


def reading_s(rule: Stage, stage: Stage) -> float:
    words = " ".join(
        (stage_title(stage), stage_rule(rule, stage), stage_tip(rule), stage_goal(stage))
    ).split()
    return len(words) / WORDS_A_SECOND + GLANCE_S


def climb(tries: Mapping[Stage, Sequence[Try]], rng: Random) -> dict[Stage, tuple[float, float]]:
    """The seconds at which each stage is reached and passed. They are infinite after giving up."""
    times, now_s = {}, 0.0
    for stage, own in tries.items():
        reached_s, now_s = now_s, now_s + reading_s(stage, stage)
        while now_s < inf:
            drawn = rng.choice(own)
            now_s += drawn.seconds + (
                GLANCE_S if drawn.outcome.bananas else reading_s(drawn.outcome.missed, stage)
            )
            if drawn.outcome.bananas:
                break
            now_s = now_s if now_s < GIVING_UP_S else inf
        times[stage] = reached_s, now_s
    return times


def minutes(times_s: Sequence[float]) -> str:
    low, middle, high = (sorted(times_s)[len(times_s) * quarter // 4] for quarter in (1, 2, 3))
    cells = ["–" if each == inf else f"{each / 60:.0f}" for each in (middle, low, high)]
    return "never" if middle == inf else "{} ({} to {})".format(*cells)


def stage_cell(tries: Sequence[Try]) -> str:
    shares = (mean(each.outcome.bananas >= count for each in tries) for count in (1, 2, 3))
    scores = quantiles(each.outcome.score or 0 for each in tries)
    return (
        "{:.0%} {:.0%} {:.0%}".format(*shares) + f", {scores[1]:.0f}, {mean(t.seconds for t in tries):.0f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tries", type=int, default=60, help="of each stage by each player")
    parser.add_argument("--stages", nargs="+", choices=STAGE, default=list(STAGE), metavar="KEY")
    given, rng = parser.parse_args(), Random(1)
    tries: dict[Climber, dict[Stage, list[Try]]] = {climber: {} for climber in CLIMBERS}
    print(
        "The share of tries that earn one, two and three bananas, the median score, and the time of a try\n"
    )
    print("| Stage |", " | ".join(climber.name for climber in CLIMBERS), "|\n|---|---|---|---|---|")
    for stage in (STAGE[key] for key in given.stages):
        for climber, own in tries.items():
            own[stage] = [try_stage(stage, climber, rng) for _ in range(given.tries)]
        print(
            f"| {stage.key} |", " | ".join(stage_cell(own[stage]) for own in tries.values()), "|", flush=True
        )
    if given.stages != list(STAGE):
        return
    gorillas = [stage for stage in STAGES if stage.is_a_match]
    print("\nMinutes to reach each gorilla and to pass the last: the median and quartiles of 1,000 climbs\n")
    print("| Player |", " | ".join(stage.key for stage in gorillas), "| The top |\n|---|---|---|---|---|---|")
    for climber, own in tries.items():
        climbs = [climb(own, rng) for _ in range(1000)]
        cells = [minutes([each[stage][0] for each in climbs]) for stage in gorillas]
        cells.append(minutes([each[STAGES[-1]][1] for each in climbs]))
        print(f"| {climber.median_s * 1000:,.0f} ms, {climber.right:.1%} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
