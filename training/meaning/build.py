"""The stage of the build that makes the meaning table, and the list of points that findings take titles from."""

from pathlib import Path

import numpy as np
import polars as pl
import torch

from training.data.material import Material
from training.loop import kept
from training.meaning.clauses import (
    bare_terms,
    common_wordings,
    hazard_examples,
    labelled_clauses,
    labelled_phrases,
    sampled_clauses,
)
from training.meaning.network import Network, Spelled
from training.meaning.teacher import Teacher
from training.meaning.train import Imitation, Settings, imitate, learn_points
from training.meaning.vocabulary import choose_rows
from worthit.mine.meaning.encoder import TRAITS, Encoder
from worthit.mine.meaning.pieces import Pieces


def build_meaning(material: Material, teacher: Teacher, work: Path, table: Path, wordings: Path) -> None:
    torch.set_num_threads(1)  # its steps are too small to share
    names, network, lesson = kept(work / "meaning-imitation.pickle", lambda: _imitator(material, teacher))
    pieces, labelled = Pieces(names), labelled_clauses(material.labelled)
    written = labelled_clauses(material.written_points)
    common_wordings(pl.concat([labelled, written])).write_csv(wordings, separator="\t", quote_style="never")
    phrases = labelled_phrases(labelled, lambda texts: network.vectors(Spelled(texts.to_list(), pieces)))
    parts = labelled, written, phrases, bare_terms(material.labelled), hazard_examples(labelled)
    examples = pl.concat(parts, how="diagonal")
    learn_points(network, examples, teacher.vectors, lesson, pieces, Settings())
    network.save(names, table)
    print("meaning, held out:", validate(Encoder(table), labelled_clauses(material.held_labelled)))


def _imitator(material: Material, teacher: Teacher) -> tuple[list[str], Network, Imitation]:
    """The rows' names, a network that gives the teacher's vectors, and the clauses that taught it."""
    texts = sampled_clauses(material.sentences).unique().sort()
    names, known = choose_rows(texts, teacher.pieces(), teacher.vectors)
    lesson = Imitation(texts.to_list(), teacher.vectors(texts.to_list()), Pieces(names))
    return names, imitate(known, lesson, Settings()), lesson


def validate(encoder: Encoder, labelled: pl.DataFrame) -> dict[str, float]:
    """Each trait's F1, and how often a point's wording, or its question, is nearest to a clause that makes it."""
    found, figures = encoder.encode(labelled["text"]).traits, {}
    for trait in TRAITS:
        said, true = found[trait] > 0.5, labelled[trait].fill_null(0) == 1
        figures[trait] = 2 * (said & true).sum() / max(said.sum() + true.sum(), 1)
    categories = labelled.filter(pl.col("specific") == 1).drop_nulls("ask").partition_by("category")
    for wording in ("point", "ask"):
        hits = []
        for rows in categories:
            nearest = (encoder.encode(rows[wording]).vectors @ encoder.encode(rows["text"]).vectors.T).argmax(1)
            hits += (rows["point"].gather(nearest) == rows["point"]).to_list()
        figures[wording] = np.mean(hits)
    return {name: round(float(figure), 3) for name, figure in figures.items()}
