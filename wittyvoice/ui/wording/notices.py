"""Trouble during a round, and what would mend it, in words."""

import sys

from wittyvoice.application.microphone_check import SoundProblem
from wittyvoice.kit.language import marked, tr
from wittyvoice.play.events import Notice, Topic
from wittyvoice.ui.wording.devices import device_text, sound_problem_text
from wittyvoice.ui.wording.messages import sentence

_GATE = marked("Your calls keep being cut off. Turn off the microphone's noise suppression or noise gate.")
_SYSTEM_GATES = {
    "win32": marked(
        "Your calls keep being cut off. Turn off the microphone's noise suppression or noise gate,"
        " and Windows' audio enhancements."
    ),
    "darwin": marked(
        "Your calls keep being cut off. Turn off the microphone's noise suppression or noise gate,"
        " and macOS's Voice Isolation."
    ),
}


def notice_text(notice: Notice) -> str:
    match notice.topic:
        case Topic.OUTAGE:
            return sentence(notice.error)
        case Topic.HISTORY:
            return notice.error
        case Topic.NO_AUDIO:
            return tr("No audio is arriving from the microphone. The game goes on when it is back.")
        case Topic.NO_SIGNAL:
            return sentence(sound_problem_text(SoundProblem.MUTED))
        case Topic.NEW_MICROPHONE:
            assert notice.microphone is not None
            return tr(
                "The microphone is now {microphone}. A round played on two microphones is unranked.",
                microphone=device_text(notice.microphone),
            )
        case Topic.CHATTER:
            return tr(
                "There is talk or music as loud as your calls. The next card waits for half a second of"
                " quiet."
            )
        case Topic.CHATTER_BEFORE_A_CALL:
            return tr(
                "There is talk or music in the room. Call well over it, and the game will pass it over."
            )
        case Topic.GATE:
            return tr(_SYSTEM_GATES.get(sys.platform, _GATE))
        case Topic.CALIBRATE if notice.suppressed:
            return tr("Noise suppression is blurring your calls. Turn it off, or calibrate with it on.")
        case Topic.CALIBRATE if notice.word and notice.rival:
            word, rival = notice.word.upper(), notice.rival.upper()
            return tr(
                "Your {word} keeps sounding like {rival}. Calibration teaches the game your voice.",
                word=word,
                rival=rival,
            )
        case Topic.CALIBRATE if notice.word:
            return tr(
                "{word} keeps being voided or appealed. Calibration teaches the game your voice.",
                word=notice.word.upper(),
            )
        case Topic.CALIBRATE:
            return tr("Your calls keep being voided or appealed. Calibration teaches the game your voice.")
