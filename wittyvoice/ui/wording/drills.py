"""A round in play, in words."""

from collections.abc import Sequence
from itertools import groupby

from wittyvoice.application.pacing import Marker, Pace
from wittyvoice.kit.language import marked, tr, tr_count
from wittyvoice.play.drill import Drill
from wittyvoice.play.loop import TurnLoop
from wittyvoice.play.recorder import BestKind
from wittyvoice.play.round_info import Mode
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.utterance import Token
from wittyvoice.rules.verdicts import Ruling, Void
from wittyvoice.ui.wording.messages import sentence
from wittyvoice.ui.wording.rounds import best_value
from wittyvoice.ui.wording.verdicts import reason_text

ANY_CALL_GOES_ON = marked("Say any call to go on.")


def instruction(game: Drill) -> str:
    """What to do, for before the first card."""
    keys = game.uses_keys
    if call := (game.preset.known_call or "").upper():
        return (
            tr("Press {call} as soon as the cards appear.", call=call)
            if keys
            else tr("Say {call} as soon as the cards appear.", call=call)
        )
    if game.preset.steals and keys:
        told = [tr("Press the call only if the new card shows bananas, and before the gorilla does.")]
    elif game.preset.steals:
        told = [tr("Say the call only if the new card shows bananas, and before the gorilla does.")]
    elif keys:
        told = [tr("Press the call for the three cards without the Ball as soon as a new one lands.")]
    else:
        told = [tr("Say the call for the three cards without the Ball as soon as a new one lands.")]
    if game.preset.mode is Mode.RALLY:
        told.append(tr("The deadline follows you, so expect some misses."))
    if keys:
        told.append(tr("A double is two keys."))
    elif game.hands_free and game.preset.ball_cards:
        told.append(tr("On a ball card, just keep silent."))
    return " ".join(told)


def goal(game: TurnLoop) -> str:
    """In one line."""
    if not isinstance(game, Drill):
        if game.rules is Rules.ULTIMATE:
            return tr("Be the last with a banana. Bananas on a card? Call first, and steal one!")
        return tr("Call on your turn, and be the last with a banana.")
    preset = game.preset
    if preset.known_call:
        return instruction(game)
    if preset.steals:
        return tr("Call only on cards with bananas, and before the gorilla.")
    if preset.mode is Mode.RALLY:
        return tr("Beat a deadline that follows you.")
    if preset.seconds:
        return tr("As many right calls as you can in {seconds:.0f} seconds.", seconds=preset.seconds)
    if preset.cards:
        return tr_count(
            "{count:,} card: be right, then be quick.",
            "{count:,} cards: be right, then be quick.",
            preset.cards,
        )
    if preset.moving_deadline:
        return tr("Keep your bananas while the deadline tightens.")
    return tr("Call every card, and keep your bananas.")


def opening_hint(game: TurnLoop) -> str:
    if game.hands_free:
        return (
            tr("On a ball card, just keep silent.")
            if isinstance(game, Drill) and game.preset.ball_cards
            else ""
        )
    if game.uses_keys and game.rules is not Rules.SUNDAY and game.info.mode is not Mode.REFLEX:
        return tr("A double is two keys. Any key starts now.")
    return tr("Any key starts now.")


def pace_text(pace: Pace) -> str:
    return {Pace.QUICK: tr("Quick!"), Pace.USUAL: tr("On pace"), Pace.SLOW: tr("Slower")}[pace]


def void_text(ruling: Ruling) -> str:
    if ruling.void is Void.APPEALED:
        return tr("Fine, that card does not count. The round is unranked.")
    return tr("{reason}\nThat card does not count.", reason=sentence(reason_text(ruling)))


def words_text(tokens: Sequence[Token]) -> str:
    """Such as "uh… PING-PONG"."""
    slips = {Token.FILLER: tr("uh…"), Token.FRAGMENT: tr("(stutter)"), Token.OTHER: tr("(talk)")}
    runs = groupby(tokens, slips.__contains__)
    return " ".join(
        " ".join(slips[each] for each in run) if slip else "-".join(run).upper() for slip, run in runs
    )


def score_name(game: Drill) -> str:
    return tr("Steals") if game.preset.steals else tr("Right calls")


def standing_text(marker: Marker) -> str:
    """Such as "2 ahead of your best", or what there is to beat while it is too early to compare."""
    size, name = marked_amount(marker, abs(marker.lead or 0)), marker.name
    if marker.lead is None:
        return tr("To beat: {record}", record=marked_amount(marker, marker.record))
    if not marker.lead:
        return tr("Level with {name}", name=name) if name else tr("Level with your best")
    if marker.lead > 0:
        return (
            tr("{size} ahead of {name}", size=size, name=name)
            if name
            else tr("{size} ahead of your best", size=size)
        )
    return (
        tr("{size} behind {name}", size=size, name=name) if name else tr("{size} behind your best", size=size)
    )


def marked_amount(marker: Marker, value: float | None) -> str:
    return "–" if value is None else best_value(BestKind(marker.scoring), value)
