"""Finds the WAV, Ogg, MP3 and WMA files that FFmpeg would read in part without a word."""

import re
from typing import BinaryIO, Literal
from uuid import UUID

PLACEHOLDER_BYTES = 0x7E00_0000  # a recorder that writes to a pipe claims a size above this

_BYTE_ORDERS: dict[bytes, Literal["little", "big"]] = {b"RIFF": "little", b"RIFX": "big"}
_MOST_CHUNKS = 100  # before a WAV's sound
_TAG_BYTES = 1024  # may follow it, whatever they hold
_CHUNK_OR_TAG = re.compile(rb"ID3|APETAG|[\w ]{4}...\0", re.DOTALL)
_END_BYTES = 1_000_000  # room for a header or a last page, and a picture beside it
_MP3_SIZE = re.compile(rb"\xff[\xe0-\xff].{2,4}\0{7,32}(?:Xing|Info)\0\0\0[\3\7\13\17].{4}(.{4})", re.DOTALL)
_ID3V1_BYTES = 128
_WMA = UUID("75b22630-668e-11cf-a6d9-00aa0062ce6c").bytes_le
_WMA_PROPERTIES = UUID("8cabdca1-a947-11cf-8ee4-00c00c205365").bytes_le


def part(file: BinaryIO, start: int, length: int) -> bytes:
    file.seek(max(0, start))
    return file.read(length)


def is_cut_off(file: BinaryIO, size: int) -> bool:
    start = part(file, 0, len(_WMA))
    if start.startswith(b"OggS"):  # it states no length, but marks its last page
        page = part(file, size - _END_BYTES, _END_BYTES).rpartition(b"OggS")[2]
        return len(page) < 23 or not page[1] & 4 or len(page) < 23 + page[22] + sum(page[23 : 23 + page[22]])
    if start.startswith((b"ID3", b"\xff")) and (first_frame := _MP3_SIZE.search(part(file, 0, _END_BYTES))):
        missing = (
            int.from_bytes(first_frame[1], "big") - size
        )  # some encoders count the tags, and some do not
        return abs(missing) > _ID3V1_BYTES and missing + first_frame.start() > _ID3V1_BYTES
    if start == _WMA:
        properties = part(file, 0, _END_BYTES).partition(_WMA_PROPERTIES)[2]
        return size < int.from_bytes(properties[24:32], "little") < PLACEHOLDER_BYTES
    return size + 2 < _stated_end_of_wav(file) < PLACEHOLDER_BYTES


def outruns_its_size(file: BinaryIO, size: int) -> bool:
    """Whether a WAV's sound goes on past its stated end, as when its recorder was stopped by force."""
    end = _stated_end_of_wav(file)
    return 0 < end < size - _TAG_BYTES and not _CHUNK_OR_TAG.search(part(file, end - 1, 9))


def _stated_end_of_wav(file: BinaryIO) -> int:
    """Zero for any other file."""
    if byte_order := _BYTE_ORDERS.get(part(file, 0, 4)):
        end = 12
        for _ in range(_MOST_CHUNKS):
            header = part(file, end, 8)
            stated = int.from_bytes(header[4:], byte_order)
            end += 8 + stated + stated % 2
            if header.startswith(b"data"):
                return end
    return 0
