"""What an import asks, and what became of it, in words."""

from pathlib import Path

from wittyvoice.history.importing import Imported, Namesake
from wittyvoice.history.storage.profiles import DEFAULT_PROFILE, folded
from wittyvoice.history.undoing import LastImport, OnlyCopies
from wittyvoice.kit.language import tr, tr_count
from wittyvoice.ui.wording.history import future_warning
from wittyvoice.ui.wording.numbers import days_text, n_rounds, n_turns


def joining_question(namesake: Namesake) -> str:
    return tr(
        "The file's player {name} has {n_rounds} ({days_text}),"
        " and none in common with {name} here.\nAre they the same person?",
        name=namesake.name,
        n_rounds=n_rounds(namesake.rounds),
        days_text=days_text(namesake.first_day, namesake.last_day),
    )


def not_joined(namesake: Namesake) -> str:
    if folded(namesake.name) == DEFAULT_PROFILE:
        return tr("nothing was imported; to keep the two apart, import again with --as NAME")
    return tr(
        "nothing was imported; to keep the two apart, first use wittyvoice profile rename on the one here"
    )


def outcome(imported: Imported) -> str:
    sentences = []
    if imported.rounds:
        sentences.append(
            tr(
                "Imported {n_rounds} with {n_turns} for {profiles}.",
                n_rounds=n_rounds(imported.rounds),
                n_turns=n_turns(imported.turns),
                profiles=", ".join(imported.profiles),
            )
        )
    if imported.choices:
        sentences.append(
            tr("Excluded or restored, as in the file: {n_rounds}.", n_rounds=n_rounds(imported.choices))
        )
    if imported.stages:
        sentences.append(
            tr_count(
                "More bananas on {count} stage of the Climb.",
                "More bananas on {count} stages of the Climb.",
                imported.stages,
            )
        )
    if imported.delays:
        sentences.append(
            tr_count(
                "Took over the delay of {count} microphone.",
                "Took over the delays of {count} microphones.",
                imported.delays,
            )
        )
    if not sentences:
        sentences.append(tr("Nothing new to import."))
    if imported.known_rounds:
        sentences.append(tr("Already here: {n_rounds}.", n_rounds=n_rounds(imported.known_rounds)))
    return " ".join(sentences)


def notes(imported: Imported) -> list[str]:
    told = [
        tr(
            "The file's {name} was joined to the one here, though they had no round in common.",
            name=each.name,
        )
        for each in imported.namesakes
    ]
    if imported.future_rounds:
        told.append(future_warning(imported.future_rounds))
    if imported.rounds or imported.choices or imported.stages or imported.delays:
        told.append(tr("To undo this: wittyvoice import --undo"))
    return told


def only_copies(lost: OnlyCopies, file: Path) -> str:
    if lost.rounds:
        return tr("{n_rounds} (no longer in {file})", n_rounds=n_rounds(lost.rounds), file=file)
    return tr("bananas of the Climb (no longer in {file})", file=file)


def undone(last: LastImport) -> str:
    if not last.profiles:
        return tr("Undid the last import. It had no round to take out.")
    return tr(
        "Undid the import of {file} for {profiles}. Taken out: {n_rounds}.",
        file=last.file,
        profiles=", ".join(last.profiles),
        n_rounds=n_rounds(last.rounds),
    )
