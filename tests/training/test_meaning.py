"""The meaning stage of the build, in miniature: a toy teacher, and a few labelled points."""

import json
from zlib import crc32

import numpy as np
import polars as pl
import pytest

pytest.importorskip("torch", reason='needs pip install ".[training]"')

from training.data.labels import by_digest, digest, find_labelled
from training.data.material import Material
from training.data.points import written_points
from training.meaning.build import build_meaning
from worthit.mine.meaning.encoder import Encoder

# Each point's side, question and clauses. No two clauses of a point share a word that another point lacks.
POINTS = {
    "lid leaks": ("-", "can it go in a bag", ["water drips", "puddles everywhere", "a soggy mess"]),
    "too loud": ("-", "will it wake anyone", ["it roars", "such a racket", "deafening whine"]),
    "boils fast": ("+", "am I kept waiting", ["ready in seconds", "speedy heater", "instant tea"]),
}
CLAUSES = {clause: point for point, (_, _, clauses) in POINTS.items() for clause in clauses}
PLACES = [f"{word} {room}" for word in ("in", "near", "by") for room in ("kitchen", "office", "hall", "van", "shed")]


class ToyTeacher:
    """Every word has a random vector of its own, so it knows no synonyms."""

    def pieces(self):
        words = sorted(
            {word for text in (*CLAUSES, *PLACES) for word in text.split()} | set("abcdefghijklmnopqrstuvwxyz")
        )
        return dict(zip(words, self.vectors(words), strict=True))

    def vectors(self, texts):
        def vector(word):
            return np.random.default_rng(crc32(word.encode())).normal(size=300)

        return np.array([sum(map(vector, text.split() or [""])) for text in texts], np.float32)


@pytest.fixture
def material(tmp_path):
    labels = {}
    for clause, point in CLAUSES.items():
        side, ask, _ = POINTS[point]
        marks = [[0, len(clause.split()[0]), side]]
        labels |= {f"{clause} {place}": {"side": side, "point": point, "ask": ask, "marks": marks} for place in PLACES}
    labels |= {f"bought for {place}, and unpacked": {"side": "0"} for place in PLACES}
    lines = (json.dumps({"hash": digest(text), "clauses": [label]}) for text, label in labels.items())
    (tmp_path / "kettles.jsonl").write_text("\n".join(lines))
    labelled = find_labelled(by_digest(labels), tmp_path)
    sentences = pl.DataFrame({"text": list(labels), "source": "kettles"})
    unused = {name: [] for name in Material.__annotations__}
    (tmp_path / "kettles.txt").write_text("- rusts | is it stainless\norange spots\nbrown rivets")
    used = {"sentences": sentences, "labelled": labelled, "written_points": written_points(tmp_path)}
    return Material(**unused | used | {"held_labelled": labelled})


def test_the_build_makes_a_table_that_knows_the_points_and_makes_it_again(material, tmp_path):
    for name in ("first", "again"):
        build_meaning(material, ToyTeacher(), tmp_path, tmp_path / f"{name}.npz", tmp_path / "titles.tsv")
    first, again = (Encoder(tmp_path / f"{name}.npz") for name in ("first", "again"))
    clauses, points = pl.Series(list(CLAUSES)), pl.Series(list(POINTS))
    nearest = (first.encode(clauses, "point").vectors @ first.encode(points, "point").vectors.T).argmax(axis=1)
    assert points.gather(nearest).to_list() == list(CLAUSES.values())
    assert np.array_equal(first.encode(clauses).vectors, again.encode(clauses).vectors)
    assert {"lid leaks\t-1\t45", "rusts\t-1\t2"} <= set((tmp_path / "titles.tsv").read_text().splitlines())
