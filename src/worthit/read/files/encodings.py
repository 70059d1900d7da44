"""Bytes into text."""

import io
from functools import partial
from typing import IO

import chardet

# What programs save English in. Given more to choose from, a few bytes are often taken for another alphabet's.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")
# Priors for close calls: Windows' "It’s" is also Mac Roman's "Itís", which could be Icelandic.
PRIORS = {"mac-roman": 0.97, "en": 1.2}
BLOCK_BYTES = 65_536


def encoding_of(stream: IO[bytes]) -> str:
    """It is told from the first lines that aren't plain ASCII, which may come late."""
    block = next(filter(_is_telling, iter(partial(stream.read, BLOCK_BYTES), b"")), b"")
    sample = b"".join(filter(_is_telling, io.BytesIO(block)))
    fits = chardet.detect_all(sample, ignore_threshold=True, include_encodings=ENCODINGS, compat_names=False)
    return max(fits, key=_posterior)["encoding"] or "utf-8"


def _posterior(fit: chardet.DetectionDict) -> float:
    return fit["confidence"] * PRIORS.get(fit["encoding"] or "", 1) * PRIORS.get(fit["language"] or "", 1)


def _is_telling(data: bytes) -> bool:
    return not data.isascii() or b"\0" in data


def decode(data: bytes) -> str:
    """The text of a small file, however it was saved, with plain line ends."""
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(io.BytesIO(data)), errors="replace").read()
