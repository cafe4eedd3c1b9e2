"""Key presses from a terminal or a pipe, on every system, with the terminal restored afterwards."""

import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, Queue
from typing import Protocol

import typer

from wittyvoice.errors import WittyError
from wittyvoice.kit.clock import clock_s
from wittyvoice.kit.home import decode
from wittyvoice.kit.language import tr
from wittyvoice.kit.running import hang_up

ENTER, ESCAPE = "\n", "\x1b"

# An arrow key sends ESC [ A, which must not be taken for Escape and then A.
_SEQUENCE = re.compile(r"\x1b(?:\[[0-?]*[ -/]*[@-~]?|O.|[^\x1b])")

# Waits up to so many seconds for input. Gives "" if none came, and None at the end of the input.
_Receive = Callable[[float], str | None]


class Keyboard(Protocol):
    @property
    def interactive(self) -> bool:
        """Whether somebody is there to be asked something."""

    def read(self, timeout_s: float) -> str:
        """The keys pressed, in lower case. Returns at the first one, or after the timeout with none."""


class StandardInput:
    """The real `Keyboard`. Past the end of a pipe or file there are no more keys, and `ended` is true."""

    def __init__(self, receive: _Receive, *, interactive: bool) -> None:
        self.interactive = interactive
        self.ended = False
        self._receive = receive

    def read(self, timeout_s: float) -> str:
        if self.ended:
            time.sleep(timeout_s)
            return ""
        typed = self._receive(timeout_s)
        if typed is None and self.interactive:  # a terminal has no end but its closing
            hang_up()
        self.ended = typed is None
        return _SEQUENCE.sub("", typed or "").replace("\r\n", ENTER).replace("\r", ENTER).lower()


def input_is_terminal() -> bool:
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    if sys.platform == "win32":  # there NUL claims to be one too
        console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(ctypes.c_ulong())))
    return True


def is_interactive() -> bool:
    """Whether standard input is a terminal that this program may use."""
    if sys.stdin is None or not sys.stdin.isatty():
        return False
    if sys.platform == "win32":
        return sys.stdout.isatty()  # keys come from the console, whatever the input is
    try:
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()  # a background job would be stopped
    except OSError:  # a terminal other than the one that controls this program
        return True


def confirm(question: str, *, default: bool = False) -> bool:
    """Ask on standard error. Yes and no are taken in the player's language and in English."""
    yes, no = tr("yes"), tr("no")
    answers = {"": default, "y": True, "yes": True, "n": False, "no": False}
    answers |= {yes: True, yes[0]: True, no: False, no[0]: False}
    hint = f"{yes[0].upper()}/{no[0]}" if default else f"{yes[0]}/{no[0].upper()}"
    while True:
        typed = typer.prompt(f"{question} [{hint}]", default="", show_default=False, err=True)
        if (answer := answers.get(typed.strip().lower())) is not None:
            return answer


def confirm_erasing(what: str) -> None:
    """Raises WittyError unless somebody at the terminal says yes."""
    if not is_interactive():
        raise WittyError(tr("this would erase {what} for good; add --yes to do so", what=what))
    if not confirm(tr("Erase {what} for good?", what=what)):
        raise WittyError(tr("nothing was deleted"))


@contextmanager
def open_keyboard() -> Iterator[StandardInput]:
    """Keys come without Enter or echo. `kill` acts like Ctrl-C, so that it restores the terminal too."""
    interactive = is_interactive()
    with ExitStack() as stack:
        stack.enter_context(_handling(signal.SIGTERM, signal.default_int_handler))
        if sys.platform == "win32":
            yield StandardInput(_from_console if interactive else _pipe_reader(), interactive=interactive)
        else:
            if interactive:
                stack.enter_context(_unbuffered_terminal())
            yield StandardInput(_when_ready, interactive=interactive)


@contextmanager
def _handling(number: int, handler: Callable[..., object]) -> Iterator[None]:
    before = signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, before)


def _read_input() -> str | None:
    """None at the end of the input, or if there is no input."""
    try:
        data = os.read(sys.stdin.fileno(), 65_536)
    except (OSError, ValueError, AttributeError):
        return None
    return (decode(data) or "") if data else None


if sys.platform == "win32":
    import ctypes
    import msvcrt

    def _from_console(timeout_s: float) -> str:
        end_s = clock_s() + timeout_s
        while not msvcrt.kbhit():
            if clock_s() >= end_s:
                return ""
            time.sleep(0.002)
        key = msvcrt.getwch()
        if key in "\x00\xe0":  # the first half of an arrow or function key
            with suppress(OSError):  # refused if a second half is there; à has none, and would wait for one
                msvcrt.ungetwch("\x00")
            msvcrt.getwch()
            return ""
        if key == "\x03":
            raise KeyboardInterrupt
        return key

    def _pipe_reader() -> _Receive:
        """Windows cannot wait on a pipe with a timeout, so a thread reads it."""
        received: Queue[str | None] = Queue(maxsize=1)  # an endless pipe must not fill the memory

        def pump() -> None:
            for text in iter(_read_input, None):
                received.put(text)
            received.put(None)

        def receive(timeout_s: float) -> str | None:
            try:
                return received.get(timeout=timeout_s)
            except Empty:
                return ""

        threading.Thread(target=pump, daemon=True).start()
        return receive

else:
    import select
    import termios
    import tty

    @contextmanager
    def _unbuffered_terminal() -> Iterator[None]:
        descriptor = sys.stdin.fileno()
        before = termios.tcgetattr(descriptor)

        def take_over(*_: object) -> None:
            with suppress(termios.error):  # a terminal that closes sends SIGCONT too
                tty.setcbreak(descriptor)

        try:
            take_over()
            with _handling(signal.SIGCONT, take_over):  # after Ctrl-Z and `fg`
                yield
        finally:
            with suppress(termios.error):  # the terminal may have gone
                termios.tcsetattr(descriptor, termios.TCSAFLUSH, before)

    def _when_ready(timeout_s: float) -> str | None:
        try:
            ready = select.select([sys.stdin], [], [], timeout_s)[0]
        except (OSError, ValueError, TypeError):  # closed, or not a real file
            return None
        return _read_input() if ready else ""
