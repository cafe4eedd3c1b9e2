"""Train the acoustic model that Vosk runs, with CTC over our phones and then with the verifier as teacher."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from scripts.training.cutting import Clip
from scripts.training.labels import classes_of, plain_scene
from scripts.training.loop import BATCHES_AT_ONCE, Course, Pool, ctc_loss, train
from scripts.training.network import Network
from scripts.training.phones import HESITATION, UNITS
from scripts.training.scenes import PLOTS, Scene, Stage
from scripts.training.teaching import FEATURE_STRIDE, FEATURES, Lesson, Teacher, initial_loss
from scripts.training.varying import stretched, varied
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.acoustic import SHAPE, read_weights
from wittyvoice.hearing.models.spectra import HOP, kaldi_fbank, levelled

BATCH = 96
SPELT_PLOTS = {**PLOTS, "opening": 0, "stop word": PLOTS["stop word"] + PLOTS["opening"]}  # phones all known
BAND_MEAN, BAND_SCALE = 14.0, 0.25
HELD_WEIGHT, IMITATION_WEIGHT = 0.25, 4.0
UNTAUGHT_SHARE = 2 / 3  # of the steps from random weights; they cost half as much, and need no verifier yet
TAUGHT_USES, TEACHING_BATCH = 3, 24
TAUGHT_AT_ONCE = BATCH * BATCHES_AT_ONCE // TAUGHT_USES  # as many as the pool draws


class Example(NamedTuple):
    bands: Samples
    units: list[int]
    in_filler: Samples  # for each frame
    is_stop_word: bool  # one word alone, with a stop before its vowel
    lesson: Lesson | None


def levelled_scene(stage: Stage) -> Scene:
    scene = plain_scene(stage, SPELT_PLOTS)
    return replace(scene, audio=levelled(scene.audio))


def example_of(scene: Scene, lesson: Lesson | None = None) -> Example:
    bands = kaldi_fbank(scene.audio)
    in_filler = np.zeros(len(bands), np.float32)
    phones: list[str] = []
    for clip, (start, end) in zip(scene.said, scene.spans, strict=True):
        heard_share = min(1, (len(scene.audio) - start) / (end - start))  # a remark may be broken off
        phones += (
            [HESITATION] if clip.kind == "filler" else clip.phones[: ceil(len(clip.phones) * heard_share)]
        )
        in_filler[start // HOP + 2 : end // HOP - 5] = clip.kind == "filler"
    kinds = [parts[0] for clip in scene.said for parts in classes_of(clip)]
    is_stop_word = kinds in (["call"], ["stop word"])
    return Example(bands, [UNITS.index(phone) for phone in phones], in_filler, is_stop_word, lesson)


def taught_examples(stage: Stage, verifier_file: Path) -> Iterator[Example]:
    teacher = Teacher(verifier_file, [levelled_scene(stage).audio for _ in range(BATCH)])
    while True:
        scenes = [levelled_scene(stage) for _ in range(TAUGHT_AT_ONCE)]
        scenes.sort(key=lambda scene: len(scene.audio))
        for at in range(0, TAUGHT_AT_ONCE, TEACHING_BATCH):
            alike = scenes[at : at + TEACHING_BATCH]
            yield from map(example_of, alike, teacher.lessons([scene.audio for scene in alike]))


def network_batch(batch: list[Example], rng: np.random.Generator) -> tuple[torch.Tensor, list[np.ndarray]]:
    """The scaled bands at other tempos, and which frame of its example each output frame stands for."""
    count = -(-len(batch[-4].bands) // SHAPE.stride) * SHAPE.stride
    frames = [stretched(len(each.bands), count, rng) for each in batch]
    bands = np.stack([varied(each.bands[at], 1, rng) for each, at in zip(batch, frames, strict=True)])
    return torch.from_numpy((bands - BAND_MEAN) * BAND_SCALE), [at[:: SHAPE.stride] for at in frames]


def taught_loss(
    scores: torch.Tensor, imitation: torch.Tensor, batch: list[Example], frames: list[np.ndarray]
) -> torch.Tensor:
    lessons = [each.lesson for each in batch if each.lesson]
    features = [
        lesson.features.take((at + 1) // FEATURE_STRIDE, 0, mode="clip")
        for lesson, at in zip(lessons, frames, strict=True)
    ]
    loss = IMITATION_WEIGHT * functional.mse_loss(
        imitation.float(), torch.from_numpy(np.stack(features)).float()
    )
    if rows := [row for row, each in enumerate(batch) if each.is_stop_word]:
        initials = torch.stack([lessons[row].initials for row in rows])
        loss += initial_loss(scores[rows], [batch[row].units for row in rows], initials) / len(batch)
    return loss


def rescaled(weights: dict[str, Samples], mean: float, scale: float) -> dict[str, Samples]:
    """Fold `(bands - mean) * scale` into the first layer, since Vosk does no scaling."""
    first = weights["weight0"] * scale
    return {**weights, "weight0": first, "bias0": weights["bias0"] - mean * first.sum(1)}


def train_acoustic(bank: list[Clip], course: Course, verifier_file: Path) -> dict[str, Samples]:
    torch.manual_seed(course.seed)
    raw = read_weights(course.start_from / "vosk/am/final.mdl") if course.start_from else None
    network, stage = Network(SHAPE), Stage(bank, course.seed, harshness=0.9)
    imitator = nn.Linear(SHAPE.width, FEATURES)  # only for training
    nn.init.zeros_(imitator.weight)
    untaught = Pool(lambda: example_of(levelled_scene(stage)), BATCH, uses=2)
    taught = Pool(taught_examples(stage, verifier_file).__next__, BATCH, TAUGHT_USES)
    untaught_steps = 0 if course.start_from else round(UNTAUGHT_SHARE * course.steps)
    if raw:
        scaled = rescaled(raw, -BAND_MEAN * BAND_SCALE, 1 / BAND_SCALE)
        network.start_from(scaled, network_batch(untaught.batch(stage.rng), stage.rng)[0])

    def loss_at(step: int) -> torch.Tensor:
        stage.rng = rng = np.random.default_rng([course.seed, step])
        is_taught = step > untaught_steps
        batch = (taught if is_taught else untaught).batch(rng)
        bands, frames = network_batch(batch, rng)
        hidden = network.hidden(bands)
        scores = network.last(hidden).float().log_softmax(-1)
        # CTC alone smears one faint spike over a held vowel, which Vosk's best path then skips.
        in_filler = np.stack([each.in_filler[at] for each, at in zip(batch, frames, strict=True)])
        held = scores[..., UNITS.index(HESITATION)] * torch.from_numpy(in_filler)
        loss = ctc_loss(scores, [each.units for each in batch]) - HELD_WEIGHT * held.sum(1).mean()
        return loss + taught_loss(scores, imitator(hidden), batch, frames) if is_taught else loss

    # Whatever is named "last" gives outputs, and is left to Adam.
    train(nn.ModuleDict({"network": network, "last": imitator}), loss_at, course)
    return rescaled(network.weights(), BAND_MEAN, BAND_SCALE)
