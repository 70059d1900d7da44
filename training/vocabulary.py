"""The student's vocabulary, and what the teacher knows of each word in it."""

import random

import numpy as np
import polars as pl
import torch
from transformers import AutoTokenizer

from training.loop import batches_by_length, low_precision
from training.teacher import BASE, Teacher
from worthit.mine.tag.vocabulary import FIXED_ROWS, ending
from worthit.mine.text.sentences import split_words
from worthit.mine.text.terms import plain

ENDINGS = 800
PER_LAYER = 128


def choose_vocabulary(sentences: pl.Series, written: pl.Series) -> list[str]:
    """Fixed rows, endings, then words, commonest first. Words that no review here has are for other categories."""
    both = pl.concat([sentences, written, written, written, written]).rename("word").to_frame()
    words = both.select(split_words(pl.col("word"))).explode("word").select(plain(pl.col("word")))
    counts = words.drop_nulls().group_by("word").len().sort("len", "word", descending=[True, False])
    is_code = pl.col("word").str.contains(r"\d")
    seen = counts.filter(pl.col("len") >= pl.when(is_code).then(150).otherwise(4))["word"].to_list()
    pieces = sorted(AutoTokenizer.from_pretrained(BASE).get_vocab())
    general = [p[1:] for p in pieces if p[0] == "Ġ" and p[1:].isascii() and p[1:].isalpha() and p[1:].islower()]
    rare = counts.filter(~pl.col("word").is_in(seen)).group_by(end=ending(pl.col("word"))).len()
    endings = rare.sort("len", "end", descending=[True, False])["end"].head(ENDINGS)
    return list(dict.fromkeys([*FIXED_ROWS, *endings, *seen, *general]))


@torch.inference_mode()
def word_knowledge(teacher: Teacher, vocabulary: list[str]) -> np.ndarray:
    """The teacher's states for each word alone, low (what it means) and high (how it judges), cut down by PCA."""
    first = len(FIXED_ROWS) + ENDINGS
    encoded = [teacher.encode([word])[0] for word in vocabulary[first:]]
    states = torch.empty(3, len(encoded), teacher.body.config.hidden_size)
    for batch in batches_by_length(list(map(len, encoded)), 1024, random.Random(0)):
        with low_precision():
            layers = teacher.body(torch.tensor([encoded[i] for i in batch]), output_hidden_states=True).hidden_states
        for row, layer in enumerate((layers[1], layers[6], layers[-1])):
            states[row, batch] = layer[:, 1:-1].float().mean(1)
    parts = []
    for layer in states:
        layer = (layer - layer.mean(0)) / layer.std(0)
        values, vectors = torch.linalg.eigh(layer.T @ layer / len(layer))
        # Half whitened: the main directions stay larger, without drowning the rest.
        part = layer @ vectors[:, -PER_LAYER:] / values[-PER_LAYER:] ** 0.25
        parts.append(part / part.std())
    return np.pad(torch.cat(parts, 1).numpy(), ((first, 0), (0, 0)))
