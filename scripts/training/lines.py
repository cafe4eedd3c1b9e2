"""What is said in a scene: a call, a double, a stumble, a remark or plain talk."""

from dataclasses import replace

from numpy.random import Generator
from scipy.signal import butter, lfilter

from scripts.training.cutting import MS, Clip, faded, vowel_start
from scripts.training.effort import creaky
from scripts.training.noises import at_full_scale, log_uniform
from scripts.training.phones import is_borderline
from scripts.training.shelves import Shelves
from wittyvoice.audio.samples import RATE_HZ

SOURCES = {"real": 0.46, "foreign": 0.24, "synthetic": 0.14, "syllable": 0.07, "near": 0.09}  # of calls
VOICED_SHARE = 0.24  # an English b, d or g is much like a French p, t or k
CREAKY_SHARE, RIME_SHARE = 0.27, 0.15
LONGEST_LONE_VOWEL_MS = 85  # of a word broken off with nothing after it; more is a call without its nasal


class Lines:
    """Draws the clips of one plot, in the order in which they are said."""

    def __init__(self, shelves: Shelves, rng: Generator) -> None:
        self.shelves, self.rng = shelves, rng

    def take(self, *shelves: str) -> Clip:
        """From the first of these shelves that is stocked; a small corpus may have only plain words."""
        return self.shelves.take(next(filter(self.shelves.has, shelves), "word"), self.rng)

    def call(self) -> Clip:
        rng = self.rng
        while True:
            source = rng.choice(list(SOURCES), p=list(SOURCES.values()))
            shelf = f"{source} {rng.integers(3)} {'IO'[rng.integers(2)]} {rng.random() > VOICED_SHARE}"
            if self.shelves.has(shelf):
                return self.take(shelf)

    def second_call(self, first: Clip, repeat: bool) -> Clip:
        """By the same speaker; mostly a call of the game, though players also say "ping-tong"."""
        options = self.shelves.calls_of[first.speaker]
        if repeat:
            options = [c for c in options if c.phones == first.phones]
        elif self.rng.random() < 0.65:
            options = [c for c in options if c.phones[0] == first.phones[0] and c.phones != first.phones]
        return options[self.rng.integers(len(options))] if options else self.whole_call()

    def whole_call(self) -> Clip:
        """With a nasal, since an open syllable beside another word is a word broken off, or a remark."""
        while len((call := self.call()).phones) < 3:
            pass
        return call

    def double(self, first: Clip) -> list[Clip]:
        chance = self.rng.random()
        if chance < 0.15 and self.shelves.has("double"):
            return [self.take("double")]
        if chance < 0.5 and len(first.audio) > 280 * MS:  # hurried, so that the first nasal is all but lost
            kept = max(230 * MS, int(len(first.audio) * self.rng.uniform(0.62, 0.9)))
            first = replace(first, audio=faded(first.audio[:kept], 0, 15))
        return [first, self.second_call(first, False)]

    def fragment(self, word: Clip) -> Clip:
        """The word broken off before its nasal; the vowel counts once 35 ms of it are heard."""
        vowel_ms, length_ms = (vowel_start(word) - word.onset) // MS, (len(word.audio) - word.onset) / MS
        longest_ms = vowel_ms + max(50, 0.38 * (length_ms - vowel_ms))
        if vowel_ms > 45 and self.rng.random() < 0.35:
            longest_ms = vowel_ms + 10  # only the burst and its breath
        kept_ms = int(self.rng.uniform(max(45, vowel_ms - 25), longest_ms))
        audio = faded(at_full_scale(word.audio)[: word.onset + kept_ms * MS], 0, self.rng.uniform(8, 30))
        return replace(
            word, kind="fragment", phones=word.phones[: 1 + (kept_ms > vowel_ms + 35)], audio=audio
        )

    def stutter(self, word: Clip) -> list[Clip]:
        chance = self.rng.random()
        broken = self.fragment(self.second_call(word, self.rng.random() < 0.75))
        if chance < 0.25:
            return [word, self.second_call(word, True)]
        if chance < 0.32:
            return [broken, word, self.second_call(word, False)]
        if chance < 0.37:
            return [word, broken, self.second_call(word, False)]
        is_short = len(broken.audio) - vowel_start(broken) <= LONGEST_LONE_VOWEL_MS * MS
        if chance < 0.45 and len(broken.phones) > 1 and is_short:
            return [broken]
        return [broken] * (1 + (chance > 0.94)) + [word]

    def stop_word(self) -> Clip:
        if self.rng.random() < 0.2:
            return self.take("stop syllable", "stop T")
        return self.take(f"stop {'PTKPTKPTKBDG'[self.rng.integers(12)]}")

    def rime(self) -> Clip:
        """A word without its stop, or a network would tell fillers from calls by their dull, low voice."""
        rng = self.rng
        while True:
            word = self.whole_call() if rng.random() < 0.5 else self.stop_word()
            rime = word.audio[vowel_start(word) + int(rng.uniform(40, 80) * MS) :]  # past the transition
            if len(word.phones) <= 3 and not word.is_double and len(rime) > 170 * MS:
                audio = faded(rime, rng.uniform(15, 70), 20)
                return replace(word, kind="filler", phones=("AH",), audio=audio, onset=5 * MS)
            if rng.random() < 0.02:  # a small corpus may have no word that is long enough
                return self.take("real uh")

    def filler(self) -> Clip:
        """Held real vowels far outnumber hums and fillers said whole, so the shelves are balanced."""
        rng = self.rng
        sound = rng.choice(["uh", "hum", "er"], p=[0.5, 0.38, 0.12])
        clip = self.take(f"{rng.choice(['real', 'whole'], p=[0.75, 0.25])} {sound}", "real uh")
        if (chance := rng.random()) < RIME_SHARE:
            clip = self.rime()
        elif chance < RIME_SHARE + CREAKY_SHARE:
            clip = replace(clip, audio=creaky(clip.audio, rng))
        if rng.random() < 0.7:
            return clip
        # Through a thin microphone a hum loses its bass, and must still not pass for "ing".
        thinning = butter(rng.integers(1, 3), log_uniform(rng, 400, 2200), "highpass", fs=RATE_HZ)
        return replace(clip, audio=at_full_scale(lfilter(*thinning, clip.audio)))

    def talk(self) -> Clip:
        return self.take("phrase" if self.rng.random() < 0.5 else "word")

    def remark(self) -> Clip:
        """What follows a call: a laugh, an "ah" or a word."""
        chance = self.rng.random()
        if chance < 0.2:
            return self.take("laugh", "breath")
        return self.filler() if chance < 0.45 else self.stop_word() if chance < 0.65 else self.talk()

    def of(self, plot: str) -> list[Clip]:
        word, chance = self.whole_call(), self.rng.random()
        match plot:
            case "call" | "whisper":
                return [self.call()]
            case "double":
                return self.double(word)
            case "stutter":
                return self.stutter(word)
            case "filler" if chance < 0.05:
                return [word, self.filler(), self.second_call(word, False)]
            case "filler":
                return [self.filler()] if chance < 0.5 else [self.filler(), word]
            case "remark":
                return [*(self.double(word) if chance < 0.12 else [word]), self.remark()]
            case "stop word":
                return [self.stop_word()]
            case "near miss" | "opening":
                return [self.take(plot)]
            case "talk":
                other = self.talk()
                return [other] if chance < 0.88 or is_borderline(other.phones) else [other, word]
            case "phrase":
                return [self.take("phrase")]
            case "laugh":
                return [self.take("laugh", "breath")]
        return []
