"""The stages that make the neural miner. Each leaves its result in the work folder, and is skipped if that is there."""

import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
import torch

from training.data.example import Example, as_words, words_of
from training.data.labels import clause_examples, whole_example
from training.data.lessons import augmented, by_stars, first_lesson, sample, second_lesson
from training.data.material import Material
from training.loop import kept
from training.tagger import student as learning
from training.tagger import teacher as teaching
from training.tagger.distil import Answers, ask, doubt, from_labels, leaning_on_stars, variations, word_drills
from training.tagger.export import export
from training.tagger.splice import spliced
from training.tagger.strength import fit_strength
from training.tagger.student import OWN_ROWS, Spelled, Student
from training.tagger.teacher import Teacher
from training.tagger.thresholds import fit_thresholds
from training.tagger.validate import validate
from training.tagger.vocabulary import choose_vocabulary, word_knowledge
from worthit.mine.tag.vocabulary import Speller

LONGEST = 200  # characters; longer sentences teach less for their cost


@dataclass(frozen=True)
class Sizes:
    """How much each stage takes on, in sentences. These fit two processor cores; more of each would do better."""

    first_lesson: int = 24_000
    second_lesson: int = 64_000
    each_source: int = 14_000  # so that no one category's text drowns the rest
    sampled: int = 30_000
    drills: int = 10_000
    doubted: int = 80_000
    made: int = 50_000  # of each kind: varied by rule, and spliced
    strength: int = 100_000
    first_passes: int = 2
    final_passes: int = 6


def build_tagger(material: Material, base: str, sizes: Sizes, work: Path, out: Path) -> None:
    held = {"real": [whole_example(s) for s in material.held_labelled], "written": material.held_written}
    teacher = train_teacher(material, base, sizes, work)
    for name, examples in held.items():
        _report(f"teacher, {name}", examples, teaching.label(teacher, words_of(e.text for e in examples)))

    student, vocabulary = train_student(material, teacher, sizes, work)
    speller = Speller(vocabulary)
    for name, examples in held.items():
        _report(f"student, {name}", examples, _answer(student, speller, examples))

    starred = material.sentences.drop_nulls("stars").sort(pl.col("review").hash(), maintain_order=True)
    print("strength, r with stars:", fit_strength(student, speller, starred.head(sizes.strength)), flush=True)
    both = [*held["real"], *held["written"]]
    print("thresholds:", fit_thresholds(student, both, *_answer(student, speller, both)), flush=True)
    export(student, vocabulary, out)


def train_teacher(material: Material, base: str, sizes: Sizes, work: Path) -> Teacher:
    torch.manual_seed(0)
    teacher = Teacher(base)
    for n, (lesson, size) in enumerate(((first_lesson, sizes.first_lesson), (second_lesson, sizes.second_lesson))):
        teaching.train(teacher, lesson(material, size, random.Random(n)), work / f"teacher-{n}.pt", n)
    return teacher


def train_student(material: Material, teacher: Teacher, sizes: Sizes, work: Path) -> tuple[Student, list[str]]:
    """It learns the labels and a sample of the teacher's answers, and then also those that it was least sure of."""
    rng, pool = random.Random(0), unlabelled(material, sizes.each_source)
    stars = dict(pool.drop_nulls("stars").select("text", "stars").iter_rows())
    labelled = labelled_examples(material, sizes.made, rng)
    known = pl.concat([pool["text"], pl.Series([example.text for example in labelled])])
    vocabulary = kept(work / "vocabulary.pickle", lambda: choose_vocabulary(known, teacher))
    knowledge = kept(work / "knowledge.pickle", lambda: word_knowledge(teacher, vocabulary))
    torch.manual_seed(0)
    student, speller = Student(knowledge), Speller(vocabulary)

    rare = [word for word in vocabulary[OWN_ROWS // 2 :] if word.isalpha()][: sizes.drills]
    sampled = ask(teacher, [*pool["text"][: sizes.sampled], *word_drills(rare, rng)], work / "sampled")
    labels = from_labels(labelled)
    first = Answers.joined([labels, leaning_on_stars(sampled, stars)])
    learning.train(student, speller, first, sizes.first_passes, 6e-3, work / "student-first.pt")

    varied = pl.Series(variations(material.written, material.public, sizes.made, rng))
    unread = pl.concat([pool["text"][sizes.sampled :], varied])
    hardest = kept(work / "doubted.pickle", lambda: most_doubted(student, speller, unread, sizes.doubted))
    doubted = leaning_on_stars(ask(teacher, hardest, work / "doubted"), stars)
    taught = Answers.joined([leaning_on_stars(sampled, stars), doubted]).without(set(labels.texts))  # a label wins
    final = Answers.joined([labels, taught, spliced(Answers.joined([sampled, doubted]), sizes.made // 2, rng)])
    learning.train(student, speller, final, sizes.final_passes, 5e-3, work / "student-final.pt")

    # The short labels call more remarks neutral than the full ones do, so the last pass leaves them out.
    short = {example.text for example in material.doubted if "degree" not in example.labels}
    settling = Answers.joined([final.without(short), from_labels(material.written)])
    learning.train(student, speller, settling, 1, 2e-3, work / "student-settled.pt")
    return student, vocabulary


def unlabelled(material: Material, each_source: int) -> pl.DataFrame:
    """Distinct sentences with no label, shuffled."""
    labelled = [sentence.text for sentence in material.labelled]
    sentences = material.sentences.filter(pl.col("text").str.len_chars() < LONGEST, ~pl.col("text").is_in(labelled))
    distinct = sentences.group_by("text").agg(pl.col("source").min(), pl.col("stars").mean()).sort("text")
    shuffled = distinct.sample(fraction=1, shuffle=True, seed=0)
    return shuffled.filter(pl.int_range(pl.len()).over("source") < each_source).sample(fraction=1, shuffle=True, seed=0)


def labelled_examples(material: Material, made: int, rng: random.Random) -> list[Example]:
    real = [whole_example(sentence) for sentence in material.labelled]
    return [
        *real,
        *(clause for sentence in material.labelled for clause in clause_examples(sentence)),
        *material.doubted,
        *material.written,
        *sample(material.public, made // 2, rng),
        *augmented([*material.written, *sample(real, made // 2, rng)], material.public, made // 2, rng),
        *by_stars(material.sentences),
    ]


def most_doubted(student: Student, speller: Speller, texts: pl.Series, count: int) -> list[str]:
    """The teacher's time goes where the student has most to learn."""
    doubts = []
    for start in range(0, len(texts), 50_000):
        text = Spelled.of(as_words(texts[start : start + 50_000]), speller)
        words, sentences = learning.answer(student, text)
        doubts.append(doubt(words[text.places], sentences, text.sizes))
    return texts[np.argsort(-np.concatenate(doubts), kind="stable")[:count]].shuffle(seed=0).to_list()


def _answer(student: Student, speller: Speller, examples: list[Example]) -> tuple[np.ndarray, np.ndarray]:
    return learning.answer(student, Spelled.of(as_words([example.text for example in examples]), speller))


def _report(name: str, examples: list[Example], logits: tuple[np.ndarray, np.ndarray]) -> None:
    print(f"{name}, held out:", validate(examples, *logits), flush=True)
