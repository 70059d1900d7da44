"""The answer on the first screen: the best product, the best for the money and the best cheap one, and why."""

from typing import TYPE_CHECKING, Any

import polars as pl

from worthit.quotes import POOL
from worthit.show.figures import money, percent, points
from worthit.show.web.topics import shown_quotes
from worthit.wording import count

if TYPE_CHECKING:
    from worthit.ranking import Ranking

Row = dict[str, Any]
Picks = dict[str, list[tuple[str, str]]]  # product id: its titles, each with the sentence that earns it

CARDS = 3
KEPT_LEAD = 2 / 3  # of the best's lead over the average, which the best for the money must keep
CHEAP = 1 / 3  # the share of products that count as cheap

col = pl.col


def choose(ranking: "Ranking", products: pl.DataFrame, market: object) -> tuple[Picks, str]:
    """The picks, and what a reader should know about any that is missing. One product may earn several titles."""
    sound = ~col("flags").list.contains("accessory") & ~col("flags").list.contains("few_reviews") & col("named")
    products = products.drop_nulls("score").sort(-col("score").round(10), maintain_order=True)
    eligible = products.filter(sound)
    if eligible.is_empty():
        least = count(ranking.scores.tally.settings.few_reviews, "review")
        return {}, f"There is too little to go on for a pick, which needs a name and at least {least}."
    best = eligible.row(0, named=True)
    alternatives = products.filter(~col("flags").list.contains("accessory"))
    passed_over = alternatives["product_id"][0] != best["product_id"]
    among = "that have a name and enough reviews" if passed_over else ""
    lead = f"The highest score of the {(eligible if passed_over else alternatives).height:,} {among}".rstrip()
    titles = [(best, "Best overall", f"{lead}." if alternatives.height > 1 else "The only one ranked.")]

    caveat = "No product has a price, so there is no pick for the money."
    if market is not None:
        priced = alternatives.filter(col("market") == market)
        by_price = _by_price(ranking, best, eligible.filter(col("market") == market), priced["price"])
        titles += by_price
        missing = [title for title in ("for the money", "cheap one") if not any(title in t[1] for t in by_price)]
        caveat = (
            f"There is no best {' or best '.join(missing)}: the products that nothing cheaper beats "
            "lack a name or enough reviews, or don't qualify on score or price."
        ) * bool(missing)

    picks: Picks = {}
    for product, title, sentence in titles:
        picks.setdefault(product["product_id"], []).append((title, sentence))
    _fill_up(ranking, eligible, picks)
    return picks, caveat


def _by_price(ranking: "Ranking", best: Row, eligible: pl.DataFrame, prices: pl.Series) -> list[tuple[Row, str, str]]:
    frontier = eligible.filter(col("flags").list.contains("frontier")).to_dicts()  # the dearest and best first
    average, titles = ranking.scores.average, []
    bar = min(average + KEPT_LEAD * (best["score"] - average), best["score"])
    close = [row for row in frontier if row["score"] >= bar] or [row for row in frontier if row["score"] > average][:1]
    value = close[-1] if close else None
    if value:
        sentence = "Nothing cheaper comes close."
        if value["product_id"] != best["product_id"]:
            ours, theirs = (points(row["score"], ranking.method) for row in (value, best))
            cheaper = best["market"] == value["market"] and best["price"] > value["price"]
            share = f", at {percent(value['price'] / best['price'])} of its price" if cheaper else ""
            sentence = f"It scores {ours} to the best’s {theirs}{share}."
        titles.append((value, "Best for the money", sentence))
    cheap = [row for row in frontier if row["price"] <= prices.quantile(CHEAP, "higher")]
    # Another product is more use to the reader than the same one twice, as long as it is a good one.
    cheap = [row for row in cheap if row is not value and row["score"] > average] or cheap
    if cheap:
        sentence = f"Nothing at {money(cheap[0]['price'], cheap[0]['currency'])} or less scores higher"
        sentence += ", but it is below the average." if cheap[0]["score"] < average else "."
        titles.append((cheap[0], "Best cheap one", sentence))
    return titles


def _fill_up(ranking: "Ranking", eligible: pl.DataFrame, picks: Picks) -> None:
    """Spare cards go to the runner-up, and to good products that lead on what matters most."""
    good = eligible.filter(col("score") > ranking.scores.average)
    if len(picks) < CARDS and good.height > 1 and good["product_id"][1] not in picks:
        picks[good["product_id"][1]] = [("Runner-up", "The next best.")]
    known = ranking.feature_scores.filter(~col("few")).drop_nulls("score").join(eligible, on="product_id", how="semi")
    leaders = known.sort(-col("score").round(10), "product_id").unique("feature", keep="first", maintain_order=True)
    leader_on = dict(leaders.join(good, on="product_id", how="semi").select("feature", "product_id").iter_rows())
    for feature in ranking.importance:
        if len(picks) < CARDS and feature in leader_on and leader_on[feature] not in picks:
            picks[leader_on[feature]] = [
                (f"Best for {feature}", f"No well-reviewed product scores higher on {feature}.")
            ]


def reasons(ranking: "Ranking", products: pl.DataFrame, picks: Picks) -> list[Row]:
    """Each pick's card. `why` is in phrases, so that each count can open its quotes."""
    quotes = ranking.quotes.best(list(picks), 1, POOL // 2) if picks else {}
    cards = []
    for key, titles in picks.items():
        features = ranking.feature_scores.filter(col("product_id") == key, ~col("few"))
        best, worst = products.filter(col("product_id") == key).select("best", "worst").row(0)
        praised = features.filter(col("positive") > col("negative"), col("feature").ne_missing(worst))
        praised = praised.sort(col("feature").ne_missing(best), -col("positive"), "feature").head(2)
        why = [{"text": f"{titles[0][1]} "}, *_evidence(praised, features.filter(col("feature").eq_missing(worst)))]
        found = (quotes.get((key, name, "positive")) for name in (*praised["feature"], "overall"))
        quote = shown_quotes(ranking, {"": next(filter(None, found), [])})[""]
        cards.append(
            {"product": key, "titles": [title for title, _ in titles], "why": why, "quote": next(iter(quote), None)}
        )
    return cards


def _evidence(praised: pl.DataFrame, faulted: pl.DataFrame) -> list[Row]:
    """As in "212 reviews praise the screen and 130 the apps; 40 fault the price"."""
    phrases: list[Row] = []
    for side, verb, features in (("positive", "praise", praised), ("negative", "fault", faulted)):
        for place, (feature, reviews) in enumerate(features.select("feature", side).iter_rows()):
            number = f"{reviews:,}" if phrases else count(reviews, "review")
            joint = [{"text": " and " if place else "; "}] if phrases else []
            rest = f" the {feature}" if place else f" {verb}{'s' * (reviews == 1)} the {feature}"
            phrases += [*joint, {"text": number, "feature": feature, "side": side}, {"text": rest}]
    return [*phrases, {"text": "."}] if phrases else []
