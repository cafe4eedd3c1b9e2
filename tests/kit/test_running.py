import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

PROGRAMS = {
    "drill": (["wittyvoice", "drill", "--text", "--keys"], b"Esc quit"),
    "play": (["pingi", "play", "--text", "--narration-to=told.wav", "--voice=en"], b"Q quits"),
    "roll": (["pingi", "roll", "--narration-to=told.wav"], b"Q quits"),
}


@contextmanager
def at_a_terminal(name, folder, *, controlling):
    """The program once it waits for keys, both ends of its terminal, and that one's first settings."""
    (ours, theirs), (arguments, ready) = os.openpty(), PROGRAMS[name]
    before, shown = termios.tcgetattr(theirs), b""
    # Opened by the leader of a new session, a terminal becomes the one that controls it.
    launcher = ["sh", "-c", f'exec "$@" <> {os.ttyname(theirs)}', "sh"] if controlling else []
    with subprocess.Popen(
        [*launcher, sys.executable, "-m", *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=subprocess.PIPE if name != "roll" else theirs,
        cwd=folder,
        env={**os.environ, "TERM": "xterm-256color", "PYTHONPATH": os.pathsep.join(sys.path)},
        start_new_session=True,
        # A command that an earlier test ran in this process leaves hang-ups ignored, as nohup does.
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as process:
        try:
            while ready not in shown:
                assert select.select([ours], [], [], 60)[0], shown
                shown += os.read(ours, 4096)
            yield process, ours, theirs, before
        finally:
            process.kill()
            os.close(theirs)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_hang_up_restores_the_terminal(name, tmp_path):
    with at_a_terminal(name, tmp_path, controlling=False) as (process, ours, theirs, before):
        assert termios.tcgetattr(theirs) != before
        process.send_signal(signal.SIGHUP)
        assert (process.wait(60), termios.tcgetattr(theirs)) == (130, before)
        os.close(ours)


@pytest.mark.parametrize("controlling", [True, False], ids=["with SIGHUP", "without"])
@pytest.mark.parametrize("name", ["drill", "roll"])  # `play` reads its keys as `roll` does
def test_a_terminal_that_vanishes_ends_the_program_cleanly(name, controlling, tmp_path):
    with at_a_terminal(name, tmp_path, controlling=controlling) as (process, ours, *_):
        os.close(ours)
        messages = process.communicate(timeout=60)[1] or b""
        # 1 if a write was the first to find it gone.
        assert process.returncode in (1, 130) and messages.count(b"\n") <= 1 and b"Traceback" not in messages
