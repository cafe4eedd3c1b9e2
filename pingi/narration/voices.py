"""The narrators to choose from: one for each language, and a family's own."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from pingi.narration.built_in import SPOKEN_LANGUAGES
from pingi.narration.language import (
    ENGLISH,
    Language,
    find_language,
    load_languages,
    shipped_language,
)
from pingi.narration.own_voice import LONGEST_VOICE_NAME, OwnVoice, VoiceError, load_own_voice, own_voices
from pingi.players import clean_name
from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr
from wittyvoice.kit.language_choice import wanted_languages


@dataclass(frozen=True)
class Voice:
    language: Language
    own: OwnVoice | None = None

    @property
    def name(self) -> str:
        return self.own.name if self.own else self.language.name

    @property
    def key(self) -> str:
        """What it is remembered by."""
        return self.own.name if self.own else self.language.code

    @property
    def uses_clips(self) -> bool:
        """Whether a built-in narrator says the lines that are not recorded. If not, a sound stands in."""
        return self.language.code == ENGLISH if self.own else self.language.code in SPOKEN_LANGUAGES


class Voices:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.languages = load_languages(warn)
        self._warn = warn

    def all(self) -> list[Voice]:
        return [*map(Voice, self.languages.values()), *map(self.of, own_voices(self._warn))]

    def of(self, own: OwnVoice) -> Voice:
        """If its language's file has gone, the captions are English, and still no English is spoken."""
        unknown = replace(shipped_language(ENGLISH), code=own.language, name=own.language)
        return Voice(self.languages.get(own.language, unknown), own)

    def choose(self, asked: str | None, remembered: str) -> Voice:
        """Only a name that was `asked` for and is not there is an error. Other trouble is told to `warn`."""
        if asked is None and not remembered:
            return self._for_the_system()
        name = remembered if asked is None else asked
        try:
            if own := load_own_voice(name):
                return self.of(own)
        except VoiceError as error:
            trouble = str(error)
        else:
            if language := self._language_called(name):
                return Voice(language)
            trouble = tr("there is no voice {name!r:.70}; see: pingi voice list", name=name)
            if asked is not None:
                raise WittyError(trouble)
        self._warn(tr("Going on with the usual narrator: {trouble}", trouble=trouble))
        return self._for_the_system()

    def to_record(self, name: str, language: str | None, unless_told: str) -> OwnVoice:
        """The voice of this name, or a new one that is stored with its first take."""
        name = clean_name(name, LONGEST_VOICE_NAME)
        if not name:
            raise WittyError(tr("a voice needs a name"))
        code = None if language is None else find_language(language).code
        if own := load_own_voice(name):
            if code not in (None, own.language):
                speaks = self.of(own).language.name
                raise WittyError(
                    tr(
                        "{name} speaks {speaks}, and languages are not mixed; choose another name",
                        name=own.name,
                        speaks=speaks,
                    )
                )
            return own
        if self._language_called(name):
            raise WittyError(
                tr("{name!r} is the name of a language's own narrator; choose another", name=name)
            )
        return OwnVoice(name, code or (unless_told if unless_told in self.languages else ENGLISH))

    def language_to_record(self, in_use: Voice) -> Language:
        """That of the voice in use; but the built-in English one may be standing in for the system's."""
        standing_in = not in_use.own and in_use.language.code == ENGLISH
        return self.languages[self._system_language()] if standing_in else in_use.language

    def _language_called(self, name: str) -> Language | None:
        return next((language for language in self.languages.values() if language.is_called(name)), None)

    def _for_the_system(self) -> Voice:
        """A voice that speaks the system's language, built in or the family's; failing that, its captions."""
        code = self._system_language()
        if code in SPOKEN_LANGUAGES:
            return Voice(self.languages[code])
        speakers = (own for own in own_voices(self._warn) if own.language == code)
        return next(map(self.of, speakers), Voice(self.languages[code]))

    def _system_language(self) -> str:
        return next((code for code in wanted_languages() if code in self.languages), ENGLISH)
