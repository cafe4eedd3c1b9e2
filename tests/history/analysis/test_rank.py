import pytest

from tests.support.rounds import play
from wittyvoice.history.analysis.rank import LADDER, Rank
from wittyvoice.history.analysis.statistics import Scope, load_statistics
from wittyvoice.play import gorillas
from wittyvoice.play.options import Level
from wittyvoice.play.records import Unranked
from wittyvoice.play.round_info import Input, Mode, Variant
from wittyvoice.rules.calls import Rules, natural_odds


def benchmark(time_ms, misses=0, **changes):
    play(f"{time_ms} " * (40 - misses) + "tong " * misses, mode=Mode.BENCHMARK, **changes)


@pytest.mark.parametrize(
    ("time_ms", "misses", "rank"),
    [
        (900, 3, Rank.MACAQUE),
        (901, 0, Rank.CAPUCHIN),
        (400, 4, Rank.CAPUCHIN),
        (400, 40, Rank.BUSHBABY),
        (2500, 0, Rank.BUSHBABY),
        (580, 1, Rank.SILVERBACK),
    ],
)
def test_a_rank_takes_both_speed_and_accuracy(time_ms, misses, rank):
    benchmark(time_ms, misses)
    assert load_statistics().ranking.rung.rank is rank


def test_a_benchmark_with_too_many_faults_for_a_record_still_counts():
    benchmark(400)
    benchmark(400, 20, unranked=(Unranked.TOO_FEW_RIGHT,))
    assert load_statistics().ranking.rung.rank is Rank.BUSHBABY


def test_what_the_next_rank_takes():
    benchmark(850, 4)
    ranking = load_statistics().ranking
    following = ranking.next_rung
    assert following.rank is Rank.MACAQUE
    assert (ranking.ms_to(following), ranking.points_to(following)) == (0, 2)


def test_only_the_last_five_whole_ranked_benchmarks_count_whatever_the_filter():
    benchmark(300, input=Input.KEYS)
    benchmark(300, rules=Rules.SUNDAY)
    benchmark(300, variant=Variant(cards=5))
    benchmark(300, unranked=(Unranked.SEEDED,))
    play("300 " * 40)
    assert load_statistics().ranking is None
    for time_ms in (2000, 2000, 2000, 500, 500, 500):
        benchmark(time_ms)
    ranking = load_statistics(scope=Scope(mode=Mode.CLASSIC)).ranking
    assert (ranking.rung.rank, ranking.my_time.tests, ranking.next_rung) == (Rank.SILVERBACK, 5, None)


def test_the_ladder_climbs_and_its_gorillas_play_as_their_rungs_say():
    assert [rung.rank for rung in LADDER] == list(Rank)
    assert [rung.median_ms for rung in LADDER[1:]] == sorted((r.median_ms for r in LADDER[1:]), reverse=True)
    rungs = {rung.gorilla: rung for rung in LADDER if rung.gorilla}
    assert list(rungs) == list(Level)
    odds = natural_odds(Rules.COMPETITION)
    cost = sum(p * (gorillas.K_COST * c.is_k + gorillas.DOUBLE_COST * c.is_double) for c, p in odds.items())
    hard = sum(chance for call, chance in odds.items() if call.is_k or call.is_double)
    for level, skill in gorillas.SKILLS.items():
        time_ms = 1000 * (skill.floor_s + skill.thinking_s * (1 + cost))
        errors = skill.errors * (1 + hard * (gorillas.HARD_CALL_ERRORS - 1))
        assert rungs[level].median_ms == pytest.approx(time_ms, rel=0.05)
        assert rungs[level].percent_right == pytest.approx(100 * (1 - errors), abs=1.5)
