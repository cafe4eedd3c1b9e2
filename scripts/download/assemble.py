"""The part of package.py that runs inside its environment: freezes both programs, and packs them."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from importlib import metadata
from pathlib import Path

from scripts.bootstrap import ROOT, say
from scripts.download.notices import write_notices
from wittyvoice.errors import WittyError
from wittyvoice.hearing.models import downloads
from wittyvoice.kit.drawing.pictures import Pictures

import pygame  # isort: skip

HERE = Path(__file__).parent
WORK, DIST = ROOT / "build" / "package" / "work", ROOT / "dist"
ICONS = {"wittyvoice": ROOT / "wittyvoice" / "assets", "pingi": ROOT / "pingi" / "window" / "art"}
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)


def freeze() -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(downloads.get_verifier(), WORK / downloads.VERIFIER_NAME)
    for program, folder in ICONS.items():
        pygame.image.save(Pictures(folder).render("app-icon", 512), WORK / f"{program}.png")
    if SYSTEM == "windows":  # where conda's Python keeps its libraries
        os.environ["PATH"] += os.pathsep + str(Path(sys.base_prefix, "Library", "bin"))
    # -I leaves the clone off the path, so that only what a wheel holds is taken.
    command = [sys.executable, "-I", "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level=WARN"]
    command += ["--distpath", str(WORK / "frozen"), "--workpath", str(WORK / "steps")]
    if subprocess.call([*command, str(HERE / "programs.spec"), "--", str(WORK)], cwd=WORK):
        sys.exit("PyInstaller failed (see above).")
    return WORK / "frozen"


def lay_out(frozen: Path, folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for part in list(frozen.glob("*.app" if SYSTEM == "macos" else "programs/*")):
        # For a name typed without its ending, Windows tries .com before .exe.
        shutil.move(part, folder / part.name.replace("-console.exe", ".com"))
    if SYSTEM == "linux":  # where a program holds no icon
        for extra in (HERE / "add-to-menu.sh", *(WORK / f"{program}.png" for program in ICONS)):
            shutil.copy(extra, folder)
    shutil.copyfile(HERE / "README.txt", folder / "README.txt")
    write_notices(WORK / "sources.json", folder / "licences")


def pack(folder: Path) -> Path:
    if SYSTEM == "windows":
        return Path(shutil.make_archive(str(folder), "zip", DIST, folder.name))

    def unowned(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid, entry.uname, entry.gname = 0, 0, "", ""
        return entry

    archive = Path(f"{folder}.tar.gz")
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(folder, folder.name, filter=unowned)
    return archive


def main() -> None:
    processor = platform.machine().lower().replace("amd64", "x86_64")
    folder = DIST / f"wittyvoice-{metadata.version('wittyvoice')}-{SYSTEM}-{processor}"
    say("Building. This takes a few minutes.")
    try:
        lay_out(freeze(), folder)
    except WittyError as error:
        sys.exit(f"Not built: {error}.")
    archive = pack(folder)
    size_mb = archive.stat().st_size / 1e6
    say(f"Built, in {size_mb:.0f} MB. Before you hand it out, read {Path('licences', 'README.txt')} in it.")
    print(archive.relative_to(ROOT))


if __name__ == "__main__":
    main()
