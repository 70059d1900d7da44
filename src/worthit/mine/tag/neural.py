"""The neural tagger: a small recurrent network, run by ONNX Runtime. `docs/model.md` describes it."""

import math
import os
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.errors import WorthitError
from worthit.mine.tag.record import (
    SENTENCE_FIELDS,
    STRONG,
    SURE,
    WORD_FIELDS,
    Kind,
    Packed,
    Side,
    Stance,
    Tags,
    pack,
    tagger_version,
)
from worthit.mine.tag.vocabulary import FIXED_ROWS, Speller

SHIPPED = Path(__file__).parent / "model"
FILE = "tagger.onnx"
_OUTPUTS = ["kind", "stance", "side", "implied", "tone", "degree", "strength"]
_WORDS_AT_ONCE = 1400  # more would spill out of the processor's cache
_GROUPS_AT_ONCE = 16  # whose logits are turned into tags together, since each NumPy call has a fixed cost

Scores = NDArray[np.float32]


class NeuralTagger:
    """Sentences go through in groups of one length, so that no padding can touch a result."""

    def __init__(self, folder: Path | None = None) -> None:
        path = Path(folder or SHIPPED) / FILE
        # ONNX Runtime reports its use to its maker, unless it finds this as it loads.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # for Windows, and for a program that loaded it before us
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches run side by side instead
        options.log_severity_level = 4
        try:
            weights = path.read_bytes()
            self._session = onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])
            vocabulary = self._session.get_modelmeta().custom_metadata_map["vocabulary"].split("\n")
            self._speller = Speller(vocabulary)
            # A trial with the last row shows that the network and its vocabulary belong together.
            self._run(np.array([vocabulary.index(FIXED_ROWS[-1]), len(vocabulary) - 1, 0], np.int32).reshape(3, 1, 1))
        except OSError as error:
            raise WorthitError(f"{path}: {error.strerror}. --model takes a folder that holds {FILE}.") from None
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise WorthitError(
                f"{path} is damaged, or is no worthit model. Build it again with training/, or leave out --model."
            ) from error
        self.version = tagger_version(weights)

    def tag(self, sentences: pl.Series) -> Tags:
        rows, places, sizes = self._speller.spell(sentences)
        starts = np.cumsum(sizes) - sizes
        tags = Tags(np.zeros(rows.shape[1], np.uint16), np.empty(len(sizes), np.uint16))
        groups = _groups(sizes)
        for first in range(0, len(groups), _GROUPS_AT_ONCE):
            some = groups[first : first + _GROUPS_AT_ONCE]
            words = [places[starts[group] + np.arange(sizes[group[0]])[:, None]] for group in some]
            outputs = zip(*(self._run(np.take(rows, at, axis=1)) for at in words), strict=True)
            of_words, of_sentences = _packed(*map(np.hstack, outputs))
            tags.words[np.concatenate(words, axis=None)] = of_words
            tags.sentences[np.concatenate(some)] = of_sentences
        return tags

    def _run(self, rows: NDArray[np.int32]) -> list[Scores]:
        """Each output is logits, with a row for each class and a column for each word or sentence."""
        return list(self._session.run(_OUTPUTS, {"rows": rows}))


def _groups(sizes: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """The sentences that go through the network together."""
    groups = []
    for size in np.unique(sizes):
        same = np.flatnonzero(sizes == size)
        groups += np.array_split(same, min(len(same), math.ceil(len(same) * size / _WORDS_AT_ONCE)))
    return groups


def _packed(*outputs: Scores) -> tuple[Packed, Packed]:
    """The tags of the words and of the sentences."""
    kind, stance, side, implied, tone, degree, strength = outputs
    polarity, sure = _stance(stance)
    kinds, sides = _best(kind), _best(side)
    is_judged = (kinds != Kind.NAME) & ((polarity == Stance.POSITIVE) | (polarity == Stance.NEGATIVE))
    compared = np.flatnonzero((sides != Side.NONE) & ~is_judged)
    sure[compared] = np.ceil(_chances(side[:, compared]).max(axis=0) * SURE)
    words = pack(WORD_FIELDS, kind=kinds, stance=polarity, side=sides, implied=_best(implied), sure=sure)
    polarity, sure = _tone(tone)
    weight = np.ceil(STRONG / (1 + np.exp(-strength[0])))
    return words, pack(SENTENCE_FIELDS, tone=polarity, degree=_best(degree), tone_sure=sure, strength=weight)


def _best(scores: Scores) -> NDArray[np.uint8]:
    """The highest row of each column. It is mostly the first, and `argmax` down columns is slow."""
    best = np.zeros(scores.shape[1], np.uint8)
    others = np.flatnonzero(scores[1:].max(axis=0) > scores[0])
    best[others] = scores[:, others].argmax(axis=0)
    return best


def _chances(scores: Scores) -> Scores:
    raised = np.exp(scores - scores.max(axis=0))
    return np.asarray(raised / raised.sum(axis=0))


def _stance(scores: Scores) -> tuple[NDArray[np.int64], Scores]:
    none, positive, negative, other = _chances(scores)
    polar = np.where(positive > negative, Stance.POSITIVE, Stance.NEGATIVE)
    stance = np.where(positive + negative > 0.5, polar, np.where(other > none, Stance.OTHER, Stance.NONE))
    return stance, np.ceil(np.abs(positive - negative) * SURE)


def _tone(scores: Scores) -> tuple[NDArray[np.int64], Scores]:
    """The model has a mild and a strong class for each polarity. They are one here: `strength` tells them apart."""
    none, good, bad, mixed, great, awful = _chances(scores)
    chances = np.stack([none, good + great, bad + awful, mixed])
    tone = np.where(none > 0.5, Stance.NONE, chances[1:].argmax(axis=0) + 1)
    return tone, np.ceil(np.minimum(np.choose(tone, chances), 1) * SURE)
