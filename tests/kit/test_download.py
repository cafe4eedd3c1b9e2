"""scripts/check_download.py tries the real download."""

import sys

import pytest

from wittyvoice.errors import WittyError
from wittyvoice.kit import download
from wittyvoice.kit.running import command_group, run


@pytest.fixture
def fail_with(monkeypatch):
    """Runs a frozen program that raises the error, and gives the messages of the boxes that it shows."""

    def fail_with(error, *arguments):
        app, boxes = command_group(), []

        @app.command()
        def play(text: bool = False):
            raise error

        monkeypatch.setattr(sys, "frozen", True, raising=False)
        monkeypatch.setattr(sys, "argv", ["wittyvoice", *arguments])
        monkeypatch.setattr("signal.signal", lambda *_: None)
        monkeypatch.setattr(download, "show_box", lambda _, message: boxes.append(message))
        with pytest.raises(SystemExit) as ending:
            run(app, "wittyvoice")
        assert ending.value.code
        return boxes

    return fail_with


def test_a_fault_of_ours_names_its_log(fail_with, scratch_home):
    log = scratch_home / download.LOG_NAME
    [message] = fail_with(ZeroDivisionError("of Zoë \udcff"))
    assert str(log) in message
    assert "ZeroDivisionError: of Zoë" in log.read_text(encoding="utf-8")


def test_where_no_log_can_be_written_the_message_has_the_fault(fail_with, scratch_home):
    scratch_home.touch()
    assert "ZeroDivisionError" in fail_with(ZeroDivisionError())[0]


def test_what_a_user_can_mend_is_shown_without_a_log(fail_with, scratch_home):
    assert fail_with(WittyError("plug it in")) == ["plug it in"]
    assert not scratch_home.exists()


def test_no_box_holds_up_a_script_or_follows_ctrl_c(fail_with, capsys):
    assert fail_with(ZeroDivisionError(), "--text") == fail_with(KeyboardInterrupt()) == []
    assert download.LOG_NAME in capsys.readouterr().err
