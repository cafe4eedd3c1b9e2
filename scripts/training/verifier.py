"""Train the verifier: a head on Whisper-tiny's encoder, and low-rank changes to that encoder."""

import numpy as np
import torch

from scripts.training.cutting import Clip
from scripts.training.encoder import TunedEncoder
from scripts.training.labels import classes_of, plain_scene
from scripts.training.loop import Course, Pool, ctc_loss, train
from scripts.training.network import Network
from scripts.training.precision import PRECISION, fast_products
from scripts.training.scenes import Stage
from scripts.training.varying import stretched, varied
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.models.downloads import get_verifier
from wittyvoice.hearing.models.spectra import levelled, whisper_mel
from wittyvoice.hearing.models.verifier import CLASS_FACTORS, CLASSES, SHAPE

BATCH = 40
NAT = 1 / np.log(10) / 4  # on the scale of Whisper's bands

Example = tuple[Samples, list[int]]  # frames, and the classes said in them


def fresh_example(stage: Stage) -> Example:
    scene = plain_scene(stage)
    labels = [CLASSES.index(each) for clip in scene.said for each in classes_of(clip)]
    return whisper_mel(levelled(scene.audio)), labels


def network_batch(batch: list[Example], rng: np.random.Generator) -> torch.Tensor:
    count = len(batch[len(batch) * 3 // 4][0])
    mels = [mel[stretched(len(mel), count, rng)] for mel, _ in batch]
    return torch.from_numpy(np.stack([varied(mel, NAT, rng) if rng.random() < 0.6 else mel for mel in mels]))


def train_verifier(bank: list[Clip], course: Course) -> dict[str, Samples]:
    torch.manual_seed(course.seed)
    encoder, head = TunedEncoder(get_verifier(), PRECISION), Network(SHAPE, dropout=0.1)
    network, stage = torch.nn.Sequential(encoder, head), Stage(bank, course.seed)
    pool = Pool(lambda: fresh_example(stage), BATCH, uses=1.5)
    factors = torch.from_numpy(CLASS_FACTORS)
    if course.start_from:
        with np.load(course.start_from / "verifier.npz") as weights:
            encoder.start_from(weights)
            with fast_products():
                typical = encoder(network_batch(pool.batch(stage.rng), stage.rng))
            head.start_from(weights, typical)

    def loss_at(step: int) -> torch.Tensor:
        stage.rng = rng = np.random.default_rng([course.seed, step])
        batch = pool.batch(rng)
        scores = (network(network_batch(batch, rng)) @ factors).float().log_softmax(-1)
        return ctc_loss(scores, [labels for _, labels in batch])

    train(network, loss_at, course)
    return encoder.weights() | head.weights()
