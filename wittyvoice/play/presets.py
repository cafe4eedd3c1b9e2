"""The solo modes. Each is a dealer, a deadline, an ending and its rivals."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random

from wittyvoice.kit.language import marked, tr
from wittyvoice.play import deadlines
from wittyvoice.play.deadlines import Deadline
from wittyvoice.play.dealers import CallDealer, Dealer, DeckDealer, FlashDealer, practice_chances
from wittyvoice.play.options import DrillOptions
from wittyvoice.play.records import Unranked
from wittyvoice.play.rivals import NoRivals, Steal
from wittyvoice.play.round_info import SOLO_MODES, Mode, Scoring, Variant
from wittyvoice.rules.calls import Call, Rules, natural_odds, parse_call
from wittyvoice.rules.cards import RulesError, quoted
from wittyvoice.rules.match import BANANAS
from wittyvoice.rules.turn import DEADLINE_S

MAX_CARDS = 10_000
RALLY_FIRST_S = 2.0  # for a player with no times to start from
PRACTICE_BALL_SHARE = 0.08
FOCUSED_BALL_SHARE = 0.35

MODE_DESCRIPTIONS = {
    Mode.CLASSIC: marked("Three bananas and the rulebook's 3 seconds."),
    Mode.SPRINT: marked("As many right calls as you can make in 60 seconds."),
    Mode.SURVIVAL: marked("Three bananas, and a deadline that tightens as you succeed."),
    Mode.RALLY: marked("40 calls, with a deadline that follows you. Hold it as short as you can."),
    Mode.STEAL: marked("The gorillas’ turns: call only on bananas, and before they do."),
    Mode.BENCHMARK: marked("40 calls at the natural odds, for comparing days."),
    Mode.FLASH: marked("A whole new table for each of 20 calls."),
    Mode.REFLEX: marked("Say PING as soon as the cards appear: your floor, without thinking."),
    Mode.PRACTICE: marked("30 cards that lean towards your slow, missed and rare calls."),
}

FOCUS_GROUPS = {
    "doubles": tuple(call for call in Call if call.is_double),
    "singles": tuple(call for call in Call if not call.is_double),
    "k": tuple(call for call in Call if call.is_k),
}


@dataclass(frozen=True)
class Preset:
    mode: Mode
    rules: Rules
    dealer: Callable[[Random], Dealer]
    bananas: int | None = None
    cards: int | None = None
    seconds: float | None = None
    deadline_s: float = DEADLINE_S
    moving_deadline: Deadline | None = None  # in place of `deadline_s` for calls, under any rules
    own_scoring: Scoring | None = None  # whatever the round's length
    quick_deal: bool = False  # a card follows a right call at once, and a fault never stops the game
    rivals: type[NoRivals] = NoRivals
    ball_cards: bool = False  # whether its dealer lays any
    wait_s: tuple[float, float] = (0.6, 1.4)  # the least wait for a card, and the most that is added
    review_s: float = 2.5  # how long a fault stays on show
    fresh_tables: bool = False
    known_call: Call | None = None
    variant: Variant = field(default_factory=Variant)
    unranked: Unranked | None = None
    examples: int = 0  # the first cards, which show their call and are no test
    lenient: bool = False  # slips are forgiven as on Sunday, whichever calls the rules have
    refunds_voids: bool = False  # the `seconds` that a void card takes are given back
    seed: int | None = None  # a challenge's deal, kept with the round

    @property
    def steals(self) -> bool:
        return self.rivals is Steal

    @property
    def scoring(self) -> Scoring:
        return self.own_scoring or (Scoring.MEDIAN_MS if self.cards else Scoring.RIGHT_ANSWERS)


def preset_for(
    options: DrillOptions,
    need: Mapping[Call, float] | None = None,
    misses: Collection[Call] = (),
    slow_call_s: float | None = None,
) -> Preset:
    """From the player's history come `need` and `misses` for Practice, and `slow_call_s` for Rally."""
    if options.cards is not None and not 1 <= options.cards <= MAX_CARDS:
        raise RulesError(
            tr("a round has 1 to {most:,} cards, not {cards}", most=MAX_CARDS, cards=options.cards)
        )
    if options.focus is not None and options.mode is not Mode.PRACTICE:
        raise RulesError(tr("only Practice takes a focus, not --mode {mode}", mode=options.mode))
    preset = (
        _practice(options, need or {}, misses)
        if options.mode is Mode.PRACTICE
        else _standard(options, slow_call_s)
    )
    cards = None if options.cards == preset.cards else options.cards
    if cards:
        preset = replace(preset, cards=cards, bananas=None, seconds=None)
    no_ball = not options.ball and options.mode in (Mode.CLASSIC, Mode.SURVIVAL)
    return replace(preset, variant=replace(preset.variant, cards=cards, ball=not no_ball))


def _standard(options: DrillOptions, slow_call_s: float | None) -> Preset:
    mode, rules = options.mode, options.rules
    whole_deck = partial(DeckDealer, ball=options.ball)
    calls_only = partial(DeckDealer, ball=False)
    roving = partial(DeckDealer, ball=False, roving=True)
    classic = Preset(mode, rules, whole_deck, bananas=BANANAS, ball_cards=options.ball)
    quick = Preset(mode, rules, roving, quick_deal=True)
    match mode:
        case Mode.CLASSIC:
            return classic
        case Mode.SPRINT:
            variant = Variant(quick_deal=True)
            return replace(quick, seconds=60, wait_s=(0.15, 0.3), review_s=1.2, variant=variant)
        case Mode.SURVIVAL:
            return replace(classic, moving_deadline=deadlines.survival)
        case Mode.RALLY:
            return replace(
                quick,
                cards=40,
                moving_deadline=partial(deadlines.rally, slow_call_s or RALLY_FIRST_S),
                own_scoring=Scoring.DEADLINE_MS,
                wait_s=(0.3, 0.6),
                review_s=1.5,
            )
        case Mode.STEAL:
            return Preset(
                mode,
                Rules.ULTIMATE,
                roving,
                bananas=BANANAS,
                cards=48,
                own_scoring=Scoring.RIGHT_ANSWERS,
                rivals=Steal,
                wait_s=(0.4, 0.6),
            )
        case Mode.BENCHMARK:
            return Preset(mode, rules, calls_only, cards=40)
        case Mode.FLASH:
            return Preset(mode, rules, FlashDealer, cards=20, wait_s=(1.0, 1.4), fresh_tables=True)
        case Mode.REFLEX:
            return Preset(
                mode,
                Rules.COMPETITION,
                partial(FlashDealer, only=Call.PING),
                cards=12,
                wait_s=(1.0, 3.0),
                fresh_tables=True,
                known_call=Call.PING,
            )
    raise RulesError(tr("{mode} is not a solo mode: use {modes}", mode=mode, modes=", ".join(SOLO_MODES)))


def _practice(options: DrillOptions, need: Mapping[Call, float], misses: Collection[Call]) -> Preset:
    ball_share = PRACTICE_BALL_SHARE if options.ball else 0
    if options.focus is not None:
        names = [name.strip().lower() for name in re.split("[,;]", options.focus) if name.strip()]
        calls = {call for name in names if name != "ball" for call in _focus_calls(name, misses)}
        if "ball" in names and options.ball:
            ball_share = FOCUSED_BALL_SHARE
        elif not calls & set(natural_odds(options.rules)):
            raise RulesError(
                tr("nothing in the focus {focus} is dealt with these options", focus=quoted(options.focus))
            )
        need = dict.fromkeys(calls, 1.0)
    chances = practice_chances(need, options.rules)
    dealer = partial(CallDealer, rules={options.rules}, chances=chances, ball_share=ball_share)
    return Preset(
        Mode.PRACTICE, options.rules, dealer, cards=30, ball_cards=options.ball, unranked=Unranked.PRACTICE
    )


def _focus_calls(name: str, misses: Collection[Call]) -> Collection[Call]:
    if name == "misses":
        if not misses:
            raise RulesError(
                tr("your last round had no missed calls to practise: choose another focus, or none")
            )
        return misses
    try:
        return FOCUS_GROUPS.get(name) or (parse_call(name),)
    except RulesError:
        raise RulesError(
            tr(
                "unknown focus {name}: use doubles, singles, k, ball, misses, or calls such as king,kong",
                name=quoted(name),
            )
        ) from None
