"""A challenge as one word, to paste or type. docs/challenges.md has the format."""

import re
import struct
import unicodedata
from base64 import b32decode, b32encode
from binascii import crc_hqx
from contextlib import suppress
from io import BytesIO

from wittyvoice.errors import WittyError
from wittyvoice.kit.language import tr
from wittyvoice.play.challenge import CALLS, Challenge, Condition, Result

VERSION = 1
MAX_TYPED = 2000  # the longest code, with two names of 160 bytes, has 570 characters
STEP_MS = 12  # so that a byte holds any time up to the 3 seconds

_NAME_LENGTH = 40
_SHORTEST = 10  # bytes in any version, so that no word of a message passes for a code
_HEAD = struct.Struct(f">BI{CALLS}s")  # version, deal, times
_RESULT = struct.Struct(">BHBB")  # conditions, median, right calls, bytes of the name
_RFC, _CROCKFORD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567", "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOKALIKES = str.maketrans("OIL", "011")
# Controls, line breaks, and the marks that would turn the rest of a line round.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


class CodeError(WittyError):
    """A code cannot be played."""


def write_code(challenge: Challenge) -> str:
    steps = (0 if ms is None else min(255, max(1, round(ms / STEP_MS))) for ms in challenge.times_ms)
    body = _HEAD.pack(VERSION, challenge.deal, bytes(steps))
    for result in filter(None, (challenge.sender, challenge.answered)):
        name = result.name[:_NAME_LENGTH].encode()
        body += _RESULT.pack(result.conditions, result.median_ms or 0, result.right, len(name)) + name
    return _spelled(body)


def read_code(typed: str) -> Challenge:
    """A code broken up in any way, or whole within a message. Raises CodeError."""
    if len(typed) > MAX_TYPED:
        raise CodeError(tr("that is too long for a challenge code: enter the code alone"))
    for text in (typed, *reversed(typed.split())):
        with suppress(ValueError, struct.error):
            return _parsed(_checked(text))
    raise CodeError(tr("that code is mistyped or incomplete: check it, or ask for it again"))


def _checked(text: str) -> bytes:
    """Only letters and digits count, in either case."""
    word = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text)).upper().translate(_LOOKALIKES)
    body = b32decode(word.translate(str.maketrans(_CROCKFORD, _RFC)) + "=" * (-len(word) % 8))[:-2]
    if len(body) < _SHORTEST or _spelled(body) != word:
        raise ValueError
    if body[0] > VERSION:
        raise CodeError(tr("that code comes from a newer wittyvoice: update yours to play it"))
    return body


def _spelled(body: bytes) -> str:
    checked = body + crc_hqx(body, 0xFFFF).to_bytes(2)
    return b32encode(checked).decode().rstrip("=").translate(str.maketrans(_RFC, _CROCKFORD))


def _parsed(body: bytes) -> Challenge:
    stream = BytesIO(body)
    version, deal, steps = _HEAD.unpack(stream.read(_HEAD.size))
    sender = _next_result(stream)
    answered = _next_result(stream) if stream.tell() < len(body) else None
    if version != VERSION or stream.read():
        raise ValueError
    return Challenge(deal, sender, tuple(STEP_MS * step or None for step in steps), answered)


def _next_result(stream: BytesIO) -> Result:
    conditions, median_ms, right, length = _RESULT.unpack(stream.read(_RESULT.size))
    name = stream.read(length)
    if len(name) < length or right > CALLS:
        raise ValueError
    return Result(_NOT_TEXT.sub("", name.decode()).strip(), median_ms or None, right, Condition(conditions))
