"""Writes rounds and turns as rows."""

import math
import sqlite3
from collections.abc import Iterable
from dataclasses import astuple

from wittyvoice.history.storage.profiles import OF_PROFILE, ensure_profile, folded
from wittyvoice.history.storage.rounds import Series
from wittyvoice.play.records import TurnRecord, Unranked
from wittyvoice.play.round_info import RoundInfo
from wittyvoice.rules.verdicts import Void


def add_round(connection: sqlite3.Connection, profile: str, info: RoundInfo) -> int:
    """Returns its id. It is unranked until it is closed, so that a killed round sets no record."""
    added = connection.execute(
        """INSERT INTO rounds
            (profile_id, started_at, mode, variant, rules, input, display, device, delay_subtracted, seed,
            unranked)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            ensure_profile(connection, profile),
            info.started_at.isoformat(timespec="seconds"),
            *astuple(series_of(info)),
            None if info.seed is None else str(info.seed),
            Unranked.NOT_FINISHED,
        ),
    )
    return added.lastrowid or 0


def series_of(info: RoundInfo) -> Series:
    device = info.device.encode("utf-8", "replace").decode("utf-8")  # a driver's name need not be valid text
    return Series(
        info.mode, info.variant.key, info.rules, info.input, info.display, device, info.delay_subtracted
    )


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
