"""The stage of the build that makes the meaning table, and the list of points that findings take titles from."""

from pathlib import Path

import numpy as np
import polars as pl
import torch

from training.data.material import Material
from training.meaning.clauses import labelled_clauses, sampled_clauses
from training.meaning.network import Network
from training.meaning.teacher import Teacher
from training.meaning.train import Imitation, Settings, imitate, learn_points
from training.meaning.vocabulary import choose_rows
from worthit.mine.meaning.encoder import TABLE, TRAITS, Encoder
from worthit.mine.meaning.pieces import Pieces


def build_meaning(material: Material, work: Path, out: Path = TABLE.parent) -> None:
    torch.set_num_threads(1)  # its steps are too small to share
    torch.manual_seed(0)
    settings, rng, teacher = Settings(), np.random.default_rng(0), Teacher(work / "meaning-teacher.pickle")
    labelled = labelled_clauses(material.labelled)
    texts = pl.concat([sampled_clauses(material.sentences), labelled["text"], labelled["point"].drop_nulls()])
    texts = texts.unique().sort()
    names, known = choose_rows(texts, teacher.pieces())
    network, pieces = Network(known, settings.dropout), Pieces(names)
    lesson = Imitation(texts.to_list(), teacher.vectors(texts.to_list()), pieces)
    imitate(network, lesson, settings, rng)
    learn_points(network, labelled, teacher.vectors, lesson, pieces, settings, rng)
    network.save(names, out / TABLE.name)
    print("meaning, held out:", validate(Encoder(out / TABLE.name), labelled_clauses(material.held_labelled)))


def validate(encoder: Encoder, labelled: pl.DataFrame) -> dict[str, float]:
    """Each trait's F1, and how often a point's wording, or its question, is nearest to a clause that makes it."""
    found, figures = encoder.encode(labelled["text"]).traits, {}
    for trait in TRAITS:
        said, true = found[trait] > 0.5, labelled[trait] == 1
        figures[trait] = 2 * (said & true).sum() / max(said.sum() + true.sum(), 1)
    categories = labelled.filter(pl.col("specific") == 1).drop_nulls("ask").partition_by("category")
    for wording in ("point", "ask"):
        hits = []
        for rows in categories:
            nearest = (encoder.encode(rows[wording]).vectors @ encoder.encode(rows["text"]).vectors.T).argmax(1)
            hits += (rows["point"].gather(nearest) == rows["point"]).to_list()
        figures[wording] = np.mean(hits)
    return {name: round(float(figure), 3) for name, figure in figures.items()}
