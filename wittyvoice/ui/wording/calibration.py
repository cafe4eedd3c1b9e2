"""What the views say about calibration and learning."""

from wittyvoice.application.calibrating import Advice, CalibrationSession
from wittyvoice.kit.language import marked, tr, tr_as
from wittyvoice.ui.wording.devices import sound_problem_text
from wittyvoice.voiceprint.adapting import CalibrationResult
from wittyvoice.voiceprint.tally import RIGHT, VOID, WRONG, Tally

INTRODUCTION = marked(
    "Say each call as it appears, as loudly and as fast as in play. It takes under a minute. If it helps,"
    " these words are kept on this computer, so that the calibration carries over to new models."
)
LEARNING_QUESTION = marked("May the game learn your voice?")
ABOUT_LEARNING = marked(
    "To mishear you less, it keeps recordings of some of your calls. They never leave this computer."
)


def advice_text(session: CalibrationSession) -> str:
    if session.report.outage or session.advice is None:
        return session.report.outage or ""
    if session.advice is Advice.NOTHING_HEARD:
        return tr("Nothing heard yet. Speak up, or check that the microphone is not muted.")
    if session.advice is Advice.TOO_LONG:
        return tr("That was too long for a call. Is there talk or music in the room?")
    return sound_problem_text(session.advice)


def counts(tally: Tally) -> str:
    return tr(
        "{right} right, {void} void, {wrong} wrong", right=tally.right, void=tally.void, wrong=tally.wrong
    )


def what_changed(result: CalibrationResult) -> str:
    before, after = counts(result.before), counts(result.after)
    if result.kept and before == after:
        return tr("The counts are as before ({after}), but the game is now surer of your calls.", after=after)
    if result.kept:
        return tr("Before: {before}. Now, on words left out of the fit: {after}.", before=before, after=after)
    if result.before.right == result.before.total:
        return tr(
            "All {right} calls were understood already, so nothing was changed.", right=result.before.right
        )
    return tr(
        "Nothing was changed: {before} as things are, and {counts} with a new fit.",
        before=before,
        counts=counts(result.fitted),
    )


def heading(name: str) -> str:
    """Of a row or a column of `Tally.table`."""
    words = {RIGHT: tr_as("heard", "right"), VOID: tr_as("heard", "void"), WRONG: tr_as("heard", "wrong")}
    return tr("doubles") if name == "doubles" else words.get(name, name)


def mishearings(tally: Tally) -> list[str]:
    """The commonest first."""
    return [
        tr("{said} was heard as {heard}.", said=said.upper(), heard=heard.upper())
        for (said, heard), _ in tally.confusions.most_common()
        if heard not in (said, VOID, WRONG)
    ]
