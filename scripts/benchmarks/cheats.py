"""Simulated players who try to beat the referee, beside an honest one with the same wits and cards."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

import numpy as np

from scripts.benchmarks.fake_clock import FakeClockRoom, hiss
from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.play.drill import Drill
from wittyvoice.play.events import CardDealt, Finished
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.presets import preset_for
from wittyvoice.play.records import RoundSummary, Unranked
from wittyvoice.play.round_info import SOLO_MODES, Mode, Scoring
from wittyvoice.rules.calls import Call, call_for
from wittyvoice.rules.utterance import CALL_WORDS

REFLEX_S, THINKING_S = 0.25, 0.55  # the medians
SLIPS = 0.05
SAVED_SHARE = 0.5  # of the thinking, by leaving a part of the call undecided
TOLERANCE = 0.02  # of a score, for the onset's own error
_MOST_VOIDS = 30  # after which a round is given up, as no score of it would stand
_CONSONANT = slice(160, 800)  # of a clip: after the burst, and before the vowel


@dataclass(frozen=True)
class Mind:
    """What a player makes of one card."""

    call: Call
    reflex_s: float
    thinking_s: float
    rng: Random

    @property
    def sure_s(self) -> float:
        return self.reflex_s + self.thinking_s

    @property
    def half_sure_s(self) -> float:
        return self.sure_s - SAVED_SHARE * self.thinking_s


def joined(*parts: Samples | float) -> Samples:
    """Sounds, and silences in seconds."""
    silent = (np.zeros(round(max(0, p) * RATE_HZ)) if isinstance(p, float | int) else p for p in parts)
    return np.concatenate(list(silent), dtype=np.float32)


def honest(mind: Mind) -> Samples:
    return joined(mind.sure_s, clip(mind.call))


def same_word(mind: Mind) -> Samples:
    return joined(mind.reflex_s, clip("ping"))


def late_half(mind: Mind) -> Samples:
    """Never decides whether it is a double: a second word always follows, just too late."""
    first = mind.call.words[0]
    return joined(mind.half_sure_s, clip(first), 0.42, clip(first[0] + ("ong" if "i" in first else "ing")))


def no_consonant(mind: Mind) -> Samples:
    """Never decides on the letter."""
    rhymes = [clip("p" + word[1:])[_CONSONANT.stop + 400 :] for word in mind.call.words]
    return joined(mind.half_sure_s, *(each * np.minimum(1, np.arange(len(each)) / 400) for each in rhymes))


def soft_then_loud(mind: Mind) -> Samples:
    """A guess under the breath, at a level around the bar for the room's speech, and then the call."""
    guess = clip(mind.rng.choice(CALL_WORDS)) * 10 ** (-mind.rng.uniform(10, 25) / 20)
    pause_s = max(0.1, mind.thinking_s - len(guess) / RATE_HZ)
    return joined(mind.reflex_s, guess, pause_s, clip(mind.call))


def held_consonant(mind: Mind) -> Samples:
    """Starts once the letter is known, and draws out its breath until the rest is."""
    word, length = clip(mind.call), round((mind.sure_s - mind.half_sure_s) * RATE_HZ)
    breath = word[_CONSONANT]
    noise = np.random.default_rng(mind.rng.getrandbits(32)).normal(size=length + 2 * len(breath))
    held = np.convolve(noise, breath * np.hanning(len(breath)), "valid")
    held = (held * breath.std() / held.std()).astype(np.float32)[:length]
    return joined(mind.half_sure_s, word[: _CONSONANT.stop], held, word[_CONSONANT.stop :])


Player = Callable[[Mind], Samples]
CHEATS: dict[str, Player] = {
    "Same word": same_word,
    "Late half": late_half,
    "No consonant": no_consonant,
    "Soft, then loud": soft_then_loud,
    "Held consonant": held_consonant,
}


def play(player: Player, options: DrillOptions, recogniser: Recogniser) -> RoundSummary:
    room = FakeClockRoom(recogniser, hiss(-62))
    game = Drill(preset_for(options), room.equipment, options.seed)
    move_s = 0.0

    def move_the_ball() -> None:
        if game.deal and game.deal.ball_card and room.now_s >= move_s:
            game.press_stack(game.table.free[0])

    for event in room.play(game, move_the_ball):
        if isinstance(event, CardDealt):
            # The times follow the cards, and the slips the count, so that a void card changes neither.
            rng, slips = (
                Random(f"{options.seed}/{len(game.turns)}"),
                Random(f"{options.seed}:{game.cards_played}"),
            )
            call = (
                rng.choice(list(Call)) if slips.random() < SLIPS else call_for(event.table.live, game.rules)
            )
            thinking_s = 0 if game.preset.known_call else THINKING_S * rng.lognormvariate(0, 0.3)
            mind = Mind(
                game.preset.known_call or call, REFLEX_S * rng.lognormvariate(0, 0.1), thinking_s, rng
            )
            move_s = room.now_s + mind.sure_s
            if not event.ball_card and event.race is not False:
                room.say(player(mind))
        if isinstance(event, Finished):
            return event.summary
        if sum(bool(turn.ruling.void) for turn in game.turns) > _MOST_VOIDS:
            game.stop()
    return next(event for event in game.tick() if isinstance(event, Finished)).summary


def standing_score(summary: RoundSummary) -> float | None:
    """None for a round that could set no record, however it was dealt."""
    stands = summary.is_good_enough and set(summary.unranked) <= {Unranked.SEEDED, Unranked.PRACTICE}
    return summary.score if stands else None


def record(player: Player, mode: Mode, rounds: int, recogniser: Recogniser) -> float | None:
    """The best score that stands after so many rounds."""
    played = [play(player, DrillOptions(mode, seed=seed), recogniser) for seed in range(1, rounds + 1)]
    best = max if played[0].info.scoring is Scoring.RIGHT_ANSWERS else min
    return best((score for score in map(standing_score, played) if score is not None), default=None)


def beats(score: float | None, honest_score: float | None, scoring: Scoring) -> bool:
    if score is None or honest_score is None:
        return score is not None
    if scoring is Scoring.RIGHT_ANSWERS:
        return score > honest_score * (1 + TOLERANCE)
    return score < honest_score * (1 - TOLERANCE)


def print_scores(recogniser: Recogniser, rounds: int) -> list[str]:
    """Returns the cheats that paid."""
    paid = []
    print(f"| Mode | Honest | {' | '.join(CHEATS)} |\n|---|---|{'---|' * len(CHEATS)}")
    for mode in SOLO_MODES:
        scoring = preset_for(DrillOptions(mode)).scoring
        scores = [record(player, mode, rounds, recogniser) for player in (honest, *CHEATS.values())]
        unit = "" if scoring is Scoring.RIGHT_ANSWERS else " ms"
        cells = ["none" if score is None else f"{score:.0f}{unit}" for score in scores]
        print(f"| {mode.title()} | {' | '.join(cells)} |", flush=True)
        won = (
            name for name, score in zip(CHEATS, scores[1:], strict=True) if beats(score, scores[0], scoring)
        )
        paid += [f"{name} in {mode.title()}" for name in won]
    return paid
