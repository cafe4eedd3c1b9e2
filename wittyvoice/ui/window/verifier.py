"""The offer of the verifier, which players know as better hearing, and its download."""

import threading
from dataclasses import dataclass

from wittyvoice.application.audio import Audio
from wittyvoice.application.first_start import Offer, mark_made
from wittyvoice.application.player import Player
from wittyvoice.errors import WittyError
from wittyvoice.hearing.models import downloads
from wittyvoice.kit.drawing.canvas import Canvas
from wittyvoice.kit.language import marked, tr
from wittyvoice.ui.window import parts, theme
from wittyvoice.ui.window.dialog import Message, draw_answers, draw_message
from wittyvoice.ui.window.gorillas import Mood
from wittyvoice.ui.window.scene import Scene
from wittyvoice.ui.wording.messages import sentence

ABOUT_BETTER_HEARING = marked("A second opinion on each word, so that fewer of your calls are misheard.")


class _Download(threading.Thread):
    def __init__(self) -> None:
        super().__init__(daemon=True)  # a stalled network must not keep the player from quitting
        self.done_bytes, self.total_bytes = 0, downloads.VERIFIER_BYTES
        self.error: WittyError | None = None
        self.cancelled = False

    def run(self) -> None:
        try:
            downloads.get_verifier(self._progress)
        except WittyError as error:
            self.error = error

    def _progress(self, done_bytes: int, total_bytes: int) -> None:
        if self.cancelled:
            raise WittyError
        self.done_bytes, self.total_bytes = done_bytes, total_bytes or self.total_bytes


@dataclass
class VerifierOffer(Scene):
    player: Player
    audio: Audio
    download: _Download | None = None
    frame_s = 0.1

    def leave(self) -> None:
        if self.download:
            self.download.cancelled = True

    def back(self) -> None:
        mark_made(self.player, Offer.VERIFIER)
        super().back()

    def update(self) -> bool:
        if self.download and not self.download.is_alive() and not self.download.error:
            self.player.change("verifier", True)
            self.audio.reload_hearing()
            self.screens.toast(tr("Better hearing is on."))
            self.back()
        return False

    def draw(self, canvas: Canvas) -> None:
        download = self.download
        if download is None:
            size = tr(
                "One download of {size:.0f} MB from huggingface.co. It then runs on this computer.",
                size=downloads.VERIFIER_BYTES / 1e6,
            )
            draw_message(canvas, Message(tr("Better hearing"), "\n\n".join((tr(ABOUT_BETTER_HEARING), size))))
            draw_answers(self, canvas, (tr("Download"), self._start), (tr("Not now"), self.back))
        elif download.error:
            later = tr("The game plays without it, and My voice offers it again.")
            text = f"{sentence(str(download.error))}\n{later}"
            draw_message(canvas, Message(tr("The download failed"), text, Mood.SAD))
            draw_answers(self, canvas, (tr("Try again"), self._start), (tr("Not now"), self.back))
        else:
            draw_message(canvas, Message(tr("Better hearing"), tr("Downloading…")), leave_room=True)
            parts.progress(canvas, (270, 390, 740, 20), download.done_bytes / download.total_bytes)
            done, total = download.done_bytes / 1e6, download.total_bytes / 1e6
            text = tr("{done:.0f} of {total:.0f} MB", done=done, total=total)
            canvas.heading(text, (640, 448), 24, theme.TEXT)
            draw_answers(self, canvas, (tr("Cancel"), self.back))

    def _start(self) -> None:
        self.download = _Download()
        self.download.start()
