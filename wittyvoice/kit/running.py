"""Runs a command line so that whatever a user can mend ends in one clear line, never a traceback."""

import contextlib
import errno
import io
import os
import signal
import stat
import sys
from pathlib import Path
from typing import NoReturn, TextIO

import typer

from wittyvoice.errors import WittyError
from wittyvoice.kit import download
from wittyvoice.kit.blocked import why_blocked
from wittyvoice.kit.language import system_reason, tr
from wittyvoice.kit.language_choice import speak_as_wanted
from wittyvoice.kit.usage import complaint, translate_help

_INTERRUPTED = 130


def command_group(epilog: str | None = None) -> typer.Typer:
    return typer.Typer(
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        add_completion=False,
        epilog=epilog,
        # Without a default for --help, typer imports pydantic to check it, which takes a sixth of a second.
        context_settings={"help_option_names": ["-h", "--help"], "default_map": {"help": False}},
    )


def run(app: typer.Typer, program: str) -> NoReturn:
    # Our matrices are small: a pool of threads costs more processor than it saves. Set before NumPy loads.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ.setdefault(variable, "1")
    unseen = download.was_double_clicked()
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller; `print` would send messages to standard output instead
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # for consoles that lack some letters
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # unless under `nohup`
        signal.signal(signal.SIGHUP, lambda *_: hang_up())
    speak_as_wanted()
    try:
        status, message = _outcome(app, program)
    except Exception as error:
        if not download.is_download():
            raise
        status, message = 1, download.log_error(error)
    _ignore_hang_ups()
    if message:
        with contextlib.suppress(OSError):
            print(f"{program}: {' '.join(map(str.strip, message.splitlines()))}", file=sys.stderr)
        if unseen and status != _INTERRUPTED:
            download.show_box(program, message)
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            _discard(stream)  # or Python complains as it exits
    sys.exit(status)


def hang_up() -> NoReturn:
    """End as Ctrl-C does, because the terminal is closing. What is still written to it goes nowhere."""
    _ignore_hang_ups()
    for stream in (sys.stdout, sys.stderr):
        # A terminal that has gone is still a device, but no longer answers as a terminal.
        if stat.S_ISCHR(os.fstat(stream.fileno()).st_mode) and not stream.isatty():
            _discard(stream)
    raise KeyboardInterrupt


def warn(message: str) -> None:
    typer.echo(message, err=True)


def _outcome(app: typer.Typer, program: str) -> tuple[int, str | None]:
    try:
        command = typer.main.get_command(app)
        translate_help(command)
        status = command(prog_name=program, standalone_mode=False)
        sys.stdout.flush()
    except WittyError as error:
        return 1, f"{error} ({error.flag})" if error.flag else str(error)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        path = context.command_path if context else program
        mistake = complaint(error.format_message())
        return error.exit_code, tr("{mistake} (see {command} --help)", mistake=mistake, command=path)
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED, tr("interrupted")
    except (OSError, ImportError) as error:
        if blocked := why_blocked(error):
            return 1, blocked
        if isinstance(error, ImportError):
            raise
        if _reader_has_left(error):
            return 1, None
        return 1, f"{error.filename}: {system_reason(error)}" if error.filename else system_reason(error)
    if status == _INTERRUPTED:
        return _INTERRUPTED, tr("interrupted")
    return (status if isinstance(status, int) else 0), None


def _reader_has_left(error: OSError) -> bool:
    """A reader such as `head` has all it wants. Windows calls writing to its pipe an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _ignore_hang_ups() -> None:
    """The shell and the system each send one, and the second must not cut the tidying up short."""
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)


def _discard(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
