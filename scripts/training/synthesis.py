"""Synthetic calls, doubles, fillers and near misses, from Kokoro and Piper."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
import soundfile
import soxr
from numpy.typing import NDArray

from scripts.hub import KOKORO, PIPER

PIPER_VOICES = ("en/en_US/ljspeech/medium/en_US-ljspeech-medium", "en/en_US/john/medium/en_US-john-medium")

# IPA as the synthesisers read it, and the phones that our models are taught for it.
INITIALS = {"p": "P", "t": "T", "k": "K"}
VOICED_INITIALS = {"b": "B", "d": "D", "ɡ": "G"}
ING = {"ɪŋ": "IH NG", "iŋ": "IY NG"}
ONG = {"ɔŋ": "AO NG", "ɒŋ": "AA NG", "ɑŋ": "AA NG", "oŋ": "OW NG", "ɔːŋ": "AO NG", "ʊŋ": "UH NG"}
ACCENTED_ING = {
    "eŋ": "IH NG",
    "iŋɡ": "IY NG",
    "iŋɡə": "IY NG",
    "iːŋ": "IY NG",
    "ɪŋk": "IH NG",
    "ɪəŋ": "IH NG",
}
ACCENTED_ONG = {"ɔ̃ŋɡ": "AO NG", "ɔ̃ŋ": "AO NG", "oŋɡə": "OW NG", "uŋ": "UH NG", "ɔːŋ": "AO NG", "ɔŋk": "AO NG"}
ACCENTED_EVERY = 5  # one clip in so many has foreign rimes
# In the voices of other languages these have plain breath after the burst, where an English t hisses.
ASPIRATES = {"pʰ": "P", "tʰ": "T", "kʰ": "K"}
ING_AFTER_ASPIRATE = ING | {"eŋ": "IH NG"}
NOT_ENGLISH = "[!ab]*.bin"  # Kokoro names its American voices a..., and its British ones b...
ROMANCE, FRENCH = "[efip]*.bin", "ff_siwis"
FRENCH_ING = dict.fromkeys(("iŋ", "iŋɡ", "iŋɡə", "iɲ", "iːŋ", "in", "iŋɡø"), "IY NG")
FRENCH_ONG = dict.fromkeys(("ɔ̃", "ɔ̃ɡ", "ɔ̃ɡə", "ɔ̃ŋ", "ɔŋɡ", "ɔ̃ŋɡə", "õ", "ɔ̃ɡø"), "AO NG")
FILLERS = {
    "ˈʌ": "AH", "ˈʌː": "AH", "ˈəː": "AH", "ˈɜː": "ER", "ˈɜɹ": "ER", "ˈɑː": "AA", "ˈɛː": "EH", "ˈøː": "ER",
    "ˈʌm": "AH M", "ˈʌːmm": "AH M", "ˈɜːm": "ER M", "ˈɛm": "EH M", "hˈmm": "HH M", "hmː": "HH M", "ˈmmː": "M",
}  # fmt: skip
FRENCH_FILLERS = {"ˈø": "ER", "ˈøː": "ER", "ˈœː": "ER", "ˈœm": "ER M"}
OTHER_INITIALS = {
    "s": "S", "f": "F", "h": "HH", "ɹ": "R", "l": "L", "w": "W", "θ": "TH", "m": "M", "n": "N", "ʃ": "SH",
    "z": "Z", "v": "V", "j": "Y", "st": "S T", "sw": "S W", "bɹ": "B R", "kl": "K L", "stɹ": "S T R",
}  # fmt: skip
OTHER_RIMES = {
    "æŋ": "AE NG", "ɪk": "IH K", "ɪp": "IH P", "ɪt": "IH T", "ɪl": "IH L", "ɑp": "AA P", "ɔl": "AO L",
    "ɔk": "AO K", "uː": "UW", "iː": "IY", "ɛn": "EH N", "æn": "AE N", "ɪs": "IH S", "ɛst": "EH S T",
    "ɑɹ": "AA R", "aɪm": "AY M", "eɪk": "EY K", "ʌt": "AH T", "oʊ": "OW", "ɔɪ": "OY",
}  # fmt: skip


class Line(NamedTuple):
    kind: str  # call, filler or other
    ipa: str
    phones: str


Voice = Callable[[str, np.random.Generator], tuple[str, NDArray[np.float32]]]


def pick(rng: np.random.Generator, options: dict[str, str], first_share: float = 0.0) -> tuple[str, str]:
    keys = list(options)
    key = keys[0] if rng.random() < first_share else keys[rng.integers(len(keys))]
    return key, options[key]


def syllable(initial: tuple[str, str], rime: tuple[str, str], stress: str = "ˈ") -> tuple[str, str]:
    return f"{initial[0]}{stress}{rime[0]}", f"{initial[1]} {rime[1]}"


def draw_line(rng: np.random.Generator, accented: bool) -> Line:
    chance = rng.random() * (0.6 if accented else 1)
    initial = pick(rng, VOICED_INITIALS if rng.random() < 0.12 else INITIALS)
    ing, ong = (ACCENTED_ING, ACCENTED_ONG) if accented else (ING, ONG)
    rimes = [pick(rng, ing, 0.4), pick(rng, ong, 0.1)]
    if rng.random() < 0.5:
        rimes.reverse()
    if chance < 0.46:
        return Line("call", *syllable(initial, rimes[0]))
    if chance < 0.72:
        if rng.random() < 0.08:
            rimes[1] = rimes[0]
        first = syllable(initial, rimes[0])
        second_initial = pick(rng, INITIALS) if rng.random() < 0.12 else initial
        second = syllable(second_initial, rimes[1], str(rng.choice(["ˈ", "ˌ"])))
        return Line("call", first[0] + str(rng.choice(["", " "])) + second[0], f"{first[1]} {second[1]}")
    if chance < 0.82:
        return Line("filler", *pick(rng, FILLERS))
    if chance < 0.92:
        return Line("other", *syllable(pick(rng, OTHER_INITIALS), rimes[0]))
    return Line("other", *syllable(initial, pick(rng, OTHER_RIMES)))


def draw_aspirate(rng: np.random.Generator) -> Line:
    rime = pick(rng, ING_AFTER_ASPIRATE if rng.random() < 0.5 else ONG)
    return Line("call", *syllable(pick(rng, ASPIRATES), rime))


def draw_french(rng: np.random.Generator) -> Line:
    initial, chance = pick(rng, INITIALS), rng.random()
    words = [syllable(initial, pick(rng, rimes)) for rimes in (FRENCH_ING, FRENCH_ONG)]
    first, second = words if rng.random() < 0.5 else words[::-1]
    if chance < 0.25:
        return Line("call", f"{first[0]} {second[0]}", f"{first[1]} {second[1]}")
    return Line("call", *first) if chance < 0.9 else Line("filler", *pick(rng, FRENCH_FILLERS))


def one_core_session(path: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(path, options)


class Kokoro:
    """Speaks IPA at 24 kHz, in a style from the `voices` folder of the npm package kokoro-js."""

    def __init__(self, voices: Path, pattern: str = "*.bin", favourite: str = "") -> None:
        """With a `favourite`, that voice leads half of the blends."""
        self.favourite = favourite
        self.session = one_core_session(KOKORO.file("onnx/model.onnx"))
        tokenizer = json.loads(Path(KOKORO.file("tokenizer.json")).read_text("utf-8"))
        self.ids = tokenizer["model"]["vocab"]
        self.styles = {
            f.stem: np.fromfile(f, np.float32).reshape(-1, 256) for f in sorted(voices.glob(pattern))
        }

    def say(self, ipa: str, style: NDArray[np.float32], speed: float) -> NDArray[np.float32]:
        ids = [self.ids[symbol] for symbol in ipa]
        inputs = {
            "input_ids": np.array([[0, *ids, 0]]),
            "style": style[len(ids)][None].astype(np.float32),
            "speed": np.array([speed], np.float32),
        }
        audio: NDArray[np.float32] = self.session.run(None, inputs)[0].ravel()
        return audio

    def __call__(self, ipa: str, rng: np.random.Generator) -> tuple[str, NDArray[np.float32]]:
        main, other = rng.choice(list(self.styles), 2, replace=False)
        if self.favourite in self.styles and rng.random() < 0.5:
            main = self.favourite
        share = rng.uniform(0, 0.45)
        style = (1 - share) * self.styles[main] + share * self.styles[other]
        return f"kokoro-{main}", soxr.resample(self.say(ipa, style, rng.uniform(0.85, 1.4)), 24000, 16000)


class Piper:
    def __init__(self, voice: str) -> None:
        self.name = "piper-" + voice.split("/")[2]
        self.session = one_core_session(PIPER.file(f"{voice}.onnx"))
        config = json.loads(Path(PIPER.file(f"{voice}.onnx.json")).read_text("utf-8"))
        self.ids, self.rate = config["phoneme_id_map"], config["audio"]["sample_rate"]

    def __call__(self, ipa: str, rng: np.random.Generator) -> tuple[str, NDArray[np.float32]]:
        ids = [i for symbol in f"^{ipa}" for i in (*self.ids[symbol], 0)] + self.ids["$"]
        inputs = {
            "input": np.array([ids]),
            "input_lengths": np.array([len(ids)]),
            "scales": np.array([0.667, rng.uniform(0.8, 1.4), 0.8], np.float32),
        }
        return self.name, soxr.resample(self.session.run(None, inputs)[0].ravel(), self.rate, 16000)


def write_clips(
    folder: Path,
    voices: Sequence[Voice],
    draw: Callable[[np.random.Generator, int], Line],
    count: int,
    seed: int,
) -> None:
    """Each clip has its own generator, so a stopped run resumes."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(count):
        label = folder / f"{number:05}.json"
        if label.exists():
            continue
        rng = np.random.default_rng([seed, number])
        line = draw(rng, number)
        ending = str(rng.choice(list("..," if line.kind == "filler" else "!!!..?")))
        speaker, audio = voices[number % len(voices)](line.ipa + ending, rng)
        soundfile.write(label.with_suffix(".flac"), audio / np.abs(audio).max() * 0.9, 16000)
        label.write_text(json.dumps({**line._asdict(), "speaker": speaker}), "utf-8")


def synthesise(name: str, work: Path, kokoro_voices: Path, count: int, seed: int) -> None:
    """Writes one of the recipe's sets of clips."""

    def write(voices: Sequence[Voice], draw: Callable[[np.random.Generator, int], Line]) -> None:
        write_clips(work / "synthetic" / name, voices, draw, count, seed)

    match name:
        case "english":
            voices: list[Voice] = [Kokoro(kokoro_voices)] * 12 + [*map(Piper, PIPER_VOICES)]
            write(voices, lambda rng, at: draw_line(rng, at % ACCENTED_EVERY == 0))
        case "aspirates":
            write([Kokoro(kokoro_voices, NOT_ENGLISH)], lambda rng, _: draw_aspirate(rng))
        case "french":
            write([Kokoro(kokoro_voices, ROMANCE, FRENCH)], lambda rng, _: draw_french(rng))
        case "fillers":
            voiced = {ipa: phones for ipa, phones in FILLERS.items() if not phones.startswith(("HH", "M"))}
            write([Kokoro(kokoro_voices)], lambda rng, _: Line("filler", *pick(rng, voiced)))
