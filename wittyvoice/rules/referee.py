"""Compares what a player did with what the table asked for. Times count from the card appearing.

`rule` gives every ruling. It tries the rules of `_ON_A_CALL` or `_ON_A_BALL_CARD`, at the end of this file,
in their order, and the first that applies decides.
"""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from wittyvoice.rules.answers import in_doubt, is_surely_a_voice
from wittyvoice.rules.calls import Rules
from wittyvoice.rules.turn import DEADLINE_S, FALSE_START_S, Attack, Observed, Question, Turn, within
from wittyvoice.rules.utterance import LONGEST_PAUSE_S, RULED_OUT, Flaw, Token, Utterance, Whose, words_of
from wittyvoice.rules.verdicts import Ruling, Verdict, Void, voided

_FADING_S = 0.05  # the end of a word is heard a little early, as its nasal fades


class _Listen(Enum):
    ON = auto()  # what is still to be heard will decide


_Found = Ruling | _Listen | None  # None where a rule does not apply


def rule(question: Question, observed: Observed) -> Ruling | None:
    """The ruling, or None while what is still to be heard could change it."""
    turn = Turn(question, observed)
    rules = _ON_A_CALL if question.expected else _ON_A_BALL_CARD
    found = next(found for each in rules if (found := each(turn)))
    return None if found is _Listen.ON else found


# On any card


def _machine_trouble(turn: Turn) -> _Found:
    if turn.observed.lost_audio or turn.observed.stalled:
        return replace(
            voided(Void.LOST_AUDIO if turn.observed.lost_audio else Void.STALLED), ball_to=turn.ball_to
        )
    return None


def _ball_moved_too_early(turn: Turn) -> _Found:
    if turn.move and within(turn.move.at_s, FALSE_START_S):
        return replace(_false_start(turn), reaction_s=turn.move.at_s)
    return None


# On a card that asks for a call


def _ball_moved_first(turn: Turn) -> _Found:
    move, answer = turn.move, turn.answer
    if not move or (answer and answer.onset_s <= move.at_s):
        return None
    if not answer and turn.observed.known_until_s < move.at_s:
        return _Listen.ON
    return Ruling(Verdict.BALL_MOVED, reaction_s=move.at_s)


def _no_answer(turn: Turn) -> _Found:
    """A hesitation, unless the call may have been made and missed."""
    question = turn.question
    if turn.answer:
        return None
    if not turn.has_heard(question.listen_until_s):
        return _Listen.ON
    for each in turn.passed_over:
        if each.is_near_speech:
            return _citing(voided(Void.OTHER_SPEECH), each)
        if each.may_be_a_call:
            return _citing(in_doubt(each), each)
    ruling = Ruling(Verdict.HESITATION, free=question.patient, limit_s=question.limit_s)
    if (late := turn.late_call) and late.heard and late.sure:
        return _citing(ruling, late)
    if turn.observed.dead_microphone:
        return voided(Void.NO_SIGNAL)
    return voided(Void.CHATTER) if turn.observed.masking_noise else ruling


def _maybe_somebody_else(turn: Turn) -> _Found:
    """A voice that may be another's can be right, but no fault until no louder call comes, nor amid talk."""
    answer, words = turn.the_answer, turn.words
    if answer.whose is Whose.PLAYER or (words.correct and not turn.is_false_start(answer)):
        return None
    if not turn.has_heard(min(DEADLINE_S, turn.question.limit_s)):
        return _Listen.ON
    if answer.whose is Whose.EITHER:
        return _citing(words if words.void else voided(Void.CHATTER), answer)
    return None


def _called_too_early(turn: Turn) -> _Found:
    return _citing(_false_start(turn), turn.the_answer) if turn.is_false_start(turn.the_answer) else None


def _first_consonant_lost(turn: Turn) -> _Found:
    return _citing(voided(Void.CUT_OFF), turn.the_answer) if turn.the_answer.flaw is Flaw.CUT_OFF else None


def _maybe_a_slip_first(turn: Turn) -> _Found:
    """A right call neither passes nor costs after a near sound that may have been a stutter or an "uh"."""
    answer = turn.the_answer
    if turn.question.rules is Rules.SUNDAY or not turn.words.correct:
        return None
    for each in turn.sounds:
        if 0 <= each.onset_s <= answer.onset_s and each.whose is not Whose.ROOM and each.may_open_with_a_slip:
            return _citing(replace(voided(Void.DOUBT), maybe_a_slip=True), answer)
    return None


def _late_second_half(turn: Turn) -> _Found:
    """It voids a right first word, whether the card asks for a double or not.

    Half a double waits for it, and is spared by whatever may have been a call word. A right single is
    given at once, as `provisional`, and only a likely call word of the player's takes that back.
    """
    answer, next_card_s = turn.the_answer, turn.observed.next_card_s
    if turn.question.attack is Attack.RASH or not (turn.is_right_single or turn.may_be_first_half):
        return None
    until_s = min(answer.words_end_s + LONGEST_PAUSE_S + _FADING_S, next_card_s + FALSE_START_S)
    for each in turn.sounds:
        if answer.onset_s < each.onset_s and each.call_s <= until_s and _is_second_half(turn, each):
            return replace(
                _citing(voided(Void.SLOW_DOUBLE), answer), pause_s=each.call_s - answer.words_end_s
            )
    if turn.has_heard(until_s):
        return None
    return replace(_the_words(turn), provisional=True) if turn.is_right_single else _Listen.ON


def _is_second_half(turn: Turn, sound: Utterance) -> bool:
    """A knock just before the word, such as the game's own, makes it unreadable or sounds like an "uh"."""
    chance = sound.chance_that(lambda said: words_of(said) and said[0] is not Token.OTHER)
    if turn.is_right_single:
        return sound.is_near_speech and (not sound.readings or chance >= 0.5)
    return not sound.readings or chance >= RULED_OUT


def _the_words(turn: Turn) -> Ruling:
    question, answer = turn.question, turn.the_answer
    if turn.words.verdict is Verdict.FILLER and answer.onset_s < 0:
        return _citing(voided(Void.OTHER_SPEECH), answer)  # talk between cards is free
    ruling = replace(_citing(turn.words, answer), flags=turn.slips)
    if not ruling.correct:
        return ruling
    if turn.move and turn.move.at_s <= answer.end_s:
        return replace(ruling, verdict=Verdict.BALL_MOVED)
    if question.rules is not Rules.SUNDAY:
        return replace(ruling, flags=())
    return (
        ruling if within(answer.call_s, question.deadline_s) else replace(ruling, limit_s=question.deadline_s)
    )


# On a ball card


def _silence_broken(turn: Turn) -> _Found:
    voice = next((each for each in turn.sounds if each.is_near_speech), None)
    if not (voice and within(voice.onset_s, turn.silent_until_s)):
        return None
    if not is_surely_a_voice(voice):
        ruling = in_doubt(voice)
    elif voice.onset_s < 0 and not turn.is_false_start(voice):
        ruling = voided(Void.OTHER_SPEECH)  # talk between cards is free
    elif voice.whose is Whose.EITHER:
        ruling = voided(Void.CHATTER)
    elif turn.is_false_start(voice):
        ruling = _false_start(turn)
    else:
        ruling = Ruling(Verdict.SPOKE)
    first_s = min(voice.onset_s, turn.move.at_s) if turn.move else voice.onset_s
    return replace(_citing(ruling, voice), reaction_s=first_s, ball_to=turn.ball_to)


def _silence_kept(turn: Turn) -> _Found:
    question, move = turn.question, turn.move
    if not turn.has_heard(turn.silent_until_s):
        return _Listen.ON
    ruling = Ruling(Verdict.CORRECT, reaction_s=move.at_s if move else None, ball_to=turn.ball_to)
    if turn.observed.dead_microphone and not turn.observed.voice_this_round:
        return ruling.set_aside(Void.NO_SIGNAL)
    if question.ball_by_key and not move:
        return Ruling(Verdict.BALL_NOT_MOVED, limit_s=question.limit_s)
    return ruling


def _false_start(turn: Turn) -> Ruling:
    ruling = voided(Void.FALSE_START)
    return replace(ruling, void=None) if turn.question.in_match else ruling


def _citing(ruling: Ruling, voice: Utterance) -> Ruling:
    return replace(
        ruling,
        heard=ruling.heard or voice.heard,
        flags=voice.flags,
        certainty=ruling.certainty or voice.certainty,
        reaction_s=voice.onset_s if ruling.verdict in (Verdict.STUTTER, Verdict.FILLER) else voice.call_s,
        voice=voice,
    )


_ON_A_CALL: tuple[Callable[[Turn], _Found], ...] = (
    _machine_trouble,
    _ball_moved_too_early,
    _ball_moved_first,
    _no_answer,
    _maybe_somebody_else,
    _called_too_early,
    _first_consonant_lost,
    _maybe_a_slip_first,
    _late_second_half,
    _the_words,
)
_ON_A_BALL_CARD = (_machine_trouble, _ball_moved_too_early, _silence_broken, _silence_kept)
