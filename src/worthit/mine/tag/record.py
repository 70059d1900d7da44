"""What a tagger says of each word and sentence, packed in 16 bits so that it is cheap to cache and to send.

The record speaks of words only. It knows no feature list and no catalogue.
"""

from dataclasses import dataclass
from enum import IntEnum
from hashlib import blake2b
from typing import Protocol

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray


class Kind(IntEnum):
    """What a word is."""

    PLAIN = 0
    TERM = 1
    PRODUCT = 2  # a common noun for the reviewed product
    NAME = 3


class Stance(IntEnum):
    """The writer's view of a word, were it a term, or of a whole sentence."""

    NONE = 0
    POSITIVE = 1
    NEGATIVE = 2
    OTHER = 3  # of a word: it is another product's; of a sentence: it is mixed


class Side(IntEnum):
    """How a word fares in a comparison, were it a product's name."""

    NONE = 0
    WINS = 1
    LOSES = 2
    EQUAL = 3


class Degree(IntEnum):
    """Whether a sentence compares."""

    NONE = 0
    COMPARATIVE = 1
    SUPERLATIVE = 2


# The features that words can imply without naming them. The first place stands for none.
IMPLIED = (
    *("", "price", "size", "weight", "reliability", "quality", "ease", "speed", "performance", "comfort", "fit"),
    *("looks", "noise", "battery", "sound", "screen", "taste", "smell", "cleanliness", "service", "delivery"),
)

# Each field's width in bits. `sure` and `strength` run from 0 to their largest value, which stands for 1.
# A word's `sure` is of its stance, but of its side where it takes one and is a name, or is neither praised nor faulted.
WORD_FIELDS = {"kind": 2, "stance": 2, "side": 2, "implied": 5, "sure": 5}
SENTENCE_FIELDS = {"tone": 2, "degree": 2, "tone_sure": 5, "strength": 7}
SURE, STRONG = 2 ** WORD_FIELDS["sure"] - 1, 2 ** SENTENCE_FIELDS["strength"] - 1

Packed = NDArray[np.uint16]

# Raise this when a change of code gives the same text other tags. A test notices if that is forgotten.
REVISION = 3


@dataclass(frozen=True)
class Tags:
    """One number for each word of some sentences, in order, and one for each sentence."""

    words: Packed
    sentences: Packed


class Tagger(Protocol):
    """The costly step of mining. A sentence gets the same tags whatever it is sent with."""

    version: str  # changes whenever the tags might

    def tag(self, sentences: pl.Series) -> Tags:
        """Tags sentences, each a list of words from `split_words`."""


def tagger_version(*knowledge: bytes) -> str:
    """Names a tagger by what it knows: its weights or its words. The cache and a cluster's workers go by this."""
    return f"{REVISION}-{blake2b(b''.join(knowledge), digest_size=16).hexdigest()}"


def pack(fields: dict[str, int], **values: ArrayLike) -> Packed:
    """Packs arrays of one shape. A field that is left out is 0."""
    packed, shift = np.uint16(0), 0
    for name, width in fields.items():
        packed = packed | (np.asarray(values.get(name, 0)).astype(np.uint16) << shift)  # type: ignore[assignment]
        shift += width
    return np.asarray(packed)


def unpack(fields: dict[str, int], packed: Packed) -> dict[str, NDArray[np.uint8]]:
    """The reverse of `pack`."""
    values, shift = {}, 0
    for name, width in fields.items():
        values[name] = ((packed >> shift) & (2**width - 1)).astype(np.uint8)
        shift += width
    return values
