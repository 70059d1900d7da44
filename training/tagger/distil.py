"""What the student learns from: sentences, each with the teacher's answers or with labels of its own."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from pathlib import Path

import numpy as np

from training.data.augment import Augmenter
from training.data.example import SENTENCE_HEADS, TONES, WORD_HEADS, Example, as_words, label_masks, words_of
from training.data.lessons import augmented, changed
from training.loop import kept
from training.tagger.teacher import Teacher, label
from training.tagger.validate import by_head
from worthit.mine.tag.record import Kind, Stance

CHUNK = 20_000  # sentences between checkpoints
DOUBT = 5.0  # taken from the logit of a class that a label rules out; labels err, so it isn't infinite
TEACHERS_SAY = 0.7  # and the assistant has the rest
STAR_LEAN = 0.3  # added to the logits of praise, and taken from those of complaint, for each star above three
TORN = 4  # doubt between praise and complaint counts most, as it is the worst mistake
FRAMES = ("The {term} is {word}.", "Very {word} {term}.", "I found it {word}", "The {term} {word} after a while.")


@dataclass
class Answers:
    """Logits for every word, end to end, and for every sentence."""

    texts: list[str]
    words: np.ndarray
    sentences: np.ndarray
    from_labels: np.ndarray  # these sentences' logits only rule classes out, and leave the rest to the student

    @classmethod
    def joined(cls, parts: Sequence["Answers"]) -> "Answers":
        texts = [text for part in parts for text in part.texts]
        arrays = ([getattr(part, name) for part in parts] for name in ("words", "sentences", "from_labels"))
        return cls(texts, *map(np.concatenate, arrays))


def ask(assistant: Teacher, texts: Sequence[str], stem: Path) -> list[Answers]:
    """Its answers in chunks, which are kept in files that start with `stem`."""

    def answer(start: int) -> Answers:
        chunk = list(texts[start : start + CHUNK])
        print(f"{stem.name}: {start:,} of {len(texts):,}", flush=True)
        return Answers(chunk, *label(assistant, words_of(chunk)), np.zeros(len(chunk), bool))

    return [kept(Path(f"{stem}-{n}.pickle"), partial(answer, n)) for n in range(0, len(texts), CHUNK)]


def corrected(answers: Answers, teacher: Teacher, share: float) -> Answers:
    """The teacher's time goes to the `share` that the assistant doubts most. There, both have a say."""
    sizes = as_words(answers.texts).list.len().to_numpy()
    doubts = _doubt(answers, sizes)
    is_doubted = doubts >= np.quantile(doubts, 1 - share)
    words, sentences = answers.words.copy(), answers.sentences.copy()
    of_words, of_sentences = label(teacher, words_of(compress(answers.texts, is_doubted)))
    for logits, at, better in ((words, np.repeat(is_doubted, sizes), of_words), (sentences, is_doubted, of_sentences)):
        logits[at] += TEACHERS_SAY * (better - logits[at])
    return replace(answers, words=words, sentences=sentences)


def from_labels(examples: Sequence[Example]) -> Answers:
    texts = [example.text for example in examples]
    words, sentences = label_masks(examples)

    def logits(masks: np.ndarray, heads: dict[str, int]) -> np.ndarray:
        ruled_out = [(masks[:, i, None] >> np.arange(size)) & 1 == 0 for i, size in enumerate(heads.values())]
        return np.hstack(ruled_out) * np.float16(-DOUBT)

    return Answers(texts, logits(words, WORD_HEADS), logits(sentences, SENTENCE_HEADS), np.ones(len(texts), bool))


def leaning_on_stars(answers: Answers, stars: dict[str, float]) -> Answers:
    """A teacher reads a sentence alone. Its review's stars, where known, settle the cases that it doubts."""
    lean = np.array([(stars.get(text, 3) - 3) * STAR_LEAN for text in answers.texts], np.float16)
    of_words = np.repeat(lean, as_words(answers.texts).list.len().to_numpy())
    words, sentences = answers.words.copy(), answers.sentences.copy()
    words[:, len(Kind) + Stance.POSITIVE] += of_words
    words[:, len(Kind) + Stance.NEGATIVE] -= of_words
    for place, tone in enumerate(TONES):
        sentences[:, place] += lean * {"+": 1, "-": -1}.get(tone[0], 0)
    return replace(answers, words=words, sentences=sentences)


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


def _doubt(answers: Answers, sizes: np.ndarray) -> np.ndarray:
    """How unsure each sentence's answer is, for each word that the teacher would have to read."""
    of_words, of_sentences = by_head(answers.words, WORD_HEADS), by_head(answers.sentences, SENTENCE_HEADS)
    unsure = {head: 1 - chances.max(1) for head, chances in (of_words | of_sentences).items()}
    kind = of_words["kind"]
    each = (kind[:, Kind.TERM] + kind[:, Kind.PRODUCT]) * unsure["stance"] + kind[:, Kind.NAME] * unsure["side"]
    total = np.add.reduceat(each, np.cumsum(sizes, dtype=np.int64) - sizes) + 0.5 * unsure["tone"] + unsure["degree"]
    tone = dict(zip(TONES, of_sentences["tone"].T, strict=True))
    torn = np.minimum(tone["+"] + tone["++"], tone["-"] + tone["--"])
    return (total + TORN * torn) / (sizes + 8)
