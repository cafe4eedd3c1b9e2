from dataclasses import replace
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wittyvoice.hearing.attribution import attributed
from wittyvoice.rules import referee
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.turn import BallMove, Observed, Question
from wittyvoice.rules.utterance import Flaw, Token, Utterance, Whose
from wittyvoice.rules.verdicts import Void
from wittyvoice.ui.wording.verdicts import reason_text

PING, BALL = Question(Call.PING), Question(None)
SUNDAY_PING = Question(Call.PING, Rules.SUNDAY)


def rule(question, utterances, move=None, known_until_s=inf, **conditions):
    return referee.rule(question, Observed(attributed(utterances), move, known_until_s, **conditions))


def said(words, at_s=0.8, length_s=0.4, sure=True):
    return Utterance(at_s, at_s + length_s, tuple(map(Token, words.split())), sure=sure)


@pytest.mark.parametrize(
    ("expected", "words", "verdict"),
    [
        ("ping", "ping", "correct"),
        ("king-kong", "king kong", "correct"),
        ("ping", "ting", "wrong-call"),
        ("ping", "ping pong", "wrong-call"),
        ("ping-pong", "ping", "wrong-call"),
        ("ping-pong", "pong ping", "wrong-call"),
        ("ping", "fragment ping", "stutter"),
        ("ping", "ping ping", "stutter"),
        ("ping", "fragment", "stutter"),
        ("ping-pong", "ping ping pong", "stutter"),
        ("ping-pong", "ping pong ping pong", "stutter"),
        ("ping", "filler", "filler"),
        ("ping", "filler ping", "filler"),
        ("ping", "ping filler", "correct"),
        ("ping", "ping other", "correct"),
        ("ping", "ping fragment", "correct"),
        ("ping-pong", "ping pong other", "correct"),
        ("ping", "ping filler pong", "wrong-call"),
        ("ping", "tong other", "wrong-call"),
        ("ping", "other tong", "wrong-call"),
        ("ping-pong", "ping other", "wrong-call"),
        ("ping-pong", "ping filler pong", "filler"),
    ],
)
@pytest.mark.parametrize("rules", [Rules.COMPETITION, Rules.ULTIMATE])
def test_calls_from_competition_up(rules, expected, words, verdict):
    ruling = rule(Question(Call(expected), rules), [said(words)])
    assert (ruling.verdict, ruling.fault, ruling.reaction_ms) == (verdict, verdict != "correct", 800)


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("filler tong", "filler"),
        ("tong filler", "wrong-call"),
        ("tong tong", "wrong-call"),
        ("fragment filler ping", "stutter"),
        ("filler fragment ping", "filler"),
    ],
)
def test_of_several_faults_the_earliest_is_named(words, verdict):
    assert rule(PING, [said(words)]).verdict == verdict


def maybe(chances, at_s=0.8, **fields):
    readings = tuple((tuple(map(Token, words.split())), chance) for words, chance in chances.items())
    return Utterance(at_s, at_s + 0.4, *readings[0], readings[0][1] >= 0.85, readings, **fields)


@pytest.mark.parametrize(
    ("chances", "verdict"),
    [
        ({"ping": 0.45, "ting": 0.35, "king": 0.2}, "correct"),
        ({"ting": 0.4, "ping": 0.3, "ping other": 0.3}, "correct"),
        ({"ping": 0.34, "ting": 0.33, "king": 0.33}, "unsure"),
        ({"ting": 0.55, "ping": 0.45}, "unsure"),
        ({"ting": 0.95, "ping": 0.05}, "unsure"),
        ({"ting": 0.999, "ping": 0.001}, "wrong-call"),
        ({"ting": 0.5, "king": 0.499, "ping": 0.001}, "wrong-call"),
        ({"filler ping": 0.3, "filler ting": 0.29, "ping": 0.41}, "unsure"),
        ({"filler": 0.6, "": 0.4}, "unsure"),
    ],
)
def test_the_benefit_of_the_doubt(chances, verdict):
    assert rule(PING, [maybe(chances)]).verdict == verdict


@given(st.lists(st.floats(0.001, 1), min_size=12, max_size=12, unique=True))
def test_a_mumble_is_right_for_one_call_at_most(weights):
    mumble = maybe({" ".join(call.words): w / sum(weights) for call, w in zip(Call, weights, strict=True)})
    assert sum(rule(Question(call), [mumble]).correct for call in Call) <= 1


def test_a_void_card_says_why():
    torn = {"ting": 0.7, "ping": 0.3}
    between = rule(PING, [maybe(torn)])
    assert (between.between, reason_text(between)) == (("ting", "ping"), "that was between TING and PING")
    for flaw in (Flaw.TOO_QUIET, Flaw.NOISE):
        ruling = rule(PING, [maybe(torn, flaw=flaw)])
        assert (ruling.void, ruling.flaw) == (Void.DOUBT, flaw)
    for words in ("ping", "ting"):
        assert rule(PING, [maybe({words: 1}, flaw=Flaw.CUT_OFF)]).void is Void.CUT_OFF


def test_the_clock_runs_to_the_burst_whatever_leads_into_it():
    hissed = replace(said("ping", 0.1, 1.2), lead_in_s=0.75)
    assert (rule(PING, [hissed]).verdict, rule(PING, [hissed]).reaction_ms) == ("correct", 850)
    hummed = replace(said("filler ping", 0.2, 1.2), lead_in_s=0.7)
    assert (rule(PING, [hummed]).verdict, rule(SUNDAY_PING, [hummed]).reaction_ms) == ("filler", 900)
    assert rule(PING, [replace(said("ping", 2.8, 1), lead_in_s=0.3)]).verdict == "hesitation"


def test_a_late_call_is_heard_out():
    hurried = Question(Call.KING, deadline_s=0.498)
    assert rule(hurried, [], known_until_s=0.505) is None
    late = rule(hurried, [said("king", 0.505)], known_until_s=1.1)
    assert (late.verdict, late.heard, late.reaction_ms) == ("hesitation", "king", 505)


def test_a_right_first_half_is_no_fault_for_700_ms():
    double, first = Question(Call.PING_PONG), said("ping", 0.8)
    assert rule(double, [first], known_until_s=1.89) is None
    assert rule(double, [first], known_until_s=2.0).verdict == "wrong-call"
    assert rule(double, [said("tong", 0.8)], known_until_s=1.3).verdict == "wrong-call"
    slow = rule(double, [first, said("pong", 1.8)])
    assert (slow.void, slow.pause_s) == (Void.SLOW_DOUBLE, pytest.approx(0.6))
    assert rule(double, [first, said("pong", 2.1)]).fault
    assert rule(double, [first, said("king", 1.8)]).void is Void.SLOW_DOUBLE
    assert rule(double, [said("tong"), said("ting", 1.8)]).fault


def test_a_right_single_is_given_at_once_and_voided_by_a_call_word_within_700_ms():
    first = said("ping")
    rulings = [rule(PING, [first], known_until_s=known_s) for known_s in (1.3, 1.89, 2.0)]
    assert [(each.correct, each.provisional) for each in rulings] == [(True, True)] * 2 + [(True, False)]
    for word in ("pong", "king"):
        assert rule(PING, [first, said(word, 1.85)]).void is Void.SLOW_DOUBLE
    whisper = Utterance(1.6, 1.9, (), 0, False)
    for harmless in (said("pong", 2.0), said("other", 1.7), said("filler", 1.7), faint("pong", 1.7), whisper):
        assert rule(PING, [first, harmless]).correct
    assert rule(Question(Call.PING_PONG), [said("ping pong"), said("ping", 1.6)]).correct


def test_a_knock_before_a_late_second_half_does_not_let_the_single_stand():
    unreadable = replace(said("pong", 1.7, sure=False), flaw=Flaw.NOISE)
    for late in (said("filler pong", 1.7), unreadable):
        assert rule(PING, [said("ping"), late]).void is Void.SLOW_DOUBLE
    for harmless in (said("other pong", 1.7), replace(unreadable, whose=Whose.ROOM)):
        assert rule(PING, [said("ping"), harmless]).correct


@pytest.mark.parametrize(("at_s", "stands"), [(1.6, False), (1.7, True)])
def test_a_word_that_may_answer_the_next_card_is_no_second_half(at_s, stands):
    assert rule(PING, [said("ping"), said("pong", at_s)], next_card_s=1.5).correct == stands


def test_a_slip_that_may_hold_the_call_is_not_passed_over_under_sunday_rules():
    stumble = replace(maybe({"fragment ping": 0.7, "fragment ting": 0.3}), tokens=(Token.FRAGMENT,))
    assert rule(Question(Call.PING, Rules.SUNDAY, 2, hurried=True), [stumble]).correct


def test_a_sound_that_may_have_been_no_voice_is_no_false_start():
    sound = maybe({"fragment": 0.55, "": 0.45}, 0.1)
    assert not rule(Question(Call.PING, in_match=True), [sound, said("ping", 1)]).fault


def test_a_whisper_may_have_been_the_second_half():
    whisper = Utterance(1.6, 1.9, (), 0, False)
    assert rule(Question(Call.PING_PONG), [said("ping"), whisper]).void is Void.SLOW_DOUBLE


def faint(words, at_s=0.3):
    return replace(said(words, at_s), whose=Whose.ROOM, level_db=-25)


def test_speech_from_across_the_room_is_passed_over():
    for words in ("other", "filler", "tong"):
        assert rule(PING, [faint(words), said("ping")]).correct
        assert rule(BALL, [faint(words)], BallMove(1.0, 2)).correct
    assert rule(PING, [faint("other"), said("tong")]).fault
    assert rule(PING, [faint("other")]).verdict == "hesitation"


def test_before_the_first_call_only_a_louder_call_shows_that_speech_was_far_away():
    talk = replace(said("filler", 0.2), whose=Whose.UNDECIDED, level_db=-40)
    assert rule(PING, [talk], known_until_s=2.9) is None
    assert rule(PING, [talk]).verdict == "filler"
    assert rule(PING, [talk, replace(said("ping", 1), level_db=-20)]).correct
    assert rule(PING, [talk, replace(said("ping", 1), level_db=-35)]).verdict == "filler"


@pytest.mark.parametrize("whose", [Whose.UNDECIDED, Whose.PLAYER])
def test_a_word_that_ended_before_the_card_is_no_false_start_though_talk_runs_on(whose):
    early, in_match = replace(said("ting other", -1.1, 1.4), whose=whose), Question(Call.PING, in_match=True)
    assert rule(in_match, [early], known_until_s=2.9) is None
    assert rule(in_match, [early, said("ping", 0.8)], known_until_s=1.4).correct
    assert rule(in_match, [early]).void is Void.OTHER_SPEECH
    assert rule(in_match, [early.shifted(0.9)]).verdict == "false-start"


def test_before_the_first_call_a_faint_call_word_waits_for_a_louder_one_unless_it_is_right():
    def first(word, level_db):
        return replace(said(word, 0.3), whose=Whose.UNDECIDED, level_db=level_db)

    assert rule(PING, [first("tong", -40)], known_until_s=2.9) is None
    assert rule(SUNDAY_PING, [first("tong", -40)], known_until_s=3.1).fault
    assert rule(PING, [first("tong", -40), replace(said("ping", 1.5), level_db=-20)]).correct
    assert rule(PING, [first("tong", -20)], known_until_s=0.9).fault
    assert rule(PING, [first("ping", -40)], known_until_s=0.9).correct


@pytest.mark.parametrize("sound", [faint("ping"), Utterance(1, 1.3, (), 0, False, flaw=Flaw.TOO_QUIET)])
def test_a_sound_that_may_have_been_the_call_is_never_a_hesitation(sound):
    assert rule(PING, [sound], known_until_s=2.9) is None
    assert rule(PING, [sound]).void is Void.DOUBT
    assert rule(PING, [sound, said("ping", 2)]).correct
    assert rule(BALL, [sound], BallMove(1.5, 2)).correct


@pytest.mark.parametrize("expected", [Call.PING, None])
def test_a_move_of_the_ball_within_150_ms_is_a_false_start(expected):
    ruling = rule(Question(expected), [], BallMove(0.02, 2), known_until_s=0)
    assert (ruling.void, ruling.ball_to) == (Void.FALSE_START, None)
    assert rule(Question(expected, in_match=True), [], BallMove(0.15, 2)).fault


def test_the_first_utterance_stands():
    assert rule(PING, [said("tong"), said("ping", 1.8)]).verdict == "wrong-call"
    assert rule(PING, [said("ping"), said("tong", 2.0)]).correct
    assert rule(PING, [said("filler"), said("ping", 1.8)]).verdict == "filler"


def test_exactly_three_seconds_is_legal_and_a_call_may_finish_late():
    assert rule(PING, [said("ping", (1021.4 + 3.0) - 1021.4, length_s=1)]).correct
    late = rule(PING, [said("ping", 3.001)])
    assert (late.verdict, late.fault) == ("hesitation", True)


def test_nothing_is_ruled_until_the_deadline_has_been_heard():
    assert rule(PING, [], known_until_s=3.3) is None
    assert rule(PING, [], known_until_s=3.31).verdict == "hesitation"


@pytest.mark.parametrize("at_s", [-0.2, 0.0, 0.15])
@pytest.mark.parametrize("expected", [Call.PING, None])
def test_a_false_start_is_void_in_a_drill_and_a_fault_in_a_match(expected, at_s):
    in_drill = rule(Question(expected), [said("ping", at_s)])
    in_match = rule(Question(expected, in_match=True), [said("ping", at_s)])
    assert (in_drill.verdict, in_drill.void, in_drill.fault) == ("false-start", Void.FALSE_START, False)
    assert (in_match.verdict, in_match.fault) == ("false-start", True)


def test_just_after_150_ms_is_no_false_start():
    assert rule(PING, [said("ping", 0.151)]).correct


def test_talk_between_cards_is_free():
    assert rule(PING, [said("tong", -1.5), said("ping")]).correct
    for words in ("other", "filler", "other ping"):
        assert rule(Question(Call.PING, in_match=True), [said(words, -0.1)]).void is Void.OTHER_SPEECH


@pytest.mark.parametrize("question", [PING, SUNDAY_PING, BALL])
def test_doubt_voids_the_card_whatever_was_guessed(question):
    for words in ("ping", "tong"):
        ruling = rule(question, [said(words, sure=False)])
        assert (ruling.verdict, ruling.void, ruling.fault) == ("unsure", Void.DOUBT, False)


@pytest.mark.parametrize("words", ["other", "other ping", "ping other tong"])
def test_speech_that_is_no_call_voids_the_card(words):
    assert rule(PING, [said(words)]).void is Void.OTHER_SPEECH


@pytest.mark.parametrize("words", ["king", "ping pong", "tong"])
def test_under_sunday_rules_a_k_or_a_double_is_wrong_like_any_other(words):
    assert rule(SUNDAY_PING, [said(words)]).fault


@pytest.mark.parametrize(
    ("spoken", "remark"),
    [
        ([said("ping ping")], "stutter"),
        ([said("filler ping")], '"uh"'),
        ([said("filler"), said("fragment", 2), said("ping", 2.9)], 'a stutter and an "uh"'),
        ([said("ping", 9.9)], "over 3 s"),
    ],
)
def test_sunday_points_slips_out_at_no_cost(spoken, remark):
    ruling = rule(SUNDAY_PING, spoken)
    assert ruling.correct
    assert remark in reason_text(ruling)
    assert ruling.reaction_s == spoken[-1].onset_s


def test_sunday_keeps_listening_after_a_lone_slip_and_gives_up_for_free():
    assert rule(SUNDAY_PING, [said("filler")], known_until_s=9.9) is None
    ruling = rule(SUNDAY_PING, [said("filler")], known_until_s=10.4)
    assert (ruling.verdict, ruling.fault) == ("hesitation", False)


@pytest.mark.parametrize("rules", Rules)
def test_a_ball_card_gives_three_seconds_at_every_level(rules):
    moved = rule(Question(None, rules), [], BallMove(3.0, 2))
    assert (moved.correct, moved.ball_to, moved.reaction_ms) == (True, 2, 3000)
    late = rule(Question(None, rules), [], BallMove(3.01, 2))
    assert (late.verdict, late.fault, late.ball_to) == ("ball-not-moved", True, None)


def test_silence_lasts_until_half_a_second_after_the_move():
    move = BallMove(1.0, 2)
    assert rule(BALL, [], move, known_until_s=1.49) is None
    assert rule(BALL, [said("ping", 1.51)], move).correct
    ruling = rule(BALL, [said("ping", 1.5)], move)
    assert (ruling.verdict, ruling.ball_to) == ("spoke", 2)


@pytest.mark.parametrize("words", ["ping", "filler", "fragment", "other"])
@pytest.mark.parametrize("rules", Rules)
def test_any_voice_breaks_the_silence(rules, words):
    ruling = rule(Question(None, rules), [said(words)])
    assert (ruling.verdict, ruling.fault) == ("spoke", True)


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("spoken", [[], [said("ping", 1.0)], [said("ping", 0.4)]])
def test_moving_the_ball_on_a_call_turn_is_a_fault_and_it_goes_back(rules, spoken):
    ruling = rule(Question(Call.PING, rules), spoken, BallMove(0.6, 2))
    assert (ruling.verdict, ruling.fault, ruling.ball_to) == ("ball-moved", True, None)


def test_a_move_waits_for_a_voice_that_may_have_come_before_it():
    assert rule(PING, [], BallMove(0.6, 2), known_until_s=0.5) is None
    assert rule(PING, [said("tong", 0.5)], BallMove(0.6, 2)).verdict == "wrong-call"


@pytest.mark.parametrize(
    ("spoken", "verdict"),
    [([], "correct"), ([said("pong", 2.9)], "spoke"), ([said("pong", 0.1)], "false-start")],
)
def test_without_keys_a_ball_card_asks_only_for_silence(spoken, verdict):
    assert rule(Question(None, ball_by_key=False), spoken).verdict == verdict


def test_a_dead_microphone_is_void_but_on_a_ball_card_after_a_voice():
    assert rule(PING, [], dead_microphone=True, voice_this_round=True).void is Void.NO_SIGNAL
    assert rule(BALL, [], BallMove(1, 2), dead_microphone=True).void is Void.NO_SIGNAL
    assert rule(BALL, [], BallMove(1, 2), dead_microphone=True, voice_this_round=True).correct
    assert rule(PING, [said("tong")], dead_microphone=True).fault  # a gate, which is dead between words


@given(
    st.builds(Question, st.none() | st.sampled_from(Call), st.sampled_from(Rules), in_match=st.booleans()),
    st.lists(
        st.tuples(st.floats(0.8, 3), st.lists(st.sampled_from(Token), min_size=1, max_size=3)), max_size=3
    ),
    st.none() | st.builds(BallMove, st.floats(0, 4), st.just(1)),
    st.floats(0, 12),
)
def test_a_verdict_never_changes_once_it_is_given_but_for_a_late_second_half(
    question, speech, move, known_until_s
):
    spoken, at_s = [], -1.0
    for gap_s, tokens in speech:
        at_s += gap_s
        spoken.append(Utterance(at_s, at_s + 0.4, tuple(tokens)))
    so_far = [each for each in spoken if each.onset_s <= known_until_s]
    early = rule(question, so_far, move, known_until_s)
    final = rule(question, spoken, move)
    if early and early.provisional:
        assert early == final or final.void is Void.SLOW_DOUBLE
    elif final.verdict == "hesitation":  # a call that comes long after the limit is not waited for
        assert early is None or (early.verdict, early.fault) == (final.verdict, final.fault)
    else:
        assert early is None or early == final


def unclear_sound(at_s, slip_chance):
    chances = (((), 1 - slip_chance), ((Token.FILLER,), slip_chance))
    return Utterance(at_s, at_s + 0.2, (), 0, False, chances)


@pytest.mark.parametrize(
    ("question", "sound", "words", "verdict"),
    [
        (PING, unclear_sound(0.2, 0.45), "ping", "unsure"),
        (PING, replace(unclear_sound(0.2, 0.45), whose=Whose.ROOM), "ping", "correct"),
        (PING, unclear_sound(0.2, 0.05), "ping", "correct"),
        (PING, unclear_sound(-0.1, 0.45), "ping", "correct"),
        (PING, unclear_sound(0.2, 0.45), "tong", "wrong-call"),
        (SUNDAY_PING, unclear_sound(0.2, 0.45), "ping", "correct"),
    ],
)
def test_what_may_have_been_a_slip_voids_a_right_call_after_it(question, sound, words, verdict):
    assert rule(question, [sound, said(words)]).verdict == verdict


@pytest.mark.parametrize(
    ("level_db", "call_s", "verdict"), [(-17, 0.8, "unsure"), (-25, 0.8, "correct"), (-17, 1.6, "correct")]
)
def test_a_muttered_uh_just_before_the_call_may_be_the_player_s(level_db, call_s, verdict):
    assert rule(PING, [replace(faint("filler"), level_db=level_db), said("ping", call_s)]).verdict == verdict


def test_a_call_that_may_have_begun_with_a_stutter_is_void():
    chances = (((Token.PING,), 0.55), ((Token.FRAGMENT, Token.PING), 0.45))
    assert rule(PING, [replace(said("ping"), chances=chances)]).void is Void.DOUBT
