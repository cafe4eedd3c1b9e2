from tests.support.rounds import play, rounds
from wittyvoice.history.analysis.statistics import load_statistics
from wittyvoice.play.round_info import Mode
from wittyvoice.ui.wording import history_progress as words


def headlines():
    return [answer.headline for answer in words.answers(load_statistics())]


def test_the_answer_says_no_more_than_the_rounds_show():
    rounds({0: 1040})
    assert headlines() == ["Too early to say if you are improving."]
    rounds({1: 1060})
    assert headlines() == ["So far 20 ms slower than on your first day."]
    rounds({21: 780, 24: 840, 28: 790, 34: 810})
    assert headlines() == [
        "You are 250 ms faster than in your first week.",
        "No clear change since the week before.",
    ]
    assert "-250 ± 61 ms" in words.answers(load_statistics())[0].evidence


def test_a_microphone_without_a_floor_is_given_as_the_reason():
    rounds({0: 1000, 1: 1000})
    rounds({20: 700, 21: 700}, device="Headset")
    (answer,) = words.answers(load_statistics())
    assert "Reflex" in answer.evidence
    assert "faster" not in answer.headline


def test_the_rank_says_what_the_next_one_takes():
    play("815 " * 37 + "tong " * 3, mode=Mode.BENCHMARK)
    ranking = load_statistics().ranking
    assert words.rank_place(ranking.rung) == "Rank 5 of 8, a match for the Strong gorilla"
    assert (
        words.next_rank(ranking) == "Gibbon takes 780 ms and 94% right: 35 ms faster and 2 more right in 100."
    )
