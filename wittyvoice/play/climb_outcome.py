"""What a try at a stage came to: its bananas, and the rule that was missed most."""

from collections import Counter
from dataclasses import dataclass

from wittyvoice.play.climb import STAGE, Goal, Stage
from wittyvoice.play.drill import Drill
from wittyvoice.play.loop import TurnLoop
from wittyvoice.play.match_play import MatchPlay
from wittyvoice.play.records import RoundSummary, TurnRecord
from wittyvoice.rules.calls import Call
from wittyvoice.rules.verdicts import Verdict

_FEW_MISSES = 0.1  # with no more than this share, a race against time was lost by being slow


@dataclass(frozen=True)
class Outcome:
    stage: Stage
    score: float | None
    missed: Stage  # the one that teaches the rule; the stage itself if no other is to blame
    turn: TurnRecord | None = None  # the last on which that rule was missed

    @property
    def bananas(self) -> int:
        return self.stage.bananas_for(self.score)


def outcome_of(stage: Stage, game: TurnLoop, summary: RoundSummary) -> Outcome | None:
    """None if the player left while they could still pass."""
    assert isinstance(game, Drill | MatchPlay)
    left = game.bananas[0] if isinstance(game, MatchPlay) else game.bananas
    if not summary.completed and left != 0:
        return None
    turns = [turn for turn in summary.turns if not turn.ruling.void]
    if stage.script:  # a card that shows its call is no test, least of all of a voice not yet learnt
        turns = turns[-len(stage.script.mix) :]
    misses = [turn for turn in turns if not turn.ruling.correct]
    score = summary.score
    if stage.goal is Goal.RIGHT_CARDS:
        score = len(turns) - len(misses)
    elif stage.goal in (Goal.LAST_OUT, Goal.WIN):
        # Under Sunday rules silence is free, so that one could wait for the gorilla to beat itself.
        unanswered = sum(turn.ruling.free and turn.ruling.verdict is Verdict.HESITATION for turn in turns)
        score = None if 2 * unanswered > len(turns) else left
    elif isinstance(game, MatchPlay):
        score = game.outlasted(0)
    by_rule = [(_rule_missed(stage, turn), turn) for turn in misses]
    if not misses or (left is None and not stage.script and len(misses) <= _FEW_MISSES * len(turns)):
        return Outcome(stage, score, stage)
    [(rule, _)] = Counter(rule for rule, _ in by_rule).most_common(1)
    return Outcome(stage, score, rule, dict(by_rule)[rule])


def _rule_missed(stage: Stage, turn: TurnRecord) -> Stage:
    """Never one that is taught higher up."""
    verdict, right = turn.ruling.verdict, turn.expected
    if verdict in (Verdict.BEATEN, Verdict.RASH_ATTACK):
        keys = ["steal"]
    elif right is None or verdict is Verdict.BALL_MOVED:
        keys = ["ball"]
    elif verdict is Verdict.WRONG_CALL:
        keys = _misread(right, next((call for call in Call if call == turn.ruling.heard), None))
    elif verdict is Verdict.HESITATION and stage.key in ("survival", "rally"):
        keys = []
    else:
        keys = ["seconds"]
    return next((STAGE[key] for key in keys if STAGE[key].number <= stage.number), stage)


def _misread(right: Call, said: Call | None) -> list[str]:
    """The rules that tell the two calls apart. Where the said one is unknown, those of the right one."""
    differs = {
        "doubles": right.is_double != bool(said and said.is_double),
        "k": right.is_k != bool(said and said.is_k),
        "letters": said and right[0] != said[0],
        "colours": said and right[1] != said[1],
    }
    return [key for key, applies in differs.items() if applies]
