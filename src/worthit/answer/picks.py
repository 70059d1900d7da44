"""The answer on the first screen: the best product, the best for the money and the best cheap one, and why."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import polars as pl

from worthit.answer.figures import money, percent, points
from worthit.answer.ranked import Ranked
from worthit.wording import count

Row = dict[str, Any]

CARDS = 3
KEPT_LEAD = 2 / 3  # of the best's lead over the average, which the best for the money must keep
CHEAP = 1 / 3  # the share of products that count as cheap
SAVING = 0.8  # of the best's price
PLENTY = 30  # reviews
CLEAR = 5  # more reviews for a feature than against it, for a product to lead on it
BEST, VALUE, BUDGET = "Best overall", "Best for the money", "Best cheap one"

col = pl.col


class Title(NamedTuple):
    product: str
    name: str
    claim: str  # the sentence that earns it
    feature: str | None = None


Picks = dict[str, list[Title]]  # by product, since one may earn several


def choose(ranking: Ranked, products: pl.DataFrame, market: object) -> tuple[Picks, str]:
    """The picks, and what a reader should know about any that is missing. Prices are those in one `market`."""
    products = products.drop_nulls("score").filter(~_flagged("accessory"))
    products = products.sort(-col("score").round(10), maintain_order=True)
    # Among hundreds of products, some with a dozen reviews score well by luck, so a large market asks for more.
    enough = col("reviews") >= (col("reviews").filter("named").max() / 100).clip(upper_bound=PLENTY)
    eligible = products.filter(col("named"), ~_flagged("few_reviews"), enough)
    if eligible.is_empty():
        least = count(ranking.scores.tally.settings.few_reviews, "review")
        return {}, f"There is too little to go on for a pick, which needs a name and at least {least}."
    best = eligible.row(0, named=True)
    claim = "It has the highest score of its kind." if products.height > 1 else "It has no rival here."
    if products["product_id"][0] != best["product_id"]:
        claim = "The highest score among those with a name and enough reviews."
    titles, caveat = [Title(best["product_id"], BEST, claim)], ""
    if market is None:
        caveat = "No product has a price, so there is no pick for the money."
    else:
        frontier = eligible.filter(_flagged("frontier"), col("market") == market).to_dicts()
        titles += _by_price(ranking, best, frontier, products.filter(col("market") == market)["price"])
        if missing := [name.lower() for name in (VALUE, BUDGET) if name not in (title.name for title in titles)]:
            caveat = f"There is no {' and no '.join(missing)}: on the price frontier, nothing that would fit has "
            caveat += "a name and enough reviews."
    picks: Picks = {}
    for title in titles:
        picks.setdefault(title.product, []).append(title)
    for title in _spares(ranking, eligible):
        if len(picks) < CARDS:
            picks.setdefault(title.product, [title])
    return picks, caveat


def _flagged(flag: str) -> pl.Expr:
    return col("flags").list.contains(flag)


def _by_price(ranking: Ranked, best: Row, frontier: list[Row], prices: pl.Series) -> Iterator[Title]:
    """`frontier` runs from the best and dearest to the cheapest."""
    average = ranking.scores.average
    bar = min(average + KEPT_LEAD * (best["score"] - average), best["score"])
    close = [row for row in frontier if row["score"] >= bar] or [row for row in frontier if row["score"] > average][:1]
    cheap = [row for row in frontier if row["price"] <= prices.quantile(CHEAP, "higher")]
    value = close[-1] if close else None
    if value in cheap:  # the cheap ones have a title of their own, so a clear saving on the best comes before them
        savings = [row for row in close if row not in cheap and row["price"] <= SAVING * close[0]["price"]]
        value = savings[-1] if savings else cheap[0]
    if value:
        ours, theirs = (points(row["score"], ranking.method) for row in (value, best))
        cheaper = best["market"] == value["market"] and best["price"] > value["price"]
        share = f", at {percent(value['price'] / best['price'])} of its price" if cheaper else ""
        yield Title(value["product_id"], VALUE, f"It scores {ours} to the best’s {theirs}{share}.")
    # Another product is more use to the reader than the same one twice, as long as it is a good one.
    if cheap := [row for row in cheap if row is not value and row["score"] > average] or cheap:
        pick = cheap[0]
        doubt = ", but it is below the average" if pick["score"] < average else ""
        claim = f"Nothing at {money(pick['price'], pick['currency'])} or less scores higher{doubt}."
        yield Title(pick["product_id"], BUDGET, claim)


def _spares(ranking: Ranked, eligible: pl.DataFrame) -> Iterator[Title]:
    """For cards that are left over: the runner-up, then good products that lead on what matters most."""
    good = eligible.filter(col("score") > ranking.scores.average)["product_id"]
    if len(good) > 1:
        yield Title(good[1], "Runner-up", "The next best.")
    known = ranking.feature_scores.filter(col("positive") - col("negative") >= CLEAR).drop_nulls("score")
    known = known.join(eligible, on="product_id", how="semi").sort(-col("score").round(10), "product_id")
    leaders = dict(known.unique("feature", keep="first").select("feature", "product_id").iter_rows())
    for feature in ranking.importance:
        if feature in leaders and leaders[feature] in good:
            yield Title(leaders[feature], f"Best for {feature}", f"It leads on {feature}.", feature)


def reasons(ranking: Ranked, products: pl.DataFrame, picks: Picks) -> list[Row]:
    """Each pick's card. `why` is in phrases, so that each count can open its quotes."""
    cards = []
    for key, titles in picks.items():
        features = ranking.feature_scores.filter(col("product_id") == key, ~col("few"))
        best, worst = products.filter(col("product_id") == key).select("best", "worst").row(0)
        praised = features.filter(col("positive") > col("negative"), col("feature").ne_missing(worst))
        # What sets it apart comes first, unless hardly anyone speaks of that.
        apart = col("feature").eq_missing(best) & (col("positive") * 4 >= col("positive").max())
        praised = praised.sort(col("feature").ne_missing(titles[0].feature), ~apart, -col("positive"), "feature").head(
            2
        )
        why = [
            {"text": titles[0].claim},
            *_evidence(praised, features.filter(col("feature").eq_missing(worst), col("negative") > 1)),
        ]
        quoted = next(iter(praised["feature"]), "overall")
        cards.append({"product": key, "titles": [title.name for title in titles], "why": why, "quoted": quoted})
    return cards


def _evidence(praised: pl.DataFrame, faulted: pl.DataFrame) -> list[Row]:
    """As in "Reviewers praise the screen (212 reviews) and the apps (130), and some fault the price (40)"."""
    phrases: list[Row] = []
    openings = {"positive": " Reviewers praise", "negative": ", but some fault" if praised.height else " Some fault"}
    for side, features in (("positive", praised), ("negative", faulted)):
        for place, (feature, reviews) in enumerate(features.select("feature", side).iter_rows()):
            number = f"{reviews:,}" if phrases else count(reviews, "review")
            words = f"{' and' if place else openings[side]} the {feature} "
            phrases += [{"text": words}, {"text": f"({number})", "feature": feature, "side": side}]
    return [*phrases, {"text": "."}] if phrases else []
