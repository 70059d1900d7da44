"""Scored products with all that was read of them. Every answer is worked out from one of these."""

from dataclasses import replace
from datetime import date
from functools import cached_property

import polars as pl

from worthit.answer.choices import Choices
from worthit.answer.listing.features import feature_standings, standouts
from worthit.answer.listing.rivals import records
from worthit.answer.listing.standings import standings
from worthit.answer.quotes.finder import Quotes
from worthit.answer.summary import Summary, summary_of, unlinked_rivals
from worthit.score.insight import costs
from worthit.score.insight.head_to_head import stand_ins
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
        self.stand_ins = stand_ins(scores)
        self.quotes = Quotes(scores.tally, corpus, mined, self.stand_ins)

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

    @property
    def shop_features(self) -> list[str]:
        """The shop's part. It is shown, but is no product's best or worst, nor a pick's reason unless asked for."""
        return [feature.name for feature in self.features if feature.shop]

    @cached_property
    def importance(self) -> dict[str, float]:
        """Each feature's share in what moves reviewers' overall opinion, largest first."""
        return dict(sorted(self.scores.importance.items(), key=lambda item: (-round(item[1], 9), item[0])))

    @property
    def by_feature(self) -> str | None:
        """The feature that the products are ordered by, if they are."""
        return self.by.removeprefix("feature:") if self.by.startswith("feature:") else None

    @cached_property
    def asked_features(self) -> list[str]:
        """The features that the user ordered by or weighted, the most wanted first."""
        weights = self.scores.weights
        weighted = sorted((name for name in self.importance if weights.get(name)), key=lambda name: -weights[name])
        return list(dict.fromkeys([self.by_feature, *weighted] if self.by_feature else weighted))

    @cached_property
    def products(self) -> pl.DataFrame:
        """A row for each product, best first. `label` is its short name, or a marked guess and its id."""
        names = self.catalogue.select("product_id", "name_guess", "label", "brand", "variants")
        ranked = standings(self.scores)
        features = self.feature_scores.with_columns(costs(self.scores))
        for more in (names, standouts(features.filter(~pl.col("feature").is_in(self.shop_features)))):
            ranked = ranked.join(more, on="product_id", how="left", maintain_order="left")
        # Where no product has a name, the ids are what people know them by.
        ranked = ranked.with_columns(named=pl.col("name").is_not_null() | self.catalogue["name"].is_null().all())
        return ranked.select("rank", "product_id", "name", pl.exclude("rank", "product_id", "name"))

    @cached_property
    def feature_scores(self) -> pl.DataFrame:
        """A row for each product and feature."""
        return feature_standings(self.scores)

    @cached_property
    def records(self) -> pl.DataFrame:
        """Wins, losses and ties for each pair of models that reviewers compare, and for a model and a family."""
        return records(self.scores)

    @cached_property
    def rivals(self) -> pl.DataFrame:
        """The same without families. A model with several listings goes by the id that `stand_ins` gives."""
        return self.records.filter(~pl.col("has_family")).drop("has_family")

    def stand_in(self, product_id: str) -> str:
        return self.stand_ins.get(product_id, product_id)

    def listings_of(self, product_id: str) -> list[str]:
        """The ids of the listings that share this product's record against rivals, with its own."""
        stand_in = self.stand_in(product_id)
        return sorted(key for key, other in self.stand_ins.items() if other == stand_in) or [product_id]

    @cached_property
    def labels(self) -> dict[str, str]:
        """What to call each product, ranked or not, by id."""
        return dict(self.catalogue.select("product_id", "label").iter_rows())

    @cached_property
    def summary(self) -> Summary:
        tally, ranked = self.scores.tally, self.scores.products
        skipped = self._skipped | {"filtered_out": tally.reviews.height - int(ranked["reviews"].sum())}
        if unlinked_rivals not in tally.memo:
            tally.memo[unlinked_rivals] = unlinked_rivals(tally.comparisons, self.corpus.products)
        summary = summary_of(self.corpus, ranked, skipped, tally.memo[unlinked_rivals], self._notes)
        return replace(summary, noun=self.choices.group or "product")
