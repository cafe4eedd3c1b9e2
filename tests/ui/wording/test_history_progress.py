from tests.support.rounds import play, rounds
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.play.round_info import Mode
from wittyvoice.ui.wording import history_progress as words


def headlines():
    return [answer.headline.replace(" 2026", "") for answer in words.answers(load_statistics().improvement)]


def test_the_answer_says_no_more_than_the_rounds_show():
    rounds({0: 1040})
    assert headlines() == ["Too early to say if you are improving."]
    rounds({1: 1060})
    assert headlines() == ["So far 20 ms slower than on 4 May."]
    rounds({21: 780, 24: 840, 28: 790, 34: 810})
    assert headlines() == [
        "You have got 250 ms faster since 4 May.",
        "No clear change since 25 May.",
    ]
    assert "-250 ± 61 ms" in words.answers(load_statistics().improvement)[0].evidence


def test_a_microphone_without_a_floor_is_given_as_the_reason():
    rounds({0: 1000, 1: 1000})
    rounds({20: 700, 21: 700}, device="Headset")
    (answer,) = words.answers(load_statistics().improvement)
    assert "Measure both delays" in answer.evidence
    assert "faster" not in answer.headline


def test_the_rank_says_what_the_next_one_takes():
    play("815 " * 37 + "tong " * 3, mode=Mode.BENCHMARK)
    ranking = load_statistics().ranking
    assert words.rank_place(ranking.rung) == "Rank 5 of 8"
    assert words.next_rank(ranking) == "For Gibbon, gain 35 ms and get 94% right."
