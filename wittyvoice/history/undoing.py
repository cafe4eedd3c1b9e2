"""Takes the last import out again, whole or not at all."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wittyvoice.errors import WittyError
from wittyvoice.history.analysis.delays import work_out_everyone
from wittyvoice.history.importing import CHOOSE
from wittyvoice.history.storage import database
from wittyvoice.history.storage.climb import stages_earned, stages_owed_to
from wittyvoice.history.storage.identity import identified_rounds, player_names
from wittyvoice.kit.language import tr


@dataclass(frozen=True)
class LastImport:
    id: int
    file: Path
    rounds: int  # that it added
    profiles: tuple[str, ...]  # whose rounds it added or changed


def last_import() -> LastImport:
    with database.reading() as connection:
        found = connection.execute("SELECT id, file FROM imports ORDER BY id DESC LIMIT 1").fetchone()
        if found is None:
            raise WittyError(tr("there is no import to undo"))
        added = connection.execute(
            """SELECT name, sum(added) FROM import_changes JOIN rounds ON round_id = rounds.id
                JOIN profiles ON profile_id = profiles.id
            WHERE import_changes.import_id = ? GROUP BY profile_id""",
            found[:1],
        ).fetchall()
        with database.checking_values():
            file, rounds = Path(os.fsdecode(found[1])), dict(added)
            return LastImport(found[0], file, sum(rounds.values()), tuple(rounds))


class OnlyCopies(NamedTuple):
    """What an import added and its file no longer holds."""

    rounds: int
    stages: int  # whose bananas would go


def only_copies(last: LastImport) -> OnlyCopies:
    with database.reading() as here:
        query = "SELECT round_id FROM import_changes WHERE import_id = ? AND added"
        ids = {round_id for (round_id,) in here.execute(query, (last.id,))}
        added = {
            identity
            for name in last.profiles
            for identity, each in identified_rounds(here, name)
            if each.id in ids
        }
        stages = stages_owed_to(here, last.id)
    with suppress(database.HistoryError), database.reading_copy(last.file) as source:
        for name in player_names(source):
            added -= {identity for identity, _ in identified_rounds(source, name)}
            held = stages_earned(source, name)
            stages = [(key, bananas) for key, bananas in stages if bananas > held.get(key, 0)]
    return OnlyCopies(len(added), len(stages))


def undo_import(last: LastImport) -> None:
    """What was played, excluded or restored since then stays."""
    with database.writing() as connection:
        changes = connection.execute(
            """SELECT round_id, added, turns, unranked, excluded, chosen_s
            FROM import_changes WHERE import_id = ?""",
            (last.id,),
        ).fetchall()
        for round_id, added, turns, unranked, *choice in changes:
            if added:
                connection.execute("DELETE FROM rounds WHERE id = ?", (round_id,))
                continue
            connection.execute(CHOOSE, (*choice, round_id))
            if turns is not None:
                connection.execute("DELETE FROM turns WHERE round_id = ? AND number > ?", (round_id, turns))
                connection.execute("UPDATE rounds SET unranked = ? WHERE id = ?", (unranked, round_id))
                if unranked:
                    connection.execute("DELETE FROM results WHERE round_id = ?", (round_id,))
        connection.execute(
            """DELETE FROM profiles WHERE import_id = :id AND id NOT IN (SELECT profile_id FROM rounds)
                AND id NOT IN (SELECT profile_id FROM stages WHERE import_id IS NOT :id)""",
            {"id": last.id},
        )
        connection.execute("DELETE FROM imports WHERE id = ?", (last.id,))
        work_out_everyone(connection)
