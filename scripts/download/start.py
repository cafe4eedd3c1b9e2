"""Every executable of the download starts here, and its own name says which program it is."""

import ctypes.util
import os
import runpy
import sys
from pathlib import Path


def mend_linux() -> None:
    # A browser or pactl must not load our libraries. A copy of ourselves then has to find them afresh.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if usual := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = usual
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    # sounddevice asks the system for PortAudio, and the system does not know ours.
    find, ours = ctypes.util.find_library, str(Path(__file__).with_name("libportaudio.so.2"))
    ctypes.util.find_library = lambda name: ours if name == "portaudio" else find(name)


def main() -> None:
    if sys.platform == "linux":
        mend_linux()
    module = "pingi" if Path(sys.executable).name.lower().startswith("pingi") else "wittyvoice"
    if sys.argv[1:4] == ["-P", "-m", "wittyvoice.hearing.models.vosk_model"]:  # the trial of a `--model`
        module = sys.argv[3]
        del sys.argv[1:4]
    runpy.run_module(module, run_name="__main__")


if __name__ == "__main__":
    main()
