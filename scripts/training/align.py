"""Find the words and phones of every corpus recording with PocketSphinx.

Other languages are aligned by the same English model, through the nearest English sounds.
"""

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import soundfile
from pocketsphinx import Decoder

from scripts.training.corpus import Recording

# IPA, longest spellings first. Whatever is missing, such as stress and length, is passed over.
NEAREST_PHONES = {
    "ɔ̃": "AO NG", "ɑ̃": "AA NG", "ɛ̃": "AE NG", "œ̃": "AH NG", "tʃ": "CH", "dʒ": "JH", "tɕ": "CH", "dʑ": "JH",
    "aɪ": "AY", "aʊ": "AW", "ɔɪ": "OY", "ɔø": "OY", "eɪ": "EY", "oʊ": "OW",
    **dict.fromkeys("iy", "IY"), **dict.fromkeys("ɪʏɨᵻ", "IH"), **dict.fromkeys("aəɐʌ", "AH"),
    **dict.fromkeys("ɜøœɚ", "ER"), **dict.fromkeys("ɔɒ", "AO"), **dict.fromkeys("rɾʁɹ", "R"),
    **dict.fromkeys("hxçħ", "HH"), **dict.fromkeys("ʃɕʂ", "SH"), **dict.fromkeys("ʒʑ", "ZH"),
    **dict.fromkeys("ɡgɣ", "G"), **dict.fromkeys("jʎʝ", "Y"), **dict.fromkeys("wɥ", "W"),
    "e": "EY", "ɛ": "EH", "æ": "AE", "ɑ": "AA", "o": "OW", "ʊ": "UH", "u": "UW", "ŋ": "NG", "ɲ": "N Y",
    "θ": "TH", "ð": "DH", "β": "V", "q": "K", **{letter: letter.upper() for letter in "ptkbdfvszmnl"},
}  # fmt: skip
LONG_SOURCES = ("librispeech", "speechocean")
CUT_SHORT = "emodb"  # its takes end after two seconds, and their texts do not
SEARCHES: dict[str, dict[str, float]] = {
    "plain": {},
    "quick": {"ds": 2, "topn": 2},  # at half the frame rate, for the long sources
    "wide": {"beam": 1e-200, "wbeam": 1e-200, "pbeam": 1e-200},  # other languages fit badly
}
MOST_TAKES = 500
ESPEAK_VOICES = {"en": "en-us", "ar": None}  # the Arabic text is IPA already


def spelt_out(word: str, language: str) -> str:
    ipa = word
    if voice := ESPEAK_VOICES.get(language, language):
        command = ["espeak-ng", "-q", "--ipa", "-v", voice, "--stdin"]
        ipa = subprocess.run(command, input=word, capture_output=True, text=True, check=True).stdout
    if language == "de":
        ipa = ipa.replace("ɑ", "a")  # eSpeak's long a is no O
    sounds = re.findall("|".join(NEAREST_PHONES), re.sub(r"\(\w+\)", "", ipa))
    return " ".join(NEAREST_PHONES[sound] for sound in sounds) or "AH"


def in_dictionary(decoder: Decoder, text: str, language: str) -> str:
    """The text in words that the decoder knows, having taught it those that it lacked."""
    names = []
    for word in re.findall(r"[\w'ː]+", text.lower()):
        names.append(word if language == "en" else f"{language}_{word}")
        if not decoder.lookup_word(names[-1]):
            decoder.add_word(names[-1], spelt_out(word, language), False)
    return " ".join(names)


def decode(decoder: Decoder, pcm: bytes) -> None:
    decoder.start_utt()
    decoder.process_raw(pcm, full_utt=True)
    decoder.end_utt()


def as_far_as_heard(decoder: Decoder, pcm: bytes, text: str) -> str:
    """The start of a text whose recording breaks off."""
    words = text.split()
    onwards = [(at, at + 1, 1.0, word) for at, word in enumerate(words)]
    ends = [(at, len(words), 1.0) for at in range(1, len(words))]
    decoder.add_fsg("start", decoder.create_fsg("start", 0, len(words), onwards + ends))
    decoder.activate_search("start")
    decode(decoder, pcm)
    return decoder.hyp().hypstr if decoder.hyp() else text


def aligned_words(decoder: Decoder, pcm: bytes, text: str) -> list[dict[str, Any]]:
    """Each word with its phones as (name, first frame, frame count), at 100 frames a second."""
    decoder.set_align_text(text)
    decode(decoder, pcm)
    decoder.set_alignment()
    decode(decoder, pcm)
    return [
        {"word": word.name, "phones": [(p.name, p.start, p.duration) for p in word]}
        for word in decoder.get_alignment()
    ]


def read_alignments(work: Path) -> dict[str, list[dict[str, Any]]]:
    index = work / "alignments.jsonl"
    rows = map(json.loads, index.read_text("utf-8").splitlines() if index.exists() else [])
    return {row["name"]: row["words"] for row in rows}


def worth_aligning(recordings: Sequence[Recording], transcripts: Mapping[str, str]) -> Iterator[Recording]:
    """Those that have a text, but not every take of one word."""
    takes: Counter[str] = Counter()
    for recording in recordings:
        text = recording.text or transcripts.get(recording.name, "")
        if recording.initial is not None:  # see first_syllables.py
            continue
        takes[text] += 1
        if text and takes[text] <= MOST_TAKES and recording.kind in ("word", "sentence", "shouted"):
            yield replace(recording, text=text)


def align_corpus(recordings: Sequence[Recording], transcripts: Mapping[str, str], work: Path) -> None:
    """Append to `alignments.jsonl`, skipping the recordings that it already holds."""

    def new_decoder(search: str) -> Decoder:
        return Decoder(samprate=16000, lm=None, bestpath=False, loglevel="FATAL", **SEARCHES[search])

    done, decoders = read_alignments(work), {search: new_decoder(search) for search in SEARCHES}
    with (work / "alignments.jsonl").open("a", encoding="utf-8") as out:
        for recording in worth_aligning(recordings, transcripts):
            if recording.name in done:
                continue
            search = "plain" if recording.language == "en" else "wide"
            search = "quick" if recording.name.startswith(LONG_SOURCES) else search
            pcm = soundfile.read(recording.path, dtype="int16")[0].tobytes()
            try:
                text = in_dictionary(decoders[search], recording.text, recording.language)
                if recording.name.startswith(CUT_SHORT):
                    heard = as_far_as_heard(decoders[search], pcm, text)
                    words = aligned_words(decoders[search], pcm, heard)[: None if heard == text else -1]
                else:
                    words = aligned_words(decoders[search], pcm, text)
            except RuntimeError:  # no path through the text, which leaves the decoder unusable
                decoders[search], words = new_decoder(search), []
            print(json.dumps({"name": recording.name, "words": words}), file=out, flush=True)
