"""Builds the word table that features are found with: python -m training.words.meanings PUBLIC WORDNET REVIEWS..."""

import re
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl
import torch
from transformers import AutoModel, AutoTokenizer

from training.data.example import Example, Span
from training.data.labels import by_digest, find_labelled, whole_example
from training.data.public import dmaste, with_terms
from training.data.reviews import read_reviews
from training.data.written import written_examples
from worthit.mine.features.meanings import TABLE
from worthit.mine.tag.record import Kind, Stance
from worthit.mine.text.parts_of_speech import common_words
from worthit.mine.text.terms import bases

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
# Alone, a word is placed by its spelling as much as its sense. In these it is read as something to judge.
FRAMES = ("the {} is great", "poor {}")
DIMENSIONS = 192
LISTED, UNLISTED = 4, 50  # reviews that must use a word, if WordNet has it and if it doesn't
GOODS = ("06", "07", "13", "27")  # WordNet's files of artifacts, attributes, foods and substances
FOODS = "13"  # only these are drawn to their kin: artifacts would all be drawn to "device"
KIN, PULL = 0.3, 0.6  # the least cosine with a word's kin in WordNet, and how hard they pull
PRIOR = 6  # a word's own labels outweigh its neighbours' after this many uses


class Sense(NamedTuple):
    file: str  # the lexicographer's
    kin: list[str]  # synonyms, and the words for the kinds that it belongs to


def senses(wordnet: Path, part: str) -> dict[str, list[Sense]]:
    """The senses of each single word that WordNet writes in lower case, commonest first. See wndb(5)."""
    synsets = {}
    for line in (wordnet / f"data.{part}").read_text("latin-1").splitlines():
        if line[0] != " ":
            offset, file, _, count, *rest = line.partition("|")[0].split()
            parents = [after for symbol, after in pairwise(rest) if symbol == "@"]
            synsets[offset] = file, rest[: 2 * int(count, 16) : 2], parents

    def above(offset: str, steps: int) -> list[str]:
        _, words, parents = synsets[offset]
        return words + [word for parent in parents if steps for word in above(parent, steps - 1)]

    found = {}
    for word, *fields in map(str.split, (wordnet / f"index.{part}").read_text("latin-1").splitlines()):
        if re.fullmatch("[a-z]{3,}", word):
            offsets = [offset for offset in fields[-int(fields[1]) :] if word in synsets[offset][1]]
            found |= {word: [Sense(synsets[at][0], above(at, 4)) for at in offsets]} if offsets else {}
    return found


def vocabulary(texts: pl.Series, pieces: set[str], terms: set[str], wordnet: Path) -> dict[str, bool]:
    """Common nouns and verbs in their base form, and whether each is mostly a noun."""
    nouns, verbs, tags = senses(wordnet, "noun"), senses(wordnet, "verb"), dict(common_words().iter_rows())
    written = texts.str.extract_all(r"\b[A-Za-z]{2,}\b").list.unique().explode(empty_as_null=False).value_counts()
    counts = Counter(dict(written.iter_rows()))
    known = {word for word in nouns if word in pieces or (nouns[word][0].file in GOODS and word in tags)}
    known |= {word for word in nouns | verbs if counts[word] + counts[word + "s"] >= LISTED}
    # WordNet lacks "touchscreen" and "wifi". A word that is mostly capitalised, but for an acronym, is a name.
    known |= {
        word
        for word in map(str.lower, counts)
        if counts[word] + counts[word.upper()] >= max(UNLISTED, counts[word.title()] // 3)
        and tags.get(word, "NN") == "NN"
    }
    known |= {word for word in terms if word in nouns or tags.get(word, "NN") == "NN"}
    inflected = (word for word in known if word.endswith("s") or (word not in nouns and word.endswith("ed")))
    known -= {word for word in inflected if known & bases(word) - {word}}
    verbal = {word for word in verbs if tags.get(word) == "JJ" and len(verbs[word]) > len(nouns.get(word, ()))}
    return {word: word not in verbs or (word in nouns and word not in verbal) for word in sorted(known)}


def embed(words: list[str], tokenizer: AutoTokenizer) -> np.ndarray:
    model, total = AutoModel.from_pretrained(MODEL).eval(), np.zeros((len(words), 384))
    order = np.argsort([len(tokenizer.tokenize(word)) for word in words], kind="stable")
    for frame in FRAMES:
        vectors = np.zeros_like(total)
        for part in np.array_split(order, len(words) // 128 + 1):
            batch = tokenizer([frame.format(words[i]) for i in part], padding=True, return_tensors="pt")
            with torch.inference_mode():
                vectors[part] = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1).numpy()
        total += unit(unit(vectors) - unit(vectors).mean(0))
    return unit(total)


def drawn_to_kin(words: list[str], vectors: np.ndarray, nouns: dict[str, list[Sense]]) -> np.ndarray:
    """Moves "pizza" towards "dish" and "food". Only kin that are already near count, which leaves out rare senses."""
    places, drawn = {word: n for n, word in enumerate(words)}, vectors.copy()
    for word in places.keys() & nouns.keys():
        related = {other for sense in nouns[word][:2] if sense.file == FOODS for other in sense.kin}
        kin = vectors[sorted(places[other] for other in related - {word} if other in places)]
        kin = kin[kin @ vectors[places[word]] > KIN]
        drawn[places[word]] += PULL * kin.sum(0) / max(len(kin), 1)
    return unit(drawn)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def judged_spans(example: Example) -> list[Span]:
    """Products count too: a camera is one category's product and another's feature."""
    named = (s for s in example.spans if {Kind.TERM, Kind.PRODUCT} & {*s.labels.get("kind", ())})
    return [s for s in named if "implied" not in s.labels and s.labels.get("stance") != (Stance.NONE,)]


def term_words(examples: list[Example]) -> set[str]:
    terms = (example.text[span.start : span.end] for example in examples for span in judged_spans(example))
    return {word for term in terms for word in re.findall(r"\b[a-z]{3,}\b", term)}


def judged_shares(words: list[str], vectors: np.ndarray, examples: list[Example]) -> np.ndarray:
    """How often each word, where it is used, is part of something that is praised or faulted."""
    places = {word: n for n, word in enumerate(words)}
    used, judged = np.zeros((2, len(words)))
    for example in examples:
        spans = judged_spans(example)
        for found in re.finditer("[a-z]+", example.text.lower()):
            forms = sorted(bases(found[0]) & places.keys(), key=lambda form: (-len(form), form))
            if forms:
                used[places[forms[0]]] += 1
                judged[places[forms[0]]] += any(span.start < found.end() <= span.end for span in spans)
    # Ridge regression on the vectors speaks for the words that the examples seldom use.
    inputs, weights = np.c_[vectors, np.ones(len(words))], used / (used + PRIOR)
    gram = inputs.T @ (inputs * weights[:, None]) + np.eye(inputs.shape[1])
    expected = inputs @ np.linalg.solve(gram, inputs.T @ (judged / (used + PRIOR)))
    return (judged + PRIOR * expected.clip(0, 1)) / (used + PRIOR)


def labelled(train: Path, texts: pl.Series) -> list[Example]:
    examples = [
        *written_examples(),
        *map(whole_example, find_labelled(by_digest(texts))),
        *with_terms(train / "hu-liu-2004.jsonl"),
    ]
    return examples + [example for path in sorted(train.glob("dmaste/*.txt")) for example in dmaste(path)]


def save(words: dict[str, bool], vectors: np.ndarray, judged: np.ndarray) -> None:
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    small = vectors @ axes
    np.savez(
        TABLE,
        words=np.frombuffer(" ".join(words).encode(), np.uint8),
        vectors=np.round(small / np.abs(small).max(1, keepdims=True) * 127).astype(np.int8),
        judged=np.round(judged * 100).astype(np.int8),
        noun=np.array(list(words.values())),
    )


if __name__ == "__main__":
    public, wordnet, *reviews = map(Path, sys.argv[1:])
    texts, tokenizer = read_reviews((), reviews, public)["text"], AutoTokenizer.from_pretrained(MODEL)
    words = vocabulary(texts, set(tokenizer.vocab), term_words(written_examples()), wordnet)
    vectors = drawn_to_kin(list(words), embed(list(words), tokenizer), senses(wordnet, "noun"))
    save(words, vectors, judged_shares(list(words), vectors, labelled(public, texts)))
