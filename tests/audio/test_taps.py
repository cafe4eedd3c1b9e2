from dataclasses import replace

import numpy as np
import pytest

from scripts.benchmarks.delay import CASES, TARGET_MS, Case, key_sound, rhythm
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.audio.synthetic_voice import clip
from wittyvoice.audio.taps import AFTER_MS, BEFORE_MS, Refusal, Tap, clicks_in, delay_of


def taps_of(case, seed=0, talk=False):
    rng = np.random.default_rng(seed)
    times = rhythm(case, rng)
    level = 0 if case.noise_db is None else 10 ** (case.noise_db / 20)
    sound = level * rng.standard_normal(round((times[-1][0] + 2) * RATE_HZ), np.float32)
    sounds = [(click_s, key_sound(case, rng)) for _, click_s in times if click_s is not None]
    sounds += [(at_s, clip("ting") / 8) for at_s in rng.uniform(0, times[-1][0], 8 * talk)]
    for at_s, samples in sounds:
        sound[round(at_s * RATE_HZ) :][: len(samples)] += samples
    length = (BEFORE_MS + AFTER_MS) * RATE_HZ // 1000
    return [
        Tap(at_s, clicks_in(sound[round((at_s - BEFORE_MS / 1000) * RATE_HZ) :][:length]))
        for at_s, _ in times
    ]


@pytest.mark.parametrize("name", CASES)
def test_the_delay_is_within_5_ms_or_refused(name, sweep):
    case = CASES[name]
    for seed in sweep(10):
        found = delay_of(taps_of(case, seed))
        if not (case.may_refuse and isinstance(found, Refusal)):
            assert found.delay_ms == pytest.approx(case.delay_ms, abs=TARGET_MS)


@pytest.mark.parametrize("gap_s", [0.3, 0.4, 0.5])
@pytest.mark.parametrize("delay_ms", [0, 250, 450])
def test_an_even_rhythm_never_matches_a_neighbours_click(gap_s, delay_ms):
    case = Case(delay_ms, gap_s=(gap_s, gap_s))
    assert delay_of(taps_of(case)).delay_ms == pytest.approx(delay_ms, abs=1)
    for missed in (0, 5, 11):
        found = delay_of(taps_of(replace(case, missed=(missed,))))
        assert found is Refusal.TOO_EVEN or found.delay_ms == pytest.approx(delay_ms, abs=1)


def test_talk_and_keys_that_a_busy_computer_stamped_late_move_nothing():
    taps = taps_of(Case(60), talk=True)
    for number, late_ms in ((2, 9), (7, 30)):
        taps[number] = taps[number]._replace(clicks_ms=tuple(ms - late_ms for ms in taps[number].clicks_ms))
    assert delay_of(taps).delay_ms == pytest.approx(60, abs=1)


def test_a_keyboard_slower_than_the_microphone_gives_no_delay():
    assert delay_of(taps_of(Case(-20))).delay_ms == 0


@pytest.mark.parametrize(
    ("case", "count", "refusal"),
    [
        (Case(60), 4, Refusal.TOO_FEW),
        (Case(60, gap_s=(0.1, 0.2)), 12, Refusal.TOO_FAST),
        (Case(60, missed=tuple(range(7))), 12, Refusal.UNHEARD),
        (Case(100, jitter_ms=30), 12, Refusal.DISAGREE),
        (Case(700, gap_s=(0.6, 0.6)), 12, Refusal.TOO_LONG),
    ],
)
def test_each_refusal_names_its_cause(case, count, refusal):
    assert delay_of(taps_of(case)[:count]) is refusal
