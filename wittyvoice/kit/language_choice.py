"""Which languages the user wants: the one in the settings, or else the system's."""

import locale
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from wittyvoice.kit import home
from wittyvoice.kit.language import ENGLISH, keep_compiled_in, use_language


def speak_as_wanted() -> None:
    """At the start, and again when the setting has changed."""
    keep_compiled_in(home.cache_dir() / "locale")
    use_language(*wanted_languages())


def wanted_languages() -> list[str]:
    """Codes such as "de", the best first and at least one. We may have no catalogue for them."""
    names = _in_settings() or _in_environment() or _of_desktop()
    codes = (re.split(r"[-_.@]", name)[0].lower() for name in names)
    return [ENGLISH if code in ("c", "posix") else code for code in codes] or [ENGLISH]


def _in_settings() -> list[str]:
    """Read by itself, so that `--help` stays quick and a fault elsewhere in the file is told in it."""
    path = home.data_dir() / "settings.toml"
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="ascii", errors="ignore") as file:
                text = file.read(100_000).replace("\0", "")  # which leaves the letters of UTF-16 too
            return re.findall(r"""^\s*language\s*=\s*["']\s*(\w+)""", text, re.MULTILINE)
    return []


def _in_environment() -> list[str]:
    listed = os.environ.get("LANGUAGE", "").split(":")
    usual = [os.environ.get(variable, "") for variable in ("LC_ALL", "LC_MESSAGES", "LANG")]
    return [*filter(None, listed), *[*filter(None, usual)][:1]]


def _of_desktop() -> list[str]:
    """Windows sets no LANG, and nor does the Finder."""
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ENGLISH)]
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError):
            preferences = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(preferences.read_bytes()).get("AppleLanguages", []))
    return []
