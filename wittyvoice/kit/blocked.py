"""Recognises a library that Windows refuses to load, which installing it again would not mend."""

import sys

from wittyvoice.kit.language import tr

_BLOCKED_BY_POLICY = 4551


def why_blocked(error: BaseException | None) -> str | None:
    """One line for the user, if Smart App Control is behind this error."""
    if sys.platform == "win32":
        import ctypes

        # cffi gives the error's number in hex, and a failed import only its text, in Windows' language.
        signs = (f"error {_BLOCKED_BY_POLICY:#x}", ctypes.FormatError(_BLOCKED_BY_POLICY).rstrip(". \r\n"))
        while error:
            if getattr(error, "winerror", 0) == _BLOCKED_BY_POLICY or any(s in str(error) for s in signs):
                return tr(
                    "Windows blocked a library that is not signed; see Smart App Control in"
                    " Windows Security > App & browser control, or ask whoever manages this computer"
                )
            error = error.__cause__ or error.__context__
    return None
