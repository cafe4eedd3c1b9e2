"""Saves calls from play and fits the hearing to them, on a thread that stands still during rounds."""

import threading
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from wittyvoice.hearing.models import bundled
from wittyvoice.hearing.models.downloads import verifier_weights
from wittyvoice.hearing.recogniser import Recogniser
from wittyvoice.voiceprint import store
from wittyvoice.voiceprint.adapting import refit
from wittyvoice.voiceprint.consent import load_consent
from wittyvoice.voiceprint.takes import Take


class _Abandoned(Exception):
    pass


def _twin_of(in_use: Recogniser) -> Recogniser:
    """The recogniser in use belongs to the hearing thread."""
    return Recogniser(
        bundled.checked(), in_use.vosk_folder, verifier_weights() if in_use.has_verifier else None
    )


class Learner:
    """Learns in the background. Call `hold` for a round, since this work could delay a card's timing."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "learner")
        self._free = threading.Event()
        self._free.set()
        self._closed = False

    def hold(self) -> None:
        """Stops work after the take that is being heard, until `release`."""
        self._free.clear()

    def release(self) -> None:
        self._free.set()

    def learn(self, takes: Sequence[Take], profile: str | None, in_use: Recogniser | None) -> Future[None]:
        """Returns at once. The future fails with a WittyError if the takes cannot be saved."""
        return self._worker.submit(self._learn, takes, profile, in_use)

    def close(self) -> None:
        """Waits for the takes to be saved, but not for their fit: the next one includes them."""
        self._closed = True
        self._free.set()
        self._worker.shutdown()

    def _learn(self, takes: Sequence[Take], profile: str | None, in_use: Recogniser | None) -> None:
        self._free.wait()
        if not load_consent(profile):
            return  # it was taken back, or the voice forgotten, while these waited
        store.add_learnt(profile, takes)
        if in_use:
            with suppress(_Abandoned):
                in_use.adaptation = refit(profile, partial(_twin_of, in_use), self._pause)

    def _pause(self) -> None:
        self._free.wait()
        if self._closed:
            raise _Abandoned
