"""A voice-driven reflex trainer for the card game Witty Pong.

The names in `__all__` are the whole Python interface; the sub-packages are internal.
"""

import os

from wittyvoice.errors import WittyError
from wittyvoice.judgement import Judgement

__all__ = ["Judgement", "WittyError", "call", "judge"]


def call(*cards: str, rules: str = "competition") -> str:
    """The call for three live cards, in capitals: `call("Pb", "Tr", "Pr")` is `"PING"`. Raises WittyError."""
    from wittyvoice.rules import calls

    return calls.call(*map(str, cards), rules=rules)


def judge(
    path: str | os.PathLike[str],
    *,
    expect: str | None = None,
    rules: str = "competition",
    verifier: bool = True,
) -> Judgement:
    """Judge a recording as one turn, with the built-in model and no calibration. Raises WittyError.

    `expect` is a call or `"silence"`. The verifier is used only if it has been downloaded.
    """
    from wittyvoice.application.judging import judge_with_built_in_model
    from wittyvoice.kit.language import in_english
    from wittyvoice.ui.wording.verdicts import reason_text

    with in_english():
        return judge_with_built_in_model(path, expect, rules, verifier, reason_text)
