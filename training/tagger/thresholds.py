"""Where each head draws its line. A rare class would be missed too often if it had to be the likeliest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from training.data.example import SENTENCE_HEADS, WORD_HEADS, Example, label_masks
from training.tagger.student import Student
from training.tagger.validate import by_head
from worthit.mine.tag.record import IMPLIED, Degree, Kind, Side, Stance

SHIFTS = np.arange(-10, 31) / 10


class Line(NamedTuple):
    head: str
    classes: Sequence[int]  # those to be found
    false_alarms: float  # how many are accepted for each miss; at 1, precision equals recall


# A false comparison or preference does less harm than a missed one, as it counts only for a rival in the catalogue.
LINES = (
    Line("kind", [Kind.NAME], 1),
    Line("stance", [Stance.NONE], 1),
    Line("side", [Side.WINS, Side.LOSES, Side.EQUAL], 1.6),
    Line("implied", range(1, len(IMPLIED)), 1),
    Line("degree", [Degree.COMPARATIVE, Degree.SUPERLATIVE], 2),
)


@torch.no_grad()
def fit_thresholds(
    student: Student, held: Sequence[Example], words: np.ndarray, sentences: np.ndarray
) -> dict[str, float]:
    """Shifts the student's biases to balance misses and false alarms on held-out examples, from its logits for them."""
    of_words, of_sentences = label_masks(held)
    shifts = {}
    for layer, heads, logits, masks in (
        (student.words, WORD_HEADS, words, of_words),
        (student.sentence, SENTENCE_HEADS, sentences, of_sentences),
    ):
        chances, biases = by_head(logits, heads), layer.bias.split(list(heads.values()))
        for line in (line for line in LINES if line.head in heads):
            place = list(heads).index(line.head)
            shifts[line.head] = _best_shift(line, chances[line.head], masks[:, place])
            biases[place][list(line.classes)] += shifts[line.head]
    return shifts


def _best_shift(line: Line, chances: np.ndarray, masks: np.ndarray) -> float:
    is_sought = np.isin(np.arange(chances.shape[1]), line.classes)
    is_allowed = (masks[:, None] >> np.arange(chances.shape[1])) & 1 == 1
    must, must_not = ~is_allowed[:, ~is_sought].any(1), ~is_allowed[:, is_sought].any(1)

    def imbalance(shift: float) -> float:
        said = is_sought[(chances * np.exp(shift * is_sought)).argmax(1)]
        return abs(np.sum(said & must_not) - line.false_alarms * np.sum(~said & must))

    return float(min(SHIFTS, key=imbalance))
