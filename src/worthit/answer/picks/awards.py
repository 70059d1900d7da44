"""Which product earns which title. Scores are compared as people see them, so 84 is never said to beat 84."""

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from worthit.answer.captions import in_a_sentence
from worthit.answer.figures import Row, as_shown, money, percent, points
from worthit.answer.listing.labels import models_of
from worthit.answer.listing.standings import markets
from worthit.answer.ranked import Ranked
from worthit.score.accessories.rules import accessories
from worthit.wording import count

PICKS = 3
KEPT_LEAD = 2 / 3  # of the best's lead over the average, which the best for the money must keep
CHEAP = 1 / 3  # the share of products that count as cheap
SAVING = 0.8  # a price up to this share of the best's is a clear saving
PLENTY = 30  # reviews, which are enough for a pick in any market
LUCKY = 1 / 100  # of the most reviewed product's reviews; among hundreds, some with fewer score well by luck
CLEAR = 5  # more reviews for a feature than against it, for a product to lead on it
BEST, VALUE, BUDGET = "Best overall", "Best for the money", "Best cheap one"

col = pl.col


class Award(NamedTuple):
    product: Row
    name: str
    claim: str  # the sentence that earns it
    feature: str | None = None


def award(ranking: Ranked) -> tuple[list[Award], str]:
    """The titles, the one that was asked for first, and what a reader should know about any that is missing."""
    if only_accessories_left(ranking):
        return [], "There is no pick: all that the filters leave may be a part or accessory."
    contest = _Contest(ranking)
    if not contest.candidates:
        return [], _why_none(ranking)
    titles = [contest.best()]
    caveat = "No product has a price, so there is no pick for the money."
    if currencies := markets(ranking.products):
        titles += contest.by_price(currencies[0])
        missing = [name.lower() for name in (VALUE, BUDGET) if name not in (title.name for title in titles)]
        cause = "nothing that would fit has a name and enough reviews"
        caveat = f"There is no {' and no '.join(missing)}: {cause}." if missing else ""
    if ranking.by == "value":
        titles.sort(key=lambda title: title.name != VALUE)
    if ranking.by_feature:
        titles = [*contest.best_on(ranking.by_feature), *titles]
    kept: list[Award] = []
    for title in titles:
        picked = _products(kept)
        if title.product in picked or _adds_a_choice(title.product, picked):
            kept.append(title)
    spares = contest.spares()
    while len(_products(kept)) < PICKS and (spare := next(spares, None)):
        if _adds_a_choice(spare.product, _products(kept)):
            kept.append(spare)
    return kept, caveat


def only_accessories_left(ranking: Ranked) -> bool:
    """Unless they are all that was read, or the user asked for them by name."""
    if ranking.choices.match or ranking.products["accessory_reason"].has_nulls():
        return False
    return len(accessories(ranking.scores.tally)) < ranking.scores.tally.products.height


def _why_none(ranking: Ranked) -> str:
    needs = f"a name and at least {count(ranking.scores.tally.settings.few_reviews, 'review')}"
    if asked := ranking.asked_features:
        needs += f", with enough of them on {' and on '.join(in_a_sentence(ranking, name) for name in asked)}"
    return f"There is too little to go on for a pick, which needs {needs}."


def _products(titles: list[Award]) -> list[Row]:
    return list({title.product["product_id"]: title.product for title in titles}.values())


def _adds_a_choice(product: Row, picked: list[Row]) -> bool:
    """Another colour of a pick is no other choice, and nor is the same score at another price."""

    def repeats(other: Row) -> bool:
        same_score = product["points"] == other["points"] and product["price"] != other["price"]
        return bool(same_score or product["model"] == other["model"])

    return len(picked) < PICKS and not any(map(repeats, picked))


class _Contest:
    """`rivals` are all that a reader sees a score for, and `candidates` those fit to be picked, the best first."""

    def __init__(self, ranking: Ranked) -> None:
        self.ranking, self.method = ranking, ranking.method
        self.average = as_shown(ranking.scores.average, self.method)
        self.alternatives = ranking.products.filter(col("apart").ne_missing("accessory"))
        self.rivals = _rivals(ranking)
        self.fit = {row["product_id"]: row for row in self.rivals if row["fit"]}
        best_of_model: dict[str, Row] = {}
        for row in self.fit.values():
            best_of_model.setdefault(row["model"], row)
        self.candidates = list(best_of_model.values())

    def best(self) -> Award:
        best = self.candidates[0]
        level = [row for row in self.rivals if row["points"] == best["points"] and row is not best]
        among = self._among([row for row in self.rivals if row["points"] > best["points"]])
        if self.ranking.products.height == 1:
            claim = "It has no rival here."
        elif any(row["fit"] and _is_cheaper(best, row) for row in level):
            claim = f"No product scores higher{among}, and none as good costs less."
        elif among or level:
            claim = f"No product scores higher{among}."
        else:
            claim = "It has the highest score."
        return Award(best, BEST, claim)

    def by_price(self, market: str) -> Iterator[Award]:
        frontier: list[Row] = []  # from the best and dearest to the cheapest
        for row in self.candidates:
            if row["market"] == market and (not frontier or row["price"] < frontier[-1]["price"]):
                frontier.append(row)
        limit = self.alternatives.filter(market=market)["price"].quantile(CHEAP, "higher")
        cheap = [row for row in frontier if row["price"] <= limit]
        value = self._for_the_money(frontier, cheap)
        if value:
            yield Award(value, VALUE, self._value_claim(value))
        # Another product is more use to the reader than the same one twice, as long as it is a good one.
        good_others = [row for row in cheap if row is not value and row["points"] > self.average]
        if cheap:
            pick = (good_others or cheap)[0]
            yield Award(pick, BUDGET, self._cheap_claim(pick))

    def _for_the_money(self, frontier: list[Row], cheap: list[Row]) -> Row | None:
        top = self.candidates[0]["points"]
        bar = min(self.average + KEPT_LEAD * (top - self.average), top)
        close = [row for row in frontier if row["points"] >= bar]
        close = close or [row for row in frontier if row["points"] > self.average][:1]
        if not close:
            return None
        if close[-1] not in cheap:
            return close[-1]
        # The cheap ones have a title of their own, so a clear saving on the best comes before them.
        savings = [row for row in close if row not in cheap and row["price"] <= SAVING * close[0]["price"]]
        return savings[-1] if savings else cheap[0]

    def _value_claim(self, value: Row) -> str:
        best = self.candidates[0]
        if value is best:
            return "No cheaper pick comes close to its score."
        ours, theirs = (points(row["score"], self.method) for row in (value, best))
        share = f", at {percent(value['price'] / best['price'])} of its price" if _is_cheaper(value, best) else ""
        return f"It scores {ours} to the best’s {theirs}{share}."

    def _cheap_claim(self, pick: Row) -> str:
        higher = [row for row in self.rivals if row["points"] > pick["points"] and row["market"] == pick["market"]]
        beaten_by = [row for row in higher if row["price"] <= pick["price"]]
        among = self._among(beaten_by)
        doubt = ", but it is below the average" if pick["points"] < self.average else ""
        return f"Nothing at {money(pick['price'], pick['currency'])} or less scores higher{among}{doubt}."

    def best_on(self, feature: str) -> Iterator[Award]:
        """For a ranking that is ordered by this feature."""
        leaders = self._scored_on(feature)
        if first := next((row for row in leaders if row["product_id"] in self.fit), None):
            among = " among those that can be picked" if leaders[0]["points"] > first["points"] else ""
            claim = f"No product scores higher on {feature}{among}."
            yield Award(self.fit[first["product_id"]], f"Best for {feature}", claim, feature)

    def _among(self, higher: list[Row]) -> str:
        """What the rivals that score `higher` than a pick lack, as the words that make its claim true."""
        if any(row["fit"] for row in higher):  # another listing of a model whose best one costs more
            return " among those that can be picked"
        needs = ["a name"] if not all(row["named"] for row in higher) else []
        if any(row["named"] and row["well_reviewed"] for row in higher):
            asked = (in_a_sentence(self.ranking, name) for name in self.ranking.asked_features)
            needs.append(f"enough reviews on {' and on '.join(asked)}")
        elif not all(row["well_reviewed"] for row in higher):
            needs.append("enough reviews")
        return f" among those with {' and '.join(needs)}" if needs else ""

    def spares(self) -> Iterator[Award]:
        """For places that are left over: the runner-up, then good products that lead on what matters most."""
        good = {row["product_id"]: row for row in self.candidates if row["points"] > self.average and row["liked"]}
        if self.candidates[1:] and self.candidates[1]["product_id"] in good:
            yield Award(self.candidates[1], "Runner-up", "It is the next best pick.")
        own = [feature for feature in self.ranking.importance if feature not in self.ranking.shop_features]
        for feature in self.ranking.asked_features or own:
            leader = _leader(self._scored_on(feature))
            if leader in good:
                words = in_a_sentence(self.ranking, feature)
                yield Award(good[leader], f"Best for {words}", f"It leads on {words}.", feature)

    def _scored_on(self, feature: str) -> list[Row]:
        """Every product but the accessories that shows a score for the feature, the highest first."""
        cells = self.ranking.feature_scores.filter("scored", feature=feature)
        cells = cells.join(self.alternatives, "product_id", "semi")
        rows = cells.sort(-col("score").round(9), "product_id").select("product_id", "score", "positive", "negative")
        return [row | {"points": as_shown(row["score"], self.method)} for row in rows.to_dicts()]


def _rivals(ranking: Ranked) -> list[Row]:
    """The placed products that show a score, by its `points` and then the cheapest first. One that is `fit` can win."""
    products = ranking.products.filter("scored", col("apart").is_null())
    least_reviews = (col("reviews").filter("named").max() * LUCKY).clip(upper_bound=PLENTY)
    well_reviewed = (col("reviews") >= least_reviews) & ~col("flags").list.contains("few_reviews")
    unknown = ranking.feature_scores.filter("few", col("feature").is_in(ranking.asked_features))["product_id"]
    rows = products.select(
        *("product_id", "label", "name", "named", "score", "price", "currency", "market"),
        well_reviewed=well_reviewed,
        fit=col("named") & well_reviewed & ~col("product_id").is_in(unknown.implode()),
        liked=col("positive") > col("negative"),
    ).to_dicts()
    for row, model in zip(rows, models_of(rows), strict=True):
        row |= {"points": as_shown(row["score"], ranking.method), "model": model}
    return sorted(rows, key=lambda row: (-row["points"], row["price"] is None, row["price"], -round(row["score"], 9)))


def _leader(rows: list[Row]) -> str | None:
    """The first one's id, if it is alone at the top and clearly praised."""
    alone = len(rows) > 1 and rows[0]["points"] > rows[1]["points"]
    return rows[0]["product_id"] if alone and rows[0]["positive"] - rows[0]["negative"] >= CLEAR else None


def _is_cheaper(one: Row, other: Row) -> bool:
    return one["market"] is not None and one["market"] == other["market"] and one["price"] < other["price"]
