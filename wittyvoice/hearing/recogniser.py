"""What was said in one utterance: Vosk's readings, the verifier's opinion and the player's calibration."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Protocol

from safetensors import SafetensorError

from wittyvoice.audio.samples import Samples
from wittyvoice.hearing.adaptation import Adaptation, Embeddings, word_embeddings
from wittyvoice.hearing.certainty import FLOOR, OUTSIDE_FLOOR, Evidence, Heard, decide, read_weights
from wittyvoice.hearing.models.acoustic import read_network
from wittyvoice.hearing.models.bundled import ModelError
from wittyvoice.hearing.models.spectra import levelled
from wittyvoice.hearing.models.tdnn import Tdnn, Tensor
from wittyvoice.hearing.models.verifier import Opinion, Verifier
from wittyvoice.hearing.models.voice import VoiceDetector
from wittyvoice.hearing.models.vosk_model import VoskModel
from wittyvoice.kit.language import tr
from wittyvoice.rules.utterance import Reading


class Examined(NamedTuple):
    """An utterance as calibration needs it."""

    readings: list[Reading]
    scores: Tensor
    embeddings: Embeddings


class AnyRecogniser(Protocol):
    """All that the stream asks of the models."""

    voice: VoiceDetector

    def recognise(self, audio: Samples) -> Heard:
        """The chance of each reading of one utterance, cut with the stream's margins."""


class Recogniser:
    """Holds the models, and weighs what they make of an utterance. Use it from one thread at a time."""

    def __init__(self, models: Path, vosk_folder: Path | None = None, encoder: Path | None = None) -> None:
        self._models = models
        self.vosk_folder = vosk_folder
        self.voice = VoiceDetector(models / "voice.npz")
        self._vosk = VoskModel(vosk_folder or models / "vosk")
        try:
            self._verifier = Verifier(encoder, models / "verifier.npz") if encoder else None
        except (OSError, SafetensorError) as error:
            raise ModelError(
                tr(
                    "{encoder} is damaged; download Better hearing again in Settings, under My voice,"
                    " or run: wittyvoice models get verifier",
                    encoder=encoder,
                )
            ) from error
        self.adaptation: Adaptation | None = None
        self.notice: str | None = None  # why the player's calibration could not be used

    @property
    def has_verifier(self) -> bool:
        return self._verifier is not None

    @cached_property
    def _weights(self) -> Tensor:
        return read_weights(self._models / "certainty.json", self.has_verifier)

    @cached_property
    def _acoustic(self) -> Tdnn:
        return read_network(self._models / "vosk/am/final.mdl")

    def evidence(self, audio: Samples) -> tuple[Evidence, Opinion | None]:
        """`audio` has been `levelled`."""
        opinion = self._verifier.opinion(audio) if self._verifier else None
        floor = OUTSIDE_FLOOR if self.vosk_folder else FLOOR
        return Evidence.gather(self._vosk.readings(audio), opinion, floor), opinion

    def examine(self, audio: Samples) -> Examined:
        evidence, opinion = self.evidence(audio := levelled(audio))
        embeddings = word_embeddings(self._acoustic, audio, opinion)
        return Examined(evidence.readings, evidence.features() @ self._weights, embeddings)

    def recognise(self, audio: Samples) -> Heard:
        if adaptation := self.adaptation:  # read once, since learning replaces it from its own thread
            readings, scores, embeddings = self.examine(audio)
            return decide(readings, adaptation.adjusted(readings, scores, embeddings))
        evidence, _ = self.evidence(levelled(audio))
        return decide(evidence.readings, evidence.features() @ self._weights)
