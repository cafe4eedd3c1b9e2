"""PyInstaller's recipe. assemble.py runs it, with the folder that holds the icons and the verifier."""

import json
import re
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from wittyvoice.hearing.models.downloads import VERIFIER_NAME
from wittyvoice.kit.language import languages

WORK, PACKAGES = Path(sys.argv[1]), sysconfig.get_path("purelib")
TITLES = {"wittyvoice": "wittyvoice", "pingi": "Pingi Pongo"}
MICROPHONE_USES = {
    "wittyvoice": "The game hears your calls and times them. No sound leaves this computer.",
    "pingi": "Pingi Pongo records a narrator's voice when you ask it to. No sound leaves this computer.",
}
UNUSED_MODULES = ["tkinter", "setuptools", "pkg_resources", "pip", "pydoc_data", "readline", "curses"]
UNUSED_MODULES += ["pygame.mixer", "pygame.mixer_music", "PIL.AvifImagePlugin"]
LEFT_OUT = [
    r"libasound\.so\.2",  # it looks for its plug-ins where the build machine has them
    r"lib(stdc\+\+|gcc_s)\.so\.\d",  # a graphics driver may need the system's newer ones
    r"libmvec\.so\.1",  # a part of the C library, which has to match the rest
    r".*/libportaudio(.*asio|32bit|arm64)\.dll",
    r"matplotlib/mpl-data/(sample_data|images)/.*",
    r".*\.dist-info/direct_url\.json",  # the builder's own path
    rf"babel/locale-data/(?!(root|{'|'.join(languages())})\.dat|LICENSE).*",
]


def analyse(programs):
    datas = copy_metadata("wittyvoice", recursive=True)
    modules = []
    for program in programs:
        datas += collect_data_files(program)
        modules += collect_submodules(program)
    if "wittyvoice" in programs:
        datas += [*collect_data_files("vosk", excludes=["*.so"]), (WORK / VERIFIER_NAME, "wittyvoice/models")]
    else:
        datas += collect_data_files("wittyvoice", includes=["locale", "assets/fonts"])
    binaries = [(file, "vosk") for file in Path(PACKAGES, "vosk").glob("*.so") if "wittyvoice" in programs]
    found = Analysis(
        [str(Path(SPECPATH, "start.py"))],
        binaries=binaries,
        datas=datas,
        hiddenimports=modules,
        excludes=UNUSED_MODULES,
        hooksconfig={"matplotlib": {"backends": "svg"}},  # or it tries them all, and Tk's crashes Wine
        noarchive=len(programs) > 1,  # or each executable holds its own copy of all modules
    )
    # That hook gives matplotlib a new folder at every start, in which it lists the system's fonts again.
    found.scripts = [script for script in found.scripts if script[0] != "pyi_rth_mplconfig"]
    for files in (found.binaries, found.datas):
        files[:] = [each for each in files if not re.fullmatch("|".join(LEFT_OUT), Path(each[0]).as_posix())]
    sources.update(source for _, source, kind in (*found.pure, *found.binaries) if kind != "SYMLINK")
    compiled = (Path(PACKAGES, name) for name, _, _ in found.datas if name.endswith(".pyc"))
    sources.update(str(module.with_suffix(".py")) for module in compiled)
    return found, PYZ(found.pure)


def executable(found, modules, program, name, console):
    icon = None if sys.platform == "linux" else str(WORK / f"{program}.png")
    return EXE(modules, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False)


sources = set()
if sys.platform == "darwin":  # an app must hold all that it needs
    for program, title in TITLES.items():
        found, modules = analyse([program])
        start = executable(found, modules, program, program, console=False)
        BUNDLE(
            COLLECT(start, found.binaries, found.datas, name=program),
            name=f"{title}.app",
            icon=str(WORK / f"{program}.png"),
            bundle_identifier=f"org.wittyvoice.{program}",
            version=metadata.version("wittyvoice"),
            info_plist={"NSMicrophoneUsageDescription": MICROPHONE_USES[program]},
        )
else:
    found, modules = analyse(TITLES)
    starts = [executable(found, modules, program, program, console=False) for program in TITLES]
    if sys.platform == "win32":
        starts += [executable(found, modules, name, f"{name}-console", console=True) for name in TITLES]
    COLLECT(*starts, found.binaries, found.datas, name="programs")
(WORK / "sources.json").write_text(json.dumps(sorted(sources)), encoding="utf-8")
