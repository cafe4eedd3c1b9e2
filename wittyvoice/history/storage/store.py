"""Writes rounds and turns as rows."""

import math
import sqlite3
from collections.abc import Iterable

from wittyvoice.audio.input_device import storable
from wittyvoice.history.storage.profiles import OF_PROFILE, ensure_profile, folded
from wittyvoice.history.storage.rounds import Series
from wittyvoice.play.records import TurnRecord, Unranked
from wittyvoice.play.round_info import Input, RoundInfo
from wittyvoice.rules.verdicts import Void


def add_round(connection: sqlite3.Connection, profile: str, info: RoundInfo) -> int:
    """Returns its id. It is unranked until it is closed, so that a killed round sets no record."""
    series = series_of(info)
    measured_ms, reported_ms = info.delay if info.delay and series.corrected else (None, None)
    added = connection.execute(
        """INSERT INTO rounds
            (profile_id, started_at, mode, variant, rules, input, display, device, delay_subtracted, seed,
            unranked, subtracted_ms, delay_ms, reported_ms)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            ensure_profile(connection, profile),
            info.started_at.isoformat(timespec="seconds"),
            *(series.mode, series.variant, series.rules, *series.station),
            *(series.device, series.delay_subtracted),
            None if info.seed is None else str(info.seed),
            Unranked.NOT_FINISHED,
            *(measured_ms, measured_ms, reported_ms),
        ),
    )
    return added.lastrowid or 0


def series_of(info: RoundInfo) -> Series:
    kind = info.mode, info.variant.key, info.rules, info.input, info.display
    corrected = info.delay is not None and info.input is Input.VOICE
    return Series(*kind, storable(info.device), info.delay_subtracted, corrected)


def has_round(connection: sqlite3.Connection, round_id: int, info: RoundInfo, turns: int) -> bool:
    """With at least so many turns."""
    query = """SELECT 1 FROM rounds WHERE id = ? AND started_at = ?
        AND (SELECT count(*) FROM turns WHERE round_id = id) >= ?"""
    started_at = info.started_at.isoformat(timespec="seconds")
    return bool(connection.execute(query, (round_id, started_at, turns)).fetchone())


def find_round(connection: sqlite3.Connection, profile: str, info: RoundInfo) -> int | None:
    query = f"SELECT max(id) FROM rounds WHERE {OF_PROFILE} AND started_at = ? AND mode = ?"
    values = (folded(profile), info.started_at.isoformat(timespec="seconds"), info.mode)
    found: int | None = connection.execute(query, values).fetchone()[0]
    return found


def put_turns(connection: sqlite3.Connection, round_id: int, turns: Iterable[TurnRecord]) -> None:
    """Adds each turn, or replaces the one of its number. An appeal takes the round out of the records."""
    for turn in turns:
        ruling = turn.ruling
        row = (
            round_id,
            turn.number,
            turn.at.isoformat(timespec="milliseconds"),
            " ".join(card.code for card in turn.table.tops),
            turn.table.ball,
            turn.stack,
            turn.card.bananas,
            turn.expected,
            turn.previous,
            turn.after_ball,
            round(turn.deadline_s * 1000, 1) if math.isfinite(turn.deadline_s) else None,
            ruling.heard,
            " ".join(ruling.flags),
            None if ruling.certainty is None else round(float(ruling.certainty), 4),
            ruling.verdict,
            ruling.void,
            None if ruling.reaction_ms is None else float(ruling.reaction_ms),
        )
        connection.execute(
            f"""INSERT OR REPLACE INTO turns (round_id, number, at, cards, ball, stack, bananas, right_call,
                previous_call, after_ball, deadline_ms, heard, flags, certainty, verdict, void, reaction_ms)
            VALUES ({", ".join("?" * len(row))})""",
            row,
        )
        if ruling.void is Void.APPEALED:
            connection.execute("UPDATE rounds SET unranked = ? WHERE id = ?", (Unranked.APPEALED, round_id))
