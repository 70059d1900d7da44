"""The student: a two-layer BiLSTM that learns to give the teacher's answers."""

import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from training.data.example import SENTENCE_HEADS, WORD_HEADS, as_words
from training.loop import batches_by_length, fit, low_precision
from training.tagger.distil import Answers
from worthit.mine.tag.record import Kind
from worthit.mine.tag.vocabulary import FIXED_ROWS, ODD_ENDING, UNKNOWN, Speller

# Export adds two units to each, for widths that suit the processor.
WIDTH, HIDDEN = 126, 78
OWN_ROWS = 15_000  # rarer words get no vector of their own, and so stay like the words that training never saw
BATCH = 6000  # words
DROPOUT = 0.13


class Student(nn.Module):
    def __init__(self, knowledge: np.ndarray, hidden: int = HIDDEN) -> None:
        super().__init__()
        self.register_buffer("knowledge", torch.from_numpy(knowledge), persistent=False)
        self.digest = nn.Sequential(nn.Linear(knowledge.shape[1], 256), nn.GELU(), nn.Linear(256, WIDTH))
        self.own = nn.Embedding(OWN_ROWS + 1, WIDTH, padding_idx=OWN_ROWS)
        nn.init.zeros_(self.own.weight)
        self.lstm = nn.LSTM(WIDTH, hidden, 2, bidirectional=True)
        self.words = nn.Linear(2 * hidden, sum(WORD_HEADS.values()))
        self.sentence = nn.Linear(2 * hidden, sum(SENTENCE_HEADS.values()))
        self.strength = nn.Linear(2 * hidden, 1)

    def table(self, rows: Tensor) -> Tensor:
        return (0.5 * self.digest(self.knowledge[rows]) + self.own(rows.clamp(max=OWN_ROWS))).clamp(-1, 1)

    def states(self, rows: Tensor) -> Tensor:
        """From `rows` of shape (3, words, sentences)."""
        distinct, places = rows.unique(return_inverse=True)
        with low_precision():
            vectors = F.embedding_bag(places.flatten(1).T, self.table(distinct).float(), mode="sum").clamp(-1, 1)
            vectors = vectors.view(*rows.shape[1:], -1)
            if self.training:  # one mask for a whole sentence is far cheaper to draw
                vectors = vectors * F.dropout(torch.ones_like(vectors[0]), DROPOUT)
            return self.lstm(vectors)[0].float()

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        states = self.states(rows)
        return self.words(states), self.sentence(states.max(0).values)


@dataclass
class Spelled:
    """Sentences as the student reads them, with all their words end to end."""

    rows: np.ndarray
    places: np.ndarray  # of the words that it reads
    sizes: np.ndarray

    @classmethod
    def of(cls, sentences: pl.Series, speller: Speller) -> "Spelled":
        return cls(*speller.spell(sentences))

    def batches(self, words: int, rng: random.Random) -> list[tuple[list[int], np.ndarray]]:
        """Each batch's sentences, and the places of their words."""
        starts = np.cumsum(self.sizes) - self.sizes
        groups = batches_by_length(self.sizes.tolist(), words, rng)
        return [
            (group, self.places[starts[group] + np.arange(self.sizes[group[0]])[:, None]].astype(np.int32))
            for group in groups
        ]


def _cross_entropy(logits: Tensor, targets: Tensor, heads: dict[str, int]) -> dict[str, Tensor]:
    """For each head. Classes come first, where softmax is quick."""
    ours, theirs = (t.flatten(0, -2).T.contiguous().split(list(heads.values())) for t in (logits, targets))
    return {h: -(t.softmax(0) * o.log_softmax(0)).sum(0) for h, o, t in zip(heads, ours, theirs, strict=True)}


def train(student: Student, speller: Speller, answers: Answers, passes: int, rate: float, checkpoint: Path) -> None:
    text = Spelled.of(as_words(answers.texts), speller)

    def loss(batch: tuple[list[int], np.ndarray]) -> Tensor:
        group, at = batch
        words, sentences = student(_blurred(torch.from_numpy(text.rows[:, at]).long()))
        # Among the classes that a label allows, the student's own view stands.
        own = torch.from_numpy(answers.from_labels[group])[:, None]
        wanted_words = torch.from_numpy(answers.words[at]).float() + own * words.detach()
        wanted_sentences = torch.from_numpy(answers.sentences[group]).float() + own * sentences.detach()
        each = _cross_entropy(words, wanted_words, WORD_HEADS)
        whole = _cross_entropy(sentences, wanted_sentences, SENTENCE_HEADS)
        # Stance matters most on terms, and side only on names.
        kind = wanted_words.flatten(0, 1)[:, : len(Kind)].T.softmax(0)
        term, name = kind[Kind.TERM] + kind[Kind.PRODUCT], kind[Kind.NAME]
        per_word = each["kind"] + each["implied"] + (0.35 + 4 * term) * each["stance"] + 6 * name * each["side"]
        return (per_word.sum() + 6 * whole["tone"].sum() + 5 * whole["degree"].sum()) / BATCH

    rng = random.Random(passes)
    batches = [batch for _ in range(passes) for batch in text.batches(BATCH, rng)]
    matrices = [p for layer in (student.digest, student.lstm) for p in layer.parameters() if p.ndim == 2]
    others = [p for p in student.parameters() if not any(p is matrix for matrix in matrices)]
    groups = [{"params": others, "lr": rate}, {"params": matrices, "lr": rate, "muon": True}]
    fit(student, groups, batches, loss, checkpoint)


def _blurred(rows: Tensor) -> Tensor:
    """People misspell, and write in capitals or none; the answers stay the same."""
    stems, endings, shapes = rows
    endings[torch.rand(stems.shape) < 0.02] = FIXED_ROWS.index(ODD_ENDING)  # as a mended misspelling is read
    lost = (torch.rand(stems.shape) < 0.04) & (stems > 3000)
    stems[lost], endings[lost] = FIXED_ROWS.index(UNKNOWN), FIXED_ROWS.index(ODD_ENDING)
    case, cased = torch.rand(shapes.shape[1]), shapes != FIXED_ROWS.index("<code>")
    shapes[cased & (case < 0.1)] = FIXED_ROWS.index("<lower>")
    shapes[cased & (case > 0.985) & (torch.rand(stems.shape) < 0.85)] = FIXED_ROWS.index("<capitals>")
    return rows


@torch.inference_mode()
def answer(student: Student, text: Spelled) -> tuple[np.ndarray, np.ndarray]:
    """Logits in the teacher's layout."""
    words = np.zeros((text.rows.shape[1], sum(WORD_HEADS.values())), np.float16)
    sentences = np.empty((len(text.sizes), sum(SENTENCE_HEADS.values())), np.float16)
    for group, at in text.batches(4000, random.Random(0)):
        words[at], sentences[group] = (t.numpy() for t in student(torch.from_numpy(text.rows[:, at]).long()))
    return words, sentences
