"""Reads and writes a folder of recordings whose names say which call each holds."""

import io
import re
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import soundfile

from wittyvoice.audio.files import AudioFileError, read_audio
from wittyvoice.audio.samples import RATE_HZ
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.hearing.waiting import FIRST_WAIT_S, SecondWordWait
from wittyvoice.kit import home
from wittyvoice.kit.language import tr
from wittyvoice.rules.utterance import CALL_WORDS, LONGEST_PAUSE_S, Token
from wittyvoice.voiceprint.fitting import MOST_TAKES
from wittyvoice.voiceprint.takes import CalibrationError, Take, first_call

SET_APART = "not-for-calibration"  # a subfolder that is not read
_MOST_ENTRIES = 2000


def label_of(path: Path) -> tuple[Token, ...]:
    """The call in the file's name, or else in its folder's: `Ping Pong 2.wav`, `ting/1.ogg`."""
    for name in (path.stem, path.parent.name):
        parts = re.findall("[a-z]+", re.sub("([ptk][io]ng)(?=[ptk][io]ng)", r"\1 ", name.lower()))
        if words := tuple(Token(part) for part in parts if part in CALL_WORDS):
            return words if len(words) <= 2 and len(set(words)) == len(words) else ()
    return ()


def read_takes(
    folder: Path, recogniser: Recogniser, wait: SecondWordWait, skipped: Callable[[str], None]
) -> list[Take]:
    """The pauses in the doubles are noted in `wait`."""
    if not folder.is_dir():
        raise CalibrationError(
            tr("{folder} is not a folder; give a folder of recordings such as ping_1.wav", folder=folder)
        )
    found = (path for path in folder.rglob("*") if SET_APART not in path.relative_to(folder).parts)
    entries = list(islice(found, _MOST_ENTRIES + 1))
    visible = sorted(path for path in entries if path.is_file() and not path.name.startswith("."))
    labels = {path: label_of(path.relative_to(folder)) for path in visible}
    if len(entries) > _MOST_ENTRIES or sum(map(bool, labels.values())) > MOST_TAKES:
        raise CalibrationError(
            tr(
                "{folder} holds too much; calibration takes at most {most_takes} recordings",
                folder=folder,
                most_takes=MOST_TAKES,
            )
        )
    takes = []
    for_singles, for_doubles = SecondWordWait(fixed_s=FIRST_WAIT_S), SecondWordWait(fixed_s=LONGEST_PAUSE_S)
    for path, words in labels.items():
        cutting = for_doubles if len(words) == 2 else for_singles
        try:
            if not words:
                skipped(tr("{path}: its name holds no call", path=path))
            elif (audio := first_call(recogniser, read_audio(path), cutting)) is None:
                skipped(tr("{path}: no short call was found in it", path=path))
            else:
                takes.append(Take(words, audio))
        except AudioFileError as error:
            skipped(str(error))
    for pause_s in for_doubles.pauses_s:
        wait.note(pause_s)
    return takes


def write_takes(folder: Path, takes: Sequence[tuple[str, Take]]) -> None:
    """Each with a word for where it came from, as in `king-kong_accepted_12.wav`."""
    for number, (origin, take) in enumerate(takes, 1):
        wav = io.BytesIO()
        soundfile.write(wav, take.audio / np.abs(take.audio).max(initial=1), RATE_HZ, format="WAV")
        home.write_atomically(folder / f"{'-'.join(take.words)}_{origin}_{number}.wav", wav.getvalue())
