"""Model-written points, for kinds of product that the labelled reviews lack. `points/README.md` describes the files."""

from collections.abc import Iterator
from itertools import cycle
from pathlib import Path

from training.data.labels import Clause, Labelled

FOLDER = Path(__file__).parents[1] / "points"
KINDS = {
    "0": {"side": "0"},
    "+": {"side": "+"},
    "-": {"side": "-"},
    "!": {"side": "-", "hazard": True},
    "s+": {"side": "+", "whose": "seller"},
    "s-": {"side": "-", "whose": "seller"},
}


def written_points(folder: Path = FOLDER) -> list[Labelled]:
    blocks = (
        (block, path.stem) for path in sorted(folder.glob("*.txt")) for block in path.read_text("utf-8").split("\n\n")
    )
    return [sentence for block, category in blocks for sentence in _sentences(block, category)]


def _sentences(block: str, category: str) -> Iterator[Labelled]:
    """The point's questions are dealt out among its clauses."""
    head, *texts = block.strip().splitlines()
    kind, _, rest = head.partition(" ")
    point, *questions = rest.split(" | ")
    for text, ask in zip(texts, cycle(questions or [None]), strict=False):
        yield Labelled(text, category, (Clause(text, (0, len(text)), point=point or None, ask=ask, **KINDS[kind]),))
