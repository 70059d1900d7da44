"""The teacher: RoBERTa with a head for each part of the tag record. It is accurate, and far too slow to ship."""

import random
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from training.example import SENTENCE_HEADS, WORD_HEADS, Example, allowed, word_masks, words_of
from training.loop import HAS_BFLOAT16, batches_by_length, fit, low_precision
from worthit.mine.tag.record import Kind, Stance

BASE = "FacebookAI/roberta-base"
FROZEN_LAYERS = 3  # the lowest layers change little, and leaving them saves a fifth of the time
# Few words are names or cues, so these heads would otherwise learn last.
WEIGHTS = {"kind": 2.0, "stance": 1.0, "side": 1.0, "implied": 2.0, "tone": 0.5, "degree": 0.5}


class Teacher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = AutoModel.from_pretrained(BASE, add_pooling_layer=False, attention_probs_dropout_prob=0.0)
        for part in (self.body.embeddings, *self.body.encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)
        self.words = nn.Linear(self.body.config.hidden_size, sum(WORD_HEADS.values()))
        self.sentence = nn.Linear(self.body.config.hidden_size, sum(SENTENCE_HEADS.values()))
        tokenizer = AutoTokenizer.from_pretrained(BASE)
        self.pieces = cache(lambda word: tokenizer.encode(word, add_special_tokens=False)[:6] or [3])

    def encode(self, words: Sequence[str]) -> tuple[list[int], list[int]]:
        """The sentence's piece ids, and the place of each word's first piece."""
        ids, firsts = [0], []
        for i, word in enumerate(words):
            firsts.append(len(ids))
            word = word.lower() if word.isupper() and len(word) > 4 else word  # capitals shatter into pieces
            ids += self.pieces(word.replace("’", "'") if i else " " + word.strip())
        return [*ids, 2], firsts

    def forward(self, encoded: Sequence[tuple[list[int], list[int]]]) -> tuple[Tensor, Tensor]:
        """Logits for all the words, end to end, and for each sentence."""
        ids = pad_sequence([torch.tensor(e[0]) for e in encoded], batch_first=True, padding_value=1)
        real = ids != 1
        with low_precision():
            states = self.body(ids, attention_mask=None if real.all() else real).last_hidden_state
            rows = [row for row, (_, firsts) in enumerate(encoded) for _ in firsts]
            words = self.words(states[rows, [first for _, firsts in encoded for first in firsts]])
            sentences = self.sentence((states * real[..., None]).sum(1) / real.sum(1, keepdim=True))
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


def train(teacher: Teacher, examples: Sequence[Example], rate: float, checkpoint: Path, seed: int) -> None:
    """One pass over the examples."""
    words = words_of(e.text for e in examples)
    encoded = [teacher.encode(w) for w in words]

    def loss(batch: Sequence[int]) -> Tensor:
        word_labels = torch.from_numpy(np.concatenate([word_masks(examples[i], words[i]) for i in batch]))
        sentence_labels = torch.tensor([allowed(examples[i].labels, SENTENCE_HEADS) for i in batch])
        return label_loss(*teacher([encoded[i] for i in batch]), word_labels, sentence_labels)

    groups = [
        {"params": [p for p in teacher.body.parameters() if p.requires_grad], "lr": rate},
        {"params": [*teacher.words.parameters(), *teacher.sentence.parameters()], "lr": rate * 15},
    ]
    fit(teacher, groups, batches_by_length([len(e[0]) for e in encoded], 700, random.Random(seed)), loss, checkpoint)


def label(teacher: Teacher, sentences: Sequence[Sequence[str]]) -> tuple[np.ndarray, np.ndarray]:
    """Logits for every word, end to end, and for every sentence."""
    encoded = [teacher.encode(words) for words in sentences]
    starts = np.cumsum([0, *map(len, sentences)])
    words = np.empty((starts[-1], sum(WORD_HEADS.values())), np.float16)
    wholes = np.empty((len(sentences), sum(SENTENCE_HEADS.values())), np.float16)
    quick = deepcopy(teacher).bfloat16() if HAS_BFLOAT16 else teacher

    @torch.inference_mode()
    def work(batch: list[int]) -> None:
        torch.set_num_threads(1)  # a batch for each core is faster than all cores on one batch
        of_words, of_sentences = quick([encoded[i] for i in batch])
        words[np.concatenate([np.arange(starts[i], starts[i + 1]) for i in batch])] = of_words.numpy()
        wholes[batch] = of_sentences.numpy()

    cores = torch.get_num_threads()
    with ThreadPoolExecutor(cores) as pool:
        list(pool.map(work, batches_by_length([len(e[0]) for e in encoded], 1024, random.Random(0))))
    torch.set_num_threads(cores)
    return words, wholes
