"""What the views say about calibration and learning."""

from wittyvoice.voiceprint.adapting import CalibrationResult
from wittyvoice.voiceprint.tally import Tally

INTRODUCTION = (
    "Say each call as it appears, as loudly and as fast as in play. It takes under a minute. "
    "If it helps, these words are kept on this computer, so that the calibration carries over to new models."
)
LEARNING_QUESTION = "May the game learn your voice?"
ABOUT_LEARNING = (
    "To mishear you less, it keeps recordings of some of your calls. They never leave this computer."
)


def counts(tally: Tally) -> str:
    return f"{tally.right} right, {tally.void} void, {tally.wrong} wrong"


def what_changed(result: CalibrationResult) -> str:
    before, after = counts(result.before), counts(result.after)
    if result.kept and before == after:
        return f"The counts are as before ({after}), but the game is now surer of your calls."
    if result.kept:
        return f"Before: {before}. Now, on words left out of the fit: {after}."
    if result.before.right == result.before.total:
        return f"All {result.before.right} calls were understood already, so nothing was changed."
    return f"Nothing was changed: {before} as things are, and {counts(result.fitted)} with a new fit."
