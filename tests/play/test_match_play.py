import pytest

from tests.support.stage import Notebook, first_card
from wittyvoice.hearing.listener import Cause, Loss
from wittyvoice.play.events import CardDealt, Finished, Judged, OpponentActed, Settled, StackWanted
from wittyvoice.play.options import Level, MatchOptions
from wittyvoice.play.seats import seats_for
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.cards import RulesError
from wittyvoice.rules.utterance import Flaw, Whose
from wittyvoice.rules.verdicts import Void
from wittyvoice.ui.wording.verdicts import reason_text


def test_a_person_picks_the_stack_before_seeing_the_card_or_has_it_picked_after_two_seconds(stage):
    game = stage.match(people=("Ann", "Bob"), gorillas=(), seed=1)
    stage.until(StackWanted)
    before = game.table
    game.press_stack(before.ball)
    game.press_stack(before.free[2])
    assert game.table == before
    assert stage.until(CardDealt).stack == before.free[2]
    stage.act_rightly()
    wanted = stage.until(StackWanted)
    assert wanted.until_s - stage.now_s == pytest.approx(2)
    stage.until(CardDealt)
    assert 2 < stage.card_s - (wanted.until_s - 2) < 3.2


def test_people_share_the_laptop_in_turn_and_only_the_first_is_recorded(stage):
    notebook = Notebook()
    game = stage.match(recorder=notebook, people=("Ann", "Bob"), gorillas=(), bananas=(3, 2), seed=1)
    while game.bananas[1]:
        if stage.until(CardDealt).seat == 0:
            stage.act_rightly()
        stage.until(Settled)
    assert stage.until(Finished).winner == "Ann"
    seats = [judged.seat for judged in stage.seen(Judged)]
    assert seats in ([0, 1, 0, 1], [1, 0, 1])
    assert notebook.names.count("record") == seats.count(0)


@pytest.mark.parametrize("lag_s", [0, 0.9])
def test_a_steal_is_decided_on_when_voices_started_however_late_recognition_is(lag_s):
    for lead_s, bananas in [(0.06, 4), (0.04, 3), (-0.1, 3)]:
        stage, gorilla_s = first_card(own=False, bananas=True)
        stage.lag_s = lag_s
        stage.say(stage.right_call, gorilla_s - lead_s)
        stage.until(Settled)
        assert (stage.game.bananas[0], sum(stage.game.bananas)) == (bananas, 9)


@pytest.mark.parametrize(("behind_s", "verdict"), [(-0.1, "correct"), (0.04, "correct"), (0.06, "beaten")])
def test_a_gorilla_steals_from_a_person_who_is_over_50_ms_slower(behind_s, verdict):
    stage, gorilla_s = first_card(own=True, bananas=True, stolen=True)
    stage.say(stage.right_call, gorilla_s + behind_s)
    assert stage.until(Judged).turn.ruling.verdict == verdict
    assert stage.game.bananas[0] == (2 if verdict == "beaten" else 3)


def test_a_gorillas_bubble_comes_at_its_reaction_time():
    stage, gorilla_s = first_card(own=False, bananas=False)
    call = stage.right_call
    bubble = stage.until(OpponentActed)
    assert bubble.text == call.upper()
    assert 0 <= stage.now_s - stage.card_s - gorilla_s <= 0.051


def test_a_person_wins_the_silent_race_for_the_ball():
    stage, _ = first_card(own=False, bananas=True, ball=True)
    stack = stage.game.table.free[0]
    stage.act_rightly(0.3)
    assert stage.until(Settled).settlement.thief == 0
    assert stage.game.table.ball == stack


@pytest.mark.parametrize(
    ("card", "words", "verdict"),
    [
        ({"bananas": False}, "right_call", "rash-attack"),
        ({"bananas": True}, "wrong_call", "wrong-call"),
        ({"bananas": True, "ball": True}, "filler", "spoke"),
        ({"bananas": False}, "other", None),
        ({"bananas": True}, "filler", None),
    ],
)
def test_a_bad_attack_costs_a_banana_and_table_talk_does_not(card, words, verdict):
    stage, _ = first_card(own=False, **card)
    stage.say(getattr(stage, words, words), 0.3)
    stage.until(Settled)
    assert [judged.turn.ruling.verdict for judged in stage.seen(Judged)] == ([verdict] if verdict else [])
    assert stage.game.bananas == (2 if verdict else 3, 3, 3)


def test_a_false_start_in_a_match_is_a_fault():
    stage, _ = first_card(own=True, bananas=False)
    stage.say(stage.right_call, 0.1)
    assert stage.until(Judged).turn.ruling.verdict == "false-start"
    assert stage.game.bananas[0] == 2


@pytest.mark.parametrize("trouble", ["loss", "zeros", "pause", "whisper"])
def test_no_steal_stands_against_a_person_who_could_not_be_heard(trouble):
    stage, _ = first_card(own=True, bananas=True, stolen=True)
    if trouble == "loss":
        stage.losses.append(Loss(Cause.OVERFLOW, stage.now_s, stage.now_s + 0.05))
    elif trouble == "zeros":
        stage.zeros_since_s = 0
    elif trouble == "pause":
        stage.game.pause()
        stage.game.resume()
    elif trouble == "whisper":
        stage.say("", 0.2, 0.1, sure=False)
    stage.until(Settled)
    assert stage.game.turns[0].ruling.void in (Void.LOST_AUDIO, Void.NO_SIGNAL, Void.PAUSED, Void.DOUBT)
    assert stage.game.bananas == (3, 3, 3)
    assert stage.until(CardDealt).seat == 0


@pytest.mark.parametrize(("spoke", "bananas"), [(False, 2), (True, 3)])
def test_only_a_person_who_spoke_can_appeal_against_a_steal(spoke, bananas):
    stage, gorilla_s = first_card(own=True, bananas=True, stolen=True)
    if spoke:
        stage.say(stage.wrong_call, gorilla_s + 0.02)
    assert stage.until(Judged).turn.ruling.verdict == "beaten"
    stage.game.appeal()
    assert stage.game.bananas[0] == bananas


@pytest.mark.parametrize(
    ("remark", "how", "bananas"),
    [(" other", {}, 4), ("", {"whose": Whose.ROOM}, 3), ("", {"flaw": Flaw.CUT_OFF}, 3)],
)
def test_an_attack_may_have_a_remark_but_must_be_near_and_whole(remark, how, bananas):
    stage, _ = first_card(own=False, bananas=True)
    stage.say(stage.right_call + remark, 0.3, **how)
    assert stage.until(Settled).settlement.void == ("flaw" in how)
    assert stage.game.bananas[0] == bananas


def test_a_late_call_is_shown_and_is_still_a_hesitation():
    stage, _ = first_card(own=True, bananas=False)
    call = stage.right_call
    stage.say(call, 3.1)
    ruling = stage.until(Judged).turn.ruling
    assert ruling.verdict == "hesitation"
    assert reason_text(ruling) == f"{call.upper()}, 3,100 ms; the limit was 3,000"
    assert stage.game.bananas[0] == 2


def test_below_ultimate_talk_on_a_gorillas_turn_is_nothing_and_holds_nothing_up(stage):
    game = stage.match(seed=3, gorillas=(Level.CASUAL,) * 7)
    assert game.active != 0
    stage.say("ping", 0, length_s=5)
    stage.until(Settled, limit_s=5)
    assert (game.turns, game.bananas[0]) == ([], 3)


@pytest.mark.parametrize("on_a_card", [False, True])
def test_once_out_the_player_can_skip_to_the_result(stage, on_a_card):
    game = stage.match(seed=4, bananas=(1,))
    game.skip_to_result()
    assert not game.finished
    stage.until(Judged)
    if on_a_card:
        stage.until(CardDealt)
    game.skip_to_result()
    winner = stage.until(Finished, limit_s=0.05).winner
    assert [seat.name for seat, left in zip(game.seats, game.bananas, strict=True) if left] == [winner]


@pytest.mark.parametrize("rules", Rules)
def test_a_flawless_fast_player_wins_a_whole_match(stage, rules):
    game = stage.match(rules=rules, gorillas=(Level.BEGINNER,) * 2, seed=6)
    while isinstance(event := stage.until(CardDealt | Finished), CardDealt):
        if event.seat == 0:
            stage.act_rightly(0.3)
    assert (event.winner, game.bananas) == ("You", (3, 0, 0))
    assert not event.summary.ranked


def test_equal_chances_gives_better_gorillas_fewer_bananas():
    seats = seats_for(MatchOptions(gorillas=tuple(Level), equal_chances=True, bananas=(2,)))
    assert [seat.bananas for seat in seats] == [2, 3, 2, 2, 1]


def test_a_gorilla_never_shares_a_persons_name():
    names = [seat.name for seat in seats_for(MatchOptions(people=("bongo",), gorillas=(Level.CASUAL,) * 7))]
    assert len({name.lower() for name in names}) == 8


@pytest.mark.parametrize(
    "options",
    [
        {"gorillas": ()},
        {"gorillas": (Level.CASUAL,) * 8},
        {"people": ("Ann", "Bob"), "rules": Rules.ULTIMATE},
        {"people": ("Ann", "ann")},
        {"people": ("",)},
        {"people": ("\x1b[2J",)},
        {"bananas": (4,)},
        {"bananas": (1, 2)},
    ],
)
def test_impossible_matches_are_refused(options):
    with pytest.raises(RulesError):
        seats_for(MatchOptions(**options))


def test_what_may_be_a_cough_is_no_rash_attack():
    stage, _ = first_card(own=False, bananas=False)
    stage.say(stage.right_call, 0.3, sure=False, chances=((Call(stage.right_call).words, 0.55), ((), 0.45)))
    stage.until(Settled)
    assert stage.game.bananas == (3, 3, 3)
