"""Whole rounds through the real turn loop: how real voices fare, and whether a cheat beats honest play."""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from scripts.benchmarks import cheats
from scripts.benchmarks.accuracy import add_model_options, recognisers_for
from scripts.benchmarks.cases import CALL_GROUPS, Case, add_case_options, cases_for, subsample
from scripts.benchmarks.fake_clock import FakeClockRoom
from wittyvoice.audio.files import read_audio
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.play.dealers import CallDealer, Deal
from wittyvoice.play.drill import Drill
from wittyvoice.play.events import CardDealt, Judged
from wittyvoice.play.presets import Preset
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.verdicts import Ruling

PLAYED = (*CALL_GROUPS, "click", "after", "others", "processed", "chime-first")
LATE_HALF = "late-half"
_ROOM = round(0.3 * RATE_HZ)


class ListDealer(CallDealer):
    def __init__(self, rng: Random, calls: Sequence[Call | None]) -> None:
        super().__init__(rng, {Rules.COMPETITION}, {})
        self._calls = iter(calls)

    def deal(self) -> Deal:
        return self.ask_for(next(self._calls, Call.PING))


def room_of(recording: Samples) -> Samples:
    """Its quieter end, forwards and backwards so that it can be repeated with no click."""
    quiet = min(recording[:_ROOM], recording[-_ROOM:], key=np.var)
    return np.concatenate([quiet, quiet[::-1]])


def play(recordings: Sequence[Samples], asked: Sequence[Call | None], recogniser: Recogniser) -> list[Ruling]:
    """One round in which each recording answers one card. Its room is heard from the verdict before."""
    room = FakeClockRoom(recogniser, room_of(recordings[0]))
    preset = Preset(Mode.PRACTICE, Rules.COMPETITION, lambda rng: ListDealer(rng, asked), wait_s=(1.5, 0.5))
    game = Drill(preset, room.equipment, seed=1)
    for event in room.play(game):
        played = len(game.turns)
        if isinstance(event, CardDealt) and played == len(recordings):
            game.stop()
        elif isinstance(event, CardDealt):
            room.say(recordings[played], has_own_room=True)
        elif isinstance(event, Judged) and played < len(recordings):
            room.background = room_of(recordings[played])
    return [turn.ruling for turn in game.turns]


def by_speaker(
    cases: Sequence[Case], recogniser: Recogniser, *, wrong: bool
) -> Iterator[tuple[Case, Ruling]]:
    rounds: defaultdict[str, list[Case]] = defaultdict(list)
    for case in cases:
        rounds[case.speaker].append(case)
    for own in rounds.values():
        asked = [Call(case.not_said if wrong else case.said) for case in own]
        yield from zip(own, play([read_audio(case.path) for case in own], asked, recogniser), strict=True)


def print_voices(cases: Sequence[Case], recogniser: Recogniser) -> None:
    calls = [case for case in cases if case.group != LATE_HALF]
    right, wrong = (list(by_speaker(calls, recogniser, wrong=each)) for each in (False, True))
    print(
        "| Per 100 cards | Cards | A right player's faults | Their voids | A wrong player's accepted calls |"
    )
    print("|---|---|---|---|---|")
    for group in (*PLAYED, None):
        rights, wrongs = (
            [ruling for case, ruling in run if group in (case.group, None)] for run in (right, wrong)
        )
        if rights:
            counts = (
                sum(r.fault for r in rights),
                sum(bool(r.void) for r in rights),
                sum(r.correct for r in wrongs),
            )
            cells = " | ".join(f"{100 * count / len(rights):.1f}" for count in counts)
            print(f"| {group or 'All'} | {len(rights)} | {cells} |")
    # Each in a round of its own, since the first would lengthen the wait for all the others.
    halves = [
        play([read_audio(c.path)], [Call(c.said)], recogniser)[0] for c in cases if c.group == LATE_HALF
    ]
    print(f"\nLate second halves accepted: {sum(each.correct for each in halves)} of {len(halves)}\n")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmarks.rounds", description=__doc__)
    add_case_options(parser)
    add_model_options(parser)
    add = parser.add_argument
    add("--every", type=int, default=1, metavar="N", help="only one recording in N; 0 skips the real voices")
    add("--rounds", type=int, default=10, help="for each mode and simulated player; 0 skips the cheats")
    given, paid = parser.parse_args(), []
    with threadpool_limits(1):
        for name, recogniser in recognisers_for(given).items():
            print(f"\n{name}\n")
            if given.every > 0:
                with cases_for(given) as cases:
                    print_voices(subsample(cases, (*PLAYED, LATE_HALF), given.every), recogniser)
            if given.rounds > 0:
                paid += cheats.print_scores(recogniser, given.rounds)
    if paid:
        sys.exit(f"Cheating paid: {'; '.join(paid)}")


if __name__ == "__main__":
    main()
