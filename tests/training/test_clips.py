"""The clips that training makes out of others. Needs the train extra."""

from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("scipy", reason="the train extra is not installed")

from scripts.training.bank import rime_as_filler
from scripts.training.cutting import MS, Clip, level_db, trimmed
from scripts.training.endings import BARE_SHARE, Endings
from scripts.training.first_syllables import burst_ms
from scripts.training.labels import tokens_of
from scripts.training.phones import is_call_word
from scripts.training.shelves import shelf_of
from scripts.training.suppression import through_rnnoise
from tests.support.speaking import recording
from wittyvoice.audio.samples import RATE_HZ


def word(phones, vowel_ms=300):
    """A faint hiss of 80 ms, and then a tone."""
    hiss = np.random.default_rng(0).normal(0, 0.003, 80 * MS)
    vowel = 0.5 * np.sin(2 * np.pi * 300 * np.arange(vowel_ms * MS) / RATE_HZ)
    return Clip("word", "reader", tuple(phones.split()), np.concatenate([hiss, vowel]).astype(np.float32), 0)


def test_a_long_rime_is_a_filler_without_its_stop():
    filler = rime_as_filler(word("K AH M"), np.random.default_rng(0))
    assert (filler.phones, shelf_of(filler)) == (("AH", "M"), "whole uh")
    assert len(filler.audio) == pytest.approx(265 * MS, abs=10 * MS)


@pytest.mark.parametrize(
    "clip",
    [word("K AH M", vowel_ms=150), word("K AH T"), word("S AH M"), replace(word("K AH M"), kind="phrase")],
)
def test_other_words_give_no_filler(clip):
    assert rime_as_filler(clip, np.random.default_rng(0)) is None


@pytest.mark.parametrize(
    ("phones", "call"),
    [
        ("P I N", "ping"),
        ("T O", "tong"),
        ("K I NG K", "king"),
        ("G O M", "kong"),
        ("P I K", None),
        ("S I NG", None),
    ],
)
def test_a_near_word_is_labelled_as_the_call(phones, call):
    clip = word(phones)
    clip = replace(clip, kind="call") if is_call_word(clip.phones) else clip
    assert tokens_of([clip]) == (call or "other",)


def test_a_french_ending_drops_the_nasal_or_releases_it():
    call = Clip("call", "player", ("T", "O", "NG"), *trimmed(recording("tong", noise_db=None)))
    donor = Clip("word", "player", ("G", "O", "NG"), *trimmed(recording("kong", noise_db=None)))
    endings, rng = Endings([donor]), np.random.default_rng(1)
    bare, released, plain = (endings.applied(call, chance, rng).audio for chance in (0, BARE_SHARE, 0.99))
    assert len(bare) < len(plain) == len(call.audio)
    level = level_db(released[200 * MS :], 10)
    assert (level - np.minimum.accumulate(level)).max() > 12  # a burst after a closure


def test_the_burst_is_found_after_a_room_s_noise():
    audio = recording(0.09, "king", noise_db=-58)
    assert burst_ms(Clip("word", "player", ("K", "I"), audio, 30 * MS)) == pytest.approx(90, abs=8)


def test_rnnoise_lowers_the_noise_and_leaves_the_call_where_it_was():
    call = recording(0.8, "tong", 0.3, noise_db=None)
    noise = recording(len(call) / RATE_HZ, noise_db=-42)
    cleaned = through_rnnoise(call + noise, noise, np.random.default_rng(0))
    assert cleaned[: 700 * MS].std() / cleaned.std() < noise.std() / call.std() / 3
    lag = np.argmax(np.fft.irfft(np.fft.rfft(cleaned) * np.fft.rfft(call).conj()))
    assert min(lag, len(call) - lag) <= MS
