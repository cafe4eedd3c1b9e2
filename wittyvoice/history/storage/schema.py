"""The layout of the history file. Step n turns version n into n + 1; a released step never changes."""

APPLICATION_ID = 0x57697456  # "WitV", in the file's header

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE profiles (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL,
            folded TEXT NOT NULL UNIQUE  -- the name without letter case
        )""",
        """CREATE TABLE rounds (
            id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, as another copy may still hold one
            profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
            started_at TEXT NOT NULL,  -- ISO 8601, local time with its offset
            mode TEXT NOT NULL,
            variant TEXT NOT NULL,
            rules TEXT NOT NULL,
            input TEXT NOT NULL,
            display TEXT NOT NULL,
            device TEXT NOT NULL,
            seed TEXT,  -- text, as a seed may have any size
            unranked TEXT  -- the reasons; NULL for a ranked round
        )""",
        "CREATE INDEX rounds_by_profile ON rounds (profile_id)",
        """CREATE TABLE turns (
            round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
            number INTEGER NOT NULL,
            at TEXT NOT NULL,
            cards TEXT NOT NULL,  -- the four tops in reading order: "Pb Tr Pr Tb"
            ball INTEGER NOT NULL,  -- stacks count from 0
            stack INTEGER NOT NULL,
            bananas INTEGER NOT NULL,
            right_call TEXT,  -- NULL on a ball card
            previous_call TEXT,
            after_ball INTEGER NOT NULL,
            deadline_ms REAL,
            heard TEXT,
            flags TEXT NOT NULL,
            certainty REAL,
            verdict TEXT NOT NULL,
            void TEXT,
            reaction_ms REAL,
            PRIMARY KEY (round_id, number)
        ) WITHOUT ROWID""",
        """CREATE TABLE results (  -- of ranked rounds only; the best of each kind is a record
            round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
            kind TEXT NOT NULL,
            value REAL NOT NULL,
            PRIMARY KEY (round_id, kind)
        ) WITHOUT ROWID""",
    ),
    (
        "ALTER TABLE rounds ADD excluded INTEGER NOT NULL DEFAULT 0",
        # The variant and the reasons for being unranked were English, and become keys.
        """UPDATE rounds SET variant = CASE
            WHEN variant = 'no ball' THEN 'ball=0'
            WHEN variant LIKE '% card%, no ball' THEN 'ball=0,cards=' || CAST(variant AS INTEGER)
            WHEN variant LIKE '% card%' THEN 'cards=' || CAST(variant AS INTEGER)
            WHEN variant LIKE '% players' THEN 'players=' || CAST(variant AS INTEGER)
            ELSE variant END""",
        *(
            f"UPDATE rounds SET unranked = replace(unranked, '{words}', '{key}') WHERE unranked IS NOT NULL"
            for words, key in (
                ("not finished", "not-finished"),
                ("left before the end", "left-early"),
                ("dealt from a chosen seed", "seeded"),
                ("paused while a card showed", "paused"),
                ("a verdict was appealed", "appealed"),
                ("over 10% of the cards were void", "too-many-voids"),
                ("Practice deals by need", "practice"),
                ("a lesson", "lesson"),
                ("matches set no records", "match"),
                ("; ", ","),
            )
        ),
    ),
    (
        """CREATE TABLE packed_turns (  -- a copy of what the statistics read; any row may be missing
            round_id INTEGER PRIMARY KEY REFERENCES rounds ON DELETE CASCADE,
            numbers BLOB NOT NULL,
            checksum INTEGER NOT NULL
        )""",
        *(
            f"""CREATE TRIGGER unpack_on_{change} AFTER {change} ON turns
            BEGIN DELETE FROM packed_turns WHERE round_id IN ({rounds}); END"""
            for change, rounds in (
                ("insert", "new.round_id"),
                ("update", "old.round_id, new.round_id"),
                ("delete", "old.round_id"),
            )
        ),
    ),
    (
        *(f"DROP TRIGGER unpack_on_{change}" for change in ("insert", "update", "delete")),
        "DROP TABLE packed_turns",
        # When it was last excluded or restored, in seconds since 1970; 0 if never, or unknown.
        "ALTER TABLE rounds ADD chosen_s REAL NOT NULL DEFAULT 0",
        "ALTER TABLE rounds ADD delay_subtracted INTEGER NOT NULL DEFAULT 0",  # it was part of the name
        """UPDATE rounds SET delay_subtracted = 1, device = substr(device, 1, length(device) - 19)
        WHERE substr(device, -19) = ' (delay subtracted)'""",
        "CREATE TABLE imports (id INTEGER PRIMARY KEY AUTOINCREMENT, file BLOB NOT NULL)",
        "ALTER TABLE profiles ADD import_id INTEGER REFERENCES imports ON DELETE SET NULL",  # that made it
        """CREATE TABLE import_changes (  -- how to undo an import
            round_id INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
            import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
            added INTEGER NOT NULL,  -- if not, the rest is how the round was before
            turns INTEGER,  -- its last turn's number, if the import completed it
            unranked TEXT,
            excluded INTEGER,
            chosen_s REAL,
            PRIMARY KEY (round_id, import_id)
        ) WITHOUT ROWID""",
        """CREATE TABLE microphones (
            device TEXT PRIMARY KEY,
            measured_ms REAL,  -- its delay; NULL if measuring was only offered, or is forgotten
            system_ms REAL NOT NULL DEFAULT 0,  -- the delay that the system reported then
            import_id INTEGER REFERENCES imports ON DELETE CASCADE
        ) WITHOUT ROWID""",
        "ALTER TABLE rounds ADD subtracted_ms REAL",  # the measured delay that is off its stored times
        # The measured and the reported delay that it goes by; if NULL, those of its microphone.
        "ALTER TABLE rounds ADD delay_ms REAL",
        "ALTER TABLE rounds ADD reported_ms REAL",
        """CREATE TABLE stages (  -- of the Climb; the row with the most bananas counts
            profile_id INTEGER NOT NULL REFERENCES profiles ON DELETE CASCADE,
            stage TEXT NOT NULL,
            bananas INTEGER NOT NULL,
            import_id INTEGER REFERENCES imports ON DELETE CASCADE
        )""",
    ),
)
