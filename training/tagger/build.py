"""The stages that make the neural miner. Each leaves its result in the work folder, and is skipped if that is there."""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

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
from training.tagger.distil import Answers, ask, corrected, from_labels, leaning_on_stars, variations, word_drills
from training.tagger.export import export
from training.tagger.splice import spliced
from training.tagger.strength import fit_strength
from training.tagger.student import OWN_ROWS, Spelled, Student
from training.tagger.teacher import Teacher
from training.tagger.thresholds import fit_thresholds
from training.tagger.validate import validate
from training.tagger.vocabulary import choose_vocabulary, word_knowledge
from worthit.mine.meaning.clauses import split_clauses, split_phrases
from worthit.mine.tag.vocabulary import Speller

LONGEST = 200  # characters; longer sentences teach less for their cost
SOME = 4  # one chunk of answers in this many is enough for splicing, and for the last pass


class Encoders(NamedTuple):
    """Names on Hugging Face, or folders."""

    teacher: str = "FacebookAI/roberta-base"
    assistant: str = "intfloat/e5-small-v2"  # several times as fast, so it can read far more


@dataclass(frozen=True)
class Sizes:
    """How much each stage takes on, in sentences. These fit two processor cores; more of each would do better."""

    first_lesson: int = 20_000
    teachers_lesson: int = 120_000
    assistants_lesson: int = 140_000
    each_source: int = 50_000  # so that no one category's text drowns the rest
    questions: int = 600_000  # that the assistant answers: real sentences, their phrases, and made ones
    phrases: int = 120_000
    made: int = 50_000  # of each kind: varied by rule, and spliced
    strength: int = 100_000
    corrected: float = 0.25  # the share of the assistant's answers
    passes: int = 5


def build_tagger(material: Material, encoders: Encoders, sizes: Sizes, work: Path, out: Path) -> None:
    held = {"real": [whole_example(s) for s in material.held_labelled], "written": material.held_written}
    teacher = train_teacher(material, encoders.teacher, (sizes.first_lesson, sizes.teachers_lesson), work / "teacher")
    lessons = (sizes.first_lesson, sizes.assistants_lesson)
    assistant = train_teacher(material, encoders.assistant, lessons, work / "assistant")
    for role, model in (("teacher", teacher), ("assistant", assistant)):
        for name, examples in held.items():
            _report(f"{role}, {name}", examples, teaching.label(model, words_of(e.text for e in examples)))

    student, vocabulary = train_student(material, teacher, assistant, sizes, work)
    speller = Speller(vocabulary)
    for name, examples in held.items():
        _report(f"student, {name}", examples, _answer(student, speller, examples))

    starred = material.sentences.drop_nulls("stars").sort(pl.col("review").hash(), maintain_order=True)
    print("strength, r with stars:", fit_strength(student, speller, starred.head(sizes.strength)), flush=True)
    both = [*held["real"], *held["written"]]
    print("thresholds:", fit_thresholds(student, both, *_answer(student, speller, both)), flush=True)
    export(student, vocabulary, out)


def train_teacher(material: Material, base: str, sizes: tuple[int, int], stem: Path) -> Teacher:
    torch.manual_seed(0)
    teacher = Teacher(base)
    for n, (lesson, size) in enumerate(zip((first_lesson, second_lesson), sizes, strict=True)):
        teaching.train(teacher, lesson(material, size, random.Random(n)), Path(f"{stem}-{n}.pt"), n)
    return teacher


def train_student(
    material: Material, teacher: Teacher, assistant: Teacher, sizes: Sizes, work: Path
) -> tuple[Student, list[str]]:
    """It learns the labels, and the assistant's answers as the teacher corrected them."""
    rng, pool = random.Random(0), unlabelled(material, sizes.each_source)
    stars = dict(pool.drop_nulls("stars").select("text", "stars").iter_rows())
    labelled = labelled_examples(material, sizes.made, rng)
    known = pl.concat([pool["text"], pl.Series([example.text for example in labelled])])
    vocabulary = kept(work / "vocabulary.pickle", lambda: choose_vocabulary(known, assistant))
    texts = kept(work / "questions.pickle", lambda: questions(material, pool, vocabulary, sizes))
    answers = []
    for n, chunk in enumerate(ask(assistant, texts, work / "answers")):
        better = kept(work / f"corrected-{n}.pickle", partial(corrected, chunk, teacher, sizes.corrected))
        answers.append(leaning_on_stars(better, stars))
    knowledge = kept(
        work / "knowledge.pickle", lambda: np.hstack([word_knowledge(t, vocabulary) for t in (teacher, assistant)])
    )
    torch.manual_seed(0)
    student, speller = Student(knowledge), Speller(vocabulary)

    sides_only = [example for example in material.doubted if "degree" not in example.labels]
    always = [from_labels([*labelled, *material.written]), spliced(Answers.joined(answers[::SOME]), sizes.made, rng)]
    lesson = Answers.joined([*always, from_labels(sides_only), *answers])
    learning.train(student, speller, lesson, sizes.passes, 6e-3, work / "student-taught.pt")
    # The short labels call more remarks neutral than the full ones do, so the last pass leaves them out.
    lesson = Answers.joined([*always, *answers[::SOME]])
    learning.train(student, speller, lesson, 1, 1.5e-3, work / "student-settled.pt")
    return student, vocabulary


def questions(material: Material, pool: pl.DataFrame, vocabulary: list[str], sizes: Sizes) -> list[str]:
    """The assistant's reading, shuffled. A phrase alone shows which words of its sentence the tone came from."""
    rng = random.Random(0)
    phrases = split_phrases(split_clauses(pool.select("text")))["text"].unique().sort()
    is_new = ~phrases.is_in(pool["text"].implode()) & ~material.reserved.overlap(phrases)
    phrases = phrases.filter(phrases.str.contains(" ") & is_new)
    texts = [
        *pool["text"],
        *sample(phrases.to_list(), sizes.phrases, rng),
        *variations(material.written, material.public, sizes.made, rng),
        *word_drills([word for word in vocabulary[OWN_ROWS // 3 :] if word.isalpha()], rng),
    ]
    return sample(texts, len(texts), rng)[: sizes.questions]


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
        *(example for example in material.doubted if "degree" in example.labels),
        *material.written,
        *sample(material.public, made // 2, rng),
        *augmented([*material.written, *sample(real, made // 2, rng)], material.public, made // 2, rng),
        *by_stars(material.sentences),
    ]


def _answer(student: Student, speller: Speller, examples: list[Example]) -> tuple[np.ndarray, np.ndarray]:
    return learning.answer(student, Spelled.of(as_words([example.text for example in examples]), speller))


def _report(name: str, examples: list[Example], logits: tuple[np.ndarray, np.ndarray]) -> None:
    print(f"{name}, held out:", validate(examples, *logits), flush=True)
