"""With the player's consent, the Climb's first stages and play teach the game their voice."""

from collections.abc import Sequence
from concurrent.futures import Future, wait
from dataclasses import replace

from wittyvoice.application.audio import Audio
from wittyvoice.application.player import Player
from wittyvoice.errors import WittyError
from wittyvoice.hearing.listener import Listener
from wittyvoice.hearing.thresholds import LEAD_S, TAIL_S
from wittyvoice.kit.language import tr
from wittyvoice.play import events
from wittyvoice.rules.calls import Call
from wittyvoice.rules.utterance import Utterance, Whose
from wittyvoice.rules.verdicts import Ruling, Verdict, Void
from wittyvoice.voiceprint import store
from wittyvoice.voiceprint.consent import load_consent, save_consent
from wittyvoice.voiceprint.learner import Learner
from wittyvoice.voiceprint.takes import Source, Take, is_only_a_call

_LONGEST_WAIT_S = 20.0


def consent_of(player: Player) -> bool | None:
    """None until they have been asked."""
    return load_consent(player.profile)


def record_consent(player: Player, given: bool) -> None:
    """Raises WittyError if the answer cannot be saved, since the earlier one then still holds."""
    save_consent(player.profile, given)


def take_of(listener: Listener, said: Utterance, call: Call) -> Take:
    """The audio of something just said, labelled as this call."""
    return Take(call.words, listener.audio_between(said.call_s - LEAD_S, said.end_s + TAIL_S))


def source_of(ruling: Ruling, *, prompted: bool) -> Source | None:
    """None for a call that must not be learnt. A fault is the player's own unless the call was shown."""
    if ruling.correct and ruling.flags:
        return None  # Sunday rules forgave a stumble
    if ruling.correct or ruling.void is Void.DOUBT:  # other void cards have sound that cannot be trusted
        return Source.PROMPTED if prompted else Source.ACCEPTED if ruling.correct else Source.VOID
    return Source.PROMPTED if prompted and ruling.verdict is Verdict.WRONG_CALL else None


class Learning:
    """Follows the turn loop's events. Calls stay in memory until their round is over, and consent given.

    After a round, a view looks at `has_question`, asks the player, and passes on the `answer`.
    """

    def __init__(self, player: Player, audio: Audio) -> None:
        self._player, self._audio = player, audio
        self._learner = Learner()
        self._job: Future[None] | None = None
        self._takes: list[Take] = []
        self._before_last_turn: list[Take] = []
        self._prompted = False
        self._last_fault: Take | None = None
        self._asked = False  # an answer that cannot be saved must not bring the question back

    @property
    def may_ask(self) -> bool:
        return (
            not (self._asked or self._player.by_keys or self._player.hands_free)
            and consent_of(self._player) is None
        )

    @property
    def has_question(self) -> bool:
        """Nobody is asked while every call is understood."""
        return any(take.source is not Source.ACCEPTED for take in self._takes) and self.may_ask

    def answer(self, given: bool) -> None:
        self._asked = True
        try:
            record_consent(self._player, given)
        except WittyError as error:
            self._player.warn(tr("Your choice is not remembered: {error}", error=error))
        self._hand_over()

    def follow(self, event: events.Event, listener: Listener | None) -> None:
        match event:
            case events.Started():
                self._learner.hold()
            case events.CardDealt():
                self._prompted = event.prompt is not None
            case events.Judged() if listener:
                self._note(event, listener)
            case events.Appealed() if self._last_fault:
                self._keep(replace(self._last_fault, source=Source.APPEALED))
            case events.TakenBack():
                self._takes = self._before_last_turn
            case events.Finished():
                self._hand_over()
                self._learner.release()

    def wait(self) -> None:
        """Until the last round has been learnt, for a program that is about to end."""
        wait([self._job] if self._job else [], _LONGEST_WAIT_S)

    def close(self) -> None:
        self._hand_over()
        self._learner.close()

    def _note(self, judged: events.Judged, listener: Listener) -> None:
        """The audio is taken now, since it may be gone when an appeal comes."""
        self._last_fault, turn, voice = None, judged.turn, judged.turn.ruling.voice
        self._before_last_turn = self._takes
        if judged.by_guest or not (voice and turn.expected) or voice.whose is Whose.ROOM:
            return
        if not is_only_a_call(voice):
            return
        take = take_of(listener, voice.shifted(judged.card_s), turn.expected)
        if source := source_of(turn.ruling, prompted=self._prompted):
            self._keep(replace(take, source=source))
        else:
            self._last_fault = take

    def _keep(self, take: Take) -> None:
        if take.could_be_a_call:
            self._takes = store.newest_of_each_kind([*self._takes, take])

    def _hand_over(self) -> None:
        if not self._takes:
            return
        given, self._before_last_turn = consent_of(self._player), []
        if given:
            self._learn(self._takes)
        if given is not None:
            self._takes = []

    def _learn(self, takes: Sequence[Take]) -> None:
        def report(job: Future[None]) -> None:
            try:
                job.result()
            except WittyError as error:
                self._player.warn(tr("This round taught the game nothing: {error}", error=error))

        self._job = self._learner.learn(takes, self._player.profile, self._audio.recogniser)
        self._job.add_done_callback(report)
