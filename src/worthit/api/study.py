"""Reviews that have been read and mined, ready to be ranked in any number of ways."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import Any

import polars as pl

from worthit.answer.listing.labels import with_labels
from worthit.api.lookup import find_feature
from worthit.api.selection import Dataset, in_period, without
from worthit.errors import WorthitError
from worthit.mine.needs.index import Index
from worthit.mine.needs.run import with_needs
from worthit.tables import Corpus, Feature, Mined

KEPT = 4  # periods whose tallies stay in memory


class Study:
    def __init__(
        self,
        corpus: Corpus,
        mined: Mined,
        guesses: pl.DataFrame,
        dropped: Sequence[Feature] = (),
        index: Index | None = None,
    ) -> None:
        self.corpus, self.mined = corpus, mined
        self._guesses, self._dropped = guesses, tuple(dropped)
        self.index = index or Index(corpus, mined)
        self._periods: dict[tuple[date | None, date | None], Dataset] = {}

    @cached_property
    def products(self) -> pl.DataFrame:
        """The catalogue, with `name_guess` where a product has no name, and a `label` to show."""
        products = self.corpus.products
        if products["name"].has_nulls():
            guesses = self._guesses.select("product_id", name_guess="guess")
            products = products.join(guesses, on="product_id", how="left")
        else:
            products = products.with_columns(name_guess=pl.lit(None, pl.String))
        return with_labels(products)

    @property
    def features_to_write(self) -> list[Feature]:
        """What a features file needs to repeat this study. Dropped ones stay hidden, so no other takes their words."""
        features = list(self.mined.features)
        for feature in self._dropped:
            name = feature.name
            while any(name == other.name for other in features):
                name += " (dropped)"
            features.append(replace(feature, name=name, about=None, weight=None, hidden=True))
        return features

    def dataset(self, since: date | None = None, as_of: date | None = None) -> Dataset:
        """The tables for a period, without the reviews that aren't in English."""
        if (since, as_of) not in self._periods:
            corpus, mined = self.corpus, self.mined
            names = [feature.name for feature in mined.features]
            said = mined.opinions, mined.comparisons
            whole = Dataset(corpus.reviews, corpus.ratings, self.products, *said, names, as_of, {}, mined.needs)
            foreign = pl.col("review").is_in(mined.foreign.implode())
            stars = corpus.reviews.filter(foreign).select(corpus.ratings.columns).drop_nulls("rating")
            english = without(replace(whole, ratings=pl.concat([corpus.ratings, stars])), foreign, "not_english")
            if len(self._periods) == KEPT:
                del self._periods[next(iter(self._periods))]
            self._periods[since, as_of] = in_period(english, since, as_of)
        return self._periods[since, as_of]

    def reliability(self, as_of: date | None = None) -> pl.DataFrame:
        """`review` and `reliability`, for the reviews in English."""
        return replace(self.dataset(), as_of=as_of).tally.reviews.select("review", "reliability")

    def edited(self, rename: Mapping[str, str], drop: Collection[str]) -> tuple["Study", dict[str, str | None]]:
        """The study with features renamed, merged or dropped, and what became of each old name."""
        old = self.mined.features
        fate: dict[str, str | None] = {feature.name: feature.name for feature in old}
        for name, new in rename.items():
            if not new.strip() or new.strip().casefold() == "overall":
                raise WorthitError(f"{name!r} can't be renamed {new!r}. A feature needs a name other than 'overall'.")
            fate[find_feature(old, name)] = new.strip()
        fate |= {find_feature(old, name): None for name in drop}
        names = [new for new in dict.fromkeys(fate.values()) if new]
        features = [_merged(new, [feature for feature in old if fate[feature.name] == new]) for new in names]
        feature = pl.col("feature").replace_strict(fate, default=None, return_dtype=pl.Categorical)
        mined = replace(
            self.mined,
            opinions=self.mined.opinions.with_columns(feature=feature),
            comparisons=self.mined.comparisons.with_columns(feature=feature.cast(pl.String)),
            needs=self.mined.needs.with_columns(feature=feature).drop_nulls("feature"),
            features=tuple(features),
        )
        dropped = [*self._dropped, *(feature for feature in old if not fate[feature.name] and feature.terms)]
        study = Study(self.corpus, mined, self._guesses, dropped, self.index)
        study._periods = {period: known.with_features(feature, names) for period, known in list(self._periods.items())}
        return study, fate

    def with_need(self, need: Feature) -> "Study":
        """The study with one more need, in place of any feature of its name. The reviews needn't be weighed again."""
        features = {feature.name: feature for feature in (*self.mined.features, need)}
        mined = with_needs(self.index, replace(self.mined, features=tuple(features.values())), [need])
        names = list(features)
        study = Study(self.corpus, mined, self._guesses, self._dropped, self.index)
        study._periods = {period: known.with_needs(mined.needs, names) for period, known in list(self._periods.items())}
        return study


def _merged(name: str, features: list[Feature]) -> Feature:
    if len(features) == 1:
        return replace(features[0], name=name)

    def words(kind: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(word for feature in features for word in getattr(feature, kind) or ()))

    weight = max((feature.weight for feature in features if feature.weight is not None), default=None)
    about = "; ".join(feature.about for feature in features if feature.about) or None
    lists: dict[str, Any] = {kind: words(kind) for kind in ("terms", "positive", "negative", "excepted", "cues")}
    found, shop = all(feature.found for feature in features), all(feature.shop for feature in features)
    return Feature(name, weight=weight, about=about, found=found, shop=shop, **lists)
