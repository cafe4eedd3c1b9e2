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
UNUSED_BY = {"wittyvoice": [], "pingi": ["vosk", "matplotlib", "PIL"]}
LEFT_OUT = [
    r"pygments\.lexers\.(?!_mapping$|python$|special$).*",  # rich would colour any programming language
    r"libasound\.so\.2",  # it looks for its plug-ins where the build machine has them
    r"lib(stdc\+\+|gcc_s)\.so\.\d",  # a graphics driver may need the system's newer ones
    r"libmvec\.so\.1",  # a part of the C library, which has to match the rest
    r".*/libportaudio(.*asio|32bit|arm64)\.dll",
    r"matplotlib/mpl-data/(sample_data|images)/.*",
    r".*\.dist-info/direct_url\.json",  # the builder's own path
    rf"babel/locale-data/(?!(root|{'|'.join(languages())})\.dat|LICENSE).*",
]


def analyse(program):
    """The modules go into each executable. As loose files they could be shared, but would slow every start."""
    datas, binaries = copy_metadata("wittyvoice", recursive=True) + collect_data_files(program), []
    if program == "wittyvoice":
        binaries = [(file, "vosk") for file in Path(PACKAGES, "vosk").glob("*.so")]
        datas += [*collect_data_files("vosk", excludes=["*.so"]), (WORK / VERIFIER_NAME, "wittyvoice/models")]
    else:
        datas += collect_data_files("wittyvoice", includes=["locale", "assets/fonts"])
    found = Analysis(
        [str(Path(SPECPATH, "start.py"))],
        binaries=binaries,
        datas=datas,
        hiddenimports=collect_submodules(program),
        excludes=UNUSED_MODULES + UNUSED_BY[program],
        hooksconfig={"matplotlib": {"backends": "svg"}},  # or it tries them all, and Tk's crashes Wine
    )
    # That hook gives matplotlib a new folder at every start, in which it lists the system's fonts again.
    found.scripts = [script for script in found.scripts if script[0] != "pyi_rth_mplconfig"]
    for files in (found.pure, found.binaries, found.datas):
        files[:] = [each for each in files if not re.fullmatch("|".join(LEFT_OUT), Path(each[0]).as_posix())]
    sources.update(source for _, source, kind in (*found.pure, *found.binaries) if kind != "SYMLINK")
    return found, PYZ(found.pure)


def executable(found, modules, program, name, console):
    icon = None if sys.platform == "linux" else str(WORK / f"{program}.png")
    return EXE(modules, found.scripts, name=name, console=console, icon=icon, exclude_binaries=True, upx=False)


sources, shared = set(), []
for program, title in TITLES.items():
    found, modules = analyse(program)
    parts = [executable(found, modules, program, program, console=False), found.binaries, found.datas]
    if sys.platform == "win32":
        parts.append(executable(found, modules, program, f"{program}-console", console=True))
    if sys.platform == "darwin":  # an app must hold all that it needs
        BUNDLE(
            COLLECT(*parts, name=program),
            name=f"{title}.app",
            icon=str(WORK / f"{program}.png"),
            bundle_identifier=f"org.wittyvoice.{program}",
            version=metadata.version("wittyvoice"),
            info_plist={"NSMicrophoneUsageDescription": MICROPHONE_USES[program]},
        )
    else:
        shared += parts
if shared:
    COLLECT(*shared, name="programs")
(WORK / "sources.json").write_text(json.dumps(sorted(sources)), encoding="utf-8")
