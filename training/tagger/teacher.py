"""The teacher: a pretrained encoder with a head for each part of the tag record. It is far too slow to ship."""

import random
import unicodedata
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from training.data.example import SENTENCE_HEADS, WORD_HEADS, Example, allowed, word_masks, words_of
from training.loop import batches_by_length, fit, low_precision
from worthit.mine.tag.record import Kind, Stance

FROZEN_SHARE = 0.25  # the lowest layers change little, and leaving them saves a fifth of the time
RATE_BY_WIDTH = 0.05  # a narrower network takes larger steps
BATCH = 1200  # pieces
PIECES = 6  # the most that are read of one word
# Few words are names or cues, so these heads would otherwise learn last.
WEIGHTS = {"kind": 2.0, "stance": 1.0, "side": 1.0, "implied": 2.0, "tone": 1.0, "degree": 0.5}


class Encoded(NamedTuple):
    ids: list[int]
    firsts: list[int]  # the place of each word's first piece
    capitals: list[bool]  # a sign of a name, which an uncased encoder can't see


class Teacher(nn.Module):
    def __init__(self, base: str) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(base, attn_implementation="eager")  # the quicker on short text
        layers = next(module for module in self.body.modules() if isinstance(module, nn.ModuleList))
        for part in (self.body.embeddings, *layers[: int(len(layers) * FROZEN_SHARE)]):
            part.requires_grad_(False)
        for module in self.body.modules():
            if isinstance(module, nn.Dropout):
                module.p = 0  # it sees each example once or twice, which is too seldom to overfit
        self.words = nn.Linear(self.body.config.hidden_size + 1, sum(WORD_HEADS.values()))
        self.sentence = nn.Linear(self.body.config.hidden_size, sum(SENTENCE_HEADS.values()))
        self.tokenizer = AutoTokenizer.from_pretrained(base)
        self.pieces = cache(self._pieces)

    def _pieces(self, word: str) -> list[int]:
        word = word.lower() if word.isupper() and len(word) > 4 else word  # capitals shatter into pieces
        if unicodedata.category(word[-1]) == "So":  # an emoji is read by its name: "thumbs down sign"
            word = " " + unicodedata.name(word[-1], "").lower()
        pieces = self.tokenizer.encode(word.replace("’", "'"), add_special_tokens=False)
        return pieces[:PIECES] or [self.tokenizer.unk_token_id]

    def encode(self, words: Sequence[str]) -> Encoded:
        ids, firsts = [self.tokenizer.cls_token_id], []
        for i, word in enumerate(words):
            firsts.append(len(ids))
            ids += self.pieces(word if i else " " + word.strip())
        capitals = [i > 0 and word != word.lower() for i, word in enumerate(words)]
        return Encoded([*ids, self.tokenizer.sep_token_id], firsts, capitals)

    def forward(self, encoded: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
        """Logits for all the words, end to end, and for each sentence. The sentences are of one length."""
        with low_precision():
            states = self.body(torch.tensor([e.ids for e in encoded])).last_hidden_state
            rows = [row for row, e in enumerate(encoded) for _ in e.firsts]
            of_words = states[rows, [first for e in encoded for first in e.firsts]]
            capitals = torch.tensor([[capital] for e in encoded for capital in e.capitals], dtype=states.dtype)
            words, sentences = self.words(torch.cat([of_words, capitals], 1)), self.sentence(states.mean(1))
        return words.float(), sentences.float()


def label_loss(words: Tensor, sentences: Tensor, word_labels: Tensor, sentence_labels: Tensor) -> Tensor:
    """The negative log of the chance given to the allowed classes, summed over heads."""
    loss, chances = words.new_zeros(()), {}
    for logits, masks, heads in ((words, word_labels, WORD_HEADS), (sentences, sentence_labels, SENTENCE_HEADS)):
        for i, (head, part) in enumerate(zip(heads, logits.split(list(heads.values()), -1), strict=True)):
            fits = (masks[:, i, None] >> torch.arange(heads[head])) & 1 == 1
            chances[head] = part.softmax(-1)
            each = part.logsumexp(-1) - part.masked_fill(~fits, -1e4).logsumexp(-1)
            loss = loss + WEIGHTS[head] * each.sum() / (~fits.all(-1)).sum().clamp(min=16)
    term = chances["kind"][:, [Kind.TERM, Kind.PRODUCT]].sum(-1)
    judged = term * chances["stance"][:, [Stance.POSITIVE, Stance.NEGATIVE]].sum(-1).detach()
    return loss - WEIGHTS["kind"] * (torch.log1p(-judged * 0.999) * word_labels[:, -1]).mean()


def train(teacher: Teacher, examples: Sequence[Example], checkpoint: Path, seed: int) -> None:
    """One pass over the examples."""
    words = words_of(e.text for e in examples)
    encoded = [teacher.encode(w) for w in words]

    def loss(batch: Sequence[int]) -> Tensor:
        word_labels = torch.from_numpy(np.concatenate([word_masks(examples[i], words[i]) for i in batch]))
        sentence_labels = torch.tensor([allowed(examples[i].labels, SENTENCE_HEADS) for i in batch])
        return label_loss(*teacher([encoded[i] for i in batch]), word_labels, sentence_labels)

    rate = RATE_BY_WIDTH / teacher.body.config.hidden_size
    groups = [
        {"params": [p for p in teacher.body.parameters() if p.requires_grad], "lr": rate},
        {"params": [*teacher.words.parameters(), *teacher.sentence.parameters()], "lr": rate * 15},
    ]
    fit(teacher, groups, batches_by_length([len(e.ids) for e in encoded], BATCH, random.Random(seed)), loss, checkpoint)


def label(teacher: Teacher, sentences: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
    """Logits for every word, end to end, and for every sentence."""
    encoded = [teacher.encode(words) for words in sentences]
    starts = np.cumsum([0, *map(len, sentences)])
    words = np.empty((starts[-1], sum(WORD_HEADS.values())), np.float16)
    wholes = np.empty((len(sentences), sum(SENTENCE_HEADS.values())), np.float16)

    @torch.inference_mode()
    def work(batch: list[int]) -> None:
        torch.set_num_threads(1)  # a batch for each core is faster than all cores on one batch
        of_words, of_sentences = teacher([encoded[i] for i in batch])
        words[np.concatenate([np.arange(starts[i], starts[i + 1]) for i in batch])] = of_words.numpy()
        wholes[batch] = of_sentences.numpy()

    cores = torch.get_num_threads()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(work, batches_by_length([len(e.ids) for e in encoded], 1024, random.Random(0))))
    torch.set_num_threads(cores)
    return words, wholes
