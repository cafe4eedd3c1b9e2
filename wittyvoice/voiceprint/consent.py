"""Whether a player lets the game keep calls from play."""

from wittyvoice.kit import home
from wittyvoice.voiceprint.files import file_of


def load_consent(profile: str | None) -> bool | None:
    """Whether this player lets the game keep calls from play; None until they have been asked."""
    try:
        return {"yes": True, "no": False}.get(home.read_text(file_of(profile, "consent")).strip())
    except home.FileError:
        return None


def save_consent(profile: str | None, given: bool) -> None:
    home.write_atomically(file_of(profile, "consent"), "yes\n" if given else "no\n")
