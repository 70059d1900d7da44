"""The features of many kinds of product, with their terms and points. `features/README.md` describes the files."""

from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "features"
NONE = "none"  # stands for the feature of what names none


@dataclass(frozen=True)
class Kind:
    """A kind of product. `terms` and `points` give the name of each one's feature."""

    name: str
    terms: dict[str, str]
    points: dict[str, str]

    @property
    def features(self) -> list[str]:
        return sorted({*self.terms.values(), *self.points.values()} - {NONE})


def kinds_of_product(folder: Path = FOLDER) -> list[Kind]:
    return [_kind(block) for path in sorted(folder.glob("*.txt")) for block in path.read_text("utf-8").split("\n\n")]


def _kind(block: str) -> Kind:
    heading, *lines = block.strip().splitlines()
    kind = Kind(heading.removeprefix("# "), {}, {})
    for line in lines:
        feature, _, rest = line.partition(":")
        terms, _, points = rest.partition("|")
        kind.terms.update(dict.fromkeys(_items(terms, ","), feature))
        kind.points.update(dict.fromkeys(_items(points, ";"), feature))
    return kind


def _items(text: str, separator: str) -> list[str]:
    return [item.strip() for item in text.split(separator) if item.strip()]
