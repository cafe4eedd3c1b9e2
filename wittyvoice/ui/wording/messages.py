"""Errors and advice as sentences."""

from wittyvoice.kit.language import marked

WITHOUT_VERIFIER = marked(
    "Hearing with Vosk alone. For fewer mishearings, run: wittyvoice models get verifier"
)
ABOUT_VERIFIER = marked("The verifier gives a second opinion on each word, so fewer calls are misheard.")


def sentence(text: str) -> str:
    """A message as errors and rulings give it, with a capital and a full stop."""
    return capitalised(text) + ("" if not text or text[-1] in ".!?…" else ".")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves German nouns their capitals."""
    return text[:1].upper() + text[1:]
