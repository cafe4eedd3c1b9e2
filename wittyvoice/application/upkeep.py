"""Puts the data folder in order before a command uses it. It imports little, as there is seldom work."""

from contextlib import suppress

from wittyvoice import settings
from wittyvoice.errors import WittyError
from wittyvoice.kit import home
from wittyvoice.kit.language import tr
from wittyvoice.kit.running import warn


def put_in_order() -> None:
    with suppress(WittyError, OSError):  # it is tried again, and the command names what is in its way
        _migrate_consent()
    with suppress(OSError):
        if home.renaming_note().exists():
            from wittyvoice.application.profiles import finish_renaming

            try:
                finish_renaming()
            except WittyError as error:
                warn(tr("A profile is still half renamed: {error}", error=error))


def _migrate_consent() -> None:
    """`learn_from_appeals` named nobody, so it answers only for the current player, if they have not."""
    if settings.allowed_appeals():
        from wittyvoice.voiceprint.consent import load_consent, save_consent

        profile = settings.load_settings().profile
        if load_consent(profile) is None:
            save_consent(profile, True)
        settings.drop_allowed_appeals()
