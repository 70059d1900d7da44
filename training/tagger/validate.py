"""Figures on held-out examples, from the logits of the teacher or the student."""

from collections.abc import Sequence

import numpy as np

from training.data.example import SENTENCE_HEADS, TONES, WORD_HEADS, Example, label_masks
from worthit.mine.tag.record import Degree, Kind, Side, Stance

POLAR = (Stance.POSITIVE, Stance.NEGATIVE)


def by_head(logits: np.ndarray, heads: dict[str, int]) -> dict[str, np.ndarray]:
    """Each head's probabilities."""
    parts = np.split(np.exp(logits.astype(np.float32)), np.cumsum(list(heads.values()))[:-1], axis=1)
    return {head: part / part.sum(1, keepdims=True) for head, part in zip(heads, parts, strict=True)}


def validate(examples: Sequence[Example], words: np.ndarray, sentences: np.ndarray) -> dict[str, float]:
    """Word by word: `right` and `flipped` as the mean over both polarities, and F1 of finding judged terms."""
    masks, _ = label_masks(examples)
    gold, chances = dict(zip(WORD_HEADS, masks.T, strict=False)), by_head(words, WORD_HEADS)
    got = {head: chance.argmax(1) for head, chance in chances.items()}
    is_term = gold["kind"] & (1 << Kind.PLAIN) == 0
    said = [got["stance"][is_term & (gold["stance"] == 1 << stance)] for stance in POLAR]
    judged = is_term & np.isin(gold["stance"], [1 << s for s in POLAR])
    found = np.isin(got["kind"], (Kind.TERM, Kind.PRODUCT)) & np.isin(got["stance"], POLAR)
    sided = np.isin(gold["side"], [1 << s for s in Side])
    figures = {
        "right": np.mean([np.mean(answers == stance) for answers, stance in zip(said, POLAR, strict=True)]),
        "flipped": np.mean([np.mean(answers == stance) for answers, stance in zip(said, POLAR[::-1], strict=True)]),
        "f1": 2 * np.sum(judged & found & (gold["stance"] == 1 << got["stance"])) / (judged.sum() + found.sum()),
    }
    if (neutral := is_term & (gold["stance"] == 1 << Stance.NONE)).any():
        figures["quiet"] = np.mean(~np.isin(got["stance"][neutral], POLAR))
    if sided.any():
        figures["side"] = np.mean(gold["side"][sided] == 1 << got["side"][sided])
    figures |= _tone_figures(examples, sentences)
    compares = np.array([e.labels["degree"] != (Degree.NONE,) for e in examples])
    said_to = by_head(sentences, SENTENCE_HEADS)["degree"].argmax(1) != Degree.NONE
    figures["comparisons"] = 2 * np.sum(compares & said_to) / (compares.sum() + said_to.sum())
    return {name: round(float(value), 3) for name, value in figures.items()}


def _tone_figures(examples: Sequence[Example], sentences: np.ndarray) -> dict[str, float]:
    """Of whole sentences: the share of each side that is read as that side, and of complaints read as praise."""
    gold = np.array([TONES[e.labels["tone"][0]][0] for e in examples])
    chance = dict(zip(TONES, by_head(sentences, SENTENCE_HEADS)["tone"].T, strict=True))
    is_praise = chance["+"] + chance["++"] > chance["-"] + chance["--"]
    got = np.where(chance["0"] > 0.5, "0", np.where(is_praise, "+", "-"))
    shares = {"complaints": ("-", "-"), "flattered": ("-", "+"), "praise": ("+", "+"), "neither": ("0", "0")}
    return {name: np.mean(got[gold == side] == read_as) for name, (side, read_as) in shares.items()}
