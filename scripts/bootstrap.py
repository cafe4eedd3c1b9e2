"""Installs the project into `.venv`, for the other commands. It needs only the standard library."""

from __future__ import annotations

import ctypes.util
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
LEAST_PYTHON = (3, 11)

# Each package manager's install command, and its name for PortAudio.
_PACKAGE_MANAGERS = (
    (["apt-get", "install", "-y"], "libportaudio2"),
    (["dnf", "install", "-y"], "portaudio"),
    (["pacman", "-S", "--noconfirm"], "portaudio"),
    (["zypper", "install", "-y"], "libportaudio2"),
)

# Not `pip --version`, which fails on Windows if the code page lacks a letter of its folder's name.
_CHECK_VENV = """
import pip, sys
made_by = open(sys.prefix + "/pyvenv.cfg", encoding="utf-8").read()
sys.exit("= %d.%d" % sys.version_info[:2] not in made_by)
"""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def program(name: str, venv: Path = VENV) -> str:
    return str(venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name)


def put_clone_on_path() -> None:
    """In an iCloud folder the file that points `.venv` at the clone is hidden, and Python skips it."""
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))


def install(*, dev: bool = False) -> bool:
    """Whether there was anything to do; quick if not. Exits with one line when it cannot be done."""
    prepare_system()
    stamp = VENV / "installed.txt"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)).hexdigest()
    installed = stamp.read_text(encoding="utf-8").split() if stamp.exists() else []
    if wanted in installed and (not dev or "dev" in installed) and _venv_works(VENV):
        return False
    say(f"Installing into {VENV}. This takes a minute or two, the first time only.")
    make_venv(VENV)
    pip_install(VENV, "--editable", ".[dev]" if dev else ".")
    spell_clone_in_ascii()
    compile_sources(program("python"))
    stamp.write_text(f"{wanted} dev" if dev else wanted, encoding="utf-8")
    return True


def prepare_system() -> None:
    _ensure_suitable_python()
    if sys.platform == "linux" and not ctypes.util.find_library("portaudio"):
        _install_portaudio()


def pip_install(venv: Path, *arguments: str) -> None:
    pip = [program("python", venv), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit("pip could not install the project (see above); check the connection and run this again.")


def spell_clone_in_ascii() -> None:
    """The file that points `.venv` at the clone is UTF-8, but Python 3.11 reads it in Windows' code page.

    Under a user folder such as `Ángel` it would not even start.
    """
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(VENV)}))
    for file in packages.glob("*wittyvoice.pth"):
        file.write_text(f"import sys; sys.path.append({str(ROOT)!a})\n", encoding="ascii")


def compile_sources(python: str) -> None:
    """As pip does for a wheel; Python would do it at the first start, unless told not to."""
    subprocess.call([python, "-m", "compileall", "-q", "wittyvoice", "pingi"], cwd=ROOT, stdout=sys.stderr)


def _ensure_suitable_python() -> None:
    """macOS's own `python3` is too old, so the script starts again with a newer one if there is any."""
    if sysconfig.get_platform() == "win-arm64":
        sys.exit("Vosk has no build for Python on Arm; install x64 Python from python.org instead.")
    if sys.version_info[:2] >= LEAST_PYTHON:
        return
    for name in (f"python3.{minor}" for minor in range(20, LEAST_PYTHON[1] - 1, -1)):
        python = shutil.which(name)
        if python and _succeeds([python, "-c", f"import sys; sys.exit(sys.version_info < {LEAST_PYTHON})"]):
            if os.name == "posix":
                os.execv(python, [python, *sys.argv])
            sys.exit(subprocess.call([python, *sys.argv]))
    sys.exit(f"This needs Python 3.11 or later, not {sys.version.split()[0]}; get it from python.org.")


def _venv_works(venv: Path) -> bool:
    """Not after the system's Python was upgraded: it has then gone, or cannot load what was installed."""
    return _succeeds([program("python", venv), "-I", "-c", _CHECK_VENV])


def make_venv(venv: Path) -> None:
    if _venv_works(venv):
        return
    if not importlib.util.find_spec("ensurepip") and shutil.which("apt-get"):
        package = f"python{sys.version_info[0]}.{sys.version_info[1]}-venv"
        if not _install_package(["apt-get", "install", "-y", package], "Python's venv module"):
            sys.exit(1)
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(venv)], stdout=sys.stderr):
        sys.exit(f"Python could not make {venv} (see above); check that you may write there.")


def _install_portaudio() -> None:
    for command, package in _PACKAGE_MANAGERS:
        if shutil.which(command[0]):
            _install_package([*command, package], "PortAudio, which microphones and speakers need,")
            return
    say(
        "PortAudio, which microphones and speakers need, is missing. Install your system's portaudio package."
    )


def _install_package(command: list[str], what: str) -> bool:
    """Installs if that needs no password, and otherwise names the command."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    sudo = [] if is_root else ["sudo", "-n"]
    if is_root or _succeeds([*sudo, "true"]):
        say(f"{what} is missing. Running: {' '.join(command)}")
        if _succeeds([*sudo, *command]) or (
            command[0] == "apt-get"
            and _succeeds([*sudo, "apt-get", "update"])
            and _succeeds([*sudo, *command])
        ):
            return True
    say(f"{what} is missing. Install it with: {'' if is_root else 'sudo '}{' '.join(command)}")
    return False


def _succeeds(command: list[str]) -> bool:
    try:
        return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0
    except OSError:
        return False
