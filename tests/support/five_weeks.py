"""Five weeks of history, which take a second to play, and so are played once."""

from datetime import date

from scripts import make_five_weeks
from tests.support.history_files import install
from wittyvoice.history.storage.backup import write_backup
from wittyvoice.history.storage.database import history_path

_played = {}  # by the day on which they end


def keep_five_weeks():
    """In place of any history."""
    install(_played.get(today := date.today(), b""))
    if today not in _played:
        make_five_weeks.keep_five_weeks()
        write_backup(copy := history_path().with_name("five-weeks.db"))
        _played[today] = copy.read_bytes()
        copy.unlink()
