"""What a card of a match came to, and the standings, in words."""

from collections.abc import Sequence

from wittyvoice.kit.language import tr, tr_count
from wittyvoice.play.events import Settled
from wittyvoice.play.options import YOU
from wittyvoice.play.seats import Seat
from wittyvoice.play.standings import Standing
from wittyvoice.rules.match import Attempt
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.numbers import milliseconds
from wittyvoice.ui.wording.verdicts import reason_text


def seat_name(seat: Seat) -> str:
    return tr("You") if seat.name == YOU else seat.name


def winner_text(winner: str | None) -> str:
    if winner is None:
        return tr("Stopped early")
    return tr("You win!") if winner == YOU else tr("{name} wins!", name=winner)


def bananas_text(standing: Standing) -> str:
    return tr_count("{count} banana", "{count} bananas", standing.bananas)


def standing_figures(standing: Standing) -> tuple[str, str]:
    """How many turns were right, and the median time."""
    right = tr("{right:,} of {turns:,} right", right=standing.right, turns=standing.turns)
    return right, milliseconds(standing.median_ms)


def settled_lines(settled: Settled, seats: Sequence[Seat], *, people: bool = True) -> list[str]:
    """A line for each attempt and each player who is out. Without `people`, their attempts are left out."""
    attempts = [each for each in settled.settlement.counted if people or seats[each.seat].level]
    lines = [
        tr("{name}: {told}", name=seat_name(seats[each.seat]), told=_attempt_text(each, settled, seats))
        for each in attempts
    ]
    return lines + [
        tr("{name}: out of the match", name=seat_name(seats[seat])) for seat in settled.settlement.eliminated
    ]


def _attempt_text(attempt: Attempt, settled: Settled, seats: Sequence[Seat]) -> str:
    """Whole sentences: what was done, the ruling's reason, and what it cost."""
    ruling, left = attempt.ruling, settled.settlement.after.bananas[attempt.seat]
    if ruling.void:
        return tr("void, {reason}", reason=reason_text(ruling))
    if ruling.verdict is Verdict.BEATEN:
        return tr("beaten to it; a banana stolen, {left} left", left=left)
    told = [_deed(attempt), sentence(reason_text(ruling))]
    if attempt.seat == settled.settlement.thief:
        told.append(tr("Banana stolen from {name}.", name=seat_name(seats[settled.active])))
    elif ruling.fault:
        told.append(tr("A banana lost, {left} left.", left=left))
    return " ".join(filter(None, told))


def _deed(attempt: Attempt) -> str:
    ruling, time = attempt.ruling, milliseconds(attempt.ruling.reaction_ms)
    if ruling.acted_s is None:
        return ""
    if ruling.heard:
        return tr("{call} at {time}.", call=ruling.heard.upper(), time=time)
    return tr("No call at {time}.", time=time) if ruling.flags else tr("Ball moved at {time}.", time=time)
