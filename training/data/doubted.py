"""Real sentences that an earlier model doubted, with short labels. `labels/README.md` describes the record."""

from collections.abc import Mapping
from pathlib import Path

from training.data.example import Example, Labels, Span, tones
from training.data.labels import FOLDER, matched
from training.data.written import DEGREES, SIDES, STANCES, labels_of
from worthit.mine.tag.record import Kind, Stance

_TONES = {"+": tones("+", "++"), "-": tones("-", "--"), "0": tones("0"), "~": tones("~")}
# No word is faulted in a sentence that only praises, so the side alone teaches something of every word.
_POLAR_STANCES = {"+": (Stance.POSITIVE,), "-": (Stance.NEGATIVE,), "0": (), "~": (Stance.POSITIVE, Stance.NEGATIVE)}


def find_doubted(sentences: Mapping[str, str], folder: Path = FOLDER) -> list[Example]:
    rows = (line.split("\t") for path in sorted(folder.glob("*.tsv")) for line in path.read_text("utf-8").splitlines())
    stored = {key: labels for key, *labels in rows}
    return [doubted_example(text, *labels) for text, labels in matched(stored, sentences, "doubted sentences")]


def doubted_example(text: str, side: str, degree: str, *marks: str) -> Example:
    labels = {"tone": _TONES[side]} | ({} if degree == "?" else {"degree": (DEGREES[degree],)})
    spans = [Span(int(start), int(end), _mark_labels(code)) for start, end, code in map(str.split, marks)]
    return Example(text, "doubted", spans, labels, rest={"stance": (Stance.NONE, Stance.OTHER, *_POLAR_STANCES[side])})


def _mark_labels(code: str) -> Labels:
    """The earlier model chose the words, so a stance is no proof that they are a term."""
    if code in SIDES:
        return labels_of(code)
    return {"stance": (STANCES[code],)} if code in STANCES else {"kind": (Kind.PLAIN, Kind.TERM, Kind.PRODUCT)}
