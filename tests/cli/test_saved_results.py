"""No answer that is saved beside the reviews is read back as reviews or products."""

import polars as pl
import pytest

import worthit
from worthit.api.pipeline import SAMPLE, gather

EVERY_FORMAT, TEXT_AND_JSON = ("txt", "json", "csv", "html"), ("txt", "json")
ANSWERS = {
    "rank": EVERY_FORMAT,
    "rank --by battery --price 0-150": ("txt",),
    "rank --match Lumora": ("txt",),
    "findings": EVERY_FORMAT,
    "findings --product Lumora --quotes 0": ("txt", "json", "csv"),
    "findings --product Tessaly": TEXT_AND_JSON,
    "explain --product Halden --quotes 20": TEXT_AND_JSON,
    "compare --product Halden --product Pipit": TEXT_AND_JSON,
    "compare --product Halden --product Lumora": ("txt",),
    "compare --product Halden --product Tessaly": ("txt",),
    "ask comfortable --quotes 20": TEXT_AND_JSON,
    "ask marmalade": TEXT_AND_JSON,
    "evaluate --experts experts.csv": TEXT_AND_JSON,
    "mine": ("jsonl",),
    "features": ("toml",),
}


@pytest.fixture
def folder(tmp_path):
    """A text file for each product, with a review on each line: the layout that is most like an answer."""
    folder = tmp_path / "reviews"
    folder.mkdir()
    for (product,), reviews in pl.read_csv(SAMPLE / "reviews.csv").group_by("product_id"):
        (folder / f"{product}.txt").write_text("\n".join(reviews["text"]), encoding="utf-8")
    return folder


@pytest.mark.parametrize(("command", "endings"), ANSWERS.items(), ids=list(ANSWERS))
def test_a_saved_answer_is_left_out(run, folder, tmp_path, monkeypatch, command, endings):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "experts.csv").write_text("product_id\nhalden-arc2\n")
    for ending in endings:
        saved = folder / f"saved.{ending}"
        run(*command.split(), SAMPLE, "-o", saved)
        corpus = gather(folder)
        assert (corpus.reviews.height, corpus.products.height) == (236, 8)
        if ending not in ("html", "toml"):
            assert f"Left out: {saved.name} is a result that worthit wrote" in corpus.notes
        saved.unlink()


@pytest.mark.parametrize("ending", ["txt", "csv"])
def test_a_named_answer_is_left_out_among_other_files_and_refused_alone(run, tmp_path, ending):
    saved = tmp_path / f"saved.{ending}"
    run("findings", SAMPLE, "-o", saved)
    assert worthit.read_reviews([SAMPLE / "reviews.csv", saved]).height == 236
    with pytest.raises(worthit.WorthitError, match="is a result that worthit wrote"):
        worthit.read_reviews(saved)
