import numpy as np
import pytest
import soundfile
import soxr

from pingi.narration.built_in import CLIP_RATE_HZ, load_clip
from pingi.narration.takes import TakeError, make_take, read_take
from scripts.narration.finding import find_sound
from tests.support.recordings import piped_mp3, write

WORDS = load_clip("Six!")
RNG = np.random.default_rng(0)


def in_a_room(gain=0.3, noise=0.0005):
    """The word, a second into three, at 48 kHz."""
    spoken = np.pad(gain * soxr.resample(WORDS, CLIP_RATE_HZ, 48_000), (48_000, 72_000))
    return (spoken + RNG.normal(0, noise, len(spoken))).astype(np.float32)


def assert_is_the_word(take):
    match = find_sound(WORDS, soxr.resample(np.pad(take, 2400), CLIP_RATE_HZ, 16_000))
    assert match.likeness > 0.95 and match.start_s == pytest.approx(0.1, abs=0.03)
    assert len(take) / CLIP_RATE_HZ == pytest.approx(len(WORDS) / CLIP_RATE_HZ, abs=0.1)
    assert np.abs(take).max() == pytest.approx(np.abs(WORDS).max(), rel=0.2)


@pytest.mark.parametrize(("gain", "noise"), [(0.03, 0.0001), (0.3, 0), (1, 0.003)])
def test_a_take_is_trimmed_to_its_words_and_levelled(gain, noise):
    assert_is_the_word(make_take(in_a_room(gain, noise)[:, None], 48_000))


def test_clicks_and_an_offset_are_left_out():
    audio = in_a_room() + 0.1
    for at in (20_000, 110_000):
        audio[at : at + 900] += RNG.normal(0, 0.3, 900)
    assert_is_the_word(make_take(audio[:, None], 48_000))


def test_the_voice_is_found_beside_a_channel_of_louder_hum():
    voice = in_a_room(0.05, 0.0001)
    hum = 0.2 * np.sin(2 * np.pi * 50 * np.arange(len(voice)) / 48_000, dtype=np.float32)
    assert_is_the_word(make_take(np.column_stack([hum, voice]), 48_000))


@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3", "AIFF", "M4A", "WebM"])
def test_the_usual_formats_are_read(tmp_path, kind):
    write(tmp_path / "6", in_a_room(), 48_000, kind)
    assert_is_the_word(read_take(tmp_path / "6"))


@pytest.mark.parametrize(
    ("samples", "reason"),
    [
        (np.zeros(0), "empty"),
        (np.zeros(400), "too short"),
        (RNG.normal(0, 0.0001, 8000), "silent"),
        (np.full(8000, np.nan), "not numbers"),
        (np.sin(np.arange(8000 * 20)), "limit of 15 s"),
        (np.zeros(8000 * 61), "limit of 60 s"),
    ],
)
def test_what_is_no_line_is_refused_with_the_reason(tmp_path, samples, reason):
    soundfile.write(tmp_path / "6.wav", samples, 8000, "FLOAT")
    with pytest.raises(TakeError, match=reason):
        read_take(tmp_path / "6.wav")


@pytest.mark.parametrize("suffix", ["wav", "flac", "ogg", "mp3", "aiff"])
def test_a_file_that_was_cut_off_is_refused(tmp_path, suffix):
    path = tmp_path / f"6.{suffix}"
    soundfile.write(path, in_a_room()[:70_000], 48_000)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 4 // 5])
    with pytest.raises(TakeError, match="cut off"):
        read_take(path)


def test_an_mp3_that_was_written_through_a_pipe_is_read(tmp_path):
    assert_is_the_word(read_take(piped_mp3(tmp_path / "6.mp3", in_a_room(), "CONSTANT")))
    assert_is_the_word(read_take(piped_mp3(tmp_path / "6.mp3", in_a_room(), "VARIABLE")))
