"""Scored products with all that was read of them. Every answer is worked out from one of these."""

from dataclasses import replace
from datetime import date
from functools import cached_property

import polars as pl

from worthit.answer.choices import Choices
from worthit.answer.quotes.finder import Quotes
from worthit.answer.summary import Summary, summary_of
from worthit.score.insight import rivals
from worthit.score.order import Scores
from worthit.tables import Corpus, Feature, Mined


class Ranked:
    def __init__(
        self,
        corpus: Corpus,
        mined: Mined,
        catalogue: pl.DataFrame,
        choices: Choices,
        by: str,
        scores: Scores,
        skipped: dict[str, int],
        notes: list[str],
    ) -> None:
        """`catalogue` has every product, ranked or not, with its label. `by` is "score", "value" or "feature:NAME".

        `skipped` counts the reviews that were left out after reading, and `notes` are from the filters.
        """
        self.corpus, self.mined, self.catalogue = corpus, mined, catalogue
        self.choices, self.by, self.scores = choices, by, scores
        self._skipped, self._notes = skipped, notes
        self.quotes = Quotes(scores.tally, corpus, mined)

    @property
    def method(self) -> str:
        return self.choices.method

    @property
    def miner(self) -> str:
        return self.mined.miner

    @property
    def as_of(self) -> date | None:
        return self.scores.as_of

    @property
    def features(self) -> tuple[Feature, ...]:
        return self.mined.features

    @cached_property
    def importance(self) -> dict[str, float]:
        """Each feature's share in what moves reviewers' overall opinion, largest first."""
        return dict(sorted(self.scores.importance.items(), key=lambda item: (-round(item[1], 9), item[0])))

    @cached_property
    def products(self) -> pl.DataFrame:
        """A row for each product, best first. `label` is what to call it: its name, or a marked guess and its id."""
        extra = self.catalogue.select("product_id", "name_guess", "label", "brand", "variants")
        ranked = self.scores.products.join(extra, on="product_id", how="left", maintain_order="left")
        ranked = ranked.join(_standouts(self.scores.features), on="product_id", how="left", maintain_order="left")
        return ranked.select("rank", "product_id", "name", pl.exclude("rank", "product_id", "name"))

    @property
    def feature_scores(self) -> pl.DataFrame:
        """A row for each product and feature."""
        return self.scores.features

    @cached_property
    def rivals(self) -> pl.DataFrame:
        """Wins, losses and ties for each pair of products that reviewers compare."""
        return rivals(self.scores)

    @cached_property
    def labels(self) -> dict[str, str]:
        """What to call each product, ranked or not, by id."""
        return dict(self.catalogue.select("product_id", "label").iter_rows())

    @cached_property
    def summary(self) -> Summary:
        tally, ranked = self.scores.tally, self.scores.products
        skipped = self._skipped | {"filtered_out": tally.reviews.height - int(ranked["reviews"].sum())}
        summary = summary_of(self.corpus, ranked, skipped, tally.comparisons, self._notes)
        return replace(summary, noun=self.choices.group or "product")


def _standouts(features: pl.DataFrame) -> pl.DataFrame:
    """Each product's `best` and `worst` feature.

    A feature's lead over the category counts as well as its score, or every product's worst would be the same one.
    """
    lead = pl.col("score") - pl.col("average")
    praised = pl.col("positive") > pl.col("negative")
    faulted = pl.col("negative") > 0
    merit = pl.coalesce(
        lead + pl.col("score") / 2, (pl.col("positive") + 1) / (pl.col("positive") + pl.col("negative") + 2)
    )
    ordered = features.filter(~pl.col("few")).sort(merit.round(9), "feature")
    both = ordered.group_by("product_id").agg(
        best=pl.col("feature").filter(praised).last(), worst=pl.col("feature").filter(faulted).first()
    )
    return both.with_columns(worst=pl.when(pl.col("worst").ne_missing(pl.col("best"))).then("worst"))
