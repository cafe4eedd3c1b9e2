"""Train the voice detector: which frames hold speech and of what kind, to a fraction of a frame."""

from collections.abc import Iterable

import numpy as np
import torch
from torch.nn import functional

from scripts.training.cutting import MS, Clip
from scripts.training.loop import Course, train
from scripts.training.network import Network
from scripts.training.revoicing import squealed
from scripts.training.scenes import Scene, Span, Stage
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.spectra import HOP
from wittyvoice.hearing.models.voice import HISTORY, SHAPE, Chances, measure_frames, network_input

PLOTS = {
    "call": 0.2, "double": 0.04, "stutter": 0.12, "filler": 0.19, "remark": 0.04, "stop word": 0.01,
    "near miss": 0.01, "phrase": 0.14, "whisper": 0.05, "laugh": 0.02, "noise": 0.09, "chime": 0.09,
}  # fmt: skip
BATCH, FRESH_PER_STEP, POOL = 32, 5, 12_000
SHORTEST, LONGEST = 80, 150  # frames in a window
GATED_SHARE = 0.15
SQUEALED_SHARE = 0.2  # of calls; without them, what is short and high is learnt as a chime
JUST_BEGUN_SHARE, BEGUN_FRAMES = 0.3, 14
WANTED_AT = -2 * SHAPE.outputs - 1  # in an example's columns
LOST_FROM, CUT_MARKED = 15 * MS, 60 * MS  # of a consonant; and after the gate opens


def wanted_chances(scene: Scene, count: int) -> tuple[Chances, Chances]:
    """What the detector should say of each frame, and each frame's weight in the loss."""
    starts = HISTORY + HOP * np.arange(count)

    def inside(spans: Iterable[Span]) -> Samples:
        shares = np.zeros(count, np.float32)
        for start, end in spans:
            shares += np.clip(np.minimum(end, starts + HOP) - np.maximum(start, starts), 0, HOP) / HOP
        return shares.clip(0, 1)

    def near(samples: Iterable[int]) -> Samples:
        return sum(
            (np.exp(-np.square((starts - at) / (5 * HOP))) for at in samples), np.zeros(count, np.float32)
        )

    opens = scene.gate_opens or 0
    spans = [(max(start, opens), end) for start, end in scene.spans]
    calls = [span for clip, span in zip(scene.said, spans, strict=True) if clip.kind in ("call", "fragment")]
    words = [span for clip, span in zip(scene.said, spans, strict=True) if clip.kind in ("word", "phrase")]
    broken = [span for clip, span in zip(scene.said, spans, strict=True) if clip.kind == "fragment"]
    fillers = [span for clip, span in zip(scene.said, spans, strict=True) if clip.kind == "filler"]
    is_cut = bool(spans) and opens - scene.spans[0][0] > LOST_FROM
    is_whisper = scene.plot == "whisper"
    voice, marked = inside(spans), inside([(opens, opens + CUT_MARKED)] if opens else [])
    wanted = Chances(voice * (not is_whisper), inside(calls), marked * is_cut, voice * is_whisper)
    return wanted, Chances(
        # A faint stumble or "uh" that is missed here never reaches the recognisers.
        voice=(
            1 + 5 * near(start for start, _ in spans[:1]) + inside(broken) + np.float32(1.5) * inside(fillers)
        )
        * (1 - 0.9 * inside(scene.unclear))
        * (1 - 0.8 * is_whisper),
        call_word=(0.5 + 4 * near(start for start, _ in calls[:1])) * (1 - inside(words)) * (not is_whisper),
        cut_off=0.1 + 5 * marked,
        whisper=np.full(count, 0.7, np.float32),
    )


def fresh_example(stage: Stage) -> Samples:
    """Each frame's measures, wanted chances and weights, and whether someone talks across the room."""
    scene = stage.scene(stage.rng.uniform(0.75, 1.0), 0.7, PLOTS, GATED_SHARE)
    measures = measure_frames(scene.audio)
    wanted, weights = wanted_chances(scene, len(measures))
    return np.column_stack([measures, *wanted, *weights, np.full(len(measures), scene.has_talk)]).astype(
        np.float32
    )


def window_of(example: Samples, frames: int, rng: np.random.Generator) -> Samples:
    """A live window ends anywhere, but the wait for a second word hangs on those that end as one begins."""
    starts = np.flatnonzero(np.diff((example[:, WANTED_AT] > 0.5).astype(int)) > 0)
    ends = starts + rng.integers(2, BEGUN_FRAMES)
    ends = ends[(ends >= frames) & (ends <= len(example))]
    just_begun = len(ends) and rng.random() < JUST_BEGUN_SHARE
    end = rng.choice(ends) if just_begun else rng.integers(frames, len(example) + 1)
    return example[end - frames : end]


def network_batch(pool: list[Samples], rng: np.random.Generator) -> list[torch.Tensor]:
    frames = int(rng.integers(SHORTEST, LONGEST)) // 10 * 10
    windows = np.stack([window_of(pool[at], frames, rng) for at in rng.integers(len(pool), size=BATCH)])
    measures, wanted, weights, talk = np.split(windows, [WANTED_AT, WANTED_AT + SHAPE.outputs, -1], 2)
    # Talk is only known to be far away beside a voice that is near.
    weights = weights * ~((talk[:, :1] > 0) & (wanted[..., :1].sum(1, keepdims=True) < 10))
    return [
        torch.from_numpy(each) for each in (np.stack(list(map(network_input, measures))), wanted, weights)
    ]


def train_voice(bank: list[Clip], course: Course) -> dict[str, Samples]:
    torch.manual_seed(course.seed)
    rng = np.random.default_rng(course.seed)
    calls = (clip for clip in bank if clip.kind == "call" and not clip.is_double)
    squeals = [squealed(clip, rng) for clip in calls if rng.random() < SQUEALED_SHARE]
    network, stage = Network(SHAPE), Stage(bank + squeals, course.seed, harshness=0.8)
    pool = [fresh_example(stage) for _ in range(min(1500, 10 * course.steps))]
    if course.start_from:
        with np.load(course.start_from / "voice.npz") as weights:
            network.start_from(weights, network_batch(pool, stage.rng)[0])

    def loss_at(step: int) -> torch.Tensor:
        stage.rng = rng = np.random.default_rng([course.seed, step])
        pool.extend(fresh_example(stage) for _ in range(FRESH_PER_STEP))
        del pool[:-POOL]
        inputs, wanted, weights = network_batch(pool, rng)
        return functional.binary_cross_entropy_with_logits(network(inputs), wanted, weights) * SHAPE.outputs

    train(network, loss_at, course)
    return network.weights()
