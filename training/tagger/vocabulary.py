"""The student's vocabulary, and what the teacher knows of each word in it."""

import random
import re

import numpy as np
import polars as pl
import torch

from training.loop import batches_by_length, low_precision
from training.tagger.teacher import Teacher
from worthit.mine.tag.vocabulary import FIXED_ROWS, ending, slips
from worthit.mine.text.sentences import split_words
from worthit.mine.text.terms import plain

ENDINGS = 800
PER_LAYER = 128
USES, USES_OF_A_CODE = 4, 150  # what it takes to get a row
MISSPELT = 30  # a word is a misspelling if one a slip away is this many times as common


def choose_vocabulary(sentences: pl.Series, teacher: Teacher) -> list[str]:
    """Fixed rows, endings, then words, commonest first. Words that no review here has are for other categories."""
    name, uses = pl.col("name"), pl.col("len")
    words = sentences.to_frame("name").select(split_words(name)).explode("name").select(plain(name))
    counts = words.drop_nulls().group_by("name").len().sort("len", "name", descending=[True, False])
    general = _whole_words(teacher)
    misspelt = slips(counts).filter(uses * MISSPELT < uses.max().over("slip"), ~name.is_in(general))["name"]
    is_common = uses >= pl.when(name.str.contains(r"\d")).then(USES_OF_A_CODE).otherwise(USES)
    is_emoji = name.str.contains(r"^\p{Extended_Pictographic}$")
    wanted = counts.filter(is_common | is_emoji, ~name.is_in(misspelt.implode()))
    # An emoji's name often misleads ("fire"), so each goes early enough to have a vector of its own.
    seen = wanted.sort(~is_emoji, maintain_order=True)["name"].to_list()
    rare = counts.filter(~name.is_in(seen)).group_by(end=ending(name)).len()
    endings = rare.sort("len", "end", descending=[True, False])["end"].head(ENDINGS)
    return list(dict.fromkeys([*FIXED_ROWS, *endings, *seen, *general]))


def _whole_words(teacher: Teacher) -> list[str]:
    """The lower-case words that the teacher reads as one piece."""
    pieces = {re.sub("^[^a-z#]", "", piece) for piece in teacher.tokenizer.get_vocab()}  # less any mark for a space
    return sorted(p for p in pieces if re.fullmatch("[a-z]+", p) and len(teacher.pieces(" " + p)) == 1)


@torch.inference_mode()
def word_knowledge(teacher: Teacher, vocabulary: list[str]) -> np.ndarray:
    """The teacher's states for each word alone, low (what it means) and high (how it judges), cut down by PCA."""
    first = sum(name.startswith("<") and len(name) > 1 for name in vocabulary)
    encoded = [teacher.encode([word]).ids for word in vocabulary[first:]]
    states = torch.empty(3, len(encoded), teacher.body.config.hidden_size)
    for batch in batches_by_length(list(map(len, encoded)), 1024, random.Random(0)):
        with low_precision():
            layers = teacher.body(torch.tensor([encoded[i] for i in batch]), output_hidden_states=True).hidden_states
        for row, layer in enumerate((layers[1], layers[len(layers) // 2], layers[-1])):
            states[row, batch] = layer[:, 1:-1].float().mean(1)
    parts = []
    for layer in states:
        layer = (layer - layer.mean(0)) / layer.std(0)
        values, vectors = torch.linalg.eigh(layer.T @ layer / len(layer))
        # Half whitened: the main directions stay larger, without drowning the rest.
        part = layer @ vectors[:, -PER_LAYER:] / values[-PER_LAYER:].clamp(min=1e-3) ** 0.25
        parts.append(part / part.std())
    return np.pad(torch.cat(parts, 1).numpy(), ((first, 0), (0, 0)))
