"""Adds another file's rounds to the history, whole or not at all."""

import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from wittyvoice.history.analysis.climb_start import stages_behind
from wittyvoice.history.analysis.delays import work_out_everyone
from wittyvoice.history.storage import database, delays
from wittyvoice.history.storage.climb import keep_stage, stages_earned
from wittyvoice.history.storage.export import turns_in
from wittyvoice.history.storage.identity import Identity, identified_rounds, player_names
from wittyvoice.history.storage.profiles import (
    DEFAULT_PROFILE,
    ProfileError,
    checked_name,
    ensure_profile,
    folded,
    has_played,
    has_profile,
    stored_name,
)
from wittyvoice.history.storage.rounds import Round
from wittyvoice.kit.home import expanded
from wittyvoice.kit.language import tr

_Rounds = list[tuple[Identity, Round]]
CHOOSE = "UPDATE rounds SET excluded = ?, chosen_s = ? WHERE id = ?"


@dataclass(frozen=True)
class Namesake:
    """A player in the file who has the name of one here, but no round in common with them."""

    name: str
    rounds: int
    first_day: date
    last_day: date


@dataclass
class Imported:
    rounds: int = 0  # new, or fuller than they were here
    turns: int = 0
    known_rounds: int = 0
    choices: int = 0  # known rounds that were excluded or restored later there than here
    stages: int = 0  # of the Climb, with more bananas there than here
    delays: int = 0  # microphones whose delay was taken over
    future_rounds: int = 0  # of the new ones
    profiles: tuple[str, ...] = ()  # those that gained rounds
    namesakes: tuple[Namesake, ...] = ()  # those who were joined by name alone


def import_history(
    path: Path, as_name: str | None = None, confirm: Callable[[Namesake], None] = lambda _: None
) -> Imported:
    """`confirm` is asked before a namesake is joined, and raises to leave everything as it is."""
    path, as_name = expanded(path).absolute(), None if as_name is None else stored_name(as_name)
    with database.reading_copy(path) as source:
        incoming = _checked_rounds(source)
        delays.settle_rounds(source)  # in the private copy
        chosen = {_player_to_rename(incoming, as_name): as_name} if as_name else {}
        brings_default = has_played(source, DEFAULT_PROFILE) and not chosen
        with database.reading() as here:
            names, namesakes = _match_players(here, incoming, chosen, brings_default)
        for namesake in namesakes:
            confirm(namesake)
        with database.writing() as target:
            merger = _Merger(source, target, path, Imported(namesakes=tuple(namesakes)))
            for player, rounds in incoming.items():
                merger.add_player(player, names[player], rounds)
            if not as_name:  # a friend's microphone may have the name of one here
                merger.add_delays()
            if merger.total.rounds or merger.total.choices or merger.total.delays:
                work_out_everyone(target)
    return merger.total


def _checked_rounds(source: sqlite3.Connection) -> dict[str, _Rounds]:
    """By player. Every value is first read as the statistics and the export would read it."""
    with database.checking_values():
        for _ in turns_in(source):
            pass
        for (value,) in source.execute(
            """SELECT value FROM results UNION SELECT ifnull(reaction_ms, 0) FROM turns
            UNION SELECT chosen_s FROM rounds"""
        ):
            round(value)
        delays.known_microphones(source)
        delays.check_rounds(source)
        incoming = {}
        for name in player_names(source):
            try:
                checked_name(name)
            except ProfileError as error:
                raise ValueError from error
            stages_earned(source, name)
            incoming[name] = list(identified_rounds(source, name))
            for _, each in incoming[name]:
                datetime.fromisoformat(each.started_at)
    return incoming


def _player_to_rename(incoming: dict[str, _Rounds], new_name: str) -> str:
    players = {folded(name): name for name, rounds in incoming.items() if rounds}
    if DEFAULT_PROFILE not in players and len(players) != 1:
        raise ProfileError(
            tr(
                "--as needs a file with one player or with a default one, and this has {count} others;"
                " import it without --as, and then use wittyvoice profile rename",
                count=len(players),
            )
        )
    player = players.get(DEFAULT_PROFILE) or next(iter(players.values()))
    if players.get(folded(new_name), player) != player:
        raise ProfileError(
            tr(
                "the file has another player called {new_name!r}; choose another name for --as",
                new_name=new_name,
            )
        )
    return player


def _match_players(
    here: sqlite3.Connection, incoming: dict[str, _Rounds], chosen: dict[str, str], brings_default: bool
) -> tuple[dict[str, str], list[Namesake]]:
    """Each player's name here: the one chosen, else that of whoever has their rounds, else their own."""
    known = {name: {identity for identity, _ in identified_rounds(here, name)} for name in player_names(here)}
    names, namesakes = dict(chosen), []
    for player, rounds in incoming.items():
        if player in chosen:
            continue
        shared = Counter(name for name in known for identity, _ in rounds if identity in known[name])
        own = player if brings_default else stored_name(player)  # two of the file's players never become one
        same_name = next((name for name in known if folded(name) == folded(own)), own)
        names[player] = same_name if same_name in shared or not shared else shared.most_common(1)[0][0]
        if rounds and not shared and has_played(here, same_name):
            namesakes.append(Namesake(same_name, len(rounds), rounds[0][1].day, rounds[-1][1].day))
    return names, namesakes


class _Merger:
    """Copies rounds into the history, and notes there how to undo each change."""

    def __init__(
        self, source: sqlite3.Connection, target: sqlite3.Connection, file: Path, total: Imported
    ) -> None:
        self._source, self._target, self._file, self.total = source, target, file, total

    def add_player(self, player: str, name: str, rounds: _Rounds) -> None:
        stages = self._stages_for(player, name)
        is_new = not has_profile(self._target, name)
        profile_id = ensure_profile(self._target, name)
        if is_new:
            self._target.execute("UPDATE profiles SET import_id = ? WHERE id = ?", (self._id, profile_id))
        known = defaultdict(list)
        for identity, each in identified_rounds(self._target, name):
            known[identity].append(each)
        rounds_before = self.total.rounds
        for identity, each in rounds:
            if not known[identity]:
                self._add(each, profile_id)
            else:
                self._update(known[identity].pop(0), each)
        earned = stages_earned(self._target, name)
        for key, bananas in stages.items():
            if bananas > earned.get(key, -1):
                keep_stage(self._target, name, key, bananas, self._id)
                self.total.stages += bananas > 0
        if self.total.rounds > rounds_before and name not in self.total.profiles:
            self.total.profiles += (name,)

    def add_delays(self) -> None:
        """Not of a microphone that was measured or played with apart from the file: names are not unique."""
        here = delays.known_microphones(self._target)
        count = "SELECT count(*) FROM rounds WHERE device = ?"
        for device, delay in delays.known_microphones(self._source).items():
            ours, theirs = (
                each.execute(count, (device,)).fetchone() for each in (self._target, self._source)
            )
            if delay and not here.get(device) and ours <= theirs:
                delays.put_delay(self._target, device, delay, self._id)
                self.total.delays += 1

    def _stages_for(self, player: str, name: str) -> dict[str, int]:
        """With any stage, rounds no longer place a player, so the side that has none keeps its start."""
        if not (stages_earned(self._target, name) or stages_earned(self._source, player)):
            return {}
        return stages_behind(self._target, name) | stages_behind(self._source, player)

    @cached_property
    def _id(self) -> int:
        """Made at the first change, so that an import which adds nothing is not the one to undo."""
        made = self._target.execute("INSERT INTO imports (file) VALUES (?)", (os.fsencode(self._file),))
        return made.lastrowid or 0

    def _add(self, new: Round, profile_id: int) -> None:
        round_id = self._copy("rounds", "id", new.id, id=None, profile_id=profile_id)
        self._copy_turns(new, round_id)
        self._target.execute(
            "INSERT INTO import_changes (import_id, round_id, added) VALUES (?, ?, 1)", (self._id, round_id)
        )
        self.total.turns += new.turns
        self.total.future_rounds += new.in_future

    def _update(self, here: Round, there: Round) -> None:
        """Takes the later choice to exclude or restore it, and the rest of a round copied while in play."""
        query = "SELECT chosen_s, excluded FROM rounds WHERE id = ?"
        chosen_s, excluded = ours = self._target.execute(query, (here.id,)).fetchone()
        theirs = self._source.execute(query, (there.id,)).fetchone()
        is_fuller, is_later = there.progress > here.progress, theirs > ours
        self.total.known_rounds += not is_fuller
        if is_later and there.excluded == here.excluded:  # nothing to see or to undo
            self._target.execute(CHOOSE, (excluded, theirs[0], here.id))
            is_later = False
        if not (is_fuller or is_later):
            return
        self._target.execute(
            """INSERT OR IGNORE INTO import_changes
                (import_id, round_id, added, turns, unranked, excluded, chosen_s)
            SELECT ?, id, 0, iif(?, (SELECT ifnull(max(number), 0) FROM turns WHERE round_id = id), NULL),
                unranked, ?, ?
            FROM rounds WHERE id = ?""",
            (self._id, is_fuller, excluded, chosen_s, here.id),
        )
        if is_later:
            self._target.execute(CHOOSE, (there.excluded, theirs[0], here.id))
            self.total.choices += 1
        if is_fuller:
            unranked = ",".join(there.unranked) or None
            self._target.execute("UPDATE rounds SET unranked = ? WHERE id = ?", (unranked, here.id))
            self._copy_turns(there, here.id)
            self.total.turns += there.turns - here.turns

    def _copy_turns(self, played: Round, round_id: int) -> None:
        for table in ("turns", "results"):
            self._copy(table, "round_id", played.id, round_id=round_id)
        self.total.rounds += 1

    def _copy(self, table: str, key: str, of: int, /, **changes: Any) -> int:
        """Copies the rows whose `key` is `of`, with some columns changed. Returns the id of a new round."""
        columns = [
            name for (name,) in self._target.execute("SELECT name FROM pragma_table_info(?)", (table,))
        ]
        values = ", ".join(f":{name}" if name in changes else name for name in columns)
        rows = self._source.execute(f"SELECT {values} FROM {table} WHERE {key} = :of", changes | {"of": of})
        insert = f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(columns))})"
        self._target.executemany(insert, rows)
        return int(self._target.execute("SELECT last_insert_rowid()").fetchone()[0])
