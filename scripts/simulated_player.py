"""Players with known weaknesses, dealt to by the game's own dealers, for testing statistics and the coach.

They have what makes real histories treacherous: skewed times, lapses, spells of attention, good and
bad rounds, warming up, learning, modes of unequal difficulty, and a microphone that changes.
"""

import math
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from itertools import count
from random import Random

from wittyvoice.history.analysis import bests
from wittyvoice.history.storage import schema, store
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.records import RoundSummary, TurnRecord
from wittyvoice.play.round_info import DisplayKind, Input, Mode, RoundInfo
from wittyvoice.rules.calls import Call, Rules, call_for
from wittyvoice.rules.verdicts import Ruling, Verdict, Void, voided

Effect = Callable[[TurnRecord], float]

MODES = (Mode.REFLEX, Mode.FLASH, Mode.PRACTICE, Mode.BENCHMARK, Mode.CLASSIC, Mode.CLASSIC)
FIRST_DAY = datetime(2026, 3, 2, 18, 30, tzinfo=UTC)
_LONGEST_ROUND = 60
_BETWEEN_CALLS_S = 1.0


def when(applies: Callable[[Call], bool], amount: float) -> Effect:
    return lambda turn: amount if turn.expected and applies(turn.expected) else 0.0


@dataclass(frozen=True)
class SimulatedPlayer:
    extra_ms: Sequence[Effect] = ()
    extra_faults: Sequence[Effect] = ()
    extra_voids: Sequence[Effect] = ()  # the recogniser's weakness, not the player's
    fault_rate: float = 0.04
    modes: Sequence[Mode] = MODES
    rules: Rules = Rules.COMPETITION
    need: Mapping[Call, float] = field(default_factory=lambda: dict.fromkeys(Call, 1.0))
    rounds_a_day: int = 6
    first_day: datetime = FIRST_DAY
    new_microphone_at: int = 10  # the round from which every time is 90 ms longer
    learning_rounds: float = 30
    thinking_ms: tuple[float, float] = (380, 300)  # in the end, and how much more at first


def play(player: SimulatedPlayer, rng: Random, turns: int) -> Iterator[RoundSummary]:
    """Rounds that hold exactly so many turns together."""
    for number in count():
        if turns <= 0:
            return
        summary = _round(player, rng, number, turns)
        turns -= len(summary.turns)
        yield summary


def empty_history() -> sqlite3.Connection:
    """In memory."""
    connection = sqlite3.connect(":memory:")
    for statement in (statement for step in schema.MIGRATIONS for statement in step):
        connection.execute(statement)
    return connection


def keep(
    connection: sqlite3.Connection, profile: str, rounds: Iterable[RoundSummary], ranked: bool = True
) -> None:
    """Stores rounds in bulk. Working out the records takes most of the time, so it can be left out."""
    for summary in rounds:
        round_id = store.add_round(connection, profile, summary.info)
        store.put_turns(connection, round_id, summary.turns)
        if ranked:
            bests.close_round(connection, profile, round_id, summary)


def _round(player: SimulatedPlayer, rng: Random, number: int, most_turns: int) -> RoundSummary:
    mode = player.modes[number % len(player.modes)]
    preset = preset_for(DrillOptions(mode, player.rules), player.need)
    day, of_day = divmod(number, player.rounds_a_day)
    started_at = player.first_day + timedelta(days=day, minutes=3 * of_day)
    headset = number >= player.new_microphone_at
    device = "USB headset" if headset else "Built-in microphone"
    info = RoundInfo(
        mode,
        preset.rules,
        Input.VOICE,
        DisplayKind.WINDOW,
        device,
        started_at,
        preset.scoring,
        preset.variant,
    )
    form = rng.gauss(0, 0.08)
    least_ms, to_learn_ms = player.thinking_ms
    thinking_ms = (least_ms + to_learn_ms * math.exp(-number / player.learning_rounds)) * math.exp(form)
    thinking_ms *= {Mode.REFLEX: 0.1, Mode.FLASH: 1.4}.get(mode, 1)
    dealer, attention, elapsed_s = preset.dealer(rng), 0.0, 0.0
    turns: list[TurnRecord] = []
    while len(turns) < min(most_turns, preset.cards or _LONGEST_ROUND):
        deal, last = dealer.deal(), turns[-1] if turns else None
        expected = None if dealer.table.tops[deal.stack].ball else call_for(dealer.table.live, preset.rules)
        turn = TurnRecord(
            len(turns) + 1,
            started_at,
            dealer.table,
            deal.stack,
            expected,
            Ruling(Verdict.CORRECT),
            previous=last.expected if last else None,
            after_ball=bool(last and last.ruling.ball_to is not None),
        )
        attention = 0.7 * attention + rng.gauss(0, 0.12)
        time_ms = 300 + 90 * headset + thinking_ms * math.exp(attention + rng.gauss(0, 0.28))
        if mode is not Mode.REFLEX:
            time_ms += 120 * math.exp(-len(turns) / 3) + sum(effect(turn) for effect in player.extra_ms)
            time_ms += 90 * (len(deal.changed) - 1) * (mode is Mode.PRACTICE)
            time_ms += rng.expovariate(1 / 500) * (rng.random() < 0.04)
        ruling = _rule(player, rng, turn, time_ms, player.fault_rate * math.exp(5 * form + 2 * attention))
        if ruling.ball_to is not None:
            dealer.move_ball(ruling.ball_to)
        elapsed_s += time_ms / 1000 + _BETWEEN_CALLS_S
        turns.append(replace(turn, at=started_at + timedelta(seconds=elapsed_s), ruling=ruling))
        if sum(each.ruling.fault for each in turns) == preset.bananas or elapsed_s > (
            preset.seconds or math.inf
        ):
            break
    return RoundSummary(info, tuple(turns), (preset.unranked,) if preset.unranked else ())


def _rule(
    player: SimulatedPlayer, rng: Random, turn: TurnRecord, time_ms: float, fault_rate: float
) -> Ruling:
    if rng.random() < 0.02 + sum(effect(turn) for effect in player.extra_voids):
        return replace(voided(rng.choice([Void.DOUBT] * 5 + [Void.APPEALED])), heard=rng.choice(list(Call)))
    faulted = rng.random() < fault_rate + sum(effect(turn) for effect in player.extra_faults)
    if turn.expected is None:
        moved = Ruling(Verdict.CORRECT, reaction_s=time_ms / 1000, ball_to=rng.choice(turn.table.free))
        return Ruling(rng.choice([Verdict.SPOKE, Verdict.BALL_NOT_MOVED])) if faulted else moved
    if time_ms > 3000:
        return Ruling(Verdict.HESITATION)
    verdict = (
        rng.choice([Verdict.WRONG_CALL] * 4 + [Verdict.STUTTER, Verdict.FILLER])
        if faulted
        else Verdict.CORRECT
    )
    heard = turn.expected
    if verdict is Verdict.WRONG_CALL:
        near = [call for call in Call if call is not heard and not call.is_double]
        heard = rng.choice([call for call in near if heard[0] == call[0] or heard[1] == call[1]])
    return Ruling(verdict, heard=heard, certainty=0.99, reaction_s=time_ms / 1000)
