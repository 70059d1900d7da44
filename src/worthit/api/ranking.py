"""A ranking, which answers the next question without reading or mining again."""

import os
from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from worthit.answer.explanation import Comparison, Evaluation, Explanation, compare, explain
from worthit.answer.quotes import Quotes
from worthit.answer.summary import Summary, summary_of
from worthit.api.choices import Choices
from worthit.api.lookup import find_feature, find_product, with_ids
from worthit.api.selection import select
from worthit.api.study import Study
from worthit.read import read_experts
from worthit.score.evaluate import evaluate
from worthit.score.insight import rivals
from worthit.score.order import Scores, score
from worthit.tables import Feature


class Ranking:
    """`products` is the result. Methods that change something return a new Ranking."""

    def __init__(self, study: Study, choices: Choices) -> None:
        self.study, self.choices = study, choices
        self._evidence, self._chosen, self._notes = select(study.evidence(choices.since, choices.as_of), choices)
        weighed = self.features if choices.scores_features else ()  # one features file serves every method
        weights = {feature.name: feature.weight for feature in weighed if feature.weight is not None}
        weights |= {self._topic(name): weight for name, weight in choices.weights.items()}
        by = choices.by.removeprefix("feature:")
        # `by` is "score", "value" or "feature:NAME".
        self.by = choices.by if choices.by in ("score", "value") else f"feature:{self._topic(by)}"
        self.by = "score" if self.by == "feature:overall" else self.by
        among = self._chosen["product_id"]
        self.scores: Scores = score(
            self._evidence.tally, choices.method, weights=weights, among=among, by=self.by, bands=choices.banded
        )
        self.quotes = Quotes(study, self._evidence)

    @property
    def method(self) -> str:
        return self.choices.method

    @property
    def miner(self) -> str:
        return self.study.mined.miner

    @property
    def as_of(self) -> date | None:
        return self.scores.as_of

    @property
    def features(self) -> tuple[Feature, ...]:
        return self.study.mined.features

    @cached_property
    def importance(self) -> dict[str, float]:
        """Each feature's share in what moves reviewers' overall opinion, largest first."""
        return dict(sorted(self.scores.importance.items(), key=lambda item: (-round(item[1], 9), item[0])))

    @cached_property
    def products(self) -> pl.DataFrame:
        """A row for each product, best first. `label` is what to call it: its name, or a marked guess and its id."""
        extra = self._chosen.select("product_id", "name_guess", "label", "brand", "variants")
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
        return dict(self._evidence.products.select("product_id", "label").iter_rows())

    @cached_property
    def summary(self) -> Summary:
        evidence, chosen = self._evidence, self._chosen
        skipped = evidence.skipped | {"filtered_out": evidence.reviews.height - int(chosen["reviews"].sum())}
        summary = summary_of(self.study.corpus, chosen, skipped, evidence.comparisons, self._notes)
        return replace(summary, noun=self.choices.group or "product")

    def rerank(self, **changes: Any) -> "Ranking":
        """With another method, weights, by, price, bands, match, exclude, min_reviews, group, since or as_of.

        Choices that aren't named stay as they are; None restores the default.
        """
        return Ranking(self.study, Choices.of(**vars(self.choices) | changes))

    def edit_features(self, rename: Mapping[str, str] | None = None, drop: Collection[str] = ()) -> "Ranking":
        """Features that end up with one name are merged. Weights and the order follow a feature to its new name."""
        study, fate = self.study.edited(rename or {}, [drop] if isinstance(drop, str) else drop)
        weights: dict[str, float] = {}
        for name, weight in self.choices.weights.items():
            if new := fate.get(self._topic(name), "overall"):
                weights[new] = max(weight, weights.get(new, 0))
        by = self.by
        if by.startswith("feature:"):
            by = f"feature:{new}" if (new := fate[by.removeprefix("feature:")]) else "score"
        return Ranking(study, Choices.of(**vars(self.choices) | {"weights": weights, "by": by}))

    def find(self, product: str) -> str:
        """The id of the ranked product with this id, or with this in its name."""
        return find_product(self._chosen, self._evidence.products, product)

    def explain(self, product: str, *, quotes: int = 2) -> Explanation:
        """One product's score taken apart, with up to `quotes` sentences on each side of each point."""
        return explain(self, self.find(product), quotes)

    def compare(self, first: str, second: str, *, quotes: int = 3) -> Comparison:
        return compare(self, self.find(first), self.find(second), quotes)

    def evaluate(self, experts: Any) -> Evaluation:
        """How far each method agrees with experts' picks or scores, given as a path or a table."""
        listed, unknown = with_ids(read_experts(experts), self._evidence.products)
        return Evaluation(evaluate(self._evidence.tally, listed, self._chosen["product_id"]).to_dicts(), unknown)

    def to_dict(self, top: int | None = None) -> dict[str, Any]:
        """What `rank --format json` prints."""
        from worthit.show.export.formats import ranking_dict

        return ranking_dict(self, top)

    def save(self, path: str | os.PathLike[str], top: int | None = None) -> None:
        """Writes a report (.html), JSON, CSV or the table (.txt)."""
        from worthit.show.export.formats import save_ranking

        save_ranking(self, Path(path), top=top)

    def __repr__(self) -> str:
        from worthit.show.terminal.table import draw_ranking

        return draw_ranking(self).plain().rstrip()

    def _repr_html_(self) -> str:
        from worthit.show.page import compact

        return compact(self)

    def _topic(self, name: str) -> str:
        return "overall" if name.strip().casefold() == "overall" else find_feature(self.features, name)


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
