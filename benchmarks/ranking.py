"""The ranking figures of the default miner and method: the first table in docs/ranking-results.md.

    python -m benchmarks.ranking DATA

DATA holds `rated/NAME/` (reviews.csv.gz, features.toml, and the owners' ratings.csv), `starred/tablets`, and the
phones, hair dryers and microwaves under `corpora/`.
"""

import argparse
from functools import partial
from pathlib import Path

import polars as pl

from benchmarks.trials import (
    LARGE,
    Figures,
    Way,
    against_owners,
    against_stars,
    averaged,
    intervals,
    print_figures,
    tampered,
    with_at_least,
)
from tests.score.contradictions import contradictions
from worthit.api.pipeline import study
from worthit.api.selection import Dataset
from worthit.score.methods.registry import METHODS, method_named
from worthit.score.order import score

STARRED = {
    "tablets": ("starred/tablets", {}),
    "phones": ("corpora/phones", {}),
    "hair dryers": ("corpora/hair-dryers.csv.gz", {"rating": "star_rating"}),
    "microwaves": ("corpora/microwaves.tsv", {}),
}
ENOUGH_PRODUCTS = 10  # large ones; a set with fewer is tried on its smaller products
SMALL_FOR_INTERVALS, SMALL_FOR_PLANTING = 45, 10  # reviews


def count_contradictions(data: Dataset) -> int:
    """Under each method: with and without a filter, and with no weights, one, and three."""
    ids, found = data.tally.products["product_id"], 0
    for method in METHODS:
        if method == "stars" and data.tally.products["stars"].is_null().all():
            continue
        weighted = (0, 1, 3) if method_named(method).scores_features else (0,)
        for among in (None, ids.gather_every(3)):
            for count in weighted:
                scores = score(data.tally, method, among=among, weights=dict.fromkeys(data.features[::-1][:count], 3))
                found += sum(contradictions(scores).values())
    return found


def measure(data: Dataset, truth: pl.DataFrame | None = None) -> Figures:
    way, figures = Way(), {}
    is_large = with_at_least(data.reviews, LARGE)["product_id"].n_unique() >= ENOUGH_PRODUCTS
    if truth is not None:
        figures |= against_owners(way, data, truth)
    elif is_large:
        figures |= against_stars(way, data)
    figures |= averaged(partial(intervals, way, data, least=LARGE if is_large else SMALL_FOR_INTERVALS), 4)
    if truth is None and data.reviews["date"].count():
        figures |= averaged(partial(tampered, way, data, least=LARGE if is_large else SMALL_FOR_PLANTING), 4)
    return figures | {"contradictions": count_contradictions(data)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    rated = {
        path.name: measure(
            study(path / "reviews.csv.gz", features=path / "features.toml").dataset(), pl.read_csv(path / "ratings.csv")
        )
        for path in sorted((folder / "rated").iterdir())
    }
    starred = {name: study(folder / path, columns=columns).dataset() for name, (path, columns) in STARRED.items()}
    print_figures(rated | {name: measure(data) for name, data in starred.items()})


if __name__ == "__main__":
    main()
