"""Builds the shipped model: `python -m training.build DATA WORK`. Run it again to resume where it stopped."""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
import torch

from training import student as learning
from training import teacher as teaching
from training.augment import Augmenter
from training.distil import Answers, ask, corrected, doubt, variations, word_drills
from training.example import Example, as_words, tones, words_of
from training.export import export
from training.lessons import augmented, mixed_lesson, split
from training.markup import real_examples, written_examples
from training.public import public_examples
from training.reviews import read_reviews, sentences_of
from training.splice import spliced
from training.strength import fit_strength
from training.student import OWN_ROWS, Spelled, Student
from training.teacher import Teacher
from training.validate import validate
from training.vocabulary import choose_vocabulary, word_knowledge
from worthit.mine.tag.neural import FILE, SHIPPED
from worthit.mine.tag.vocabulary import Speller

TEACHER_RATES = (4e-5, 4e-5, 2.5e-5)  # a pass over the mixed lesson at each
SAMPLED = {
    "train": 40_000,
    "tablets": 22_000,
    "phones": 12_000,
    "cars": 14_000,
    "hotels": 10_000,
    "dryers": 7_000,
    "microwaves": 3_000,
}
DOUBTED, SPLICED = 110_000, 50_000
LONGEST = 220  # characters; longer sentences teach less for their cost


def train_teacher(ours: Sequence[Example], public: Sequence[Example], work: Path) -> Teacher:
    """The public sets first, then ours, whose conventions are the ones to keep."""
    teacher = Teacher()
    teaching.train(teacher, public, 5e-5, work / "teacher-public.pt", 0)
    for seed, rate in enumerate(TEACHER_RATES, 1):
        lesson = mixed_lesson(ours, public, random.Random(seed))
        teaching.train(teacher, lesson, rate, work / f"teacher-mixed-{seed}.pt", seed)
    return teacher


def first_answers(
    teacher: Teacher, ours: list[Example], public: list[Example], pool: pl.DataFrame, rare: list[str], work: Path
) -> list[Answers]:
    rng = random.Random(0)
    labelled = ours + augmented(ours, public, 10_000, rng)
    sampled = [
        text
        for source, count in SAMPLED.items()
        for text in pool.filter(source=source)["text"].shuffle(seed=0).head(count)
    ]
    return [
        corrected(ask(teacher, [e.text for e in labelled], work / "labelled"), labelled),
        ask(teacher, word_drills(rare, rng), work / "drills"),
        ask(teacher, sampled, work / "sampled"),
    ]


def implied_answers(teacher: Teacher, ours: list[Example], work: Path) -> Answers:
    """Cues of implied features are so rare that they are learned only when repeated, and trusted over the teacher."""
    cued = [e for e in ours if any("implied" in span.labels for span in e.spans)]
    make = Augmenter([*cued, *(e for e in ours if e.labels["tone"] == tones("0"))], random.Random(3))
    cued += [make.join() for _ in range(2000)]
    return Answers.joined([corrected(ask(teacher, [e.text for e in cued], work / "implied"), cued, 9.0)] * 8)


def most_doubted(student: Student, speller: Speller, texts: pl.Series, count: int) -> list[str]:
    """The teacher's time goes where the student has most to learn."""
    doubts = []
    for start in range(0, len(texts), 50_000):
        text = Spelled.of(as_words(texts[start : start + 50_000]), speller)
        words, sentences = learning.answer(student, text)
        doubts.append(doubt(words[text.places], sentences, text.sizes))
    return texts[np.argsort(-np.concatenate(doubts), kind="stable")[:count]].shuffle(seed=0).to_list()


def teach(
    student: Student,
    speller: Speller,
    parts: list[Answers],
    passes: int,
    rate: float,
    checkpoint: Path,
    **weights: float,
) -> None:
    answers = Answers.joined(parts)
    text = Spelled.of(as_words(answers.texts), speller)
    learning.train(student, text, (answers.words, answers.sentences), passes, rate, checkpoint, **weights)


def build(data: Path, work: Path, out: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    reviews = read_reviews(data)
    sentences = sentences_of(reviews)
    public, held_public = split(public_examples(data / "train", random.Random(0)))
    ours, held_ours = split(written_examples() + real_examples([*reviews["title"], *reviews["text"]]))
    teacher = train_teacher(ours, public, work)

    vocabulary = choose_vocabulary(sentences["text"], pl.Series([e.text for e in ours]))
    if not (knowledge := work / "knowledge.npy").exists():
        np.save(work / "partial.npy", word_knowledge(teacher, vocabulary))
        (work / "partial.npy").replace(knowledge)
    torch.manual_seed(0)
    student, speller = Student(np.load(knowledge)), Speller(vocabulary)

    for name, held in (("public", held_public), ("ours", held_ours)):
        print("teacher, held out,", name, validate(held, *teaching.label(teacher, words_of(e.text for e in held))))
    pool = (
        sentences.filter(pl.col("text").str.len_chars() < LONGEST)
        .sort("text", "source")
        .unique("text", keep="first", maintain_order=True)
    )
    rare = [word for word in vocabulary[OWN_ROWS // 2 :] if word.isalpha()]
    parts = first_answers(teacher, ours, public, pool, rare, work)
    teach(student, speller, parts, 8, 5e-3, work / "student-first.pt")

    unread = pool.filter(~pl.col("text").is_in(parts[-1].texts)).sample(fraction=1, shuffle=True, seed=0)
    real = unread.filter(pl.int_range(pl.len()).over("source") < 130_000)["text"]
    made = pl.Series(variations(ours, public, 90_000, random.Random(1)))
    doubted = most_doubted(student, speller, real, DOUBTED * 3 // 4) + most_doubted(
        student, speller, made, DOUBTED // 4
    )
    parts += [parts[0], ask(teacher, doubted, work / "doubted")]
    parts.append(spliced(Answers.joined(parts[2:]), SPLICED, random.Random(2)))
    teach(student, speller, parts, 13, 4e-3, work / "student-final.pt")
    parts.append(implied_answers(teacher, ours, work))
    teach(student, speller, parts, 4, 2e-3, work / "student-implied.pt", implied=3.0)

    for name, held in (("public", held_public), ("ours", held_ours)):
        text = Spelled.of(as_words([e.text for e in held]), speller)
        print("student, held out,", name, validate(held, *learning.answer(student, text)), flush=True)
    print("strength, r with stars", fit_strength(student, speller, sentences.drop_nulls("stars")), flush=True)
    export(student, vocabulary, out / FILE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds train/, corpora/, starred/ and rated/")
    parser.add_argument("work", type=Path, help="for checkpoints, about 5 GB")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the model folder to write")
    build(**vars(parser.parse_args()))
