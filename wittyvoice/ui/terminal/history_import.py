"""An import and its undoing in the terminal. Without somebody there, no question is asked."""

from pathlib import Path

from wittyvoice.errors import WittyError
from wittyvoice.history.importing import Namesake, import_history, last_import, undo_import
from wittyvoice.kit.keys import confirm, is_interactive
from wittyvoice.kit.language import tr
from wittyvoice.kit.running import warn
from wittyvoice.ui.wording import history_import as wording


def run_import(file: Path, as_name: str | None) -> None:
    imported = import_history(file, as_name, _confirm_joining)
    print(wording.outcome(imported))
    for note in wording.notes(imported):
        warn(note)


def run_undo() -> None:
    last = last_import()
    may_be_only_copy = last.rounds and not last.file.exists()
    if may_be_only_copy and is_interactive() and not confirm(wording.undo_question(last)):
        raise WittyError(tr("nothing was taken out"))
    undo_import(last)
    print(wording.undone(last))


def _confirm_joining(namesake: Namesake) -> None:
    if is_interactive() and not confirm(wording.joining_question(namesake)):
        raise WittyError(wording.not_joined(namesake))
