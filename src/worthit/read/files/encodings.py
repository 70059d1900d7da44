"""Bytes into text."""

import io
from functools import partial
from typing import IO

import chardet

# What programs save English in. Given more to choose from, a few bytes are often taken for another alphabet's.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
# Often a file's only letter beyond ASCII, and too little for chardet: Windows' "don’t" is Mac Roman's "donít".
CONTRACTIONS = ("n’t", "t’s", "I’m", "I’v")
BLOCK_BYTES = 65_536


def encoding_of(stream: IO[bytes]) -> str:
    """It is told from the first lines that aren't plain ASCII, which may come late."""
    blocks = iter(partial(stream.read, BLOCK_BYTES), b"")
    block = next((block for block in blocks if _is_beyond_ascii(block)), b"")
    sample = b"".join(line for line in io.BytesIO(block) if _is_beyond_ascii(line))
    shown = [name for name in ("cp1252", "mac-roman") if any(word.encode(name) in sample for word in CONTRACTIONS)]
    return chardet.detect(sample, include_encodings=shown or ENCODINGS)["encoding"] or "utf-8"


def _is_beyond_ascii(data: bytes) -> bool:
    return not data.isascii() or b"\0" in data


def decode(data: bytes) -> str:
    """The text of a small file, however it was saved, with plain line ends."""
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(io.BytesIO(data)), errors="replace").read()
