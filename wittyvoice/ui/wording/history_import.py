"""What an import asks, and what became of it, in words."""

from wittyvoice.history.importing import Imported, LastImport, Namesake
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE, folded
from wittyvoice.ui.wording.history import future_warning
from wittyvoice.ui.wording.numbers import counted, days_text


def joining_question(namesake: Namesake) -> str:
    return (
        f"The file's player {namesake.name} has {counted(namesake.rounds, 'round')} "
        f"({days_text(namesake.first_day, namesake.last_day)}), "
        f"and none in common with {namesake.name} here.\nAre they the same person?"
    )


def not_joined(namesake: Namesake) -> str:
    if folded(namesake.name) == DEFAULT_PROFILE:
        return "nothing was imported; to keep the two apart, import again with --as NAME"
    return "nothing was imported; to keep the two apart, first use wittyvoice profile rename on the one here"


def outcome(imported: Imported) -> str:
    sentences = []
    if imported.rounds:
        sentences.append(
            f"Imported {counted(imported.rounds, 'round')} with {counted(imported.turns, 'turn')} "
            f"for {', '.join(imported.profiles)}."
        )
    if imported.choices:
        sentences.append(f"Excluded or restored, as in the file: {counted(imported.choices, 'round')}.")
    if not sentences:
        sentences.append("Nothing new to import.")
    if imported.known_rounds:
        sentences.append(f"Already here: {counted(imported.known_rounds, 'round')}.")
    return " ".join(sentences)


def notes(imported: Imported) -> list[str]:
    told = [
        f"The file's {each.name} was joined to the one here, though they had no round in common."
        for each in imported.namesakes
    ]
    if imported.future_rounds:
        told.append(future_warning(imported.future_rounds))
    if imported.rounds or imported.choices:
        told.append("To undo this: wittyvoice import --undo")
    return told


def undo_question(last: LastImport) -> str:
    return (
        f"The last import added {counted(last.rounds, 'round')} for {', '.join(last.profiles)} "
        f"from {last.file}, which is no longer there.\nTake them out for good?"
    )


def undone(last: LastImport) -> str:
    if not last.profiles:
        return "Undid the last import, of which no round was left."
    return (
        f"Undid the import of {last.file} for {', '.join(last.profiles)}. "
        f"Taken out: {counted(last.rounds, 'round')}."
    )
