from itertools import groupby

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.speaking import built_in, faster, key_click, music, recording, whispered
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.hearing.attribution import FAINTER_DB, attributed
from wittyvoice.hearing.models.spectra import FRAME_S, HOP
from wittyvoice.hearing.models.voice import Chances
from wittyvoice.hearing.recording import hear_recording, utterances_in
from wittyvoice.hearing.spans import voiced_spans
from wittyvoice.hearing.stream import Learnt, StreamHearing
from wittyvoice.hearing.thresholds import Thresholds
from wittyvoice.hearing.waiting import SecondWordWait
from wittyvoice.rules.calls import Call
from wittyvoice.rules.utterance import Flag, Flaw, Token, Whose, without_remark


@pytest.fixture(params=["vosk alone", "with verifier"])
def recogniser(request):
    return built_in(request.getfixturevalue("verifier_weights") if request.param == "with verifier" else None)


@pytest.mark.parametrize("call", list(Call))
def test_each_call_is_heard_from_its_first_consonant(recogniser, call):
    (said,) = utterances_in(recording(0.7033, call.value, 0.6), recogniser)
    assert (said.heard, said.flags, said.sure) == (call, (), True)
    assert said.onset_s == pytest.approx(0.7033, abs=0.01)


@pytest.mark.parametrize(
    ("parts", "flag"),
    [
        (("pi-", 0.15, "ping"), Flag.STUTTER),
        ((clip("ting")[:1100], 0.15, "ting"), Flag.STUTTER),
        (("ping", 0.1, "ping"), Flag.STUTTER),
        (("uh", 0.1, "tong"), Flag.FILLER),
        (("king", 0.05, "uh", 0.05, "kong"), Flag.FILLER),
        (("pong", 0.1, "um"), Flag.FILLER),
        (("um",), Flag.FILLER),
        (("hello",), Flag.OTHER_SPEECH),
    ],
)
def test_stumbles_and_talk_are_flagged(recogniser, parts, flag):
    (said,) = utterances_in(recording(0.6, *parts, 0.6), recogniser)
    assert (said.flags, said.sure) == ((flag,), True)
    assert said.onset_s == pytest.approx(0.6, abs=0.03)


@pytest.mark.parametrize("start_s", [0.6 + step / 400 for step in range(8)])
@pytest.mark.parametrize("words", [("ping",), ("king", 0.3, "kong")])
@pytest.mark.sweep
def test_music_under_a_call_is_no_filler(recogniser, words, start_s):
    audio, call = recording(start_s, music(), 0.6), recording(1.5, *words, noise_db=None)
    audio[: len(call)] += call
    heard = utterances_in(audio, recogniser)
    assert heard and not any(Flag.FILLER in said.flags for said in heard)


def test_an_unreadable_sound_from_across_the_room_is_the_rooms():
    audio = recording(0.6, "ping", 0.6, music() / 10, 0.6)
    far = recording(2.2, "uh", 0.05, "pong", noise_db=None) / 12
    audio[: len(far)] += far
    _, *later = utterances_in(audio, built_in())
    assert {said.whose for said in later if said.flaw is Flaw.NOISE} == {Whose.ROOM}


def test_a_clear_call_that_is_none_of_the_twelve_is_not_doubt(recogniser):
    (said,) = utterances_in(recording(0.6, "ping", 0.05, "tong", 0.6), recogniser)
    assert (said.heard, said.sure) == ("ping-tong", True)


@pytest.mark.parametrize(
    ("pause_s", "wait_s", "heard"),
    [(0.2, 0.35, ["ting-tong"]), (0.45, 0.35, ["ting", "tong"]), (0.45, 0.7, ["ting-tong"])],
)
def test_the_wait_decides_between_a_double_and_two_calls(pause_s, wait_s, heard):
    audio = recording(0.6, "ting", pause_s, "tong", 1.0)
    assert [said.heard for said in utterances_in(audio, built_in(), wait_s)] == heard


def first_heard_s(audio):
    hearing = StreamHearing(built_in())
    return next(end for end in range(160, len(audio), 160) if hearing.feed(audio[end - 160 : end])) / RATE_HZ


def test_the_verdict_comes_just_after_the_wait():
    word = clip("kong")
    voice_end_s = 0.6 + np.flatnonzero(np.abs(word) > 0.03 * np.abs(word).max())[-1] / RATE_HZ
    assert 0.3 < first_heard_s(recording(0.6, word, 1.0)) - voice_end_s < 0.42


def test_a_breath_that_may_be_a_second_word_s_consonant_stretches_the_wait():
    audio = recording(0.6, "kong", 1.0)
    due_s = first_heard_s(audio)
    audio[round((due_s - 0.05) * RATE_HZ) :][:4000] += np.random.default_rng(0).normal(0, 0.004, 4000)
    assert first_heard_s(audio) == pytest.approx(due_s + 0.1, abs=0.025)


def test_keys_are_not_speech_and_do_not_move_the_onset(recogniser):
    assert utterances_in(recording(0.5, key_click(), 0.1, key_click(1), 0.8), recogniser) == []
    (said,) = utterances_in(recording(0.5, key_click(), 0.2, "king", 0.1, key_click(2), 0.6), recogniser)
    assert (said.heard, said.flags) == ("king", ())
    assert said.onset_s == pytest.approx(0.74, abs=0.01)


def test_it_follows_a_fan_starting_up():
    fan = np.convolve(np.random.default_rng(1).normal(0, 0.004, 9 * RATE_HZ), np.ones(8), "same")
    fan[7 * RATE_HZ :][: len(clip("pong"))] += clip("pong")
    hearing = StreamHearing(built_in())
    assert hearing.feed(recording(2.0)) == []
    assert hearing.report([]).noise_db == pytest.approx(-60, abs=2)
    (said,) = hearing.feed(recording(fan))
    assert (said.heard, said.onset_s) == ("pong", pytest.approx(9, abs=0.02))
    assert hearing.report([]).noise_db == pytest.approx(-39, abs=3)


@pytest.mark.parametrize(
    "change",
    [lambda a: a / 100, lambda a: np.clip(a * 8, -1, 1), lambda a: np.where(np.abs(a) < 0.004, 0, a)],
    ids=["quiet", "clipped", "noise gate"],
)
def test_level_does_not_matter(recogniser, change):
    (said,) = utterances_in(change(recording(0.6, "tong-ting", 0.6)), recogniser)
    assert (said.heard, said.sure, said.onset_s) == ("tong-ting", True, pytest.approx(0.6, abs=0.012))


def test_the_onset_is_exact_after_digital_silence():
    (said,) = utterances_in(recording(0.6033, "ping", 0.6, noise_db=None), built_in())
    assert said.onset_s == pytest.approx(0.6033, abs=0.003)


def test_a_high_fast_voice_is_heard(recogniser):
    (said,) = utterances_in(recording(0.6, faster("king-kong", 1.3), 0.6), recogniser)
    assert said.heard == "king-kong"


def test_a_recording_cut_tight_at_both_ends_is_heard(recogniser):
    (said,) = utterances_in(recording("ting"), recogniser)
    assert (said.heard, said.onset_s) == ("ting", pytest.approx(0, abs=0.02))


@pytest.mark.parametrize("seconds", [0, 0.001, 2])
def test_zeros_are_no_speech(seconds):
    assert utterances_in(np.zeros(int(seconds * RATE_HZ), np.float32), built_in()) == []


def test_unbroken_talk_is_cut_up_and_is_never_a_call():
    said = utterances_in(recording(0.5, *["hello", 0.05] * 13, 0.6), built_in())
    assert len(said) >= 3
    assert all(each.tokens == (Token.OTHER,) and each.end_s - each.onset_s < 4.2 for each in said)


def test_a_voice_under_way_is_reported_before_its_start_counts_as_heard():
    hearing, audio = StreamHearing(built_in()), recording(1.0, "king", 0.6)
    for at in range(0, len(audio), 320):
        if hearing.feed(audio[at : at + 320]):
            break
        assert hearing.report([]).heard_until_s <= 1.0 or hearing.report([]).voice_since_s == pytest.approx(
            1.0, abs=0.03
        )
    assert hearing.report([]).voice_since_s is None
    assert hearing.report([]).last_voice_s == pytest.approx(1.42, abs=0.08)


@settings(max_examples=12)
@given(st.lists(st.integers(0, 9000), min_size=1, max_size=40).filter(lambda sizes: sum(sizes) > 100))
def test_the_result_does_not_depend_on_the_blocks(sizes):
    audio = recording(0.4, "ping-pong", 0.5, "uh", 0.1, "kong", 0.1)
    cuts = np.cumsum(np.resize(sizes, len(audio)))
    hearing = StreamHearing(built_in())
    said = [each for block in np.split(audio, cuts[cuts < len(audio)]) for each in hearing.feed(block)]
    assert [*said, *hearing.finish()] == utterances_in(audio, built_in()) != []


def fed_until_heard(audio, hearing):
    """The first utterance, and the time at which it was reported."""
    for end in range(160, len(audio), 160):
        if said := hearing.feed(audio[end - 160 : end]):
            return said[0], end / RATE_HZ
    raise AssertionError("nothing was heard")


def test_a_finished_double_needs_no_wait(recogniser):
    hearing = StreamHearing(recogniser, Learnt(SecondWordWait(fixed_s=0.7)))
    said, at_s = fed_until_heard(recording(0.6, "king-kong", 1.0), hearing)
    assert said.heard == "king-kong"
    assert at_s - said.end_s < 0.25


def test_a_remark_does_not_hold_up_the_call(recogniser):
    audio = recording(0.6, "tong", 0.15, *["hello", 0.02] * 3, 0.6)
    said, at_s = fed_until_heard(audio, StreamHearing(recogniser))
    assert without_remark(said.tokens) == (Token.TONG,)
    assert at_s < 0.6 + len(clip("tong")) / RATE_HZ + 0.8


def test_the_word_is_glimpsed_during_the_wait():
    hearing = StreamHearing(built_in(), Learnt(SecondWordWait(fixed_s=0.7)))
    assert hearing.feed(recording(0.6, "pong", 0.3)) == []
    assert (hearing.report([]).glimpse.heard, hearing.report([]).glimpse.call_s) == (
        "pong",
        pytest.approx(0.6, abs=0.012),
    )
    assert len(hearing.feed(recording(0.6))) == 1
    assert hearing.report([]).glimpse is None


def test_the_wait_settles_on_a_player_whose_doubles_run_together():
    wait = SecondWordWait()
    StreamHearing(built_in(), Learnt(wait)).feed(recording(0.6, *["ping-pong", 0.8, "tong-ting", 0.8] * 4))
    assert (len(wait.pauses_s), wait.seconds) == (8, pytest.approx(0.2, abs=0.02))


@pytest.mark.parametrize("hiss_s", [0.15, 0.4, 0.7])
def test_a_hiss_does_not_start_the_clock(recogniser, hiss_s):
    hiss = np.diff(np.random.default_rng(2).normal(0, 0.012, round(hiss_s * RATE_HZ) + 2), 2)
    (said,) = utterances_in(recording(0.9 - hiss_s, hiss, "king", 0.6), recogniser)
    assert (said.heard, said.call_s) == ("king", pytest.approx(0.9, abs=0.025))


def test_a_hum_does_not_start_the_clock(recogniser):
    (said,) = utterances_in(recording(0.6, "um", "pong", 0.6), recogniser)
    assert said.call_s == pytest.approx(0.6 + len(clip("um")) / RATE_HZ, abs=0.04)


def test_a_breath_pop_changes_nothing(recogniser):
    at_s = np.arange(len(clip("ping"))) / RATE_HZ
    popped = clip("ping") + 0.45 * np.sin(2 * np.pi * 45 * at_s) * np.exp(-at_s / 0.03)
    (said,) = utterances_in(recording(0.6, popped, 0.6), recogniser)
    assert (said.heard, said.call_s) == ("ping", pytest.approx(0.6, abs=0.012))


@pytest.mark.parametrize(("lost_ms", "is_cut"), [(0, False), (75, True)])
def test_a_gate_that_eats_the_first_consonant_is_noticed(lost_ms, is_cut):
    (said,) = utterances_in(recording(0.6, clip("king")[lost_ms * 16 :], 0.6, noise_db=None), built_in())
    assert (said.flaw is Flaw.CUT_OFF) == is_cut


@pytest.mark.parametrize("word", ["ping", "tong", "kong"])
def test_a_whisper_is_reported_and_never_timed_wrongly(word):
    (said,) = utterances_in(recording(0.6, whispered(word), 0.6), built_in())
    assert said.tokens == () or said.call_s == pytest.approx(0.6, abs=0.025)


def test_speech_far_fainter_than_the_player_s_calls_is_the_room_s():
    hearing = StreamHearing(built_in())
    (first,) = hearing.feed(recording(0.6, "ping", 1.0, noise_db=-75))
    quiet_since_s = hearing.report([]).last_voice_s
    (talk,) = hearing.feed(recording(clip("hello") / 16, 0.8, noise_db=-75))
    assert (first.whose, talk.whose) == (Whose.UNDECIDED, Whose.ROOM)
    assert hearing.report([]).last_voice_s == quiet_since_s


def test_a_call_is_heard_over_a_faint_talker(recogniser):
    talk = np.resize(faster("hello", 1.2), 2 * RATE_HZ) / 16
    talk[RATE_HZ:][: len(clip("kong"))] += clip("kong")
    heard = attributed(utterances_in(recording(talk, 0.5), recogniser))
    (call,) = [each for each in heard if each.is_near_speech]
    assert (call.heard, call.call_s) == ("kong", pytest.approx(1.0, abs=0.04))


@pytest.mark.parametrize("gap_s", [0.1, 0.25])
def test_faint_talk_just_before_a_call_is_no_part_of_it(recogniser, gap_s):
    talk = faster("hello", 1.3) / 8
    *before, call = utterances_in(recording(0.7, talk, gap_s, "kong", 0.6, noise_db=-75), recogniser)
    assert call.tokens == (Token.KONG,)
    assert call.call_s == pytest.approx(0.7 + len(talk) / RATE_HZ + gap_s, abs=0.03)
    assert all(each.level_db < call.level_db - FAINTER_DB for each in before)


def call_start_s(audio, sure_from_s, chance_before=0.0):
    """What the stream makes of a detector that hears all the sound as voice, and a call word only later."""
    times_s = np.arange(len(audio) // HOP) * FRAME_S
    voice, call_word = (
        ((start_s <= times_s) & (times_s < times_s[-30])) * 0.99 for start_s in (0.3, sure_from_s)
    )
    call_word = np.maximum(call_word, voice * chance_before * (times_s < sure_from_s - 0.05))

    def level_db(start_s, end_s):
        return 10 * np.log10(audio[round(start_s * RATE_HZ) : round(end_s * RATE_HZ)].var())

    (span,) = voiced_spans(Chances(voice, call_word, voice * 0, voice * 0), 0, 0.35, level_db)
    return span.call_start_s


@pytest.mark.parametrize("word", ["ping", "tong", "kong"])
def test_a_call_s_time_is_a_burst_s_and_never_the_middle_of_a_word(word):
    assert call_start_s(recording(0.3, word, 0.3), sure_from_s=0.5) is None
    burst_s = 0.3 + len(clip("um")) / RATE_HZ
    assert call_start_s(recording(0.3, "um", word, 0.3), burst_s) == pytest.approx(burst_s, abs=0.01)


def test_a_double_is_timed_by_its_first_word_though_the_detector_is_surer_of_the_second():
    second_s = 0.35 + len(clip("ping")) / RATE_HZ
    double = recording(0.3, "ping", 0.05, "pong", 0.3)
    assert call_start_s(double, second_s, chance_before=0.6) == pytest.approx(0.3, abs=0.01)


@pytest.mark.parametrize(
    ("parts", "states"),
    [
        (("ping", 0.6), "QUIET SPEAKING WAITING QUIET"),
        (("tong", 0.15, *["hello", 0.02] * 3, 0.6), "SPEAKING REMARK QUIET"),
        (("ping", 1.0, clip("hello") / 16, 0.8), "QUIET ROOM_TALK QUIET"),
    ],
)
def test_the_states_that_the_stream_goes_through(parts, states):
    hearing, audio, seen = StreamHearing(built_in()), recording(0.8, *parts, noise_db=-75), []
    for at in range(0, len(audio), 320):
        hearing.feed(audio[at : at + 320])
        seen.append(hearing.state)
    assert states in " ".join(state.name for state, _ in groupby(seen))


def test_a_benchmark_can_try_other_thresholds():
    audio = recording(0.6, "ping", 0.6)
    usual, hasty = (
        hear_recording(audio, built_in(), limits=Thresholds(longest_utterance_s=s)) for s in (4, 0.2)
    )
    assert hasty.utterances[0].end_s < usual.utterances[0].end_s - 0.1


@pytest.mark.parametrize("talk_s", [0.55, 0.65, 0.75])
def test_a_first_call_is_not_passed_over_as_the_remark_after_a_faint_word(recogniser, talk_s):
    talk = np.tile(clip("hello")[:7000], 2)[: int(talk_s * RATE_HZ)] / 16
    audio = recording(0.7, clip("ping") / 16, 0.1, talk, "tong", 1.0, noise_db=-54)
    assert Token.TONG in [word for said in utterances_in(audio, recogniser) for word in said.words]


def chime(hz, ratios):
    t = np.arange(RATE_HZ // 2) / RATE_HZ
    note = sum(np.sin(2 * np.pi * hz * ratio * t) / ratio for ratio in ratios)
    return 0.1 * note * np.exp(-8 * t)


@pytest.mark.parametrize("hz", [220, 440, 880])
@pytest.mark.parametrize("ratios", [(1,), (1, 2, 3), (1, 2.76, 5.4)])
def test_a_chime_before_a_call_is_no_speech(recogniser, hz, ratios):
    (said,) = utterances_in(recording(0.6, chime(hz, ratios), 0.2, "ting", 0.6), recogniser)
    assert (said.tokens, said.call_s) == ((Token.TING,), pytest.approx(1.3, abs=0.015))
