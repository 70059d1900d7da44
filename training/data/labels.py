"""Real clauses that a language model labelled. `labels/README.md` describes the record."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import TypeVar

from training.data.example import TONES, Example
from training.data.written import example

FOLDER = Path(__file__).parents[1] / "labels"
# Labels are stored by the sentence as these cut it. They stay as they are when the miner's own splitting changes.
_SENTENCE_ENDS = (re.compile(r"(?<=[.!?])\s+|\n"), re.compile(r"(?<=[.!?])\s+|\n|(?<=[a-z][.!?])(?=[A-Z])"))

Stored = TypeVar("Stored")


@dataclass(frozen=True)
class Clause:
    text: str
    span: tuple[int, int]  # in its sentence
    side: str
    degree: str = ""
    whose: str = "product"
    marks: Sequence[tuple[int, int, str]] = ()
    point: str | None = None
    hazard: bool = False
    ask: str | None = None

    @property
    def tone(self) -> str:
        """What it says of the reviewed product."""
        return "0" if self.whose == "rival" else self.side

    @property
    def terms(self) -> list[str]:
        """The marked words that it judges."""
        start = self.span[0]
        return [self.text[first - start : end - start] for first, end, code in self.marks if code in ("+", "-")]


@dataclass(frozen=True)
class Labelled:
    text: str
    category: str
    clauses: tuple[Clause, ...]


def digest(sentence: str) -> str:
    return sha256(sentence.encode()).hexdigest()[:16]


def by_digest(texts: Iterable[str]) -> dict[str, str]:
    """Every sentence of these titles and texts, under the hash that its labels are stored by."""
    sentences = {" ".join(s.split()) for text in texts for ends in _SENTENCE_ENDS for s in ends.split(text)}
    return {digest(sentence): sentence for sentence in sorted(sentences)}


def matched(stored: Mapping[str, Stored], sentences: Mapping[str, str], name: str) -> list[tuple[str, Stored]]:
    """The stored labels whose sentence is known, each with it. It prints how many those are."""
    found = [(text, stored[key]) for key, text in sentences.items() if key in stored]
    print(f"labels: found the text of {len(found):,} of {len(stored):,} {name}", flush=True)
    return found


def find_labelled(sentences: Mapping[str, str], folder: Path = FOLDER) -> list[Labelled]:
    stored = {
        row["hash"]: (path.stem, row["clauses"])
        for path in sorted(folder.glob("*.jsonl"), reverse=True)
        for row in map(json.loads, path.read_text("utf-8").splitlines())
    }
    return [
        Labelled(text, category, tuple(_clause(text, **clause) for clause in clauses))
        for text, (category, clauses) in matched(stored, sentences, "labelled sentences")
    ]


def _clause(sentence: str, span: Sequence[int] | None = None, **labels: object) -> Clause:
    start, end = span or (0, len(sentence))
    return Clause(sentence[start:end], (start, end), **labels)


def _joint_tone(tones: Iterable[str]) -> str:
    """Clauses of both sides make a mixed sentence. Otherwise the strongest speaks for it."""
    said = set(tones) - {"0"}
    if len({tone[0] for tone in said}) > 1:
        return "~"
    return max(said, key=TONES.index, default="0")


def whole_example(sentence: Labelled) -> Example:
    tone = _joint_tone(clause.tone for clause in sentence.clauses)
    degree = max(clause.degree for clause in sentence.clauses)
    marks = [mark for clause in sentence.clauses for mark in clause.marks]
    return example(sentence.text, sentence.category, tone + degree, marks)


def clause_examples(sentence: Labelled) -> Iterator[Example]:
    """Each clause of a longer sentence alone, which shows which words the tone came from."""
    for clause in sentence.clauses if len(sentence.clauses) > 1 else ():
        marks = [(start - clause.span[0], end - clause.span[0], code) for start, end, code in clause.marks]
        yield example(clause.text, sentence.category, clause.tone + clause.degree, marks)
