"""The clips that later rounds of training add. Needs the train extra."""

from dataclasses import replace

import numpy as np
import pytest

pytest.importorskip("scipy", reason="the train extra is not installed")

from scripts.training.additions import additions, rime_as_filler
from scripts.training.cutting import MS, Clip
from scripts.training.shelves import shelf_of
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


def test_only_the_third_round_has_plain_fillers_and_tunes(tmp_path):
    kinds = [{clip.kind for clip in additions(tmp_path, [word("K AH M")], at, 1)} for at in (1, 2, 3)]
    assert kinds == [set(), set(), {"filler", "bump"}]
