"""What the student learns from: sentences, and the teacher's answers for them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from training.augment import Augmenter
from training.example import SENTENCE_HEADS, WORD_HEADS, Example, allowed, word_masks, words_of
from training.lessons import augmented, changed
from training.teacher import Teacher, label
from training.validate import by_head
from worthit.mine.tag.record import Kind

CHUNK = 20_000  # sentences between checkpoints
DOUBT = 4.0  # taken from the logit of a class that an example's own labels rule out
FRAMES = ("The {term} is {word}.", "Very {word} {term}.", "I found it {word}", "The {term} {word} after a while.")


@dataclass
class Answers:
    texts: list[str]
    words: np.ndarray
    sentences: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Answers"]) -> "Answers":
        texts = [text for part in parts for text in part.texts]
        return cls(texts, np.concatenate([p.words for p in parts]), np.concatenate([p.sentences for p in parts]))


def ask(teacher: Teacher, texts: Sequence[str], stem: Path) -> Answers:
    """The teacher's answers, kept in files that start with `stem`."""
    parts = []
    for start in range(0, len(texts), CHUNK):
        chunk, path = list(texts[start : start + CHUNK]), stem.with_name(f"{stem.name}-{start}.npz")
        if not path.exists():
            words, sentences = label(teacher, words_of(chunk))
            np.savez(stem.with_suffix(".npz"), texts="\n".join(chunk).encode(), words=words, sentences=sentences)
            stem.with_suffix(".npz").replace(path)
            print(f"{stem.name}: {start + len(chunk)} of {len(texts)}", flush=True)
        parts.append(saved_answers(path))
    return Answers.joined(parts)


def saved_answers(path: Path) -> Answers:
    saved = np.load(path)
    return Answers(saved["texts"].item().decode().split("\n"), saved["words"], saved["sentences"])


def corrected(answers: Answers, examples: Sequence[Example], doubt: float = DOUBT) -> Answers:
    """Where a sentence has labels of its own, they count beside the teacher's view."""
    words = np.concatenate([word_masks(e, w) for e, w in zip(examples, words_of(answers.texts), strict=True)])
    sentences = np.array([allowed(e.labels, SENTENCE_HEADS) for e in examples])

    def doubts(masks: np.ndarray, heads: dict[str, int]) -> np.ndarray:
        ruled_out = [(masks[:, i, None] >> np.arange(size)) & 1 == 0 for i, size in enumerate(heads.values())]
        return np.hstack(ruled_out) * np.float16(doubt)

    return Answers(
        answers.texts, answers.words - doubts(words, WORD_HEADS), answers.sentences - doubts(sentences, SENTENCE_HEADS)
    )


def variations(ours: Sequence[Example], public: Sequence[Example], count: int, rng: random.Random) -> list[str]:
    """Sentences about things that the corpora never mention, made by moving terms and names between examples."""
    make = Augmenter([*ours, *public], rng)
    swapped = changed(make.swap_terms, [*ours, *public], count // 3, rng)
    return [e.text for e in swapped + augmented(ours, public, count - len(swapped), rng)]


def word_drills(words: Sequence[str], rng: random.Random) -> list[str]:
    """A short sentence for each rare word, so that the student hears once how the teacher takes it."""
    terms = ("design", "story", "service", "material", "food", "software", "result", "finish")
    frames = {"ed": FRAMES[::3], "s": FRAMES[3:]}
    return [
        rng.choice(next((f for end, f in frames.items() if word.endswith(end)), FRAMES[:3])).format(
            term=rng.choice(terms), word=word
        )
        for word in words
    ]


def doubt(words: np.ndarray, sentences: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """How unsure the student is of each sentence, for each word that the teacher would have to read."""
    of_words, of_sentences = by_head(words, WORD_HEADS), by_head(sentences, SENTENCE_HEADS)
    unsure = {head: 1 - chances.max(1) for head, chances in (of_words | of_sentences).items()}
    kind = of_words["kind"]
    each = (kind[:, Kind.TERM] + kind[:, Kind.PRODUCT]) * unsure["stance"] + kind[:, Kind.NAME] * unsure["side"]
    total = np.add.reduceat(each, np.cumsum(sizes) - sizes) + 0.5 * unsure["tone"] + unsure["degree"]
    return total / (sizes + 8)
