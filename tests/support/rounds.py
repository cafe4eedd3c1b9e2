"""Rounds written out in a line, and stored through the real recorder."""

from dataclasses import replace
from datetime import datetime, timedelta, timezone
from itertools import count, product

from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.history.storage.export import stored_turns
from wittyvoice.play.records import RoundSummary, TurnRecord
from wittyvoice.play.round_info import DisplayKind, Input, Mode, RoundInfo
from wittyvoice.rules.calls import Call, Rules, call_for
from wittyvoice.rules.cards import FACES
from wittyvoice.rules.table import Table
from wittyvoice.rules.verdicts import Ruling, Verdict, Void, voided
from wittyvoice.ui.wording.rounds import announcements

TABLES = {call_for(live): Table((*live, FACES[0]), ball=3) for live in product(FACES, repeat=3)}
START = datetime(2026, 5, 4, 9, 0, tzinfo=timezone(timedelta(hours=2)))
_seconds = count()


def info(day=0, **changes):
    started_at = START + timedelta(days=day, seconds=next(_seconds))
    usual = RoundInfo(Mode.CLASSIC, Rules.COMPETITION, Input.VOICE, DisplayKind.TEXT, "Built-in", started_at)
    return replace(usual, **changes)


def turns(script):
    """Each word is a call (PING if left out) or `ball`, a colon, and a time, verdict, void or call said."""
    made, previous = [], "start"
    for number, word in enumerate(script.split(), 1):
        asked, _, outcome = word.rpartition(":")
        expected = None if asked == "ball" else Call(asked or "ping")
        if outcome.isdigit():
            ruling = Ruling(Verdict.CORRECT, heard=expected, reaction_s=int(outcome) / 1000)
        elif outcome in list(Void):
            ruling = replace(voided(Void(outcome)), heard="tong", reaction_s=0.1)
        elif outcome in list(Call):
            ruling = Ruling(Verdict.WRONG_CALL, heard=outcome, reaction_s=0.2)
        else:
            ruling = Ruling(Verdict(outcome), reaction_s=0.2)
        table, before = TABLES[expected or Call.PING], None if previous == "start" else previous
        made.append(TurnRecord(number, START, table, 0, expected, ruling, 3.0, before, previous is None))
        previous = expected
    return tuple(made)


def summary(script, unranked=(), **changes):
    return RoundSummary(info(**changes), turns(script), unranked)


def record(played, profile=None):
    """The announcements."""
    with HistoryRecorder(profile) as recorder:
        recorder.begin(played.info)
        for turn in played.turns:
            assert recorder.record(turn) is None
        return announcements(recorder.finish(played))


def play(script, profile=None, **changes):
    return record(summary(script, **changes), profile)


def stored(column="reaction_ms"):
    return [turn[column] for turn in stored_turns()]


def rounds(times_by_day, mode=Mode.BENCHMARK, **changes):
    for day, time_ms in times_by_day.items():
        play(f"{time_ms} " * 7, day=day, mode=mode, **changes)
