import contextlib
import subprocess
import sys
import tracemalloc
from pathlib import Path

import av
import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from tests.support.recordings import RECORDERS, piped_mp3, write
from wittyvoice.audio.ffmpeg import MAX_LENGTH_S
from wittyvoice.audio.files import AudioFileError, decode, read_audio

pytestmark = pytest.mark.filterwarnings(
    "error::UserWarning", "error::RuntimeWarning"
)  # a player would see it


def tone(rate_hz):
    """A second of sound in which a tone swells and fades around 0.5 s."""
    t = np.arange(rate_hz) / rate_hz
    return 0.5 * np.sin(2 * np.pi * 700 * t) * np.exp(-(((t - 0.5) / 0.05) ** 2))


def assert_is_the_tone(samples, tolerance=0.005):
    assert samples.dtype == np.float32
    assert 15_900 < len(samples) < 17_000  # a lossy format may end on a whole frame
    np.testing.assert_allclose(samples[:15_900], tone(16_000)[:15_900], atol=tolerance)


@pytest.mark.parametrize("rate_hz", [8_000, 11_025, 16_000, 22_050, 44_100, 48_000, 96_000])
@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24", "PCM_32", "FLOAT"])
def test_wav_reads_the_same_at_any_rate_and_depth(tmp_path, rate_hz, subtype):
    soundfile.write(tmp_path / "a.wav", tone(rate_hz), rate_hz, subtype)
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


@pytest.mark.parametrize("name", ["a", "a.raw", "a.m4a", "-é 乒乓 [1].WAV"])
@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3", "AIFF"])
def test_formats_are_told_by_content_and_keep_their_timing(tmp_path, kind, name):
    soundfile.write(tmp_path / name, tone(44_100), 44_100, format=kind)
    assert_is_the_tone(read_audio(tmp_path / name), tolerance=0.04)


@pytest.mark.parametrize(
    ("kind", "piped", "slack_ms"),
    [
        ("M4A", False, 1),
        ("lossless M4A", False, 1),
        ("WebM", False, 1),
        ("WebM", True, 1),
        ("Opus", False, 1),
        ("FLAC", True, 1),
        ("AAC", False, 22),  # these two do not state their encoder's delay
        ("WMA", False, 43),
    ],
)
def test_what_phones_and_browsers_record_is_read(tmp_path, kind, piped, slack_ms):
    write(tmp_path / "a", tone(48_000), 48_000, kind, piped)
    power = read_audio(tmp_path / "a") ** 2
    assert power.sum() == pytest.approx((tone(16_000) ** 2).sum(), rel=0.1)
    assert np.average(np.arange(len(power)), weights=power) / 16 == pytest.approx(500, abs=slack_ms)


@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24", "FLOAT"])
def test_a_big_endian_wav_is_read(tmp_path, subtype):
    soundfile.write(tmp_path / "a.wav", tone(16_000), 16_000, subtype, "BIG")
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


def test_a_title_in_an_old_encoding_changes_nothing(tmp_path):
    with soundfile.SoundFile(tmp_path / "a.wav", "w", 16_000, 1) as file:
        file.title = "Zoe's"
        file.write(tone(16_000))
    (tmp_path / "a.wav").write_bytes((tmp_path / "a.wav").read_bytes().replace(b"Zoe's", b"Zo\xeb's"))
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no colon in a name")
@pytest.mark.parametrize("name", ["file:b.wav", "concat:b.wav|b.wav"])
def test_a_name_is_never_taken_for_a_url(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    soundfile.write("b.wav", np.zeros(100), 16_000)
    with pytest.raises(AudioFileError, match="cannot read"):
        read_audio(Path(name))
    soundfile.write(name, tone(16_000), 16_000)
    assert_is_the_tone(read_audio(Path(name)))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.ffconcat", "ffconcat version 1.0\nfile b.mp3\n"),
        ("a.m3u8", "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nb.mp3\n#EXT-X-ENDLIST\n"),
    ],
)
def test_a_playlist_is_not_followed(tmp_path, monkeypatch, name, text):
    monkeypatch.chdir(tmp_path)
    soundfile.write("b.mp3", tone(16_000), 16_000)
    Path(name).write_text(text)
    with av.open(name) as unguarded:
        assert list(unguarded.decode(audio=0))
    with pytest.raises(AudioFileError, match="no recording"):
        read_audio(Path(name))


def test_pyav_is_not_imported_until_a_file_is_read():
    modules = "wittyvoice.application.calibrating, wittyvoice.application.judging, pingi.narration.takes"
    assert (
        subprocess.call([sys.executable, "-c", f"import sys, {modules}; sys.exit('av' in sys.modules)"]) == 0
    )


@pytest.mark.parametrize("gains", [(1, 1), (1, 0), (0, 1), (1, -1), (0, 0, 0, 0, 1, 0)])
def test_the_sound_is_found_on_whichever_channel_has_it(tmp_path, gains):
    soundfile.write(tmp_path / "a.wav", np.outer(tone(48_000), gains), 48_000)
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


def test_a_dc_offset_changes_nothing(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.outer(tone(48_000), (0, 1)) + np.array([0.9, 0.3]), 48_000)
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


def test_floats_on_the_scale_of_integers_are_brought_down(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(16_000) * 32_768, 16_000, "FLOAT")
    assert_is_the_tone(read_audio(tmp_path / "a.wav") / 2)


@pytest.mark.parametrize("size", [b"\xff\xff\xff\xff", b"\x00\xf0\xff\x7f"])
def test_a_wav_that_was_written_to_a_pipe_is_not_taken_for_cut_off(tmp_path, size):
    soundfile.write(tmp_path / "a.wav", tone(16_000), 16_000)
    data = (tmp_path / "a.wav").read_bytes()
    (tmp_path / "a.wav").write_bytes(data[:4] + size + data[8:40] + size + data[44:])
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


@pytest.mark.parametrize("size", [0, 8_000])
def test_a_wav_whose_recorder_never_wrote_its_size_is_read_whole(tmp_path, size):
    soundfile.write(tmp_path / "a.wav", tone(16_000), 16_000)
    data = (tmp_path / "a.wav").read_bytes()
    (tmp_path / "a.wav").write_bytes(data[:40] + size.to_bytes(4, "little") + data[44:])
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


@pytest.mark.parametrize("mode", ["CONSTANT", "VARIABLE"])
def test_an_mp3_that_states_no_length_is_read_whole(tmp_path, mode):
    loud_start = np.pad(np.random.default_rng(0).normal(0, 0.2, 9_600), (0, 960_000))
    for samples in (loud_start, loud_start[::-1]):
        assert len(read_audio(piped_mp3(tmp_path / "a", samples, mode))) >= len(samples) / 3


@pytest.mark.parametrize("tag", [b"TAGtong".ljust(128, b"\0"), b"APETAGEX".ljust(300, b"\1"), bytes(500)])
@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3", "AIFF"])
def test_a_tag_after_the_audio_changes_nothing(tmp_path, kind, tag):
    soundfile.write(tmp_path / "a", tone(44_100), 44_100, format=kind)
    (tmp_path / "a").write_bytes((tmp_path / "a").read_bytes() + tag)
    assert_is_the_tone(read_audio(tmp_path / "a"), tolerance=0.04)


def test_a_title_in_a_windows_code_page_changes_nothing(tmp_path):
    with soundfile.SoundFile(tmp_path / "a.wav", "w", 16_000, 1) as file:
        file.title = "Zoe"
        file.write(tone(16_000))
    (tmp_path / "a.wav").write_bytes((tmp_path / "a.wav").read_bytes().replace(b"Zoe", b"Zo\xe9"))
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


def test_a_picture_in_a_chunk_after_the_audio_changes_nothing(tmp_path):
    soundfile.write(tmp_path / "a.wav", tone(16_000), 16_000)
    data = (tmp_path / "a.wav").read_bytes()[8:] + b"id3 " + (50_000).to_bytes(4, "little") + bytes(50_000)
    (tmp_path / "a.wav").write_bytes(b"RIFF" + len(data).to_bytes(4, "little") + data)
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


@pytest.mark.parametrize("share", [0.002, 0.5, 0.95])
@pytest.mark.parametrize("kind", ["WAV", "FLAC", "OGG", "MP3", "AIFF", *RECORDERS])
def test_a_cut_off_file_is_refused_without_other_noise(tmp_path, capfd, kind, share):
    write(tmp_path / "a", np.random.default_rng(0).normal(0, 0.1, 64_000), 16_000, kind)
    data = (tmp_path / "a").read_bytes()
    (tmp_path / "a").write_bytes(data[: int(len(data) * share)])
    with pytest.raises(AudioFileError, match="cut off"):
        read_audio(tmp_path / "a")
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "empty"),
        (b"Dear diary,\n" * 50, "no recording such as WAV"),
        (b"\0\0\0\x20ftypM4A " + bytes(500), "no recording"),
        (np.random.default_rng(0).bytes(100_000), "no recording"),
    ],
    ids=["empty", "text", "header", "junk"],
)
def test_what_is_no_recording_is_refused(tmp_path, content, reason):
    (tmp_path / "a.wav").write_bytes(content)
    with pytest.raises(AudioFileError, match=reason):
        read_audio(tmp_path / "a.wav")


@pytest.mark.parametrize(
    ("samples", "rate_hz", "reason"),
    [
        ([], 16_000, "empty"),
        ([0, np.nan], 16_000, "NaN"),
        ([0, -np.inf], 16_000, "infinite"),
        ([0, 0], 1, "rate of 1 Hz"),
        ([[0.0] * 40], 16_000, "40 channels"),
    ],
)
def test_unusable_audio_is_refused(tmp_path, samples, rate_hz, reason):
    soundfile.write(tmp_path / "a.wav", np.array(samples, float), rate_hz, "FLOAT")
    with pytest.raises(AudioFileError, match=reason):
        read_audio(tmp_path / "a.wav")


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(AudioFileError, match=r"No such file|File not found|cannot find the file"):
        read_audio(tmp_path / "a.wav")
    with pytest.raises(AudioFileError, match="folder"):
        read_audio(tmp_path)


def test_the_most_channels_at_the_highest_rate_are_read(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.outer(tone(384_000), np.arange(32) == 20), 384_000)
    assert decode(tmp_path / "a.wav")[0].shape == (48_000, 32)
    assert_is_the_tone(read_audio(tmp_path / "a.wav"))


@pytest.mark.parametrize("piped", [False, True])
def test_a_long_file_is_refused_without_being_held_in_memory(tmp_path, piped):
    write(tmp_path / "a.flac", np.zeros(8_000 * 10 * MAX_LENGTH_S), 8_000, "FLAC", piped)
    tracemalloc.start()
    with pytest.raises(AudioFileError, match=f"limit of {MAX_LENGTH_S} s"):
        read_audio(tmp_path / "a.flac")
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < (5_000_000 if piped else 500_000)


@given(
    st.sampled_from(["WAV", "FLAC", "OGG", "MP3", "AIFF", *RECORDERS]),
    st.integers(0, 80),
    st.binary(min_size=1, max_size=4),
)
def test_a_damaged_header_gives_finite_samples_or_a_refusal(tmp_path, kind, place, junk):
    write(tmp_path / "a", tone(8_000), 8_000, kind)
    data = (tmp_path / "a").read_bytes()
    (tmp_path / "a").write_bytes(data[:place] + junk + data[place + len(junk) :])
    with contextlib.suppress(AudioFileError):
        assert np.isfinite(read_audio(tmp_path / "a")).all()
