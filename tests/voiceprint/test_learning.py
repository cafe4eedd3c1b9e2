"""Fitting to calls from play. tests/application/test_learning.py plays whole rounds."""

import shutil
import threading
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from tests.support.speaking import built_in, faster, recording
from wittyvoice.hearing.adaptation import Adaptation, MixWeights
from wittyvoice.hearing.certainty import decide
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.rules.answers import rule_words
from wittyvoice.rules.calls import Call
from wittyvoice.rules.utterance import CALL_WORDS, Utterance
from wittyvoice.voiceprint import files, store
from wittyvoice.voiceprint.adapting import refit
from wittyvoice.voiceprint.consent import save_consent
from wittyvoice.voiceprint.fitting import best_fit
from wittyvoice.voiceprint.learner import Learner
from wittyvoice.voiceprint.loading import load_recogniser
from wittyvoice.voiceprint.takes import HeardTake, Source, Take
from wittyvoice.voiceprint.tally import Tally
from wittyvoice.voiceprint.vouching import is_vouched_for

SAMPLE = Path(__file__).parents[1] / "samples" / "calibration-v1.learnt"
ODD = str.maketrans("tk", "kt")
BOUND_S = 120
SINGLES = [(word,) for word in CALL_WORDS]


def take(call, speed=1.0, source=Source.PROMPTED):
    """In an accent whose T sounds like our K, and whose K like our T."""
    return Take(Call(call).words, recording(0.12, faster(call.translate(ODD), speed), 0.14), source)


def lesson():
    return [take(word, speed) for speed in (0.96, 1.0) for word in CALL_WORDS]


@cache
def heard(call, speed=1.0):
    return HeardTake.of(take(call, speed), built_in())


def labelled(heard_take, call):
    return replace(heard_take, words=Call(call).words)


@pytest.fixture
def witness():
    prompted = [heard(word, speed) for speed in (0.96, 1.0) for word in CALL_WORDS]
    embeddings = np.concatenate([each.labelled_embeddings for each in prompted])
    return Adaptation(embeddings, tuple(each.words[0] for each in prompted), MixWeights())


def test_the_prompted_words_vouch_for_an_accent_and_for_no_mistake(witness):
    for said in CALL_WORDS:
        vouched = [
            asked for asked in CALL_WORDS if is_vouched_for(labelled(heard(said, 1.03), asked), witness)
        ]
        assert vouched == [said]


def test_half_a_double_a_double_for_a_single_and_talk_are_not_vouched_for(witness):
    talk = HeardTake.of(Take((), recording(0.12, "hello", 0.14)), built_in())
    assert not is_vouched_for(labelled(heard("ping"), "ping-pong"), witness)
    assert not is_vouched_for(labelled(heard("ping-pong"), "ping"), witness)
    assert not any(is_vouched_for(labelled(talk, word), witness) for word in CALL_WORDS)


def blurred_takes(times, seed):
    """A made-up voice that the recognisers only guess at, and whose takes scatter widely about its sounds."""
    rng, centres = np.random.default_rng(seed), np.random.default_rng(0).normal(size=(128, 200))
    like = heard("ping")
    for word in CALL_WORDS * times:
        sounds = centres[[ord(word[0]), ord(word[1])]] + rng.normal(0, 3, (2, 200))
        scores = [(r == (word,)) + rng.normal() if r in SINGLES else -30 for r in like.readings]
        embeddings = {
            count: np.array([sounds / np.linalg.norm(sounds, axis=1, keepdims=True)] * count)
            for count in (1, 2)
        }
        yield HeardTake((word,), like.readings, np.array(scores, np.float32), embeddings)


def test_play_joins_the_fit_and_helps_on_calls_that_it_never_saw():
    prompted, played, unseen = (list(blurred_takes(times, seed)) for seed, times in enumerate((2, 10, 20), 1))
    plain, after_lesson, after_play = (
        Tally.of(unseen, fit)
        for fit in (None, best_fit(prompted).adaptation, best_fit(prompted, played).adaptation)
    )
    assert plain.right < after_lesson.right < after_play.right


def test_play_stays_out_of_the_fit_when_the_prompted_words_lose_by_it(monkeypatch):
    monkeypatch.setattr("wittyvoice.voiceprint.fitting.is_vouched_for", lambda *_: True)
    prompted = list(blurred_takes(2, 1))
    mistakes = [labelled(each, each.words[0].translate(ODD)) for each in blurred_takes(10, 2)]
    assert len(best_fit(prompted, mistakes).adaptation.words) == len(prompted)


def test_a_tally_counts_as_the_referee_rules():
    seen = Counter()
    for each in blurred_takes(30, 4):
        each = replace(each, scores=each.scores * 2)
        voice = Utterance(1, 2, each.words, chances=decide(each.readings, each.scores).chances)
        ruling, tally = rule_words(voice, each.words, forgive_slips=False), Tally.of([each], None)
        assert (tally.right, tally.void) == (ruling.correct, bool(ruling.void))
        seen[ruling.verdict] += 1
    assert len(seen) == 3


def test_a_learnt_accent_holds_when_a_remark_follows_the_call(witness):
    each = HeardTake.of(Take(("king",), recording(0.12, "ting", 0.15, "uh", 0.14)), built_in())
    assert Tally.of([each], replace(witness, mix=MixWeights(0.1, 16, 16))).right == 1


def test_a_flood_of_one_call_pushes_out_nothing_else_and_void_cards_get_most_room():
    sound = np.ones(10, np.float32)
    store.add_learnt(None, [Take(("kong",), sound, Source.APPEALED)])
    for source in (Source.ACCEPTED, Source.VOID):
        store.add_learnt(None, [Take(("ping",), sound * at, source) for at in range(30)])
    kept = store.load_learnt(None)
    assert Counter(each.source for each in kept) == {"appealed": 1, "accepted": 4, "void": 6}
    assert kept[-1].audio[0] == 29


def test_a_take_is_heard_only_once(monkeypatch):
    store.add_learnt(None, lesson())
    first, examined, examine = refit(None, built_in), [], Recogniser.examine
    monkeypatch.setattr(Recogniser, "examine", lambda *given: examined.append(1) or examine(*given))
    assert refit(None, built_in).mix == first.mix
    store.add_learnt(None, [take("ping", 1.03, Source.VOID)])
    refit(None, built_in)
    assert len(examined) == 1


def test_a_held_learner_does_nothing_and_hands_over_its_fit_once_released():
    save_consent(None, True)
    in_use, learner = load_recogniser(verifier=False), Learner()
    learner.hold()
    job = learner.learn(lesson(), None, in_use)
    with pytest.raises(TimeoutError):
        job.result(0.3)
    assert files.files_of(None, "*") == [files.file_of(None, "consent")]
    learner.release()
    job.result(BOUND_S)
    learner.close()
    assert in_use.recognise(take("king").audio).tokens == ("king",)


def test_closing_saves_the_takes_and_the_next_start_fits_them():
    save_consent(None, True)
    learner = Learner()
    learner.hold()
    learner.learn(lesson(), None, load_recogniser(verifier=False))
    learner.close()
    assert not any(thread.name.startswith("learner") for thread in threading.enumerate())
    assert load_recogniser(verifier=False).recognise(take("king").audio).tokens == ("king",)


def test_a_voice_that_is_forgotten_during_a_fit_leaves_no_file():
    store.add_learnt(None, lesson())
    assert refit(None, built_in, pause=lambda: files.forget(None)) is None
    assert not files.is_known(None)


def test_calls_that_wait_to_be_saved_do_not_bring_a_forgotten_voice_back():
    save_consent(None, True)
    learner = Learner()
    learner.hold()
    learner.learn(lesson(), None, None)
    files.forget(None)
    learner.close()
    assert not files.is_known(None)


def test_the_first_format_opens():
    save_consent(None, True)
    shutil.copy(SAMPLE, files.file_of(None, "learnt"))
    assert [("-".join(each.words), each.source, len(each.audio)) for each in store.load_learnt(None)] == [
        ("ping", "prompted", 160),
        ("king-kong", "accepted", 160),
        ("tong", "void", 160),
        ("ting", "appealed", 160),
    ]


def test_a_damaged_file_is_played_without_and_then_set_aside():
    store.add_learnt(None, lesson()[:1])
    files.file_of(None, "learnt").write_bytes(b"cut off")
    assert "is damaged" in load_recogniser(verifier=False).notice
    store.add_learnt(None, lesson()[:2])
    assert files.file_of(None, "learnt-damaged").read_bytes() == b"cut off"
    assert len(store.load_learnt(None)) == 2
