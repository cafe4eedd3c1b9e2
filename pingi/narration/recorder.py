"""Recording a voice line by line. The window and the terminal only show it and pass on the presses."""

from enum import StrEnum
from typing import NamedTuple

from pingi.board import Face
from pingi.narration.language import Language
from pingi.narration.listening import Status, TakeListener
from pingi.narration.narrator import Narrator
from pingi.narration.own_voice import Line, OwnVoice
from pingi.narration.topics import ANY_CHILD, FACES, name_topic, roll_topic, turn_topic
from pingi.players import FamilyColour, Participant, first_players
from pingi.rules import Family
from wittyvoice.audio.microphone import Microphone

# A longer line may have a breath in it, which must not end the take.
SHORT_LINE = 30
SHORT_PAUSE_S, LONG_PAUSE_S = 0.7, 1.2


class Part(StrEnum):
    """The values, like those of `Action`, are keys under `[labels]`."""

    DIE = "part-die"
    NAMES = "part-names"
    GAME = "part-game"


class Action(StrEnum):
    NEXT = "next"
    RETAKE = "retake"
    PLAY_BACK = "play-back"
    BACK = "back"
    FORWARD = "forward"
    STOP = "stop"


class Cue(NamedTuple):
    """A line to record, with the face or the family that it is about."""

    part: Part
    topic: str
    words: str
    face: Face | None = None
    colour: FamilyColour | None = None


def cues_for(language: Language, players: tuple[Participant, ...]) -> list[Cue]:
    """What the die needs comes first, and the colours that nobody plays come last."""
    words = {topic: wordings[0] for topic, wordings in language.lines.items()}
    any_child = words.pop(ANY_CHILD)
    playing = [player.colour for player in players or first_players(len(Family))]

    def turns(part: Part, colours: list[FamilyColour]) -> list[Cue]:
        return [Cue(part, turn_topic(one), words.pop(turn_topic(one)), colour=one) for one in colours]

    die = [Cue(Part.DIE, roll_topic(face), words.pop(roll_topic(face)), face) for face in FACES]
    die += turns(Part.DIE, playing)
    names = {
        name_topic(name): Cue(Part.NAMES, name_topic(name), any_child.replace("{name}", name), colour=colour)
        for colour, name in players
        if name
    }
    other_colours = turns(Part.GAME, [colour for colour in FamilyColour if colour not in playing])
    return [*die, *names.values(), *(Cue(Part.GAME, *line) for line in words.items()), *other_colours]


class Recorder:
    """Every take is stored at once, and makes its voice the narrator: stop at any time. Call `poll` often."""

    def __init__(
        self, voice: OwnVoice, players: tuple[Participant, ...], microphone: Microphone, narrator: Narrator
    ) -> None:
        """With no `players`, those that the die remembers. Given ones are remembered for it."""
        self.voice = voice
        self.language = narrator.voices.of(voice).language
        self.cues = cues_for(self.language, narrator.settings.seat(players))
        self.recorded = {cue.topic for cue in self.cues if voice.has(cue.topic)}
        self.listener = TakeListener(microphone)
        self.finished = False
        self._narrator = narrator
        self._is_new_take = False
        self.go_to(self._first_missing(0) or 0)

    @property
    def cue(self) -> Cue:
        return self.cues[self.index]

    @property
    def place(self) -> tuple[int, int]:
        """The line's number within its part, and how many lines that has."""
        in_part = [cue for cue in self.cues if cue.part is self.cue.part]
        return in_part.index(self.cue) + 1, len(in_part)

    @property
    def busy(self) -> bool:
        """Listening, or playing back."""
        return self.listener.listening or self._narrator.speaking

    @property
    def milestone(self) -> str | None:
        """The label for what has been reached: every line, or with this very take all that the die needs."""
        missing = {cue.part for cue in self.cues if cue.topic not in self.recorded}
        if self.listener.status is not Status.RECORDED:
            return None
        if not missing:
            return "all-recorded"
        completes_die = self._is_new_take and self.cue.part is Part.DIE and Part.DIE not in missing
        return "die-ready" if completes_die else None

    @property
    def advice(self) -> str:
        return self.language.labels[self.milestone or self.listener.status]

    def poll(self) -> None:
        if (take := self.listener.poll()) is not None:
            self.voice.keep({self.cue.topic: Line(self.cue.words, take)})
            self._is_new_take = self.cue.topic not in self.recorded
            self.recorded.add(self.cue.topic)
            self._narrator.switch_to(self.voice.name)
            self.do(Action.PLAY_BACK)

    def do(self, action: Action) -> None:
        match action:
            case Action.NEXT if self.listener.hears_words:  # Pressed as soon as the line was said.
                self.listener.end_now()
            case Action.NEXT if (missing := self._first_missing(self.index + 1)) is not None:
                self.go_to(missing)
            case Action.NEXT | Action.STOP:
                self.finished = True
            case Action.BACK | Action.FORWARD:
                self.go_to((self.index + (1 if action is Action.FORWARD else -1)) % len(self.cues))
            case Action.RETAKE:
                self._narrator.skip()
                self.listener.begin(SHORT_PAUSE_S if len(self.cue.words) <= SHORT_LINE else LONG_PAUSE_S)
            case Action.PLAY_BACK if self.cue.topic in self.recorded:
                if self.listener.listening:  # A retake is given up, and the old take stays.
                    self.listener.stop()
                self._narrator.speak((self.voice.line(self.cue.topic),))

    def go_to(self, index: int) -> None:
        """A line that is recorded is played, and one that is not is listened for."""
        self.index, self._is_new_take = index, False
        self.listener.stop()
        self.do(Action.PLAY_BACK if self.cue.topic in self.recorded else Action.RETAKE)

    def _first_missing(self, start: int) -> int | None:
        places = range(start, len(self.cues))
        return next((index for index in places if self.cues[index].topic not in self.recorded), None)
