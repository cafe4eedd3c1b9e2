"""The groups of turns that the statistics list and the coach compares."""

from enum import StrEnum

from wittyvoice.rules.calls import Call


class Group(StrEnum):
    K = "k"
    P = "p"
    T = "t"
    P_OR_T = "p-or-t"
    DOUBLES = "doubles"
    SINGLES = "singles"
    RED = "red"
    BLUE = "blue"
    AFTER_BALL = "after-ball"
    REPEATED = "repeated"  # the card before asked for the same call
    CHANGED = "changed"  # it asked for another call
    NOT_REPEATED = "not-repeated"  # it asked for another call, or for none
    BALL_CARDS = "ball-cards"


# The calls of each group that is a choice of calls. A call is also a group by itself.
CALLS_IN: dict[Group | Call, set[Call]] = {
    Group.K: {call for call in Call if call.is_k},
    Group.P: {call for call in Call if call[0] == "p"},
    Group.T: {call for call in Call if call[0] == "t"},
    Group.P_OR_T: {call for call in Call if not call.is_k},
    Group.DOUBLES: {call for call in Call if call.is_double},
    Group.SINGLES: {call for call in Call if not call.is_double},
    Group.RED: {call for call in Call if call[1] == "i"},
    Group.BLUE: {call for call in Call if call[1] == "o"},
    **{call: {call} for call in Call},
}
