from collections import Counter, defaultdict
from dataclasses import replace
from itertools import pairwise
from random import Random
from statistics import mean, median

from wittyvoice.application.spectating import auto_match
from wittyvoice.play import gorillas
from wittyvoice.play.options import Level, MatchOptions
from wittyvoice.play.seats import play_out, seats_for
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.cards import deck, parse_card
from wittyvoice.rules.match import Match
from wittyvoice.rules.table import Table


def own_turns(level, count=2500):
    rng = Random(1)
    match = Match.start([3, 3], Rules.COMPETITION, rng)
    for _ in range(count):
        match = match.play(rng.choice(match.table.free), rng)
        if match.expected and (plan := gorillas.plan(match, match.active, level, rng)):
            yield match.expected, plan.attempt


def test_each_level_is_faster_and_surer_than_the_one_before_and_all_are_human():
    attempts = [[attempt for _, attempt in own_turns(level)] for level in Level]
    medians_s = [median(attempt.at_s for attempt in each) for each in attempts]
    errors = [mean(attempt.ruling.fault for attempt in each) for each in attempts]
    assert all(a > b for figures in (medians_s, errors) for a, b in pairwise(figures))
    assert min(attempt.at_s for attempt in attempts[-1]) > 0.3
    assert errors[-1] > 0.02
    assert {attempt.ruling.verdict for attempt in attempts[0]} == {
        "correct",
        "wrong-call",
        "stutter",
        "filler",
    }


def test_hard_calls_take_longer():
    times_s = defaultdict(list)
    for call, attempt in own_turns(Level.CASUAL):
        times_s[call.is_k + call.is_double].append(attempt.at_s)
    assert median(times_s[0]) < median(times_s[1]) < median(times_s[2])


def test_strong_gorillas_use_and_break_the_two_opposite_cards():
    rng = Random(2)
    match = Match.start([3, 3], Rules.COMPETITION, rng)
    table = Table(tuple(map(parse_card, ["Pb", "Tr", "Pr", "Tb"])), ball=3)
    match = replace(match, layout=replace(match.layout, table=table))

    def choices(level, bananas):
        return Counter(gorillas.choose_stack(replace(match, bananas=bananas), level, rng) for _ in range(600))

    assert choices(Level.EXPERT, (1, 1)) == {2: 600}
    assert 250 < choices(Level.EXPERT, (3, 3))[2] < 350
    assert 160 < choices(Level.BEGINNER, (1, 1))[2] < 240


def test_gorillas_conserve_cards_and_bananas_and_one_of_them_wins(sweep):
    whole_deck, steals, wins = Counter(deck()), 0, Counter()
    for seed in sweep(1000):
        rng = Random(seed)
        levels = tuple(rng.choices(list(Level), [6, 3, 1, 1], k=rng.choice([2, 2, 3, 3, 4, 8])))
        options = MatchOptions(rng.choice(list(Rules)), (), levels, equal_chances=rng.random() < 0.7)
        seats = seats_for(options)
        match = Match.start([seat.bananas for seat in seats], options.rules, rng)
        total = sum(match.bananas)
        for dealt, outcome in play_out(match, seats, rng, rng):
            match = outcome.after
            assert all(old - 1 <= new for old, new in zip(dealt.bananas, match.bananas, strict=True))
            assert sum(match.bananas) + match.discarded == total
            assert outcome.thief is None or dealt.is_race
            steals += outcome.thief is not None
        assert len(match.standing) == 1
        assert Counter((*match.table.tops, *match.layout.pile, *match.layout.buried)) == whole_deck
        wins[levels[match.winner]] += 1
    assert steals > 100
    assert set(wins) == set(Level)


def test_a_seed_repeats_a_match():
    options = MatchOptions(Rules.ULTIMATE, (), (Level.CASUAL,) * 4, seed=9)
    assert list(auto_match(options, None)) == list(auto_match(options, None))
    assert list(auto_match(options, None)) != list(auto_match(replace(options, seed=10), None))
