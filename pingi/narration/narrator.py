"""Turns topics into speech and captions."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from pingi.narration import sounds
from pingi.narration.built_in import CLIP_RATE_HZ, Sound, has_clip, load_clip
from pingi.narration.language import shipped_language
from pingi.narration.own_voice import Line
from pingi.narration.topics import is_count, name_topic, turn_topic
from pingi.narration.voices import Voices
from pingi.narration.wav_file import WavFile, open_wav_file
from pingi.players import Participant
from pingi.settings import Settings
from wittyvoice.audio.speaker import Speaker
from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.language import tr

BREATH_S = 0.3
VOLUME_STEP = 20
# A caption that nobody says stays as long as it takes a grown-up to read it out.
READING_S_PER_LETTER = 0.06


class NarratorOptions(NamedTuple):
    """As given on the command line."""

    seed: int = 0
    voice: str | None = None
    volume: int | None = None
    wav_file: Path | None = None


class Narrator:
    """Never blocks. Without a speaker it keeps the same pace, so that captions can be read."""

    def __init__(
        self,
        options: NarratorOptions,
        warn: Callable[[str], None],
        clock: Callable[[], float] = clock_s,
    ) -> None:
        self.warn, self._warn_once = warn, cache(warn)
        self.settings = Settings(warn)
        self.voices = Voices(self._warn_once)
        self.voice = self.voices.choose(options.voice, self.settings.voice)
        self._is_chosen = bool(options.voice or self.settings.voice)
        if options.volume is not None:
            self.settings.set_volume(options.volume)
        self.speaker: Speaker | WavFile | None = None
        self._was_audible = False
        self.lines: tuple[Line, ...] = ()  # What was said last.
        self._rng = Random(options.seed)
        self._clock = clock
        self._last_said: dict[str, str] = {}
        self._quiet_at_s = clock()

    def connect(self, speaker: Speaker | WavFile | None) -> None:
        self.speaker, self._was_audible = speaker, bool(speaker and speaker.working)
        if speaker:
            speaker.volume = self.settings.gain

    @property
    def audible(self) -> bool:
        return self.speaker is not None and self.speaker.working

    @property
    def left_s(self) -> float:
        """Until what is being said is over."""
        return max(0, self._quiet_at_s - self._clock())

    @property
    def speaking(self) -> bool:
        return self.left_s > 0

    @property
    def caption(self) -> str:
        return " ".join(line.words for line in self.lines)

    @property
    def labels(self) -> dict[str, str]:
        return self.voice.language.labels

    def offer_recording(self) -> None:
        """To a family that has chosen no narrator, and whose language has none."""
        if not (self._is_chosen or self.voice.own or self.voice.uses_clips):
            self.warn(
                tr(
                    "Nobody speaks this language yet. Record a voice with the microphone button, or with:"
                    " pingi voice record NAME"
                )
            )

    def topic_for(self, player: Participant, *, computer: bool = False) -> str:
        """The topic that calls the player: by name if this voice has recorded it, or else by colour."""
        by_name = name_topic(player.name)
        spoken = not computer and self._own_line(by_name)
        return by_name if spoken else turn_topic(player.colour, computer=computer)

    def say(self, *topics: str) -> None:
        """Interrupt what is being said. A hop's number joins the count so far, for caption and repeat."""
        lines = tuple(map(self._line, topics))
        counting_on = is_count(topics[0]) and topics[0] != "count-1"
        self.lines = self.lines + lines if counting_on else lines
        self.speak(lines)

    def speak(self, lines: tuple[Line, ...]) -> None:
        """Interrupt what is being said, and leave the caption as it is."""
        self.skip()
        breath = np.zeros(round(BREATH_S * CLIP_RATE_HZ), np.float32)
        speech = np.concatenate([piece for line in lines for piece in (breath, line.sound)][1:])
        self.play(speech)
        self._quiet_at_s = self._clock() + len(speech) / CLIP_RATE_HZ

    def play(self, sound: Sound) -> None:
        """Under whatever is being said."""
        if self.speaker:
            self.speaker.follow_the_default()
            self.speaker.play(sound, CLIP_RATE_HZ)
        if self._was_audible and not self.audible:
            self.warn(tr("The speaker has stopped. Going on with captions."))
        self._was_audible = self.audible

    def repeat(self) -> None:
        if self.lines:
            self.speak(self.lines)

    def skip(self) -> None:
        if self.speaker and self.speaking:
            self.speaker.stop()
        self._quiet_at_s = self._clock()

    def turn_volume(self, steps: int) -> None:
        """In a silence a few words show the new volume. They do not replace the line to repeat."""
        self.settings.set_volume(self.settings.volume + steps * VOLUME_STEP)
        if self.speaker:
            self.speaker.volume = self.settings.gain
            if not self.speaking:
                self.speak((self._line("volume"),))

    def switch_to(self, name: str) -> None:
        """Use this voice from now on, also in later sittings."""
        self.voice = self.voices.choose(None, name)
        self.settings.voice = name
        self.settings.save()

    def next_voice(self) -> None:
        keys = [voice.key for voice in self.voices.all()]
        place = keys.index(self.voice.key) if self.voice.key in keys else -1
        self.switch_to(keys[(place + 1) % len(keys)])

    def _line(self, topic: str) -> Line:
        if own := self._own_line(topic):
            return own
        language = (
            shipped_language(self.voice.language.code) if self.voice.uses_clips else self.voice.language
        )
        wordings = language.lines[topic]
        fresh = [words for words in wordings if words != self._last_said.get(topic)]
        words = self._last_said[topic] = self._rng.choice(fresh or wordings)
        if self.voice.uses_clips and has_clip(topic, language.code):
            try:
                return Line(words, load_clip(words, language.code))
            except WittyError as error:
                self._warn_once(tr("Going on without a line: {error}", error=error))
        sound = sounds.in_place_of(topic)
        reading = round(READING_S_PER_LETTER * len(words) * CLIP_RATE_HZ)
        return Line(words, np.pad(sound, (0, max(0, reading - len(sound)))))

    def _own_line(self, topic: str) -> Line | None:
        try:
            return self.voice.own.line(topic) if self.voice.own and topic in self.voice.own.takes else None
        except WittyError as error:
            self._warn_once(tr("{error}. Going on without it; record it again when you can.", error=error))
            return None


@contextmanager
def open_narrator(options: NarratorOptions, warn: Callable[[str], None]) -> Iterator[Narrator]:
    """On the speaker, or into a WAV file. Until there is a speaker, there are only captions."""
    narrator = Narrator(options, warn)  # First, so that a wrong voice leaves an old WAV file alone.
    with open_wav_file(options.wav_file) if options.wav_file else Speaker(optional=True) as speaker:
        if speaker.problem:
            warn(tr("No sound: {error}. Going on with captions.", error=speaker.problem))
        narrator.connect(speaker)
        yield narrator
