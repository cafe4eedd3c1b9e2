"""What differs in the download, which has no Python beside it and often no terminal."""

import sys
from contextlib import suppress

from wittyvoice.kit import home
from wittyvoice.kit.language import tr

LOG_NAME = "error.log"
_BOX_COLUMNS = 80  # on Linux, SDL's message box breaks no lines


def is_download() -> bool:
    return getattr(sys, "frozen", False)


def was_double_clicked() -> bool:
    """Then nobody would see what is written to standard error."""
    return is_download() and not sys.argv[1:] and not (sys.stderr and sys.stderr.isatty())


def log_error(error: BaseException) -> str:
    """Keeps the traceback of a fault of ours for a bug report, and returns what to tell the user."""
    import platform
    import traceback
    from importlib.metadata import version

    log = home.data_dir() / LOG_NAME
    heading = f"wittyvoice {version('wittyvoice')} on {platform.platform()}\n"
    try:
        home.write_atomically(
            log, "".join([heading, *traceback.format_exception(error)]).encode(errors="replace")
        )
    except home.FileError:
        return tr("something unexpected went wrong: {error!r}", error=error)
    return tr("something unexpected went wrong; to report it, send the file {log}", log=log)


def show_box(program: str, message: str) -> None:
    import textwrap

    from wittyvoice.kit.drawing.display import has_display

    import pygame  # isort: skip

    text = textwrap.fill(message[:1].upper() + message[1:], _BOX_COLUMNS, break_on_hyphens=False)
    with suppress(pygame.error):
        if has_display():
            pygame.display.message_box(program, text, message_type="error")
