"""What is said of a product up close, but for the quotes. It is worked out for many at once, as the report needs."""

from collections.abc import Sequence

import polars as pl

from worthit.answer.captions import band_name
from worthit.answer.explanation.steps import in_order, steps
from worthit.answer.figures import Row, months, points, score_or_counts
from worthit.answer.quotes.topics import discounted_reviews
from worthit.answer.ranked import Ranked
from worthit.score.insight import fixes, parts, trend
from worthit.wording import count

TREND_METHOD = "evidence"  # a trend is on this method's scale, whichever ranks the products
# By the trend of a feature's share of complaints. A steady share goes unsaid, as their number may still have grown.
TRENDS = {"rising": "Opinion of it is getting worse.", "falling": "Opinion of it is getting better."}

col = pl.col


def details(ranking: Ranked, ids: Sequence[str]) -> dict[str, Row]:
    """By id. The keys are fields of an `Explanation`."""
    scores, asked = ranking.scores, col("product_id").is_in(list(ids))
    discounted = discounted_reviews(ranking, ids)
    reasons = discounted.group_by("product_id", "reason").len("reviews")
    tables = {
        "parts": parts(scores, ids),
        "fixes": fixes(scores, ids).filter(~col("feature").is_in(ranking.shop_features)),
        "trend": trend(scores, ids).drop("keys"),
        "discounts": reasons.sort("reviews", "reason", descending=[True, False]),
    }
    listed = {name: table.rows_by_key("product_id", named=True) for name, table in tables.items()}
    features = ranking.feature_scores.filter(asked).rows_by_key("product_id", named=True)
    discounted_counts = dict(discounted.group_by("product_id").agg(col("review").n_unique()).iter_rows())
    peers = col("place").count().over("band") if ranking.choices.banded else col("place").count()
    found = {}
    for product in ranking.products.with_columns(among=peers).filter(asked).iter_rows(named=True):
        key = product["product_id"]
        own = {name: rows.get(key, []) for name, rows in listed.items()}
        its_features = {row["feature"]: row for row in features.get(key, ())}
        found[key] = own | {
            "among": product["among"],
            "standing": "" if ranking.products.height == 1 else _standing(product, ranking.choices.banded),
            "parts": in_order(own["parts"]),
            "steps": steps(own["parts"], product["score"], ranking.method) if product["scored"] else [],
            "fixes": [fix | {"text": _fix(fix, its_features[fix["feature"]], ranking.method)} for fix in own["fixes"]],
            "trend": [_period(row) for row in own["trend"]],
            "discounted": discounted_counts.get(key, 0),
        }
    return {key: found[key] for key in ids}


def _standing(product: Row, banded: bool) -> str:
    if product["place"] is None:
        return "Set apart, and not ranked"
    band = f" ({band_name(product['band']).lower()})" if banded else ""
    return f"#{product['place']:,} of {product['among']:,}{band}"


def _fix(fix: Row, feature: Row, method: str) -> str:
    """What follows the number of complaints. It gives the figures of the product's own card, or none."""
    praise = f", and praise in {count(feature['positive'], 'review')}." if feature["positive"] else ", and no praise."
    sentences = [praise]
    if feature["scored"]:
        average = f", against an average of {points(feature['average'], method)}" if feature["lead"] else ""
        sentences.append(f"It scores {points(feature['score'], method)}{average}.")
    if fix["trend"] in TRENDS:
        sentences.append(TRENDS[fix["trend"]])
    return " ".join(sentences)


def _period(row: Row) -> Row:
    scored = not row["few"]
    text = score_or_counts(row | {"scored": True}, TREND_METHOD)["text"] if scored else "too few reviews"
    return row | {"label": months(row["first"], row["last"]), "scored": scored, "text": text}
