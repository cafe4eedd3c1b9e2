"""The doctor's findings in words."""

from wittyvoice.application.doctor import Finding, Fine, Note, Problem, Subject
from wittyvoice.application.microphone_check import CLIPPING, MUTED, NOISY, TOO_QUIET
from wittyvoice.kit.language import marked, tr, tr_as
from wittyvoice.ui.wording.devices import sound_problem_text

GRADES = {Fine: marked("ok"), Note: marked("note"), Problem: marked("PROBLEM")}
SUBJECTS = {
    Subject.DATA_FOLDER: marked("data folder"),
    Subject.SETTINGS: marked("settings"),
    Subject.HISTORY: marked("history"),
    Subject.VERIFIER: marked("verifier"),
    Subject.MODEL: marked("Vosk model"),
    Subject.CALIBRATION: marked("calibration"),
    Subject.SPEAKER: marked("speaker"),
    Subject.INPUT: marked("input"),
    Subject.MICROPHONE: marked("microphone"),
    Subject.NOISE: marked("noise"),
    Subject.LEVEL: marked("level"),
    Subject.CLIPPING: marked("clipping"),
    Subject.AUDIO: marked("audio"),
    Subject.HEARD: marked("heard"),
}


def finding_text(finding: Finding) -> str:
    about, level = finding.about, f"{finding.figure:.0f} dBFS"
    match finding.kind:
        case Fine.FOUND | Problem.FAILED:
            return str(about)
        case Fine.MEASURED:
            return level
        case Fine.NEVER_SAVED:
            return tr("all at their defaults")
        case Fine.NEVER_PLAYED:
            return tr("nothing played yet")
        case Fine.INTACT:
            return tr("downloaded, and its checksum is right")
        case Fine.BUILT_IN:
            return tr("the built-in one")
        case Fine.DEFAULT_SPEAKER:
            return tr("the system's default")
        case Fine.DEFAULT_INPUT:
            return tr("{name} (the system's default)", name=about)
        case Fine.OPENED:
            return tr("{name}, at {rate_hz} Hz", name=about, rate_hz=finding.figure)
        case Fine.NOT_CLIPPED:
            return tr_as("clipping", "none")
        case Note.GOES_WITH_PYTHON:
            return tr(
                "the Microsoft Store's Python keeps this folder, and uninstalling it deletes your history;"
                " keep a copy with: wittyvoice backup FILE"
            )
        case Note.NOT_DOWNLOADED:
            return tr("not downloaded, so more calls are misheard; run: wittyvoice models get verifier")
        case Note.SWITCHED_OFF:
            return tr("switched off; set verifier = true in the settings to use it")
        case Note.NO_SPEAKER:
            return tr("{error} (only sound effects, replays and pingi need one)", error=about)
        case Note.TELEPHONE_QUALITY:
            return tr(
                "telephone quality blurs p, t and k; the laptop's own microphone is better than Bluetooth"
            )
        case Note.GATED:
            return tr(
                "a noise gate can cut off p, t and k; if calls are misheard, turn noise suppression off"
            )
        case Note.NO_VOICE:
            return tr("no voice was heard; if you spoke, choose another input with --device")
        case Note.OTHER_CALLS:
            return tr("{calls}; if wrong, run: wittyvoice calibrate", calls=about)
        case Problem.UNWRITABLE:
            return tr("{error}; mend that, or set WITTYVOICE_HOME to another folder", error=about)
        case Problem.DISK_FULL:
            return tr("the disk of {folder} is nearly full; free some space", folder=about)
        case Problem.DAMAGED:
            return tr("{weights} is damaged; run: wittyvoice models get verifier", weights=about)
        case Problem.MUTED:
            return sound_problem_text(MUTED)
        case Problem.NOISY:
            return f"{level}: {sound_problem_text(NOISY)}"
        case Problem.TOO_QUIET:
            return f"{level}: {sound_problem_text(TOO_QUIET)}"
        case Problem.CLIPPED:
            return sound_problem_text(CLIPPING)
        case Problem.AUDIO_LOST:
            return tr("some was lost, which voids cards; close other busy programs")
