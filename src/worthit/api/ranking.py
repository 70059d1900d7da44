"""A ranking, which answers the next question without reading or mining again."""

import os
from collections.abc import Collection, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from worthit.answer.choices import Choices, after_edits
from worthit.answer.comparison import compare
from worthit.answer.explanation.explain import explain
from worthit.answer.findings.findings import findings_of
from worthit.answer.need import need_of
from worthit.answer.picks.reasons import Pick, picks_of
from worthit.answer.quotes.rows import comparison_rows, opinion_rows
from worthit.answer.ranked import Ranked
from worthit.api.lookup import find_feature, find_product, with_ids
from worthit.api.printable import Comparison, Evaluation, Explanation, Findings, Need
from worthit.api.selection import kept_ids, select
from worthit.api.study import Study
from worthit.errors import WorthitError
from worthit.mine.needs.wording import checked_need
from worthit.read import read_experts
from worthit.score.evaluate import evaluate
from worthit.score.order import score
from worthit.show.export.json_and_csv import ranking_dict
from worthit.show.ranking_file import save_ranking
from worthit.tables import Feature


class Ranking(Ranked):
    """`products` is the result. Methods that change something return a new Ranking."""

    def __init__(self, study: Study, choices: Choices) -> None:
        self.study = study
        dataset, self._chosen, notes = select(study.dataset(choices.since, choices.as_of), choices)
        weighed = study.mined.features if choices.scores_features else ()  # one features file serves every method
        weights = {feature.name: feature.weight for feature in weighed if feature.weight is not None}
        weights |= {self._topic(name): weight for name, weight in choices.weights.items()}
        by = self._order(choices.by)
        needs = [feature.name for feature in weighed if feature.name == feature.about]
        scores = score(
            dataset.tally,
            choices.method,
            weights=weights,
            among=self._chosen["product_id"],
            keep=kept_ids(dataset.products, choices),
            by=by,
            bands=choices.banded,
            quoted=needs,
        )
        super().__init__(study.corpus, study.mined, dataset.products, choices, by, scores, dataset.skipped, notes)

    @cached_property
    def picks(self) -> list[Pick]:
        """What to buy: up to three products, each with its `titles` and `why`."""
        return picks_of(self)[0]

    @cached_property
    def opinions(self) -> pl.DataFrame:
        """A row for each opinion on a ranked product, with its `review_id`, `product_id` and `sentence`."""
        return opinion_rows(self.scores, self.mined)

    @cached_property
    def comparisons(self) -> pl.DataFrame:
        """The same for each comparison."""
        return comparison_rows(self.scores, self.mined)

    def rerank(self, **changes: Any) -> "Ranking":
        """With another method, weights, by, price, bands, match, exclude, keep, min_reviews, group, since or as_of.

        Choices that aren't named stay as they are; None restores the default.
        """
        return Ranking(self.study, self.choices.changed(**changes))

    def edit_features(self, rename: Mapping[str, str] | None = None, drop: Collection[str] = ()) -> "Ranking":
        """Features that end up with one name are merged. Weights and the order follow a feature to its new name."""
        study, fate = self.study.edited(rename or {}, [drop] if isinstance(drop, str) else drop)
        weights = {self._topic(name): weight for name, weight in self.choices.weights.items()}
        return Ranking(study, self.choices.changed(**after_edits(weights, self.by, fate)))

    def find(self, product: str) -> str:
        """The id of the ranked product with this id, or with this in its name."""
        return find_product(self._chosen, self.catalogue, product)

    def findings(self, product: str | None = None, *, split: str | None = None, quotes: int | None = 2) -> Findings:
        """The specific complaints and praise in one product's reviews, or in all. `quotes=None` quotes every review."""
        return Findings(**vars(findings_of(self, None if product is None else self.find(product), split, quotes)))

    def explain(self, product: str | None = None, *, quotes: int = 2) -> Explanation:
        """One product's findings, and its score taken apart. The only product needn't be named."""
        if product is None and self.products.height > 1:
            raise WorthitError(f"There are {self.products.height:,} products. Name one with --product.")
        key = self.products["product_id"][0] if product is None else self.find(product)
        return Explanation(**vars(explain(self, key, quotes)))

    def compare(self, first: str, second: str, *, quotes: int = 3) -> Comparison:
        return Comparison(**vars(compare(self, self.find(first), self.find(second), quotes)))

    def ask(self, text: str, *, quotes: int = 1) -> Need:
        """Orders the products on a need in your own words, with up to `quotes` sentences on each side of each."""
        text = checked_need(text, "ask")
        return Need(**vars(need_of(on_need_alone(self, text), text, quotes)))

    def evaluate(self, experts: Any) -> Evaluation:
        """How far each method agrees with experts' picks or scores, given as a path or a table."""
        listed, unknown = with_ids(read_experts(experts), self.catalogue)
        return Evaluation(evaluate(self.scores.tally, listed, self._chosen["product_id"]).to_dicts(), unknown)

    def to_dict(self, top: int | None = None) -> dict[str, Any]:
        """What `rank --format json` prints."""
        return ranking_dict(self, top)

    def save(self, path: str | os.PathLike[str], top: int | None = None) -> None:
        """Writes a report (.html), JSON, CSV or the table (.txt)."""
        save_ranking(self, Path(path), top=top)

    def __repr__(self) -> str:
        from worthit.show.terminal.table import draw_ranking

        return draw_ranking(self).plain().rstrip()

    def _repr_html_(self) -> str:
        from worthit.show.page.render import compact

        return compact(self)

    def _topic(self, name: str) -> str:
        return "overall" if name.strip().casefold() == "overall" else find_feature(self.study.mined.features, name)

    def _order(self, by: str) -> str:
        if by in ("score", "value"):
            return by
        topic = self._topic(by.removeprefix("feature:"))
        return "score" if topic == "overall" else f"feature:{topic}"


def on_need_alone(ranking: Ranking, text: str) -> Ranking:
    """The same products, in order on a need."""
    name = f"{text}\n"  # the line end keeps it apart from any feature that has this text for a name
    unweighted = {feature.name: 0 for feature in ranking.features}
    choices = ranking.choices.changed(method=None, bands=None, weights=unweighted, by=f"feature:{name}")
    return Ranking(ranking.study.with_need(Feature(name, about=text)), choices)
