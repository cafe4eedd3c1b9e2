"""The optional models in the terminal: which are there, and downloading one."""

from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn, TransferSpeedColumn

from wittyvoice.hearing.models import downloads
from wittyvoice.kit.language import tr

VERIFIER = "verifier"


def show_models() -> None:
    print("built-in".ljust(12), tr("the Vosk model for the six call words; always there"))
    for name, path, size_bytes in (
        (VERIFIER, downloads.verifier_weights(), downloads.VERIFIER_BYTES),
        (downloads.STOCK_MODEL, downloads.stock_model(), downloads.STOCK_ARCHIVE.size_bytes),
    ):
        absent = tr(
            "not downloaded ({size_bytes:.0f} MB); run: wittyvoice models get {name}",
            size_bytes=size_bytes / 1000000.0,
            name=name,
        )
        print(f"{name:<12} {path or absent}")


def download(name: str) -> Path:
    """With a progress bar on standard error. Raises DownloadError."""
    get = downloads.get_verifier if name == VERIFIER else downloads.get_stock_model
    console = Console(stderr=True)
    columns = (name, BarColumn(), DownloadColumn(), TransferSpeedColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(name, total=None)
        return get(lambda done, total: bar.update(task, completed=done, total=total))
