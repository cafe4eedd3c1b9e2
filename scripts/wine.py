"""A Windows user's computer without Windows: Python for Windows under Wine (x86-64 Linux only)."""

import platform
import shutil
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Self

import platformdirs

from scripts.bootstrap import ROOT
from wittyvoice.hearing.models import downloads
from wittyvoice.kit import home

FOLDER = platformdirs.user_cache_path("wittyvoice-wine")
USER = "Ángel 乒乓"  # Windows-1252 can neither write 乒 nor read the UTF-8 of Á
PYTHON = r"C:\Python\python.exe"
VENV_PYTHON = rf"C:\users\{USER}\wittyvoice\.venv\Scripts\python.exe"
PYTHON_VERSION = "3.11"  # later ones call functions that Wine 8 lacks
_LINKER = "x86_64-w64-mingw32-ld"
_SETTINGS = {
    "USER": USER,
    "LC_ALL": "C.UTF-8",
    "WINEDEBUG": "-all",
    # NumPy needs the C library that comes with Python. The rest would open dialogs, menus or a sound card.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winealsa.drv=;winedbg.exe=d",
}
_PASSED_ON = ("PATH", "DISPLAY", "PULSE_", "ALSA_", "HF_HUB_D", "HF_ENDPOINT", "PIP_INDEX", "PIP_DEFAULT")
_CERTIFICATES = ("PIP_CERT", "REQUESTS_CA_BUNDLE", "SSL_CERT_FILE")


class WineMissingError(Exception):
    """Wine or Python for Windows is not there, and cannot be installed."""


def piped(command: list[str]) -> list[str]:
    """With pipes for its streams, since Python under Wine cannot use a Unix file as one."""
    return ["bash", "-o", "pipefail", "-c", ': | "$@" 2> >(cat >&2) | cat', "bash", *command]


def in_console(command: list[str]) -> list[str]:
    """On a pseudo-terminal, which Wine turns into a Windows console. Standard input is its keyboard."""
    spawn = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))"
    return [sys.executable, "-c", spawn, "sh", "-c", 'stty rows 30 cols 100; exec "$@"', "sh", *command]


def on_linux_clock(monotonic_s: float) -> float:
    """A `time.monotonic()` from under Wine, which counts by the raw clock."""
    return monotonic_s + time.monotonic() - time.clock_gettime(time.CLOCK_MONOTONIC_RAW)


class Wine:
    """All of it is kept in `folder`, so that only the first use installs anything."""

    def __init__(self, folder: Path, surroundings: Mapping[str, str]) -> None:
        """`surroundings` is the environment that gives it its screen, sound and network."""
        self._folder, self._drive = folder, folder / "prefix" / "drive_c"
        self._python = self._drive / "Python"
        self.home = self._drive / "users" / USER
        self.clone = self.home / "wittyvoice"
        self.data = self.home / "AppData" / "Local" / "wittyvoice"
        self.env = {
            **{
                name: value
                for name, value in surroundings.items()
                if name.startswith(_PASSED_ON) or name.upper().endswith("_PROXY")
            },
            **{name: f"Z:{surroundings[name]}" for name in _CERTIFICATES if name in surroundings},
            **_SETTINGS,
            "HOME": str(folder),
            "WINEPREFIX": str(folder / "prefix"),
        }

    def __enter__(self) -> Self:
        tools = ("wine", "wineserver", "micromamba", _LINKER)
        if platform.machine() != "x86_64" or not all(map(shutil.which, tools)):
            raise WineMissingError(
                "it needs x86-64 Linux with micromamba, wine, wine64 and binutils-mingw-w64-x86-64"
            )
        (self._folder / "prefix").mkdir(parents=True, exist_ok=True)
        try:
            self._start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        for request in ("--kill", "--wait"):  # of this prefix alone
            subprocess.call(["wineserver", request], env=self.env)

    def path(self, path: Path) -> str:
        """As Windows names it."""
        return str(PureWindowsPath("C:/", path.relative_to(self._drive)))

    def python(self, *arguments: str) -> list[str]:
        return ["wine", PYTHON, *arguments]

    def call(self, command: list[str]) -> int:
        return subprocess.call(piped(command), cwd=self.clone, env=self.env)

    def output(self, command: list[str]) -> str:
        return subprocess.check_output(piped(command), cwd=self.clone, env=self.env, encoding="cp1252")

    def install_libraries(self, venv: Path, *options: str) -> None:
        """pip takes minutes under Wine. This leaves it only the project itself to install."""
        if not venv.exists():
            self.output(self.python("-m", "venv", self.path(venv)))
        command = [
            sys.executable,
            "-m",
            "uv",
            "pip",
            "install",
            "--quiet",
            "-r",
            str(ROOT / "pyproject.toml"),
        ]
        command += ["--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON_VERSION}"]
        if subprocess.call([*command, *options, "--target", venv / "Lib" / "site-packages"]):
            raise WineMissingError("uv could not fetch the libraries for Windows")
        weights = downloads.verifier_weights()
        if weights and weights.parent == home.cache_dir():
            (self.data / "Cache").mkdir(parents=True, exist_ok=True)
            shutil.copy(weights, self.data / "Cache")

    def _start(self) -> None:
        nowhere = subprocess.DEVNULL
        # Wine's services would otherwise start with each command, and hold its pipes open.
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            if subprocess.call(command, env=self.env, stdin=nowhere, stdout=nowhere, stderr=nowhere):
                raise WineMissingError(f"`{' '.join(command)}` failed; is it running already?")
        done = self._folder / f"python {PYTHON_VERSION} is installed"
        if not done.exists():
            self._install_python()
            self._fill_gaps()
            done.touch()
        # Windows has a whole C library. Wine's lacks what NumPy needs, and the download's is loaded too late.
        library = self._drive / "windows" / "system32" / "ucrtbase.dll"
        library.unlink()  # which Wine's services have open
        shutil.copy(self._python / library.name, library)
        self._copy_project()

    def _install_python(self) -> None:
        command = ["micromamba", "create", "--quiet", "--yes", "--prefix", str(self._python)]
        command += ["--platform=win-64", "--channel=conda-forge", f"python={PYTHON_VERSION}"]
        shutil.rmtree(self._python, ignore_errors=True)
        if subprocess.call(command):
            raise WineMissingError("micromamba could not install Python for Windows")
        shutil.rmtree(self._python / "lib", ignore_errors=True)  # Windows cannot tell it from Lib

    def _fill_gaps(self) -> None:
        """Wine 8 claims to be Windows 7, and lacks the library that gives Rust its random numbers."""
        subprocess.check_call(["wine", "winecfg", "/v", "win10"], env=self.env)
        library = self._drive / "windows" / "system32" / "bcryptprimitives.dll"
        if not library.exists():
            exports = self._folder / "exports.def"
            exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n", encoding="ascii")
            subprocess.check_call([_LINKER, "--shared", "--entry=0", "-o", library, exports])

    def _copy_project(self) -> None:
        """The files as they are now, committed or not. The clone's .venv and build are kept."""
        for old in set(self.clone.glob("[!.]*")) - {self.clone / "build"}:
            shutil.rmtree(old) if old.is_dir() else old.unlink()
        command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
        for name in subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0"):
            if (ROOT / name).is_file():
                (self.clone / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(ROOT / name, self.clone / name)
