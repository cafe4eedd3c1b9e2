"""Give a clip another pitch, vocal tract or length with Praat: children, shouts and drawn-out words."""

from dataclasses import replace

import numpy as np
import parselmouth
import soxr
from parselmouth.praat import call

from scripts.training.cutting import MS, Clip, faded, pitch_hz, vowel_start
from scripts.training.noises import at_full_scale, coloured, log_uniform
from wittyvoice.audio.samples import RATE_HZ, Samples


def resung(clip: Clip, pitch_ratio: float, glide: float, stretch: float, keep_ms: int) -> Clip:
    """Scale the pitch, let it glide by a ratio, and stretch all but the first `keep_ms` after the onset."""
    margin = 50 * MS
    sound = parselmouth.Sound(np.pad(clip.audio, margin).astype(np.float64), RATE_HZ)
    manipulation = call(sound, "To Manipulation", 0.01, 70, 500)
    pitch = call(manipulation, "Extract pitch tier")
    call(pitch, "Formula", f"self * {pitch_ratio} * {glide} ^ (x / {sound.duration} - 0.5)")
    call([pitch, manipulation], "Replace pitch tier")
    durations = call(manipulation, "Extract duration tier")
    kept_s = (margin + clip.onset + keep_ms * MS) / RATE_HZ
    call(durations, "Add point", kept_s, 1)
    call(durations, "Add point", kept_s + 0.02, stretch)
    call([durations, manipulation], "Replace duration tier")
    audio: Samples = call(manipulation, "Get resynthesis (overlap-add)").values[0].astype(np.float32)
    return replace(clip, audio=faded(audio[margin : -int(margin * stretch)], 1, 15))


def revoiced(clip: Clip, rng: np.random.Generator) -> Clip:
    """As called across a table: mostly higher, and at the length of a word said alone."""
    wanted_ms = rng.uniform(230, 560) * max(1, len(clip.phones) // 3)
    stretch = float(np.clip((wanted_ms - 70) / max(len(clip.audio) / MS - 70, 40), 0.65, 2.6))
    return resung(
        clip, float(np.exp(rng.uniform(-0.2, 0.65))), float(np.exp(rng.uniform(-0.7, 0.3))), stretch, 70
    )


def shouted(clip: Clip, rng: np.random.Generator) -> Clip:
    """At the pitch of a shout, which owes little to the speaker's usual one."""
    ratio = log_uniform(rng, 210, 480) / pitch_hz(clip.audio[vowel_start(clip) + 15 * MS :])
    stretch = float(np.clip((rng.uniform(220, 520) - 70) / max(len(clip.audio) / MS - 70, 40), 0.8, 2.2))
    return resung(clip, float(np.clip(ratio, 1.1, 2.8)), log_uniform(rng, 0.6, 1.3), stretch, 70)


def squealed(clip: Clip, rng: np.random.Generator) -> Clip:
    """As an excited child calls it: very high, and often over at once."""
    ratio = log_uniform(rng, 300, 620) / pitch_hz(clip.audio[vowel_start(clip) + 15 * MS :])
    stretch = float(np.clip((log_uniform(rng, 150, 400) - 70) / max(len(clip.audio) / MS - 70, 40), 0.3, 1.5))
    return resung(clip, float(np.clip(ratio, 1, 3)), log_uniform(rng, 0.7, 1.2), stretch, 70)


def laughed(syllable: Clip, rng: np.random.Generator) -> Clip:
    """A real "ha", "he" or "ho", repeated on a falling pitch."""
    high = resung(syllable, log_uniform(rng, 1.1, 2.3), log_uniform(rng, 0.6, 1.2), 1, 0).audio
    period, fall = int(rng.uniform(150, 260) * MS), rng.uniform(0.94, 1.02)
    bursts = []
    for number in range(rng.integers(2, 6)):
        burst = soxr.resample(high, RATE_HZ * fall**number, RATE_HZ)[-int(period * rng.uniform(0.6, 1)) :]
        bursts.append(np.pad(faded(burst, 15, 45), (0, period - len(burst))) * rng.uniform(0.5, 1))
    return replace(syllable, kind="laugh", phones=(), audio=np.concatenate(bursts), onset=0)


def drawn_out(clip: Clip, rng: np.random.Generator, own_start: bool = False) -> Clip:
    """A real vowel or hum held for as long as a hesitation."""
    stretch = float(np.clip(rng.uniform(180, 650) / (len(clip.audio) / MS), 1, 5))
    held = resung(clip, rng.uniform(0.8, 1.2), rng.uniform(0.7, 1.2), stretch, 30 if own_start else 10)
    return replace(
        held, audio=faded(held.audio, 0 if own_start else rng.uniform(5, 40), rng.uniform(20, 100))
    )


def hummed(word: Clip, rng: np.random.Generator) -> Clip:
    """A "hmm" from the nasal that ends a word, rising or falling, at times after a puff through the nose."""
    nasal = word.audio[int(len(word.audio) * 0.68) : int(len(word.audio) * 0.9)]
    level = np.sqrt(np.convolve(np.square(nasal), np.hanning(30 * MS), "same"))
    steady = replace(
        word, kind="filler", phones=("M",), audio=nasal / (level + level.max() / 8), onset=10 * MS
    )
    stretch = float(np.clip(rng.uniform(220, 600) / (len(nasal) / MS), 1, 6))
    hum = resung(steady, log_uniform(rng, 0.9, 1.9), log_uniform(rng, 0.55, 1.9), stretch, 0).audio
    hum = at_full_scale(faded(hum, rng.uniform(15, 90), rng.uniform(20, 120)))
    puff = coloured(rng, int(rng.uniform(40, 120) * MS), 1) * log_uniform(rng, 0.02, 0.15)
    if rng.random() < 0.6:
        return replace(steady, audio=hum)
    audio = np.concatenate([faded(puff, 20, 0), hum])
    return replace(steady, phones=("HH", "M"), audio=audio)
