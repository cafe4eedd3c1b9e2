"""Keeps a player's rounds as they are played. Whatever the disk does, play goes on."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field

from wittyvoice.history.analysis import bests
from wittyvoice.history.storage import database, store
from wittyvoice.history.storage.database import BusyError, HistoryError
from wittyvoice.history.storage.profiles import current_profile, has_profile
from wittyvoice.history.storage.sqlite_file import PATIENCE_S
from wittyvoice.kit.closing import Closing
from wittyvoice.kit.language import tr, tr_count
from wittyvoice.play.recorder import NewBest, SaveFailed
from wittyvoice.play.records import RoundSummary, TurnRecord
from wittyvoice.play.round_info import RoundInfo

_WAIT_FOR_A_LOCK_S = 1.0  # another copy's statistics hold it for a moment
_WAIT_AGAIN_S = 0.1  # once that has failed, turns must not queue up; each is saved with a later one


@dataclass
class _Round:
    """A round, with whatever of it is not in the file yet."""

    info: RoundInfo
    id: int | None = None
    turns: dict[int, TurnRecord] = field(default_factory=dict)
    saved: dict[int, TurnRecord] = field(default_factory=dict)  # in case the file is taken away
    summary: RoundSummary | None = None
    new_bests: tuple[NewBest, ...] = ()


class HistoryRecorder(Closing):
    """What cannot be written waits in memory, and is tried again with each later turn."""

    def __init__(self, profile: str | None = None) -> None:
        self.profile = current_profile(profile)
        self._path = database.history_path()
        self._connection: sqlite3.Connection | None = None
        self._rounds: list[_Round] = []
        self._told: set[SaveFailed] = set()  # in this round
        self._trouble = ""
        self._file_id: int | None = None
        self._moved: SaveFailed | None = None  # until the player has been told
        self.warning = self._save(_WAIT_FOR_A_LOCK_S)

    def begin(self, info: RoundInfo) -> None:
        self._rounds.append(_Round(info))
        self._told.clear()

    def record(self, turn: TurnRecord) -> SaveFailed | None:
        self._rounds[-1].turns[turn.number] = turn
        warning = self._save(_WAIT_AGAIN_S if self._told else _WAIT_FOR_A_LOCK_S)
        if warning is None or warning in self._told:
            return None
        self._told.add(warning)
        if warning is self._moved:
            self._moved = None
        return warning

    amend = record

    def finish(self, summary: RoundSummary) -> tuple[NewBest, ...] | SaveFailed:
        if not (self._rounds and summary.turns):
            return ()
        finished = self._rounds[-1]
        finished.summary = summary
        warning = self._save(_WAIT_FOR_A_LOCK_S)
        if warning and (finished.summary is not None or warning is self._moved):
            self._moved = None
            return warning
        return finished.new_bests

    def close(self) -> str | None:
        """Tries once more, and returns a message if turns are lost."""
        self._notice_move()
        if any(unsaved.turns or unsaved.summary for unsaved in self._rounds):
            self._save(PATIENCE_S)
        lost = sum(len(unsaved.turns) for unsaved in self._rounds)
        self._rounds.clear()
        self._disconnect()
        if not lost:
            return None
        return tr_count(
            "{count} turn was not saved: {trouble}.",
            "{count} turns were not saved: {trouble}.",
            lost,
            trouble=self._trouble,
        )

    def _save(self, patience_s: float) -> SaveFailed | None:
        try:
            self._write(patience_s)
        except HistoryError as error:
            self._trouble = str(error)
            if not isinstance(error, BusyError):
                self._disconnect()  # the next try checks the file afresh, and finds it if it was mended
            return SaveFailed(tr("Playing on, but turns are not being saved: {error}.", error=error))
        return self._moved

    def _write(self, patience_s: float) -> None:
        with database.explained(self._path):
            self._notice_move()
            connection = self._connection = self._connection or database.open_to_write(self._path, patience_s)
            self._file_id = self._path.stat().st_ino
            connection.execute(f"PRAGMA busy_timeout = {round(patience_s * 1000)}")
            for unsaved in self._rounds:
                if unsaved.turns or unsaved.summary:
                    self._write_round(connection, unsaved)
        del self._rounds[:-1]

    def _write_round(self, connection: sqlite3.Connection, unsaved: _Round) -> None:
        new_bests = unsaved.new_bests
        with database.transaction(connection, self._path):
            round_id, summary = unsaved.id, unsaved.summary
            if round_id is not None and not store.has_round(
                connection, round_id, unsaved.info, len(unsaved.saved)
            ):
                # Another file was copied over this one, or its profile was deleted and only the rest is kept.
                if not has_profile(connection, self.profile):
                    unsaved.saved.clear()
                round_id, unsaved.id, unsaved.turns = None, None, unsaved.saved | unsaved.turns
            if round_id is None and unsaved.saved:  # the file now in place may hold the start of it
                round_id = store.find_round(connection, self.profile, unsaved.info)
            if round_id is None and unsaved.turns:
                round_id = store.add_round(connection, self.profile, unsaved.info)
            if round_id is not None:
                store.put_turns(connection, round_id, unsaved.turns.values())
                if summary:
                    new_bests = bests.close_round(connection, self.profile, round_id, summary)
        unsaved.saved.update(unsaved.turns)
        if summary:
            unsaved.saved.clear()
        unsaved.id, unsaved.turns, unsaved.summary, unsaved.new_bests = round_id, {}, None, new_bests

    def _notice_move(self) -> None:
        """If the file was moved, deleted or replaced, the round in play is to be written whole again."""
        with suppress(OSError):
            if self._path.stat().st_ino == self._file_id:
                return
        if self._file_id is None:
            return
        self._disconnect()
        self._file_id = None
        for each in self._rounds:
            each.id, each.turns = None, each.saved | each.turns
        self._moved = SaveFailed(
            tr(
                "{path} was moved or replaced. This round is kept in the file that is there now;"
                " wittyvoice import adds the rounds of the other.",
                path=self._path,
            )
        )

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None
