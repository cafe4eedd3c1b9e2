"""How fairly real voices are refereed, by group of recordings, for a right player and a wrong one."""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median

from threadpoolctl import threadpool_limits

from scripts.benchmarks.cases import (
    CALL_GROUPS,
    GROUPS,
    VOID_IS_AS_GOOD,
    Case,
    Score,
    add_case_options,
    cases_for,
    score_wrong_player,
    subsample,
)
from wittyvoice.application.judging import HeardRecording
from wittyvoice.audio.files import read_audio
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.models.downloads import verifier_weights
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.rules.calls import Rules, parse_expected
from wittyvoice.rules.verdicts import Ruling

VERIFIED, ALONE = "With the verifier", "Vosk alone"
RIGHT_PLAYER, WRONG_PLAYER = PLAYERS = "A right player", "A wrong player"

# Least fair and most unfair, in percent: a little under today's figures, so that a clear drop fails.
LIMITS: dict[tuple[str, str], dict[str, tuple[float, float]]] = {
    (VERIFIED, RIGHT_PLAYER): {
        "quiet": (96, 3), "shouted": (91, 4), "shouted-room": (88, 4), "double": (95, 3),
        "clipped": (95, 3), "high": (93, 3), "noisy": (90, 3), "accent": (73, 5),
        "real": (88, 3), "french": (92, 4), "european": (92, 2), "suppressed": (90, 3),
        "click": (95, 3), "after": (93, 3), "others": (93, 3), "processed": (96, 3),
        "gated": (0, 5), "slow-double": (0, 3), "stutter": (95, 3), "filler": (81, 3),
        "head-start": (95, 3), "chime-first": (89, 5), "late-half": (97, 3), "other": (94, 6),
        "noise": (90, 3), "chime": (95, 3), "onset": (95, 5),
    },
    (VERIFIED, WRONG_PLAYER): {
        "quiet": (90, 3), "double": (93, 3), "shouted": (85, 5), "noisy": (82, 4),
        "accent": (68, 10), "real": (84, 3), "french": (85, 4), "european": (89, 3), "suppressed": (75, 5),
    },
    (ALONE, RIGHT_PLAYER): {
        "quiet": (94, 3), "shouted": (85, 5), "shouted-room": (81, 6), "double": (93, 3),
        "accent": (63, 6), "real": (81, 3), "french": (89, 4),
    },
}  # fmt: skip


@dataclass(frozen=True)
class Ruled:
    """How one player fared on one recording."""

    score: Score
    verdict: str


@dataclass(frozen=True)
class Result:
    case: Case
    heard: str
    players: dict[str, Ruled]
    processor_s: float
    onset_ms: float | None = None
    reaction_ms: float | None = None  # a right player's, when the call was accepted


Run = list[Result]


def hear(recogniser: Recogniser, case: Case) -> Result:
    """Hearing is blind, so one hearing serves both players."""
    recording = read_audio(case.path)
    started_s = time.process_time()
    turn = HeardRecording.of(recording, recogniser)
    utterances, processor_s = turn.observed.utterances, time.process_time() - started_s

    def rule(expected: str) -> Ruling:
        return turn.ruling(parse_expected(expected), Rules.COMPETITION)

    def named(ruling: Ruling) -> str:
        when = "" if ruling.reaction_ms is None else f" at {ruling.reaction_ms:.0f} ms"
        return f"{ruling.void or ruling.verdict}{when}"

    onset_ms = utterances[0].onset_s * 1000 if utterances else None
    right = rule(case.expected)
    players = {RIGHT_PLAYER: Ruled(case.score_right_player(right, onset_ms), named(right))}
    if case.not_said:
        wrong = rule(case.not_said)
        players[WRONG_PLAYER] = Ruled(score_wrong_player(wrong), named(wrong))
    heard = ", ".join(
        f"{' '.join(each.tokens)} ({each.certainty:.0%}, {each.onset_s * 1000:.0f} ms)" for each in utterances
    )
    return Result(case, heard, players, processor_s, onset_ms, right.reaction_ms if right.correct else None)


def ask_peer(peer: Callable[[Samples], str | None], case: Case) -> Result:
    """A peer gives no time and is not held to one. No answer counts as void, the kindest reading."""
    recording = read_audio(case.path)
    started_s = time.process_time()
    heard = peer(recording)
    processor_s = time.process_time() - started_s

    def ruled(fair: bool) -> Ruled:
        return Ruled(Score.VOID if heard is None else Score.FAIR if fair else Score.UNFAIR, "no time")

    players = {RIGHT_PLAYER: ruled(heard == case.said), WRONG_PLAYER: ruled(heard != case.not_said)}
    return Result(case, heard or "", players, processor_s)


def scores(run: Run, player: str, group: str) -> Counter[Score]:
    return Counter(r.players[player].score for r in run if r.case.group == group and player in r.players)


def percent(counts: Counter[Score], score: Score) -> float:
    return 100 * counts[score] / counts.total()


def print_table(runs: dict[str, Run], player: str) -> None:
    print(f"\n{player}: fair / void / unfair, in percent\n")
    print(f"| Group | Recordings | {' | '.join(runs)} |\n|---|---|{'---|' * len(runs)}")
    for group in GROUPS:
        counts = [scores(run, player, group) for run in runs.values()]
        cells = [" / ".join(f"{percent(each, s):.1f}" for s in Score) if each else "" for each in counts]
        if any(counts):
            print(f"| {group} | {max(each.total() for each in counts)} | {' | '.join(cells)} |")


def print_speed(name: str, run: Run) -> None:
    if spent_s := [result.processor_s for result in run if result.case.group in CALL_GROUPS]:
        print(f"{name}: a median of {1000 * median(spent_s):.0f} ms of processor a call")


def print_onsets(name: str, run: Run) -> None:
    errors = [
        result.onset_ms - (result.case.earliest_ms + result.case.latest_ms) / 2
        for result in run
        if result.case.group == "onset" and result.onset_ms is not None
    ]
    if errors:
        error, bias = median(map(abs, errors)), median(errors)
        print(f"{name}: against two human raters, median onset error {error:.1f} ms, bias {bias:+.1f} ms")
    # A clip starts 40 ms after the earliest fair time, and 10 ms before its sound.
    lags: dict[str, list[float]] = {}
    for result in run:
        if result.case.group == "click" and result.reaction_ms is not None:
            lags.setdefault(result.case.said, []).append(result.reaction_ms - result.case.earliest_ms - 50)
    if lags:
        by_word = ", ".join(f"{word} {median(each):+.0f} ms" for word, each in sorted(lags.items()))
        print(f"{name}: after a click, the time given less the first sound's: {by_word}")


def misses(run: Run) -> Iterator[str]:
    for result in run:
        case = result.case
        for player, ruled in result.players.items():
            if ruled.score is Score.UNFAIR or (
                ruled.score is Score.VOID and case.group not in VOID_IS_AS_GOOD
            ):
                asked = case.expected if player == RIGHT_PLAYER else case.not_said
                yield (
                    f"{case.path.name} {case.group} {case.speaker}: said {case.said or 'no call'} "
                    f"({case.earliest_ms}-{case.latest_ms} ms), asked {asked}: "
                    f"{ruled.score}, {ruled.verdict}; heard {result.heard or 'nothing'}"
                )


def drops(runs: dict[str, Run]) -> Iterator[str]:
    """The limits that were missed, among the groups that were run."""
    for (name, player), limits in LIMITS.items():
        for group, (least, most) in limits.items():
            if counts := scores(runs.get(name, []), player, group):
                fair, unfair = percent(counts, Score.FAIR), percent(counts, Score.UNFAIR)
                if fair < least or unfair > most:
                    yield (
                        f"{name}, {player.lower()}, {group}: "
                        f"{fair:.1f}% fair (least {least}), {unfair:.1f}% unfair (most {most})"
                    )


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """The options that `recognisers_for` reads."""
    parser.add_argument("--models", type=Path, metavar="DIR", help="other models, shaped like models/")
    parser.add_argument("--only", choices=("verifier", "vosk"), help="only with the verifier, or without")


def recognisers_for(given: argparse.Namespace) -> dict[str, Recogniser]:
    encoders: dict[str, Path | None] = {}
    if given.only != "vosk":
        encoders[VERIFIED] = verifier_weights()
        if not encoders[VERIFIED]:
            sys.exit("The verifier is missing; run: wittyvoice models get verifier")
    if given.only != "verifier":
        encoders[ALONE] = None
    models = given.models or bundled.checked()
    return {name: Recogniser(models, encoder=encoder) for name, encoder in encoders.items()}


def run_peers(cases: Sequence[Case]) -> dict[str, Run]:
    from scripts.benchmarks.peers import PocketSphinx, WhisperBase

    calls = [case for case in cases if case.group in CALL_GROUPS]
    return {
        "PocketSphinx": list(map(partial(ask_peer, PocketSphinx()), calls)),
        "Whisper-base": list(map(partial(ask_peer, WhisperBase()), calls)),
    }


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmarks.accuracy", description=__doc__)
    add_case_options(parser)
    add_model_options(parser)
    add = parser.add_argument
    add("--groups", nargs="+", choices=GROUPS, default=GROUPS, metavar="GROUP", help=", ".join(GROUPS))
    add("--every", type=int, default=1, metavar="N", help="only one recording in N of each group")
    add("--misses", action="store_true", help="list each ruling that is not fair, with what was heard")
    add("--peers", action="store_true", help="also run PocketSphinx and Whisper-base on the plain calls")
    add("--check", action="store_true", help="fail on a clear drop")
    given = parser.parse_args()
    if given.every < 1:
        parser.error("--every takes a number from 1 up")
    return given


def main() -> None:
    given = parse_options()
    recognisers = recognisers_for(given)
    with threadpool_limits(1), cases_for(given) as all_cases:
        cases = subsample(all_cases, [group for group in GROUPS if group in given.groups], given.every)
        runs = {name: [hear(each, case) for case in cases] for name, each in recognisers.items()}
        if given.peers:
            runs |= run_peers(cases)
    if given.misses:
        for name, run in runs.items():
            print(f"\nNot fair: {name}", *misses(run), sep="\n  ")
    for player in PLAYERS:
        print_table(runs, player)
    print()
    for name, run in runs.items():
        print_speed(name, run)
        print_onsets(name, run)
    if given.check and (failures := list(drops(runs))):
        sys.exit("\n".join(["Accuracy dropped:", *failures]))


if __name__ == "__main__":
    main()
