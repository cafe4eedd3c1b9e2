"""The sounds that the acoustic model tells apart, and what they mean for a call."""

from collections.abc import Iterable

# Vowels that accents swap freely in a call are one unit each.
MERGED = {"IH": "I", "IY": "I", "AA": "O", "AO": "O", "OW": "O", "UH": "O", "ZH": "SH"}
VOWELS = ("I", "O", "AE", "AH", "AW", "AY", "EH", "ER", "EY", "OY", "UW")
PLACE = {"P": 0, "T": 1, "K": 2, "B": 0, "D": 1, "G": 2}
NASALS = ("M", "N", "NG")
OTHER_CONSONANTS = ("CH", "DH", "F", "HH", "JH", "L", "R", "S", "SH", "TH", "V", "W", "Y", "Z")
BLANK = "-"
HESITATION = "~"  # a whole "uh", "um" or "hmm"
UNITS = (BLANK, *VOWELS, *PLACE, *NASALS, *OTHER_CONSONANTS, HESITATION)
UNKNOWN = "?"  # the rest of a word of which only the start is known
_CALL_ENDINGS = ((), *((nasal, *stop) for nasal in NASALS for stop in ((), ("G",), ("K",))))

Phones = tuple[str, ...]


def units(arpabet: Iterable[str]) -> Phones:
    return tuple(MERGED.get(phone, phone) for phone in arpabet)


def is_call_word(phones: Phones) -> bool:
    """A near word is the call: "pin", "tea" and "pink" are, and "pick" and "people" are not."""
    return phones[0] in PLACE and phones[1:2] in (("I",), ("O",)) and phones[2:] in _CALL_ENDINGS


def is_borderline(phones: Phones) -> bool:
    """Words such as "tongue", "being" or "a", which a referee could take either way."""
    if phones[0] in PLACE and len(phones) > 1:
        if phones[1] in ("I", "O"):
            return phones[2:] in (*_CALL_ENDINGS, ("I", "NG"), ("NG", "G", "ER"), ("NG", "G", "AH"))
        return phones[1:] in (("AH", "NG"), ("EH", "NG"), ("EY", "NG"), ("AH",))
    vowel = phones[1:] if phones[0] == "HH" else phones
    return vowel[:1] in (("AH",), ("ER",), ("O",), ("EH",)) and vowel[1:] in ((), ("M",), ("N",))
