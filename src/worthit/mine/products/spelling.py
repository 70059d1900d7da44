"""Names as they are compared: without case, accents, spaces or punctuation."""

import unicodedata

import numpy as np
import polars as pl

LETTERS = bytes([*b"+0123456789abcdefghijklmnopqrstuvwxyz", *range(128, 256)])
NOT_LETTERS = bytes(set(range(256)) - set(LETTERS) - {ord("\n")})
_MARKS = {"’": "'", "”": '"', "“": '"', "″": '"', "–": "-", "—": "-"}


def fold(text: str) -> bytes:
    """One byte for each character, so that places in the two agree. Letters of other scripts share the upper 128."""
    folded = np.frombuffer(text.encode("ascii", "replace").lower(), np.uint8).copy()
    if not text.isascii():
        points = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        odd = np.flatnonzero(points > 127)
        distinct, index = np.unique(points[odd], return_inverse=True)
        folded[odd] = np.array([_fold_one(chr(point)) for point in distinct], np.uint8)[index]
    return folded.tobytes()


def _fold_one(character: str) -> int:
    if not character.isalnum():
        return ord(_MARKS.get(character, " "))
    point = ord(unicodedata.normalize("NFKD", character)[0].lower()[0])
    return point if point < 128 else 128 + point % 128


def fold_each(texts: pl.Series) -> list[str]:
    lines = "\n".join(texts.fill_null("").str.replace_all("\n", " ", literal=True))
    return fold(lines).decode("latin-1").split("\n")[: len(texts)]


def squeeze(folded: str) -> bytes:
    return folded.encode("latin-1").translate(None, NOT_LETTERS)
