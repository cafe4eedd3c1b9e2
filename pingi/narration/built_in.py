"""The built-in narrators' clips, rendered ahead of time from the shipped languages."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray

from pingi.narration.language import ENGLISH, shipped_language
from pingi.narration.topics import ANY_CHILD, is_count
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr

CLIPS = Path(__file__).with_name("clips")
CLIP_RATE_HZ = 24_000
SPOKEN_LANGUAGES = ("en", "fr")

Sound = NDArray[np.float32]


def has_clip(topic: str, code: str) -> bool:
    """No clip holds a child's name. Kokoro's French voice garbles a number alone, so there hops only tick."""
    return topic != ANY_CHILD and not (code == "fr" and is_count(topic))


def spoken_lines(code: str) -> list[str]:
    lines = shipped_language(code).lines
    return [wording for topic in lines if has_clip(topic, code) for wording in lines[topic]]


def clip_path(line: str, code: str = ENGLISH) -> Path:
    plain = unicodedata.normalize("NFD", line.lower().replace("'", "")).encode("ascii", "ignore").decode()
    return CLIPS / code / ("-".join(re.findall(r"[a-z]+", plain)) + ".ogg")


@lru_cache(maxsize=64)
def load_clip(line: str, code: str = ENGLISH) -> Sound:
    path = clip_path(line, code)
    try:
        samples: Sound = soundfile.read(path, dtype="float32")[0]
    except soundfile.SoundFileError as error:
        raise WittyError(
            tr("the narrator's clip {path} cannot be read; install wittyvoice again", path=path)
        ) from error
    return samples
