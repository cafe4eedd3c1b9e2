import sqlite3
import time
from contextlib import closing

from tests.support.rounds import stored
from tests.support.stage import Stage
from wittyvoice.history.background import BackgroundRecorder
from wittyvoice.history.storage.database import history_path
from wittyvoice.play.events import Finished, Notice, Topic


def soon(condition):
    give_up_s = time.monotonic() + 30
    while not condition() and time.monotonic() < give_up_s:
        time.sleep(0.01)
    return condition()


def test_each_turn_and_an_appeal_are_stored_without_waiting_for_the_next():
    stage = Stage()
    with BackgroundRecorder() as recorder:
        drill = stage.drill(recorder=recorder, ball=False)
        stage.turn(after_s=0.7)
        assert soon(
            lambda: (stored("verdict"), stored(), stored("device")) == (["correct"], [700], ["stage"])
        )
        stage.turn("wrong")
        assert soon(lambda: stored("verdict")[1:] == ["wrong-call"])
        drill.appeal()
        assert soon(lambda: stored("void") == [None, "appealed"])


def test_verdicts_and_cards_come_while_another_copy_holds_the_history(monkeypatch):
    monkeypatch.setattr("wittyvoice.history.recorder._WAIT_FOR_A_LOCK_S", 600)
    stage = Stage()
    with BackgroundRecorder() as recorder, closing(sqlite3.connect(history_path())) as other:
        stage.drill(recorder=recorder, cards=3, ball=False)
        other.execute("BEGIN EXCLUSIVE")
        assert [stage.turn(after_s=after_s).correct for after_s in (0.5, 0.6, 0.7)] == [True] * 3
        other.rollback()
        assert stage.until(Finished).new_bests
        assert (stored(), stage.seen(Notice)) == ([500, 600, 700], [])


def test_a_failed_save_warns_without_another_turn():
    history_path().mkdir(parents=True)
    stage = Stage()
    with BackgroundRecorder() as recorder:
        drill = stage.drill(recorder=recorder, ball=False)
        stage.turn()
        drill.pause()
        assert soon(lambda: stage.tick() is not None and stage.seen(Notice))
        assert [notice.topic for notice in stage.seen(Notice)] == [Topic.HISTORY]
        assert recorder.close().startswith("1 turn was not saved")
