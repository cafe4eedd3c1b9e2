"""What learning a speaker does for them, on takes that were left out of the fit."""

import argparse
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from threadpoolctl import threadpool_limits

from scripts.benchmarks.accuracy import add_model_options, recognisers_for
from scripts.benchmarks.cases import Case, add_case_options, cases_for
from wittyvoice.audio.files import read_audio
from wittyvoice.hearing.adaptation import Adaptation
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.play.climb import STAGES
from wittyvoice.rules.calls import Call
from wittyvoice.rules.utterance import Token
from wittyvoice.voiceprint.fitting import are_enough, best_fit
from wittyvoice.voiceprint.takes import HeardTake, Take, first_call, missing_sounds
from wittyvoice.voiceprint.tally import VOID, Tally, ruled

FOLDS = 4
FEWEST_OF_A_SPEAKER = 12
SHOWN = Counter(call.words for stage in STAGES if stage.script for call in stage.script.shown)
MIXED = "enmix"  # dictionary recordings by several people
# How many recordings in a row are made of one clip. Only one is used, so no clip is both learnt and tested.
GROUPS = {
    "accent": 1,
    "french": 2,
    "european": 2,
    "real": 2,
    "shouted": 1,
    "shouted-room": 1,
    "noisy": 2,
    "quiet": 2,
}


@dataclass
class Totals:
    right_player: Tally = field(default_factory=Tally)
    wrong_player: Counter[str] = field(default_factory=Counter)

    def add(self, takes: Sequence[HeardTake], adaptation: Adaptation | None) -> None:
        self.right_player += Tally.of(takes, adaptation)
        for take in takes:
            self.wrong_player.update(fate(mistake, adaptation) for mistake in mistakes(take))

    def cells(self) -> str:
        tally, wrong = self.right_player, self.wrong_player
        shares = " / ".join(f"{100 * wrong[key] / wrong.total():.1f}" for key in ("fault", VOID, "accepted"))
        return f"{tally.right} / {tally.void} / {tally.wrong} | {shares}"


def mistakes(take: HeardTake) -> list[HeardTake]:
    """The same sound on each card that asks for another initial, or for the other vowels."""
    said = take.words[0]
    return [
        replace(take, words=call.words)
        for call in Call
        if len(call.words) == len(take.words) and (call[0] == said[0]) != (call[1] == said[1])
    ]


def fate(take: HeardTake, adaptation: Adaptation | None) -> str:
    heard, _ = ruled(take, adaptation)
    return "accepted" if heard == "-".join(take.words) else VOID if heard == VOID else "fault"


def split_shown(takes: Sequence[HeardTake]) -> tuple[list[HeardTake], list[HeardTake]]:
    """As many of each call as the Climb shows, and the rest."""
    shown: list[HeardTake] = []
    rest: list[HeardTake] = []
    for take in takes:
        wanted = sum(each.words == take.words for each in shown) < SHOWN[take.words]
        (shown if wanted else rest).append(take)
    return shown, rest


def after_playing(shown: Sequence[HeardTake], cards: Sequence[HeardTake]) -> Adaptation | None:
    """As in the game, a call that is ruled a fault is never offered for learning."""
    in_use = best_fit(shown).adaptation
    return best_fit(shown, [card for card in cards if fate(card, in_use) != "fault"]).adaptation


def with_a_habit(takes: Sequence[HeardTake]) -> Adaptation | None:
    """The player never gives a K call: on those cards they say the P or T word."""
    shown, rest = split_shown(takes)
    said = [take for take in rest if take.words[0][0] != "k"]
    on_k_cards = [
        replace(take, words=tuple(Token(f"k{word[1:]}") for word in take.words)) for take in said[::2]
    ]
    return after_playing(shown, [*said[1::2], *on_k_cards])


WAYS: dict[str, Callable[[Sequence[HeardTake]], Adaptation | None]] = {
    "Not learnt": lambda takes: None,
    "Calibrated": lambda takes: best_fit(takes).adaptation,
    "The Climb": lambda takes: best_fit(split_shown(takes)[0]).adaptation,
    "The Climb and play": lambda takes: after_playing(*split_shown(takes)),
    "The same, with a habitual mistake": with_a_habit,
}


def speakers(cases: Sequence[Case], group: str) -> Iterator[list[Case]]:
    """The recordings of each speaker who gives enough, and every sound."""
    by_speaker = defaultdict(list)
    for case in [case for case in cases if case.group == group][:: GROUPS[group]]:
        if case.speaker != MIXED:
            by_speaker[case.speaker].append(case)
    for own in by_speaker.values():
        if len(own) >= FEWEST_OF_A_SPEAKER and not missing_sounds(Call(case.said).words for case in own):
            yield sorted(own, key=lambda case: case.said)


def hear_all(recogniser: Recogniser, cases: Sequence[Case]) -> list[HeardTake]:
    cuts = [(Call(case.said).words, first_call(recogniser, read_audio(case.path))) for case in cases]
    return [HeardTake.of(Take(words, audio), recogniser) for words, audio in cuts if audio is not None]


def folds(takes: Sequence[HeardTake]) -> Iterator[tuple[list[HeardTake], list[HeardTake]]]:
    """Those to learn from, and those to test on."""
    for fold in range(FOLDS):
        learnt = [take for at, take in enumerate(takes) if at % FOLDS != fold]
        if are_enough(learnt):
            yield learnt, list(takes[fold::FOLDS])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.benchmarks.calibration", description=__doc__)
    add_case_options(parser)
    add_model_options(parser)
    parser.add_argument("--groups", nargs="+", choices=GROUPS, default=list(GROUPS))
    given = parser.parse_args()
    with threadpool_limits(1), cases_for(given) as cases:
        for name, recogniser in recognisers_for(given).items():
            print(f"\n{name}. A right player's takes, and a wrong player's percent: fair / void / unfair\n")
            print("| Group | Speakers | Learnt by | A right player | A wrong player |\n|---|---|---|---|---|")
            overall = {way: Totals() for way in WAYS}
            for group in given.groups:
                heard = [hear_all(recogniser, own) for own in speakers(cases, group)]
                for way, learn in WAYS.items() if heard else ():
                    totals = Totals()
                    for learnt, tested in (fold for takes in heard for fold in folds(takes)):
                        adaptation = learn(learnt)
                        totals.add(tested, adaptation)
                        overall[way].add(tested, adaptation)
                    print(f"| {group} | {len(heard)} | {way} | {totals.cells()} |", flush=True)
            for way, totals in overall.items():
                if totals.wrong_player:
                    print(f"| All | | {way} | {totals.cells()} |")


if __name__ == "__main__":
    main()
