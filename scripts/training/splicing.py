"""Calls in real voices, joined from halves of other words: "pi-" of "pick" with "-ing" of "sing"."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from scripts.training.corpus import is_held_out
from scripts.training.cutting import MS, Clip, pitch_hz, spliced
from scripts.training.noises import any_of
from scripts.training.phones import PLACE, is_call_word
from wittyvoice.audio.samples import Samples

# A raised voice opens the vowel of "ing", and so does Cantonese.
CALL_VOWEL = {"I": "I", "EY": "I", "EH": "I", "O": "O"}
MORE_TAILS = 2
CANDIDATES = 40  # of other speakers' tails, among which the nearest in pitch is borrowed


@dataclass
class Halves:
    """One speaker's halves of syllables."""

    heads: list[Clip] = field(default_factory=list)  # a consonant and half of its vowel
    long_heads: list[Clip] = field(default_factory=list)  # with most of its vowel
    tails: dict[tuple[str, str], list[Samples]] = field(default_factory=lambda: defaultdict(list))
    nasals: list[Samples] = field(default_factory=list)  # "ng" with the last moment of the vowel before it


def joined(head: Clip, tail: Samples, coda: str) -> Clip:
    phones = (head.phones[0], CALL_VOWEL[head.phones[1]] if coda == "NG" else head.phones[1], coda)
    kind = "call" if is_call_word(phones) else "word"
    return replace(head, kind=kind, phones=phones, audio=spliced(head.audio, tail))


def splices(speakers: Mapping[str, Halves], rng: np.random.Generator) -> Iterator[Clip]:
    """Near misses are spliced too, so that a seam says nothing."""

    # Most speakers never said "ong", and many no "ng" at all, so they borrow one, within the split.
    lent: dict[tuple[str, bool], list[tuple[float, Samples]]] = defaultdict(list)
    for speaker, halves in speakers.items():
        for vowel in "IO":
            tails = halves.tails.get((vowel, "NG"), [])[:12]
            lent[vowel, is_held_out(speaker)] += [(pitch_hz(tail), tail) for tail in tails]

    def borrowed(head: Clip, vowel: str) -> list[Samples]:
        offered, pitch = lent[vowel, is_held_out(head.speaker)], pitch_hz(head.audio[-45 * MS :])
        drawn = [offered[at] for at in rng.permutation(len(offered))[:CANDIDATES]]
        return [tail for _, tail in sorted(drawn, key=lambda pair: abs(np.log(pair[0] / pitch)))[:1]]

    for halves in speakers.values():
        for head, long_head in zip(halves.heads, halves.long_heads, strict=True):
            initial, vowel = head.phones[0], CALL_VOWEL[head.phones[1]]
            own = halves.tails.get((vowel, "NG"))
            if initial in "PTK" or head.raised or rng.random() < (0.45 if initial in PLACE else 0.06):
                if tails := own or borrowed(head, vowel):
                    yield joined(head, any_of(tails, rng), "NG")
                if head.foreign:  # these are scarce, so each gets more tails
                    more = (tail for _ in range(MORE_TAILS) for tail in borrowed(head, vowel))
                    yield from (joined(head, tail, "NG") for tail in more)
                if halves.nasals and initial in "PTK" and head.phones[1] != "EH":
                    yield joined(long_head, any_of(halves.nasals, rng), "NG")
            codas = [
                coda for nucleus, coda in halves.tails if nucleus == vowel and coda not in ("N", "M", "NG")
            ]
            if initial in "PTK" and codas and rng.random() < 0.4:
                coda = str(rng.choice(codas))
                yield joined(head, any_of(halves.tails[vowel, coda], rng), coda)
