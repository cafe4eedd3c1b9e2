"""My time and its test, in words."""

from wittyvoice.application.my_time import PARTS, TestResult
from wittyvoice.kit.language import tr, tr_count
from wittyvoice.play.routines import Step
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.rounds import unranked_text


def steps_of_test(by_keys: bool) -> list[Step]:
    goals = (
        tr("Press PING the moment that the cards appear.")
        if by_keys
        else tr("Say PING the moment that the cards appear."),
        tr("Call 40 tables, fast and right. K calls and doubles count."),
    )
    return [Step(name_of(part.mode), goal, part) for part, goal in zip(PARTS, goals, strict=True)]


def right_text(result: TestResult) -> str:
    return tr("{right} of {calls} right", right=result.right, calls=len(result.attempts_ms))


def rank_basis(result: TestResult) -> str:
    """Empty where the rank rests on this test alone."""
    recent = result.ranking.my_time if result.ranking else None
    if not recent or (recent.tests == 1 and not result.left_out):
        return ""
    return tr_count(
        "The rank goes by your last test.", "The rank goes by your last {count} tests.", recent.tests
    )


def verdict_on_test(result: TestResult) -> str:
    """How it compares with the tests before, or why it does not."""
    if result.time is None:
        return tr("Too many misses for a time. Go for right first, and fast later.")
    if result.left_out:
        return tr("Not counted for your rank: {why}.", why=unranked_text(result.left_out))
    if result.new_timing:
        return tr("A new microphone: your earlier tests are kept apart until both delays are measured.")
    if result.change_ms is None:
        return tr("Test again on other days, and the ± shrinks.")
    if result.change_ms < 0:
        return tr("{ms:,} ms faster than your recent tests.", ms=-result.change_ms)
    if result.change_ms > 0:
        return tr("{ms:,} ms slower than your recent tests.", ms=result.change_ms)
    return tr("Just as fast as your recent tests.")
