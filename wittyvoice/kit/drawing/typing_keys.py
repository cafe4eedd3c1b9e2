"""The keyboard while it writes text, through the system's layouts, accents and input methods."""

import pygame

from wittyvoice.kit.drawing.fonts import printable

_REPEAT_MS = (400, 35)
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
_LEAVING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_TAB)

_started = False


def start() -> None:
    global _started
    if not _started:
        _started = True
        pygame.key.start_text_input()
        pygame.key.set_repeat(*_REPEAT_MS)


def stop() -> None:
    """In play, a held key must neither repeat nor open the system's accent picker."""
    global _started
    if _started:
        _started = False
        pygame.key.stop_text_input()
        pygame.key.set_repeat()


def edited(text: str, event: pygame.Event) -> str | None:
    """The text after the event, or None if that has nothing to do with writing."""
    if event.type == pygame.TEXTINPUT:
        return text + printable(event.text)
    if event.type != pygame.KEYDOWN:
        return None
    command = event.mod & _COMMAND and not event.mod & pygame.KMOD_ALT  # AltGr is Ctrl+Alt on Windows
    if event.key == pygame.K_BACKSPACE:
        return "" if command else text[:-1]
    if (command and event.key == pygame.K_v) or (
        event.key == pygame.K_INSERT and event.mod & pygame.KMOD_SHIFT
    ):
        return text + printable(" ".join(pygame.scrap.get_text().split()))
    # A letter's own key is no shortcut here: the letter follows as text.
    return text if event.key < pygame.K_CAPSLOCK and event.key not in _LEAVING_KEYS else None
