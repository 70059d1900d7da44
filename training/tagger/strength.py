"""How much a sentence's opinion counts, learned so that a review's sentences add up to its stars."""

import random

import numpy as np
import polars as pl
import torch
from torch.nn import functional as F

from training.data.example import TONES, as_words
from training.tagger.student import Spelled, Student
from worthit.mine.tag.vocabulary import Speller

PRIOR = 0.05  # evidence on each side that every review starts with
BY_TONE = 0.05  # pull towards the labelled strength, so that "superb" stays above "fine" in any category


def fit_strength(student: Student, speller: Speller, sentences: pl.DataFrame) -> float:
    """Fits the strength head alone, on sentences with `review`, `text` and `stars`. Returns its correlation."""
    text = Spelled.of(as_words(sentences["text"]), speller)
    with torch.no_grad():
        pooled = torch.empty(len(sentences), student.strength.in_features)
        for group, at in text.batches(4000, random.Random(0)):
            pooled[group] = student.states(torch.from_numpy(text.rows[:, at]).long()).max(0).values
        chance = dict(zip(TONES, student.sentence(pooled)[:, : len(TONES)].softmax(1).T, strict=True))
    good, bad, mixed = chance["+"] + chance["++"], chance["-"] + chance["--"], chance["~"]
    sides = torch.stack([good, bad, mixed], 1)
    sides = sides * (sides == sides.max(1, keepdim=True).values) * (chance["0"] <= 0.5)[:, None]
    sides = sides[:, :2] + sides[:, 2:]
    labelled = 0.3 + 0.6 * (chance["++"] + chance["--"]) / (good + bad + mixed + 1e-3)
    _, firsts, review = np.unique(sentences["review"].to_numpy(), return_index=True, return_inverse=True)
    stars = torch.from_numpy((sentences["stars"].to_numpy()[firsts] - 1) / 4).float()
    optimizer = torch.optim.LBFGS(student.strength.parameters(), max_iter=150, line_search_fn="strong_wolfe")

    def voices(strength: torch.Tensor) -> torch.Tensor:
        sums = torch.zeros(len(stars), 2).index_add(0, torch.from_numpy(review), sides * strength[:, None]) + PRIOR
        return sums[:, 0] / sums.sum(1)

    def loss() -> torch.Tensor:
        optimizer.zero_grad()
        strength = student.strength(pooled)[:, 0].sigmoid()
        value = F.mse_loss(voices(strength), stars) + BY_TONE * F.mse_loss(strength, labelled)
        value.backward()
        return value

    optimizer.step(loss)
    with torch.no_grad():
        return float(np.corrcoef(voices(student.strength(pooled)[:, 0].sigmoid()), stars)[0, 1])
