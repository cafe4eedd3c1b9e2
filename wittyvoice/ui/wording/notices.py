"""Trouble during a round, and what would mend it, in words."""

import sys

from wittyvoice.play.events import Notice, Topic
from wittyvoice.ui.wording.messages import sentence

_SYSTEM_GATES = {"win32": ", and Windows' audio enhancements", "darwin": ", and macOS's Voice Isolation"}


def notice_text(notice: Notice) -> str:
    match notice.topic:
        case Topic.OUTAGE:
            return sentence(notice.error)
        case Topic.HISTORY:
            return notice.error
        case Topic.NO_AUDIO:
            return "No audio is arriving from the microphone. The game goes on when it is back."
        case Topic.NO_SIGNAL:
            mend = "allow this program to use it; the command wittyvoice doctor checks both"
            if sys.platform == "win32":
                mend = "turn its Audio enhancements off; the command wittyvoice doctor says where"
            return f"The microphone gives only silence. Unmute it, or {mend}."
        case Topic.NEW_MICROPHONE:
            return (
                f"The microphone is now {notice.microphone}. A round played on two microphones is unranked."
            )
        case Topic.CHATTER:
            wait = "The next card waits for half a second of quiet."
            return f"There is talk or music as loud as your calls. {wait}"
        case Topic.CHATTER_BEFORE_A_CALL:
            return "There is talk or music in the room. Call well over it, and the game will pass it over."
        case Topic.GATE:
            settings = f"noise suppression or noise gate{_SYSTEM_GATES.get(sys.platform, '')}"
            return f"Your calls keep being cut off. Turn off the microphone's {settings}."
        case Topic.CALIBRATE if notice.suppressed:
            return "Noise suppression is blurring your calls. Turn it off, or calibrate with it on."
        case Topic.CALIBRATE if notice.word and notice.rival:
            word, rival = notice.word.upper(), notice.rival.upper()
            return f"Your {word} keeps sounding like {rival}. Calibration teaches the game your voice."
        case Topic.CALIBRATE:
            subject = f"{notice.word.upper()} keeps" if notice.word else "Your calls keep"
            return f"{subject} being voided or appealed. Calibration teaches the game your voice."
