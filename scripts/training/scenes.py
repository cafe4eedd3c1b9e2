"""Turns as a microphone would hear them, made afresh from the bank for every training step."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import soxr
from scipy.signal import fftconvolve

from scripts.training import noises
from scripts.training.consonants import released_anew
from scripts.training.cutting import MS, SONORANTS, Clip, faded, vowel_start
from scripts.training.effort import forced, whispered
from scripts.training.endings import Endings
from scripts.training.lines import Lines
from scripts.training.noises import any_of, at_full_scale, log_uniform
from scripts.training.phones import PLACE
from scripts.training.shelves import Shelves
from scripts.training.surroundings import Surroundings, gain
from wittyvoice.audio.effects import IN_A_ROUND, STREAK_SEMITONES, samples_of
from wittyvoice.audio.samples import RATE_HZ, Samples

PLOTS = {
    "call": 0.41, "double": 0.085, "stutter": 0.065, "filler": 0.13, "remark": 0.085, "stop word": 0.075,
    "opening": 0.03, "near miss": 0.025, "talk": 0.045, "laugh": 0.01, "noise": 0.02, "chime": 0.02,
}  # fmt: skip
SHOUTED_SHARE, TALK_SHARE, GATED_SHARE, HISS_SHARE, BREATHY_SHARE = 0.44, 0.08, 0.05, 0.08, 0.25
CHIME_SHARE = 0.08  # of scenes with speech

Span = tuple[int, int]  # in samples
Placed = tuple[int, Samples]  # a sound, and the sample at which it starts


@dataclass(frozen=True)
class Scene:
    audio: Samples
    plot: str
    said: list[Clip]  # of kind call, fragment, filler, word or phrase
    spans: list[Span]  # where each was said
    unclear: list[Span]  # laughs and short hisses, which may or may not pass for a voice
    has_talk: bool  # from across the room
    gate_opens: int | None  # there are only zeros before this


class Stage:
    def __init__(self, bank: list[Clip], seed: int, harshness: float = 1.0) -> None:
        self.rng = rng = np.random.default_rng(seed)
        self.shelves = Shelves(bank)
        self.surroundings = Surroundings(self.shelves, rng, harshness)
        self.endings = Endings(self.shelves.all_on("stop G"))
        self.smacks = [noises.smack(rng) for _ in range(300)]
        self.breaths = [noises.breath(rng) for _ in range(100)]
        makers = (noises.key_click, noises.knock, noises.cough, noises.cough, noises.rustle)
        self.bumps = [make(rng) for make in makers for _ in range(150)]
        self.bumps += [at_full_scale(clip.audio[:RATE_HZ]) for clip in self.shelves.all_on("bump")]
        self.bumps += [2 * samples_of(each, step) for each in IN_A_ROUND for step in STREAK_SEMITONES] * 4

    def utterance(self, plots: Mapping[str, float] = PLOTS) -> Scene:
        """A scene cut about as closely as the stream cuts what it hands to the recognisers."""
        rng = self.rng
        tail_s = rng.uniform(0.06, 0.18 if rng.random() < 0.88 else 0.5)  # an echo can pass for voice
        lead_s = rng.uniform(0.07, 0.16 if rng.random() < 0.88 else 0.7)
        return self.scene(lead_s, tail_s, plots, cut_short=True)

    def scene(
        self,
        lead_s: float,
        tail_s: float,
        plots: Mapping[str, float],
        gated_share: float = GATED_SHARE,
        cut_short: bool = False,
    ) -> Scene:
        """Something said, with `lead_s` before its onset and `tail_s` after its end.

        With `cut_short`, a long last word may be broken off, as the stream does not wait for a remark to end.
        """
        rng = self.rng
        plot = str(rng.choice(list(plots), p=list(plots.values())))
        clips = Lines(self.shelves, rng).of(plot)
        placed, spans = self._spoken(clips, plot, int(lead_s * RATE_HZ))
        unclear = [span for clip, span in zip(clips, spans, strict=True) if not clip.phones]
        if spans:
            end = spans[-1][1] + int(tail_s * RATE_HZ)
            placed += self._mouth_and_desk(clips[0], spans[0][0], spans[-1][1], unclear)
        else:
            placed = [(int(lead_s * RATE_HZ), self._chime() if plot == "chime" else self._lone_noise())]
            end = placed[0][0] + min(len(placed[0][1]), RATE_HZ) + int(tail_s * RATE_HZ)
        if cut_short and len(spans) > 1 and (plot == "remark" or rng.random() < 0.5):
            end = min(end, spans[-1][0] + int(rng.uniform(0.35, 0.6) * RATE_HZ))
        dry = np.zeros(end, np.float32)
        for start, sound in placed:
            part = sound[max(0, -start) : max(0, end - start)]
            dry[max(0, start) :][: len(part)] += part
        spans = [span for clip, span in zip(clips, spans, strict=True) if clip.phones]
        has_talk = bool(spans) and rng.random() < TALK_SHARE * (1 if cut_short else 2)
        talk = self.surroundings.talk(end, rng) * gain(-rng.uniform(19, 33)) if has_talk else None
        audio = self.surroundings.recorded(dry, spans, talk, rng)
        opens = self._gate(audio, spans) if spans and rng.random() < gated_share else None
        return Scene(audio, plot, [clip for clip in clips if clip.phones], spans, unclear, has_talk, opens)

    def _spoken(self, clips: list[Clip], plot: str, at: int) -> tuple[list[Placed], list[Span]]:
        rng = self.rng
        speed = log_uniform(rng, 0.9, 1.12) if rng.random() < 0.86 else rng.uniform(1.1, 1.36)
        speed *= 0.84 if rng.random() < 0.06 else 1  # a deep, slow voice
        shouting = rng.random() < SHOUTED_SHARE
        accent = rng.random()
        placed, spans = [], []
        for number, clip in enumerate(released_anew(clip, shouting, rng) for clip in clips):
            is_hurried_on = plot == "double" and number + 1 < len(clips) and rng.random() < 0.6
            clip = clip if is_hurried_on else self.endings.applied(clip, accent, rng)
            sound = clip.audio
            if plot == "whisper":
                sound = whispered(sound, vowel_start(clip), rng)
            elif shouting and clip.kind in ("call", "word") and not clip.raised:
                sound = forced(sound, vowel_start(clip), rng)
            if abs(speed - 1) > 0.02:
                sound = soxr.resample(sound, RATE_HZ * speed, RATE_HZ, "LQ")
            onset = clip.onset * len(sound) // len(clip.audio)
            level = log_uniform(rng, 0.14 if clip.kind == "filler" else 0.42 if number else 0.7, 1)
            if clip.kind == "fragment":  # as loud as it was in its word, or a little more
                level *= np.clip(np.abs(sound).max() * log_uniform(rng, 1, 2), 0.04, 1)
            if number:
                # Without a break, a filler after a word is only that word's long nasal.
                least_s = 0.08 if clip.kind != "call" else 0.05 if clips[number - 1].kind == "fragment" else 0
                at += int((least_s + rng.uniform(0, rng.choice([0.02, 0.1, 0.32]))) * RATE_HZ)
            placed.append((at - onset, at_full_scale(sound) * level))
            last_loud = int(np.flatnonzero(np.abs(sound) > 0.03 * np.abs(sound).max())[-1])
            spans.append((at, at + max(last_loud - onset, 20 * MS)))
            at = spans[-1][1]
        return placed, spans

    def _sigh(self) -> Samples:
        if self.rng.random() < 0.6 and self.shelves.has("breath"):
            return at_full_scale(self.shelves.take("breath", self.rng).audio)
        return any_of(self.breaths, self.rng)

    def _chime(self) -> Samples:
        """At times cut short, as by the next notification."""
        rng = self.rng
        sound = self.shelves.take("chime", rng).audio if self.shelves.has("chime") else noises.music(rng, 1)
        speed = log_uniform(rng, 0.7, 1.3)
        sound = soxr.resample(sound[: int(rng.uniform(0.2, 1.3) * RATE_HZ)], RATE_HZ * speed, RATE_HZ, "LQ")
        if rng.random() < 0.3:  # many have an echo of their own
            echo = noises.room_response(rng) * np.float32(log_uniform(rng, 1, 6))
            sound = fftconvolve(sound, np.r_[1, echo[1:]])
        return at_full_scale(faded(sound, 0, log_uniform(rng, 10, 300)))

    def _lone_noise(self) -> Samples:
        rng, chance = self.rng, self.rng.random()
        if chance < 0.8:
            return any_of(self.bumps if chance < 0.7 else self.smacks, rng)
        return self._sigh() if chance < 0.93 else noises.hiss(rng)

    def _mouth_and_desk(self, first: Clip, onset: int, end: int, unclear: list[Span]) -> list[Placed]:
        """Smacks, breaths, hisses and keys around the speech. A short hiss is added to `unclear`."""
        rng, extras = self.rng, []

        def before(sound: Samples, gap_ms: float, level: float) -> None:
            extras.append((onset - len(sound) - int(gap_ms * MS), sound * np.float32(level)))

        if rng.random() < 0.3:
            before(any_of(self.smacks, rng), log_uniform(rng, 25, 400), log_uniform(rng, 0.01, 0.4))
        if rng.random() < 0.25:
            before(self._sigh(), log_uniform(rng, 20, 250), log_uniform(rng, 0.005, 0.12))
        if first.phones[:1] and first.phones[0] in SONORANTS and rng.random() < BREATHY_SHARE:
            # Or any breath that runs into a voice would pass for a soft p, and start the clock.
            air = faded(any_of(self.breaths, rng)[-int(rng.uniform(130, 260) * MS) : -90 * MS], 20, 5)
            before(at_full_scale(air), -5, log_uniform(rng, 0.004, 0.04))
        if rng.random() < 0.18:
            before(any_of(self.bumps, rng), rng.uniform(40, 450), log_uniform(rng, 0.05, 2))
        if rng.random() < CHIME_SHARE:
            chime, level = self._chime(), log_uniform(rng, 0.1, 1.2)
            if rng.random() < 0.8:
                before(chime, rng.uniform(0, 400), level)
            else:
                extras.append((end + int(rng.uniform(0, 300) * MS), chime * level))
        if first.kind == "call" and rng.random() < HISS_SHARE:
            before(hiss := noises.hiss(rng), log_uniform(rng, 1, 70), log_uniform(rng, 0.05, 0.7))
            unclear += [(extras[-1][0], onset)] if len(hiss) < 250 * MS else []
        if first.phones[:1] and first.phones[0] in PLACE and rng.random() < 0.08:
            extras.append((onset + int(rng.uniform(0, 15) * MS), noises.pop(rng) * log_uniform(rng, 0.2, 3)))
        if rng.random() < 0.2:
            sound = any_of(self.bumps, rng) if rng.random() < 0.7 else self._sigh() * 0.3
            extras.append((end + int(rng.uniform(0, 400) * MS), sound * log_uniform(rng, 0.05, 1)))
        return extras

    def _gate(self, audio: Samples, spans: list[Span]) -> int:
        """Silences what a noise gate would, which often is the first consonant too."""
        rng = self.rng
        opens = spans[0][0] + int(
            (6 - rng.exponential(12) if rng.random() < 0.6 else rng.uniform(25, 95)) * MS
        )
        opens = int(np.clip(opens, 0, spans[0][1] - 15 * MS))
        attack = np.clip((np.arange(len(audio)) - opens) / log_uniform(rng, 1, 60), 0, 1)
        audio *= attack.astype(np.float32)
        audio[spans[-1][1] + int(rng.uniform(20, 250) * MS) :] = 0
        return opens
