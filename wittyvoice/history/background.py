"""Saves turns on a thread of its own, so that no verdict, frame or card waits for the disk."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor

from wittyvoice.history.recorder import HistoryRecorder
from wittyvoice.kit.closing import Closing
from wittyvoice.play.recorder import NewBest, SaveFailed
from wittyvoice.play.records import RoundSummary, TurnRecord
from wittyvoice.play.round_info import RoundInfo


class BackgroundRecorder(Closing):
    """A `Recorder`. Each turn is saved as soon as it is handed over, in the order of play."""

    def __init__(self, profile: str | None = None) -> None:
        self._recorder = HistoryRecorder(profile)
        self._worker = ThreadPoolExecutor(1, "recorder")
        self._saves: deque[Future[SaveFailed | None]] = deque()

    def begin(self, info: RoundInfo) -> None:
        self._saves.append(self._worker.submit(self._recorder.begin, info))

    def record(self, turn: TurnRecord) -> None:
        self._saves.append(self._worker.submit(self._recorder.record, turn))

    amend = record

    def failure(self) -> SaveFailed | None:
        while self._saves and self._saves[0].done():
            if failed := self._saves.popleft().result():
                return failed
        return None

    def finish(self, summary: RoundSummary) -> tuple[NewBest, ...] | SaveFailed:
        return self._worker.submit(self._recorder.finish, summary).result()

    def close(self) -> str | None:
        """Returns a message if turns are lost."""
        self._worker.shutdown()
        return self._recorder.close()
