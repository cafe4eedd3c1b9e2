"""The models that the scripts take from the Hugging Face hub, each at a fixed revision."""

from typing import NamedTuple

from huggingface_hub import hf_hub_download


class HubModel(NamedTuple):
    repository: str
    revision: str

    def file(self, name: str) -> str:
        return str(hf_hub_download(self.repository, name, revision=self.revision))


KOKORO = HubModel("onnx-community/Kokoro-82M-v1.0-ONNX", "1939ad2a8e416c0acfeecc08a694d14ef25f2231")
PIPER = HubModel("rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")
WAV2VEC2 = HubModel("facebook/wav2vec2-base-960h", "22aad52d435eb6dbaf354bdad9b0da84ce7d6156")
WHISPER_BASE = HubModel("openai/whisper-base", "e37978b90ca9030d5170a5c07aadb050351a65bb")
WHISPER_SMALL = HubModel("openai/whisper-small", "973afd24965f72e36ca33b3055d56a652f456b4d")
