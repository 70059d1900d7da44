"""The examples that a language model wrote for us. `examples/README.md` describes the marks."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from training.data.example import TONES, Example, Labels, Span
from worthit.mine.tag.record import IMPLIED, Degree, Kind, Side, Stance

FOLDER = Path(__file__).parents[1] / "examples"
PREFIX = re.compile(r"(\+\+|--|[-+~0])([cs]?)")
MARK = re.compile(
    r"\[(?P<star>\*?)(?P<term>[^][]+)\](?P<stance>[-+0x])"
    rf"|\{{(?P<cue>[^{{}}]+)\}}(?P<implies>[-+](?:{'|'.join(IMPLIED[1:])}))"
    r"|<(?P<name>[^<>]+)>(?P<side>[WLEN])"
)
STANCES = {"0": Stance.NONE, "+": Stance.POSITIVE, "-": Stance.NEGATIVE, "x": Stance.OTHER}
SIDES = {"N": Side.NONE, "W": Side.WINS, "L": Side.LOSES, "E": Side.EQUAL}
DEGREES = {"": Degree.NONE, "c": Degree.COMPARATIVE, "s": Degree.SUPERLATIVE}


def words_and_code(mark: re.Match) -> tuple[str, str]:
    """A mark's words, and its label without them: `+`, `*-`, `-size` or `W`."""
    code = mark["implies"] or mark["side"] or mark["star"] + mark["stance"]
    return mark["term"] or mark["cue"] or mark["name"], code


def labels_of(code: str) -> Labels:
    if code in SIDES:
        return {"kind": (Kind.NAME,), "side": (SIDES[code],)}
    if code[1:] in IMPLIED[1:]:
        # A cue such as "fits" or "lasts" may well be a term too.
        return {"kind": (Kind.PLAIN, Kind.TERM), "implied": (IMPLIED.index(code[1:]),), "stance": (STANCES[code[0]],)}
    return {"kind": (Kind.PRODUCT if code[0] == "*" else Kind.TERM,), "stance": (STANCES[code[-1]],)}


def example(text: str, group: str, prefix: str, marks: Iterable[Sequence]) -> Example:
    tone, degree = PREFIX.fullmatch(prefix).groups()
    spans = [Span(start, end, labels_of(code)) for start, end, code in marks]
    labels = {"tone": (TONES.index(tone),), "degree": (DEGREES[degree],)}
    return Example(text, group, spans, labels, rest={"kind": (Kind.PLAIN,), "implied": (0,)})


def parse(line: str, group: str) -> Example | None:
    """None if the line's marks are broken."""
    prefix, _, marked = line.strip().partition(" ")
    text, marks, done = "", [], 0
    for mark in MARK.finditer(marked):
        words, code = words_and_code(mark)
        text += marked[done : mark.start()]
        marks.append((len(text), len(text) + len(words), code))
        text, done = text + words, mark.end()
    text += marked[done:]
    return (
        example(text, group, prefix, marks)
        if PREFIX.fullmatch(prefix) and not re.search(r"[][{}]|>[A-Z]", text)
        else None
    )


def written_examples() -> list[Example]:
    lines = (
        (line, path.stem) for path in sorted(FOLDER.glob("*.txt")) for line in path.read_text("utf-8").splitlines()
    )
    return [found for line, group in lines if (found := parse(line, group))]
