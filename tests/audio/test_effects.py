import pytest

from tests.support.speaking import built_in, recording
from wittyvoice.audio.effects import STREAK_SEMITONES, Effect, samples_of
from wittyvoice.hearing.recording import utterances_in


@pytest.mark.parametrize(
    ("effect", "semitones"), [*((each, 0) for each in Effect), (Effect.RIGHT, STREAK_SEMITONES[-1])]
)
def test_hearing_passes_over_a_loud_effect_before_a_call_and_where_its_second_half_could_be(
    effect, semitones
):
    sound = 2 * samples_of(effect, semitones)
    (plain,), (sounded,) = (
        utterances_in(recording(0.7, gain * sound, 0.3, "tong", 0.42, gain * sound, 0.8), built_in())
        for gain in (0, 1)
    )
    assert sounded.heard == "tong" and sounded.sure
    assert sounded.call_s == pytest.approx(plain.call_s, abs=0.005)
