"""Builds the shipped models. Run it again to resume where it stopped. `docs/training.md` describes it."""

import argparse
from pathlib import Path

from training.data.features import kinds_of_product
from training.data.material import gather
from training.meaning.build import build_meaning
from training.meaning.teacher import Teacher
from training.senses.build import build_senses
from training.tagger.build import Encoders, Sizes, build_tagger
from worthit.mine.features.senses import LAYER
from worthit.mine.meaning.encoder import TABLE
from worthit.mine.points.known import WORDINGS
from worthit.mine.tag.neural import FILE, SHIPPED

STAGES = ("tagger", "meaning", "senses")


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="a folder for checkpoints, about 6 GB")
    parser.add_argument("--public", type=Path, required=True, help="the folder of public labelled sets")
    paths = {"type": Path, "nargs": "+", "default": []}
    parser.add_argument("--starred", **paths, required=True, help="reviews, a file or folder for each category")
    parser.add_argument("--unstarred", **paths, help="the same, for reviews whose stars must not be learned from")
    parser.add_argument("--tests", **paths, help="folders of test sets, whose sentences are left out")
    parser.add_argument("--teacher", default=Encoders().teacher, help="an encoder's name on Hugging Face, or folder")
    parser.add_argument("--assistant", default=Encoders().assistant, help="the same, for a quick one")
    parser.add_argument("--out", type=Path, default=SHIPPED, help="the folder to write the tagger to")
    parser.add_argument("--only", choices=STAGES, help="build just this one")
    return parser.parse_args()


if __name__ == "__main__":
    given = options()
    given.work.mkdir(parents=True, exist_ok=True)
    material = gather(given.public, given.starred, given.unstarred, given.tests, given.work)
    if given.only in (None, "tagger"):
        build_tagger(material, Encoders(given.teacher, given.assistant), Sizes(), given.work, given.out / FILE)
    if given.only in (None, "meaning"):
        build_meaning(material, Teacher(given.work / "meaning-teacher.pickle"), given.work, TABLE, WORDINGS)
    if given.only != "tagger":  # a new table needs a new layer
        clauses = [*material.labelled, *material.held_labelled, *material.written_points]
        build_senses(kinds_of_product(), clauses, LAYER)
