"""A computer's notification sounds: a few notes on FluidSynth's instruments, or made from sines."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.random import Generator

from scripts.training.cutting import MS, Clip, faded
from scripts.training.noises import at_full_scale, log_uniform, seconds
from wittyvoice.audio.samples import RATE_HZ, Samples

SLOT_S = 2.5  # for one chime and its ringing
SUNG = (52, 53, 54, 85, 91, 121)  # General MIDI's choirs and breath
STRUCK = (*range(16), 24, 27, 45, 46, 88, 96, 98, 108, 112, 113, 114, 115)  # what most notifications use
PLAYED_SHARE = 0.65
TICKS_PER_S = 960  # at MIDI's default tempo

Note = tuple[float, float, int]  # its start and length in seconds, and its MIDI pitch


def tune(rng: Generator) -> list[Note]:
    root, beat_s = int(rng.integers(43, 92)), log_uniform(rng, 0.04, 0.3)
    notes = []
    for beat in range(rng.choice([1, 1, 2, 2, 3, 4, 5])):
        pitch, length_s = (
            root + int(rng.choice([-7, -5, -3, -1, 0, 2, 4, 5, 7, 12])),
            log_uniform(rng, 0.04, 0.6),
        )
        chord = rng.choice([-12, 3, 4, 7, 12], rng.choice([0, 0, 0, 1, 2]), replace=False)
        notes += [(beat * beat_s, length_s, pitch + int(step)) for step in (0, *chord)]
    return notes


def played(rng: Generator, count: int) -> Iterator[tuple[str, Samples]]:
    """Each with its instrument, from FluidSynth's default sound font."""
    import mido

    programs = [int(rng.choice(STRUCK) if rng.random() < 0.5 else rng.integers(125)) for _ in range(count)]
    programs = [STRUCK[0] if program in SUNG else program for program in programs]
    events = []
    for slot, program in enumerate(programs):
        at_s = slot * SLOT_S
        events += [
            (at_s, mido.Message("control_change", control=120)),  # silences the one before
            (at_s, mido.Message("program_change", program=program)),
        ]
        for start_s, length_s, pitch in tune(rng):
            struck = mido.Message("note_on", note=pitch, velocity=int(rng.integers(45, 127)))
            events += [(at_s + start_s, struck), (at_s + start_s + length_s, struck.copy(velocity=0))]
    events.sort(key=lambda event: event[0])
    ticks = np.diff([round(at_s * TICKS_PER_S) for at_s, _ in events], prepend=0).tolist()
    track = mido.MidiTrack(message.copy(time=wait) for (_, message), wait in zip(events, ticks, strict=True))
    with tempfile.TemporaryDirectory() as folder:
        score, sound = Path(folder, "chimes.mid"), Path(folder, "chimes.wav")
        mido.MidiFile(tracks=[track]).save(score)
        options = ["-niq", "-R0", "-C0", "-O", "float", "-r", str(RATE_HZ), "-F"]
        subprocess.run(["fluidsynth", *options, sound, score], check=True)
        audio = soundfile.read(sound, dtype="float32")[0].mean(1)
    size = int(SLOT_S * RATE_HZ)
    for slot, program in enumerate(programs):
        yield f"program{program}", audio[slot * size :][: size - 50 * MS]


def from_sines(rng: Generator) -> Samples:
    """Bells, mallets, beeps, bubbles and sweeps."""
    bell = np.cumsum([1, *rng.uniform(0.3, 2.5, 5)])
    ratios = np.array([np.arange(1, 7), np.arange(1, 12, 2), [1, 4, 9.9, 1, 1, 1], bell][rng.integers(4)])
    sizes = rng.uniform(0.2, 1, 6) / np.arange(1, 7) ** log_uniform(rng, 0.7, 6)
    octaves = rng.normal(0, 0.9) * (rng.random() < 0.35)  # of a sweep
    index, modulation = rng.uniform(0, 3) * (rng.random() < 0.3), rng.choice([1, 1.41, 2, 3.5])
    attack_s, decay_s = log_uniform(rng, 0.001, 0.08), log_uniform(rng, 0.025, 1.5)
    release_ms = log_uniform(rng, 4, 500)
    sound = np.zeros(int(SLOT_S * RATE_HZ), np.float32)
    for start_s, length_s, pitch in tune(rng):
        t = seconds(length_s + release_ms / 1000)
        hz = 440 * 2 ** ((pitch - 69) / 12 + octaves * np.minimum(1, t / length_s))
        phase = 2 * np.pi * np.cumsum(hz) / RATE_HZ
        phase += index * np.exp(-t / decay_s) * np.sin(modulation * phase)
        partials = np.sin(ratios[:, None] * phase) * np.exp(-t * np.sqrt(ratios[:, None]) / decay_s)
        note = faded((sizes * (ratios * hz.max() < 7600)) @ partials, attack_s * 1000, release_ms)
        sound[int(start_s * RATE_HZ) :][: len(note)] += note
    return sound


def write_chimes(work: Path, count: int, seed: int) -> None:
    rng, folder = np.random.default_rng(seed), work / "chimes"
    folder.mkdir(exist_ok=True)
    sounds = list(played(rng, round(count * PLAYED_SHARE)))
    sounds += [(f"sines{number}", from_sines(rng)) for number in range(count - len(sounds))]
    for number, (instrument, sound) in enumerate(sounds):
        if len(sound) and np.abs(sound).max() > 1e-4:  # an instrument may lack the note
            first, last = np.flatnonzero(np.abs(sound := at_full_scale(sound)) > 0.005)[[0, -1]]
            kept = faded(sound[first : last + 10 * MS], 0, 10) * 0.9
            soundfile.write(folder / f"{instrument}-{number}.flac", kept, RATE_HZ)


def chime_clips(work: Path) -> Iterator[Clip]:
    """An instrument counts as a speaker, so that some are kept out of training."""
    for path in sorted((work / "chimes").glob("*.flac")):
        yield Clip("chime", path.stem.partition("-")[0], (), soundfile.read(path, dtype="float32")[0], 0)
