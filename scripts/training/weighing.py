"""Fit how much each recogniser and each pattern of speech counts, on speakers kept out of training."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from scripts.training.bank import load_bank
from scripts.training.labels import plain_scene, tokens_of
from scripts.training.scenes import Stage
from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.certainty import PATTERNS, SURE_FROM, Evidence, decide, outcome_of, tidied
from wittyvoice.hearing.models.downloads import get_verifier
from wittyvoice.hearing.models.spectra import levelled
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.rules.utterance import Reading

# What a round sounds like; training spends far more of its scenes on words that are no calls.
IN_PLAY = {
    "call": 0.51, "double": 0.16, "stutter": 0.07, "filler": 0.11, "remark": 0.08, "stop word": 0.005,
    "near miss": 0.005, "talk": 0.025, "noise": 0.02, "chime": 0.015,
}  # fmt: skip
# Words cut by forced alignment are not always what their label says. Without room for that, the
# few that cannot be heard right would make every certainty too low.
MISLABELLED = 0.03
# Nats added to the fit, chosen on the validation voices. An accent that training never heard makes a call
# sound like another word or a broken one, and a word said twice must not pass for a call and a stray sound.
LEANINGS = {"other": -1.2, "fragment": -1.8, "repeat": 1.0, "call and fragment": -1.5}

Case = tuple[Evidence, Reading]


def fitted(cases: list[Case]) -> Samples:
    """The weights under which the true outcomes are likeliest."""
    widest = max(len(evidence.readings) for evidence, _ in cases)
    features = np.zeros((len(cases), widest, 2 + len(PATTERNS)))
    offered, true = np.full((2, len(cases), widest), -1e4)
    for at, (evidence, truth) in enumerate(cases):
        count = len(evidence.readings)
        features[at, :count], offered[at, :count] = evidence.features(), 0
        true[at, :count][[outcome_of(reading) == outcome_of(truth) for reading in evidence.readings]] = 0

    def cost(weights: Samples) -> tuple[float, Samples]:
        scores = features @ weights
        everything, right = logsumexp(scores + offered, 1), logsumexp(scores + true, 1)
        surplus = np.exp(scores + offered - everything[:, None]) - np.exp(scores + true - right[:, None])
        chance = np.exp(right - everything)
        slope = np.einsum("c,cr,crf->f", chance / (chance + MISLABELLED), surplus, features)
        return float(weights @ weights / 4 - np.log(chance + MISLABELLED).sum()), slope + weights / 2

    weights: Samples = minimize(cost, np.eye(features.shape[2])[0], jac=True, method="L-BFGS-B").x
    return weights


def print_reliability(cases: list[Case], weights: Samples) -> None:
    heard = [decide(evidence.readings, evidence.features() @ weights) for evidence, _ in cases]
    certainty = np.array([each.certainty for each in heard])
    right = np.array(
        [outcome_of(each.tokens) == outcome_of(truth) for each, (_, truth) in zip(heard, cases, strict=True)]
    )
    for low, high in pairwise((0, 0.7, SURE_FROM, 0.99, 1.01)):
        chosen = (low <= certainty) & (certainty < high)
        if not chosen.any():
            continue
        claimed, found = certainty[chosen].mean(), right[chosen].mean()
        print(f"  {low} to {high}: {chosen.mean():.1%} of turns, certainty {claimed:.3f}, right {found:.3f}")


def fit_certainty(work: Path, models: Path, count: int, seed: int) -> None:
    """Fit on `count` scenes, and print how honest the certainty is on a third as many more."""
    stage = Stage(load_bank(work, held_out=True), seed, harshness=0.7)
    scenes = [plain_scene(stage, IN_PLAY) for _ in range(count * 4 // 3)]
    recogniser = Recogniser(models, encoder=get_verifier())
    both = [(recogniser.evidence(levelled(each.audio))[0], tidied(tokens_of(each.said))) for each in scenes]
    without_verifier = np.array([1, 0], np.float32)
    alone = [
        (replace(evidence, scores=evidence.scores * without_verifier), truth) for evidence, truth in both
    ]
    named = {}
    for name, cases in (("vosk alone", alone), ("with verifier", both)):
        weights = fitted(cases[:count])
        weights[2:] += [LEANINGS.get(pattern, 0) for pattern in PATTERNS]
        print(name)
        print_reliability(cases[count:], weights)
        named[name] = dict(zip(("vosk", "verifier", *PATTERNS), np.round(weights, 3).tolist(), strict=True))
    (models / "certainty.json").write_text(json.dumps(named, indent=2) + "\n", "utf-8")
