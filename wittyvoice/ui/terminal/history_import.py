"""An import and its undoing in the terminal. Only somebody who is there is asked questions."""

from pathlib import Path

from wittyvoice.errors import WittyError
from wittyvoice.history.importing import Namesake, import_history
from wittyvoice.history.undoing import last_import, only_copies, undo_import
from wittyvoice.kit.keys import confirm, confirm_erasing, is_interactive
from wittyvoice.kit.running import warn
from wittyvoice.ui.wording import history_import as wording


def run_import(file: Path, as_name: str | None) -> None:
    imported = import_history(file, as_name, _confirm_joining)
    print(wording.outcome(imported))
    for note in wording.notes(imported):
        warn(note)


def run_undo(yes: bool) -> None:
    last = last_import()
    if not yes and any(lost := only_copies(last)):
        confirm_erasing(wording.only_copies(lost, last.file))
    undo_import(last)
    print(wording.undone(last))


def _confirm_joining(namesake: Namesake) -> None:
    if is_interactive() and not confirm(wording.joining_question(namesake)):
        raise WittyError(wording.not_joined(namesake))
