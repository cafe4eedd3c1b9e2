"""A challenge and its results in words."""

from typing import NamedTuple

from wittyvoice.application.challenge import Duel, DuelState
from wittyvoice.kit.language import marked, tr
from wittyvoice.play.brief import Brief, Challenger
from wittyvoice.play.challenge import CALLS, Challenge, Condition, Result
from wittyvoice.ui.wording.messages import capitalised
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.numbers import milliseconds

NO_CODE = marked("A challenge that is left early has no code.")

_TAGS = {
    Condition.KEYS: marked("by keys"),
    Condition.TERMINAL: marked("in the terminal"),
    Condition.PLAIN_TABLE: marked("plain table"),
    Condition.DELAY_UNMEASURED: marked("microphone’s delay not measured"),
    Condition.SEEN_BEFORE: marked("cards seen before"),
    Condition.SET_ASIDE: marked("cards appealed, paused or often void"),
}
_TOLD_IF_THEY_DIFFER = Condition.TERMINAL | Condition.PLAIN_TABLE


class Side(NamedTuple):
    name: str
    time: str = "?"
    right: str = ""
    tags: tuple[str, ...] = ()


def brief(against: Challenge | None) -> Brief:
    if against is None:
        return Brief(name_of("challenge"), tr("{count} calls. Set a time for a friend to beat.", count=CALLS))
    rival = against.sender
    name = _friends_name(rival)
    goal = tr("{count} calls. {name} has had the same cards.", count=CALLS, name=name)
    return Brief(name_of("challenge"), goal, challenger=Challenger(name, rival.median_ms, against.times_ms))


def rivals_call(rival: Challenger, number: int) -> str:
    time_ms = rival.times_ms[number - 1]
    if time_ms is None:
        return tr("{name} missed call {number}.", name=rival.name, number=number)
    return tr(
        "{name} took {time} on call {number}.", name=rival.name, time=milliseconds(time_ms), number=number
    )


def sides(duel: Duel) -> tuple[Side, Side]:
    first, second = duel.sides
    own_name = _friends_name(first) if first and duel.state is DuelState.INVITED else first and first.name
    return _side(duel, first, own_name or tr("You")), _side(duel, second, _friends_name(second))


def _side(duel: Duel, result: Result | None, name: str) -> Side:
    if result is None:
        return Side(name)
    told = result.conditions & (~_TOLD_IF_THEY_DIFFER | duel.differences)
    right = tr("{right:,} of {turns:,} right", right=result.right, turns=CALLS)
    tags = tuple(capitalised(tr(_TAGS[each])) for each in _TAGS if each in told)
    return Side(name, milliseconds(result.median_ms), right, tags)


def _friends_name(result: Result | None) -> str:
    return result.name if result and result.name else tr("Your friend")


def headline(duel: Duel) -> str:
    first, second = duel.sides
    if second is None:
        return tr("Can a friend beat that?")
    if first is None:
        return tr("{name} challenges you!", name=_friends_name(second))
    if duel.winner is None:
        return tr("No winner this time") if Condition.KEYS in duel.differences else tr("A draw!")
    if duel.winner == 0 and duel.state is not DuelState.INVITED:
        return tr("You win!")
    return tr("{name} wins!", name=sides(duel)[duel.winner].name)


def caution(duel: Duel) -> str:
    """Why the two times may not compare. Empty if they do."""
    first, second = duel.sides
    if not (first and second):
        return ""
    if Condition.KEYS in duel.differences:
        return tr("One played by keys and one by voice, so the times do not compare.")
    if Condition.DELAY_UNMEASURED in first.conditions | second.conditions:
        return tr("Until its delay is measured, a microphone can add 100 ms or more to a time.")
    return ""


def sending(duel: Duel, *, copied: bool) -> str:
    """What to do with the code."""
    if duel.challenge.answered:
        return tr("Code copied. Send it back:") if copied else tr("Send this code back:")
    return tr("Code copied. Send it to a friend:") if copied else tr("Send this code to a friend:")
