"""Vosk, held by a grammar to the words of the game."""

import contextlib
import json
import subprocess
import sys
from pathlib import Path

import numpy as np

from wittyvoice.audio.samples import RATE_HZ, Samples
from wittyvoice.hearing.models.bundled import ModelError
from wittyvoice.kit.language import tr
from wittyvoice.kit.language_choice import speak_as_wanted
from wittyvoice.rules.utterance import CALL_WORDS, Reading, Token

_TOKENS = {
    **{word.value: word for word in CALL_WORDS},
    **dict.fromkeys(("uh", "um", "hmm", "er", "ah"), Token.FILLER),
    "[fragment]": Token.FRAGMENT,
    "[unk]": Token.OTHER,
}
_ALTERNATIVES = 40
_TRIAL_TIMEOUT_S = 120


class VoskModel:
    def __init__(self, folder: Path) -> None:
        import vosk

        vosk.SetLogLevel(-4)  # even Kaldi's errors: ours say the same in one line
        # Vosk cannot open a path with non-ASCII letters on Windows, but it can open ".".
        inside = sys.platform == "win32" and not str(folder).isascii()
        try:
            with contextlib.chdir(folder) if inside else contextlib.nullcontext():
                self._model = vosk.Model("." if inside else str(folder))
        except Exception as error:  # Vosk raises the bare class
            raise ModelError(
                tr("the Vosk model in {folder} is damaged; download it again", folder=folder)
            ) from error
        known = [word for word in _TOKENS if self._model.vosk_model_find_word(word) >= 0]
        if missing := [word for word in (*CALL_WORDS, "[unk]") if word not in known]:
            raise ModelError(
                tr(
                    "the Vosk model in {folder} does not know {missing}; choose another",
                    folder=folder,
                    missing=", ".join(missing),
                )
            )
        self._recogniser = vosk.KaldiRecognizer(self._model, RATE_HZ, json.dumps(known))
        self._recogniser.SetMaxAlternatives(_ALTERNATIVES)

    def readings(self, audio: Samples) -> list[tuple[Reading, float]]:
        """The likeliest token sequences of one utterance, each with its log score."""
        self._recogniser.AcceptWaveform((audio * 32767).astype(np.int16).tobytes())
        alternatives = json.loads(self._recogniser.FinalResult()).get("alternatives", [])
        return [
            (tuple(_TOKENS[word] for word in found["text"].split()), float(found["confidence"]))
            for found in alternatives
        ]


def check_model(folder: Path) -> None:
    """Raise ModelError, naming what is wrong, unless the game can use this Vosk model."""

    def has(name: str) -> bool:
        return any((folder / part / name).is_file() for part in ("", "am", "graph"))

    if not folder.is_dir():
        if folder.is_file():
            raise ModelError(
                tr("the model {folder} is not a folder; unzip it and give the folder", folder=folder)
            )
        raise ModelError(tr("the model {folder} is not a folder; check the path", folder=folder))
    if not has("final.mdl"):
        inner = next(folder.glob("*/am/final.mdl"), None)
        if inner:
            raise ModelError(
                tr(
                    "{folder} is not a Vosk model: it has no am/final.mdl; try {parents}",
                    folder=folder,
                    parents=inner.parents[1],
                )
            )
        raise ModelError(tr("{folder} is not a Vosk model: it has no am/final.mdl", folder=folder))
    if has("HCLG.fst"):
        raise ModelError(
            tr(
                "the Vosk model in {folder} has a fixed graph and takes no grammar; use a small one",
                folder=folder,
            )
        )
    for name in ("HCLr.fst", "Gr.fst"):
        if not has(name):
            raise ModelError(
                tr(
                    "the Vosk model in {folder} takes no grammar: it has no graph/{name}",
                    folder=folder,
                    name=name,
                )
            )
    # A damaged graph can crash Vosk outright, so the first load is in a process of its own.
    # The download has no Python, and answers to this command itself: see scripts/download/start.py.
    command = [sys.executable, "-P", "-m", __name__, str(folder)]
    try:
        trial = subprocess.run(
            command,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_TRIAL_TIMEOUT_S,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise ModelError(
            tr(
                "the Vosk model in {folder} did not load in {trial_timeout_s} s; use a small one",
                folder=folder,
                trial_timeout_s=_TRIAL_TIMEOUT_S,
            )
        ) from error
    if trial.returncode:
        raise ModelError(
            trial.stdout.strip()
            or tr("the Vosk model in {folder} is damaged; download it again", folder=folder)
        )


if __name__ == "__main__":
    speak_as_wanted()
    try:
        VoskModel(Path(sys.argv[1])).readings(np.zeros(RATE_HZ, np.float32))
    except ModelError as problem:
        sys.stdout.buffer.write(str(problem).encode(errors="replace"))
        sys.exit(1)
