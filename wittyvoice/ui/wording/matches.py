"""What a card of a match came to, in words."""

from collections.abc import Sequence

from wittyvoice.kit.language import tr
from wittyvoice.play.events import Settled
from wittyvoice.play.seats import Seat
from wittyvoice.rules.match import Attempt
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import reason_text


def settled_lines(settled: Settled, seats: Sequence[Seat], *, people: bool = True) -> list[str]:
    """A line for each attempt and each player who is out. Without `people`, their attempts are left out."""
    attempts = [each for each in settled.settlement.counted if people or seats[each.seat].level]
    lines = [f"{seats[each.seat].name}: {_attempt_text(each, settled, seats)}" for each in attempts]
    return lines + [
        tr("{name}: out of the match", name=seats[seat].name) for seat in settled.settlement.eliminated
    ]


def _attempt_text(attempt: Attempt, settled: Settled, seats: Sequence[Seat]) -> str:
    ruling = attempt.ruling
    if ruling.void:
        return tr("void, {reason}", reason=reason_text(ruling))
    left = settled.settlement.after.bananas[attempt.seat]
    if ruling.verdict is Verdict.BEATEN:
        return tr("beaten to it; a banana stolen, {left} left", left=left)
    act = (ruling.heard or tr("no call")).upper() if ruling.heard or ruling.flags else tr("moved the Ball")
    deed = (
        ""
        if ruling.acted_s is None
        else tr("{act} at {milliseconds}", act=act, milliseconds=milliseconds(ruling.reaction_ms))
    )
    if attempt.seat == settled.settlement.thief:
        return tr("{deed}, stealing a banana from {name}", deed=deed, name=seats[settled.active].name)
    reason = reason_text(ruling)
    told = tr("{deed}, but {reason}", deed=deed, reason=reason) if deed and reason else deed or reason
    return tr("{told}; a banana lost, {left} left", told=told, left=left) if ruling.fault else told
