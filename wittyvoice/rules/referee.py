"""Compares what a player did with what the table asked for. Times count from the card appearing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from wittyvoice.rules.answers import SLIPS, in_doubt, is_surely_a_voice, rule_words
from wittyvoice.rules.calls import Call, Rules
from wittyvoice.rules.utterance import (
    CALL_WORDS,
    FAINTER_DB,
    LONGEST_PAUSE_S,
    RULED_OUT,
    Flag,
    Flaw,
    Loudness,
    Token,
    Utterance,
    flags_of,
    without_remark,
    words_of,
)
from wittyvoice.rules.verdicts import Ruling, Verdict, Void, voided

DEADLINE_S = 3.0
SUNDAY_PATIENCE_S = 10.0
FALSE_START_S = 0.150
SILENCE_AFTER_MOVE_S = 0.5
LATE_CALL_S = 1.0  # a voice that begins this soon after the limit is heard out, to show what it said
_FADING_S = 0.05  # the end of a word is heard a little early, as its nasal fades
_ROUNDING_S = 1e-6  # so that a difference of two clock readings can be exactly on a limit


@dataclass(frozen=True)
class Question:
    """What a card asks for: a call, or (None) silence and a move of the Ball."""

    expected: Call | None
    rules: Rules = Rules.COMPETITION
    deadline_s: float = DEADLINE_S
    in_match: bool = False
    hurried: bool = False  # the deadline binds even under Sunday rules

    @property
    def patient(self) -> bool:
        return self.rules is Rules.SUNDAY and self.expected is not None and not self.hurried

    @property
    def limit_s(self) -> float:
        """How long an answer is waited for."""
        return max(SUNDAY_PATIENCE_S, self.deadline_s) if self.patient else self.deadline_s


@dataclass(frozen=True)
class BallMove:
    at_s: float
    stack: int


def rule(
    question: Question,
    utterances: Sequence[Utterance],
    move: BallMove | None = None,
    known_until_s: float = inf,
    *,
    speaking: bool = False,
) -> Ruling | None:
    """The ruling, or None while something that starts after `known_until_s` could still change it.

    `speaking` says that a voice began just then, and is still under way.
    """
    spoken = [utterance for utterance in utterances if utterance.end_s > 0]
    if move and not within(move.at_s, question.limit_s):
        move = None
    if move and within(move.at_s, FALSE_START_S):
        return replace(_false_start(question), reaction_s=move.at_s)
    if question.expected is None:
        return _rule_ball_turn(question, spoken, move, known_until_s)
    if speaking and not within(known_until_s, question.limit_s):
        known_until_s = question.limit_s if known_until_s < question.limit_s + LATE_CALL_S else known_until_s
    return _rule_call_turn(question, question.expected, spoken, move, known_until_s)


def judge_recording(
    expected: Call | None, rules: Rules, utterances: Sequence[Utterance], *, all_zeros: bool = False
) -> Ruling:
    """Rules on a whole recording. It has no Ball, so with `expected` None silence is enough."""
    if all_zeros:
        return voided(Void.NO_SIGNAL)
    last_moment = BallMove(DEADLINE_S, 0) if expected is None else None
    ruling = rule(Question(expected, rules), utterances, last_moment)
    assert ruling is not None
    if expected is None:
        return replace(ruling, reaction_s=ruling.voice.onset_s if ruling.voice else None, ball_to=None)
    return ruling


def within(time_s: float, limit_s: float) -> bool:
    return time_s <= limit_s + _ROUNDING_S


def players_own(spoken: Sequence[Utterance]) -> list[Utterance]:
    """Less what came from across the room, and the sounds that were probably no speech."""
    loudest_call_db = max((each.level_db for each in spoken if each.words), default=-inf)
    return [
        each
        for each in spoken
        if each.loudness is not Loudness.FAINT
        and not (each.loudness is Loudness.UNKNOWN and each.level_db < loudest_call_db - FAINTER_DB)
        and each.tokens
    ]


def _rule_call_turn(
    question: Question, expected: Call, spoken: list[Utterance], move: BallMove | None, known_until_s: float
) -> Ruling | None:
    sunday = question.rules is Rules.SUNDAY
    own = [each for each in players_own(spoken) if not _is_talk_between_cards(each)]
    in_time = [each for each in own if within(_start_s(each, question), question.limit_s)]
    answer = next((each for each in in_time if not (sunday and _is_lone_slip(each))), None)
    time_is_up = not within(known_until_s, question.limit_s)
    if answer and not time_is_up and _may_be_the_room(answer, own):
        answer = None  # a louder call may yet show that this came from across the room
    if move and (answer is None or move.at_s < answer.onset_s):
        if answer is None and known_until_s < move.at_s:
            return None
        return Ruling(Verdict.BALL_MOVED, "the Ball moves only on a ball card", reaction_s=move.at_s)
    if answer is None:
        return _rule_no_answer(question, spoken, own) if time_is_up else None

    if _is_false_start(answer):
        return _citing(_false_start(question), answer)
    if answer.flaw is Flaw.CUT_OFF:
        return _citing(voided(Void.CUT_OFF), answer)
    ruling = rule_words(answer, expected, forgive_slips=sunday)
    if ruling.verdict is Verdict.FILLER and answer.onset_s < 0:
        ruling = voided(Void.OTHER_SPEECH)  # talk between cards is free
    if not ruling.correct and _may_be_half(answer, expected.words[:-1]):
        wait_ends_s = answer.end_s + LONGEST_PAUSE_S + _FADING_S
        later = (each for each in spoken if answer.onset_s < each.onset_s <= wait_ends_s)
        if second := next((each for each in later if _may_be_half(each, expected.words[1:])), None):
            ruling = replace(voided(Void.SLOW_DOUBLE), pause_s=second.onset_s - answer.end_s)
        elif known_until_s <= wait_ends_s:
            return None
    slips = [
        flag
        for each in in_time[: in_time.index(answer) + 1]
        for flag in flags_of(without_remark(each.tokens))
    ]
    ruling = replace(_citing(ruling, answer), flags=tuple(flag for flag in Flag if flag in slips))
    if ruling.correct and move and move.at_s <= answer.end_s:
        return replace(ruling, verdict=Verdict.BALL_MOVED, reason="the Ball moves only on a ball card")
    return _pointing_out_slips(question, ruling) if ruling.correct else ruling


def _rule_no_answer(question: Question, spoken: list[Utterance], own: list[Utterance]) -> Ruling:
    """A hesitation, unless a sound that was passed over may have been the call."""
    for each in spoken:
        if each not in own and within(each.onset_s, question.limit_s):
            if each.loudness is not Loudness.FAINT and each.tokens:
                return _citing(voided(Void.OTHER_SPEECH), each)
            if may_be_the_call(each):
                return _citing(in_doubt(each), each)
    ruling = Ruling(Verdict.HESITATION, f"no call within {question.limit_s:.3g} s", free=question.patient)
    late = next((each for each in own if each.words and not within(each.call_s, question.limit_s)), None)
    if not (late and late.heard and late.sure):
        return ruling
    times = f"{late.call_s * 1000:,.0f} ms; the limit was {question.limit_s * 1000:,.0f}"
    return _citing(replace(ruling, reason=f"{late.heard.upper()}, {times}"), late)


def may_be_the_call(sound: Utterance) -> bool:
    """Of a sound that was passed over, such as a whisper."""
    return not sound.readings or sound.chance_that(words_of) >= 10 * RULED_OUT


def _rule_ball_turn(
    question: Question, spoken: list[Utterance], move: BallMove | None, known_until_s: float
) -> Ruling | None:
    silent_until_s = move.at_s + SILENCE_AFTER_MOVE_S if move else question.limit_s
    voice = next(iter(players_own(spoken)), None)
    if voice and within(voice.onset_s, silent_until_s):
        ruling = replace(_citing(_rule_broken_silence(question, voice), voice), reaction_s=voice.onset_s)
        if move:
            return replace(ruling, reaction_s=min(move.at_s, voice.onset_s), ball_to=move.stack)
        return ruling
    if within(known_until_s, silent_until_s):
        return None
    if move is None:
        return Ruling(Verdict.BALL_NOT_MOVED, f"the Ball had to move within {question.limit_s:.3g} s")
    return Ruling(Verdict.CORRECT, reaction_s=move.at_s, ball_to=move.stack)


def _rule_broken_silence(question: Question, voice: Utterance) -> Ruling:
    if not is_surely_a_voice(voice):
        return in_doubt(voice)
    if _is_false_start(voice):
        return _false_start(question)
    if voice.onset_s < 0:
        return voided(Void.OTHER_SPEECH)  # talk between cards is free
    return Ruling(Verdict.SPOKE, "a ball card asks for silence")


def _start_s(voice: Utterance, question: Question) -> float:
    """A slip counts from its own start; under Sunday rules it is free, and buys no time."""
    slipped = voice.tokens[0] in (Token.FILLER, Token.FRAGMENT) and question.rules is not Rules.SUNDAY
    return voice.onset_s if slipped else voice.call_s


def _may_be_the_room(answer: Utterance, own: list[Utterance]) -> bool:
    """Before the player's level is known: talk with no call, or a false start that is hard to hear."""
    is_weak_start = answer.flaw in (Flaw.TOO_QUIET, Flaw.NOISE) and _is_false_start(answer)
    return answer.loudness is Loudness.UNKNOWN and (is_weak_start or not any(each.words for each in own))


def _is_talk_between_cards(voice: Utterance) -> bool:
    return voice.onset_s < 0 and not _is_false_start(voice) and not (voice.words and voice.call_s > 0)


def _is_false_start(voice: Utterance) -> bool:
    opens_with_call = voice.chance_that(
        lambda reading: reading and reading[0] in (*CALL_WORDS, Token.FRAGMENT)
    )
    return opens_with_call >= 0.5 and is_surely_a_voice(voice) and within(voice.call_s, FALSE_START_S)


def _false_start(question: Question) -> Ruling:
    ruling = voided(Void.FALSE_START)
    return replace(ruling, void=None) if question.in_match else ruling


def _may_be_half(voice: Utterance, half: tuple[Token, ...]) -> bool:
    """Whether it may be just this word of a double, with no slip. A single call has no halves."""
    chance = voice.chance_that(lambda said: said in (half, (*half, Token.OTHER)))
    return bool(half) and (chance >= RULED_OUT or not voice.readings)


def _is_lone_slip(utterance: Utterance) -> bool:
    only_slips = all(token in (Token.FILLER, Token.FRAGMENT) for token in utterance.tokens)
    return only_slips and not may_be_the_call(utterance)


def _pointing_out_slips(question: Question, ruling: Ruling) -> Ruling:
    if question.rules is not Rules.SUNDAY:
        return replace(ruling, flags=())
    slips = [SLIPS[Verdict(flag)] for flag in ruling.flags if flag is not Flag.OTHER_SPEECH]
    if not within(ruling.reaction_s or 0, question.deadline_s):
        slips.append(f"taking over {question.deadline_s:.3g} s")
    remark = f"{' and '.join(slips)} would cost a banana under Competition rules" if slips else ""
    return replace(ruling, reason=remark)


def _citing(ruling: Ruling, voice: Utterance) -> Ruling:
    return replace(
        ruling,
        heard=ruling.heard or voice.heard,
        flags=voice.flags,
        certainty=ruling.certainty or voice.certainty,
        reaction_s=voice.onset_s if ruling.verdict in SLIPS else voice.call_s,
        voice=voice,
    )
