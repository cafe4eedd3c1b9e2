"""Sets a friend a challenge, takes one up, or reads the reply."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from math import isfinite
from random import Random
from secrets import randbits

from wittyvoice.application.player import Player
from wittyvoice.history.storage.challenges import tries_at
from wittyvoice.history.storage.database import HistoryError, reading
from wittyvoice.play.challenge import CALLS, DEAL_BITS, Challenge, ChallengeDealer, Condition, Result
from wittyvoice.play.presets import Preset
from wittyvoice.play.records import RoundSummary, Unranked, median_score
from wittyvoice.play.round_info import DisplayKind, Input, Mode
from wittyvoice.rules.calls import Rules

_SETTING_ASIDE = {Unranked.APPEALED, Unranked.PAUSED, Unranked.TOO_MANY_VOIDS}


class DuelState(Enum):
    INVITED = auto()  # the cards are still to be played
    PLAYED = auto()  # so the code is the player's to send
    ANSWERED = auto()  # a friend has replied to the player's result


@dataclass(frozen=True)
class Duel:
    """A challenge as one player sees it."""

    challenge: Challenge
    state: DuelState

    @property
    def sides(self) -> tuple[Result | None, Result | None]:
        """The player's place first. Invited by a reply to somebody else, they see that person there."""
        sender, answered = self.challenge.sender, self.challenge.answered
        return (sender, answered) if self.state is DuelState.PLAYED else (answered, sender)

    @property
    def winner(self) -> int | None:
        """Which of the `sides`; None for a draw, while one is empty, and for keys against a voice."""
        first, second = self.sides
        if Condition.KEYS in self.differences:
            return None
        if first and second and (first.beats(second) or second.beats(first)):
            return int(second.beats(first))
        return None

    @property
    def differences(self) -> Condition:
        first, second = self.sides
        return first.conditions ^ second.conditions if first and second else Condition(0)


def received(challenge: Challenge, player: Player) -> Duel:
    """Whose a result is shows in its figures: names may be missing, shared or changed."""
    own = list(map(_figures, _tries(player, challenge.deal)))
    if answered := challenge.answered:
        for result, state in ((answered, DuelState.ANSWERED), (challenge.sender, DuelState.PLAYED)):
            if (result.median_ms, result.right) in own:
                return Duel(challenge, state)
    return Duel(challenge, DuelState.INVITED)


class ChallengeRound:
    """A player's round on a friend's cards, or on new ones."""

    def __init__(self, player: Player, against: Challenge | None = None) -> None:
        self._player, self.against = player, against
        self._deal = against.deal if against else randbits(DEAL_BITS)
        self._seen, self._dealer = bool(_tries(player, self._deal)), ChallengeDealer(self._deal)

    @property
    def preset(self) -> Preset:
        return Preset(
            Mode.CHALLENGE,
            Rules.COMPETITION,
            self._start_dealing,
            cards=CALLS,
            unranked=Unranked.CHALLENGE,
            seed=self._deal,
        )

    def outcome(self, summary: RoundSummary) -> Duel | None:
        """None if the round was left before its end."""
        if not summary.completed:
            return None
        info, unranked = summary.info, set(summary.unranked)
        unmeasured = info.delay is None or Unranked.MICROPHONE_CHANGED in unranked
        holds = {
            Condition.KEYS: info.input is Input.KEYS,
            Condition.TERMINAL: info.display is DisplayKind.TEXT,
            Condition.PLAIN_TABLE: info.variant.plain_table,
            Condition.DELAY_UNMEASURED: info.input is Input.VOICE and unmeasured,
            Condition.SEEN_BEFORE: self._seen,
            Condition.SET_ASIDE: bool(unranked & _SETTING_ASIDE),
        }
        conditions = Condition(sum(each for each in holds if holds[each]))
        name = self._player.name if self._player.has_name else ""
        result = Result(name, *_figures(summary.attempts_ms), conditions)
        times_ms = tuple(ms if isfinite(ms) else None for ms in summary.attempts_ms)
        answered = self.against.sender if self.against else None
        return Duel(Challenge(self._deal, result, times_ms, answered), DuelState.PLAYED)

    def _start_dealing(self, _: Random) -> ChallengeDealer:
        self._seen |= self._dealer.dealt > 0  # a restart deals the same cards again
        self._dealer = ChallengeDealer(self._deal)
        return self._dealer


def _figures(times_ms: Sequence[float]) -> tuple[int | None, int]:
    """The median, and the right calls."""
    median_ms = median_score(times_ms)
    return None if median_ms is None else round(median_ms), sum(map(isfinite, times_ms))


def _tries(player: Player, deal: int) -> list[list[float]]:
    with suppress(HistoryError), reading() as connection:  # the recorder tells the player of it
        return tries_at(connection, player.profile, deal)
    return []
