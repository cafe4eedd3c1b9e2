"""The Climb's stages in words: a title, the rule in one sentence, a tip, and the marks."""

from wittyvoice.kit.language import marked, tr, tr_count
from wittyvoice.play.climb import Goal, Stage
from wittyvoice.play.climb_outcome import Outcome
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.records import TurnRecord
from wittyvoice.rules.verdicts import Verdict
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.names import name_of
from wittyvoice.ui.wording.verdicts import reason_text

_TITLES = {
    "letters": marked("P or T"),
    "colours": marked("ING or ONG"),
    "ball": marked("The Ball"),
    "beginner": marked("Your first gorilla"),
    "k": marked("K for three"),
    "doubles": marked("Double calls"),
    "seconds": marked("Three seconds"),
    "casual": marked("A casual gorilla"),
    "strong": marked("A strong gorilla"),
    "plain": marked("The plain table"),
    "experts": marked("Three experts"),
}
_RULES_AND_TIPS = {
    "letters": (
        marked("Three cards count, those without the Ball: call PING if most are P, and TING if most are T."),
        marked("Don’t count: look for two letters that match."),
    ),
    "colours": (
        marked("The colour that you see most ends the call: red is ING, blue is ONG."),
        marked("Take in the colours at a glance, before you read any letter."),
    ),
    "ball": (
        marked("When the new card shows a ball, say nothing and move the Ball to another stack."),
        marked("Rest a finger on these keys, or click a stack. An orange edge means silence."),
    ),
    "beginner": (
        marked(
            "Take turns with the gorilla: each mistake costs a banana, and the last one with a banana wins."
        ),
        marked("On your turn, pick a stack for the new card. A banana on a card means nothing yet."),
    ),
    "k": (
        marked("Three of the same letter start the call with K: KING for red, KONG for blue."),
        marked("No odd letter out? Then it is K."),
    ),
    "doubles": (
        marked("Three of one colour double the call: red goes ING then ONG, blue ONG then ING."),
        marked("The first half is the usual call. Start it, and the second half follows by itself."),
    ),
    "seconds": (
        marked("You have three seconds, and a stutter or an “uh” costs a banana like a wrong call."),
        marked("Stay silent until you know. Three seconds are longer than they feel."),
    ),
    "casual": (
        marked("A real match: K, doubles and the three seconds all count."),
        marked("Leave two opposite cards in play and pick the third stack: then just read out the new card."),
    ),
    "sprint": (
        marked("Make as many right calls as you can in one minute."),
        marked("A mistake costs more time than a second look."),
    ),
    "flash": (
        marked("Every call comes on a whole new table."),
        marked("Look at the middle, and see the three cards as one picture."),
    ),
    "survival": (
        marked("Each right call shortens the deadline, until your three bananas are gone."),
        marked("Be careful while there is time, and save your bananas for the end."),
    ),
    "strong": (
        marked("This gorilla rarely slips, and it spoils your easy stacks."),
        marked("Read the table during its turn: only one card will change."),
    ),
    "steal": (
        marked("When a gorilla’s card shows bananas, call before it does; on any other card, keep quiet."),
        marked("Check the corner for bananas first, and only then read the table."),
    ),
    "rally": (
        marked("The deadline follows you: push it as low as you can."),
        marked("Everybody misses a few here. Let them go, and keep your rhythm."),
    ),
    "plain": (
        marked("Nothing marks the new card, just like on a real table."),
        marked("Remember the three cards, and watch for the one that changes."),
    ),
    "experts": (
        marked("Ultimate rules: on a card with bananas, whoever calls first steals one."),
        marked("Your own cards can be stolen too. When you see bananas, be quick."),
    ),
}


def stage_title(stage: Stage) -> str:
    """A stage without a title of its own is named after its mode."""
    return tr(_TITLES[stage.key]) if stage.key in _TITLES else name_of(stage.key)


def stage_rule(rule: Stage, played: Stage) -> str:
    """PING and TING are the whole truth only until the colours are taught."""
    if rule.key == "letters" and played is not rule:
        return tr("The letter that you see most starts the call: P or T.")
    return tr(_RULES_AND_TIPS[rule.key][0])


def stage_tip(stage: Stage) -> str:
    return tr(_RULES_AND_TIPS[stage.key][1])


def stage_goal(stage: Stage) -> str:
    """What passes it, in one line."""
    mark, plays = stage.marks[0], stage.plays
    match stage.goal:
        case Goal.RIGHT_CARDS:
            assert stage.script
            cards, shown = len(stage.script.mix), len(stage.script.shown)
            if shown:
                return tr(
                    "After {shown} examples, get {mark} of {cards} right.",
                    shown=shown,
                    mark=mark,
                    cards=cards,
                )
            return tr("Get {mark} of {cards} cards right.", mark=mark, cards=cards)
        case Goal.LAST_OUT:
            assert isinstance(plays, DrillOptions)
            return tr("Get through {cards} cards with a banana left.", cards=plays.cards)
        case Goal.WIN:
            return tr("Win the match.")
        case Goal.OUTLAST:
            return tr("Stay in longer than one of them.")
        case Goal.RIGHT_CALLS:
            return tr("Make {mark} right calls.", mark=mark)
        case Goal.STEALS:
            return tr("Steal {mark} bananas.", mark=mark)
        case Goal.MEDIAN_MS:
            return tr("Make half of your calls within {mark:,} ms.", mark=mark)
    return tr("Hold the deadline at {mark:,} ms.", mark=mark)


def score_text(stage: Stage, score: float | None) -> str:
    """A score or a mark, as short as it can be."""
    if score is None:
        return tr("Too many misses")
    if stage.goal.is_a_time:
        return tr("{time:,} ms", time=round(score))
    if stage.goal in (Goal.LAST_OUT, Goal.WIN):
        return tr_count("{count} banana left", "{count} bananas left", round(score))
    if stage.goal is Goal.OUTLAST:
        return tr_count("{count} gorilla beaten", "{count} gorillas beaten", round(score))
    if stage.goal is Goal.STEALS:
        return tr_count("{count} steal", "{count} steals", round(score))
    return tr_count("{count} right", "{count} right", round(score))


def mark_texts(stage: Stage) -> tuple[str, ...]:
    return tuple(score_text(stage, mark) for mark in stage.marks)


def shortfall(outcome: Outcome) -> str:
    if outcome.score == 0 and outcome.stage.goal in (Goal.LAST_OUT, Goal.WIN, Goal.OUTLAST):
        return tr("Out of bananas")
    return score_text(outcome.stage, outcome.score)


def mistake(turn: TurnRecord) -> str:
    """What went wrong on the cards beside it."""
    ruling = turn.ruling
    if ruling.verdict is Verdict.WRONG_CALL and ruling.heard:
        return tr("On these cards you called {call}.", call=ruling.heard.upper())
    return sentence(reason_text(ruling))


def praise(outcome: Outcome) -> str:
    if outcome.stage.following is None:
        return tr("Top of the tree!")
    return (tr("You made it!"), tr("Well played!"), tr("Brilliant!"))[outcome.bananas - 1]


def next_mark(outcome: Outcome) -> str:
    """Empty with all three bananas."""
    marks = mark_texts(outcome.stage)[outcome.bananas :]
    return tr("For one more banana: {mark}", mark=marks[0]) if marks else ""
