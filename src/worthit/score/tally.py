"""All that scoring needs of the mined tables and that no weight, filter or method changes."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from datetime import date
from functools import cached_property, wraps
from typing import Any, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.score.methods.evidence.settings import Settings
from worthit.score.methods.evidence.votes import add_up, vote
from worthit.score.sums import ROWS_AT_ONCE, exact
from worthit.score.trust.reliability import UNKNOWN, with_reliability

T = TypeVar("T")
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
TINY = 1e-9  # stands in for a sum of 0 that something is divided by
TRUST = pl.col("reliability") / UNKNOWN  # 1 for a review of which nothing is known
WEIGHT = TRUST * pl.col("vote_size")


class Tally:
    """Products that have reviews are numbered in the order of their ids, as `product`; features in the order given.

    `reviews` gains each review's `share_positive`, its `reliability`, and the `weight` of its vote.
    `products` gains `reviews`, `stars`, and `accounts`, which is its reviews without repeats.
    A `repeat` by one account stays among the reviews with no weight, but its opinions and its stars are left out.
    `needs` are opinions that count for their feature and for nothing else.
    """

    def __init__(
        self,
        reviews: pl.DataFrame,
        ratings: pl.DataFrame,
        products: pl.DataFrame,
        opinions: pl.DataFrame,
        comparisons: pl.DataFrame,
        features: Sequence[str],
        as_of: date | None = None,
        settings: Settings | None = None,
        needs: pl.DataFrame | None = None,
    ) -> None:
        self.settings = settings = settings or Settings()
        self.features = tuple(features)
        self.as_of: date | None = as_of or reviews.select(pl.col("date").max()).item()
        self.memo: dict[object, Any] = {}
        self.feature_memo: dict[object, Any] = {}

        numbers = reviews.select(pl.col("product_id").unique().sort()).with_row_index("product")
        sums = (
            reviews.select("review", "product_id")  # a join would copy the other columns
            .join(numbers, on="product_id", maintain_order="left")
            .join(pl.concat(add_up(opinions, settings)), on="review", how="left", maintain_order="left")
        )
        voted = reviews.hstack(sums.select("product", "praise", "fault")).with_columns(**vote(settings))
        self.reviews = with_reliability(voted, self.as_of, settings).with_columns(weight=WEIGHT)
        self.opinions, self.comparisons = self._without_repeats(opinions), self._without_repeats(comparisons)
        self.needs = opinions.clear() if needs is None else self._without_repeats(needs)

        rated = pl.concat(table.select("product_id", "rating") for table in (self._without_repeats(reviews), ratings))
        stars = rated.group_by("product_id").agg(stars=pl.col("rating").sort().mean())
        self.products = (
            self.reviews.group_by("product", "product_id")
            .agg(reviews=pl.len(), accounts=(~pl.col("repeat")).sum())
            .join(stars, on="product_id")
            .join(products, on="product_id", how="left")
            .sort("product")
        )
        self._rows = np.full(max(_last_key(table) for table in (reviews, opinions, comparisons)) + 1, -1, np.int32)
        self._rows[reviews["review"].to_numpy()] = np.arange(reviews.height)

    @cached_property
    def mentions(self) -> pl.DataFrame:
        """A vote for each review and feature that it speaks of. Opinions on no feature take the last number."""
        mined = self.mentions_without_needs
        if self.needs.is_empty():
            return mined
        by_terms = self.opinions.filter(pl.col("feature").is_in(self.needs["feature"].unique().implode()))
        if by_terms.height:  # a need may have terms too, and a review still has one vote on it
            mined = mined.filter(~pl.col("feature").is_in(np.flatnonzero(self.is_need).tolist()))
        return pl.concat([mined, self._mentions(pl.concat([by_terms, self.needs]))])

    @cached_property
    def mentions_without_needs(self) -> pl.DataFrame:
        return self._mentions(self.opinions)

    @property
    def is_need(self) -> NDArray[np.bool_]:
        """For each feature, whether it has opinions in `needs`."""
        named = set(self.needs["feature"].unique())
        return np.array([name in named for name in self.features], bool)

    def _mentions(self, opinions: pl.DataFrame) -> pl.DataFrame:
        settings = self.settings
        number = pl.col("feature").cast(pl.Enum(self.features), strict=False).to_physical().cast(pl.UInt32)
        return pl.concat(
            self.beside(sums, "product", "reliability")
            .with_columns(**vote(settings, settings.feature_fault_weight))
            .select("review", "product", "feature", "praise", "fault", "share_positive", weight=WEIGHT)
            for sums in add_up(opinions, settings, feature=number.fill_null(len(self.features)))
        )

    def renamed(self, opinions: pl.DataFrame, needs: pl.DataFrame, features: Sequence[str]) -> "Tally":
        """The tally with other names for its features, in the same order. Votes go by number, so it keeps them all."""
        other = copy(self)
        other.opinions, other.needs = self._without_repeats(opinions), self._without_repeats(needs)
        other.features = tuple(features)
        return other

    def with_features(self, opinions: pl.DataFrame, needs: pl.DataFrame, features: Sequence[str]) -> "Tally":
        """The tally of the same opinions under other features. It keeps the work that features don't touch."""
        other = self.renamed(opinions, needs, features)
        other.feature_memo = {}
        for worked_out in ("mentions", "mentions_without_needs"):
            vars(other).pop(worked_out, None)
        return other

    def with_needs(self, needs: pl.DataFrame, features: Sequence[str]) -> "Tally":
        """The tally with other needs. Any new `features` come after its own, so it keeps the votes on those."""
        other = self.with_features(self.opinions.clear(), needs, features)
        no_feature = pl.col("feature").replace(len(self.features), len(features))
        other.opinions = self.opinions
        other.mentions_without_needs = self.mentions_without_needs.with_columns(no_feature)
        return other

    def _without_repeats(self, table: pl.DataFrame) -> pl.DataFrame:
        repeats = self.reviews["review"].filter(self.reviews["repeat"])
        return table.filter(~pl.col("review").is_in(repeats.implode())) if len(repeats) else table

    def beside(self, table: pl.DataFrame, *columns: str, **renamed: str) -> pl.DataFrame:
        """The rows of a table keyed by `review` whose review is counted, with these columns of that review."""
        rows = self._rows[table["review"].to_numpy()]
        if (rows < 0).any():
            table, rows = table.filter(rows >= 0), rows[rows >= 0]
        return table.with_columns(self.reviews.select(*columns, **renamed)[rows])

    def sum_by_product(self, table: pl.DataFrame, amount: pl.Expr, **of_review: str) -> Floats:
        """The amount may use columns `of_review`, which are named as for `beside`."""
        return self._sum_at(pl.col("product"), table, amount, self.products.height, of_review)

    def sum_by_feature(self, mentions: pl.DataFrame, amount: pl.Expr, **of_review: str) -> Floats:
        """The same, as a products-by-features array. Opinions on no feature are left out."""
        shape = self.products.height, len(self.features) + 1
        cells = pl.col("product") * shape[1] + pl.col("feature")
        sums = self._sum_at(cells, mentions, amount, math.prod(shape), of_review).reshape(shape)
        return sums[:, :-1]

    def _sum_at(
        self, place: pl.Expr, table: pl.DataFrame, amount: pl.Expr, size: int, of_review: dict[str, str]
    ) -> Floats:
        sums = np.zeros(size)
        for part in table.iter_slices(ROWS_AT_ONCE):
            rows = self.beside(part, **of_review) if of_review else part
            places, amounts = rows.select(place, amount=exact(amount.cast(pl.Float64).fill_null(0.0)))
            sums += np.bincount(places.to_numpy(), amounts.to_numpy(), size)
        return sums


def _last_key(table: pl.DataFrame) -> int:
    return int(table["review"].to_numpy().max(initial=0))


def once(work: Callable[[Tally], T], memo: str = "memo") -> Callable[[Tally], T]:
    """Keeps a function's result with the tally, for work that the next ranking would only repeat."""

    @wraps(work)
    def kept(tally: Tally) -> T:
        results: dict[object, T] = getattr(tally, memo)
        if work not in results:
            results[work] = work(tally)
        return results[work]

    return kept


def once_for_features(work: Callable[[Tally], T]) -> Callable[[Tally], T]:
    """The same, for work that a change of features undoes."""
    return once(work, "feature_memo")
