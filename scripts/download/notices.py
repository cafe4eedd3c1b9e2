"""The licence notices of what PyInstaller has really put into the download."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path

from scripts.bootstrap import ROOT, say

TABLE = tomllib.loads(Path(__file__).with_name("libraries.toml").read_text(encoding="utf-8"))
UNKNOWN = "NOT KNOWN"
_NOTICE = re.compile(r"(licen[cs]e|copying|notice|authors|lgpl)(?!.*\.pyc?$).*", re.IGNORECASE)
_LIBRARY = re.compile(r".*\.(so(\.\d+)*|dll|dylib|dyld)", re.IGNORECASE)
_PYTHON_MODULE = re.compile(r".*\.(cpython-.*|abi3)\.so")


def write_notices(sources: Path, folder: Path) -> None:
    """`sources` lists the modules and libraries that were taken, by their paths on this computer."""
    taken = {Path(source).resolve() for source in json.loads(sources.read_text(encoding="utf-8"))}
    folder.mkdir()
    packages = sorted(_copy_packages_notices(taken, folder), key=str.lower)
    libraries = sorted({_library_line(file, folder) for file in taken if _is_library(file)}, key=str.lower)
    libraries += [_line(name, entry, folder) for name, entry in TABLE["other"].items()]
    _copy_pythons_notice(folder)
    shutil.copyfile(ROOT / "wittyvoice" / "assets" / "fonts" / "OFL.txt", folder / "OFL-1.1.txt")
    shutil.copyfile(ROOT / "models" / "README.md", folder / "model-card.md")
    parts = (TABLE["preface"], "PYTHON PACKAGES", *packages, "", "LIBRARIES AND DATA", *libraries, "")
    (folder / "README.txt").write_text("\n".join(parts), encoding="utf-8")


def _copy_packages_notices(taken: set[Path], folder: Path) -> list[str]:
    lines = []
    for package in metadata.distributions():
        files = {Path(str(file.locate())).resolve(): file for file in package.files or ()}
        if package.name != "wittyvoice" and taken & files.keys():
            name = f"{package.name}-{package.version}"
            notices = [path for path, file in files.items() if _NOTICE.fullmatch(file.name)]
            for notice in notices:
                target = (
                    folder / name / "-".join(part for part in files[notice].parts[1:] if part != "licenses")
                )
                target.parent.mkdir(exist_ok=True)
                shutil.copyfile(notice, target)
            lines.append(f"{name}: see the folder of that name" if notices else _by_table(name, folder))
    return lines


def _copy_pythons_notice(folder: Path) -> None:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    notice = next(file for place in places for file in place.glob("LICENSE*.txt"))
    shutil.copyfile(notice, folder / f"Python-{platform.python_version()}.txt")


def _is_library(file: Path) -> bool:
    return bool(_LIBRARY.fullmatch(file.name)) and not _PYTHON_MODULE.fullmatch(file.name)


def _library_line(file: Path, folder: Path) -> str:
    """Debian has a notice for each library that came from the system; the table is for all others."""
    if shutil.which("dpkg-query") and not file.is_relative_to(os.path.realpath(sys.prefix)):
        found = subprocess.run(
            ["dpkg-query", "--search", f"*/{file.parent.name}/{file.name}"], capture_output=True
        )
        package = found.stdout.decode().partition(":")[0]
        if (notice := Path("/usr/share/doc", package, "copyright")).is_file():
            shutil.copyfile(notice, folder / f"{package}.txt")
            return f"{package}: see {package}.txt"
    return _by_table(file.name, folder)


def _by_table(file_name: str, folder: Path) -> str:
    for name, entry in TABLE["library"].items():
        if re.match(f"(lib)?({entry['files']})", file_name, re.IGNORECASE):
            return _line(name, entry, folder)
    say(f"No licence is known for {file_name}; add it to scripts/download/libraries.toml.")
    return f"{file_name}: {UNKNOWN}"


def _line(name: str, entry: dict[str, str], folder: Path) -> str:
    """With the standard text of each licence that it names."""
    texts = Path(str(metadata.distribution("spdx").locate_file("spdx/data")))
    for word in re.split(r"[ ,;]+", entry["licence"]):
        if (text := texts / f"{word}.txt").is_file():
            shutil.copyfile(text, folder / text.name)
    return f"{name}: {entry['licence']}. By {entry['by'].rstrip('.')}. {entry['source']}"
