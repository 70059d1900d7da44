"""Holds a ranking's figures against its own counts. Tests run this on made-up shops, and benchmarks on real ones."""

import polars as pl

from worthit.score.insight import fixes, parts, trend

col = pl.col


def contradictions(scores):
    """How often each rule is broken, by name. Rules that hold are left out."""
    found = _of_order(scores) | _of_features(scores) | _of_explanations(scores)
    return {rule: count for rule, count in found.items() if count}


def _of_order(scores):
    products = scores.products.with_columns(accessory=col("accessory_reason").is_not_null())
    members = products.filter(~col("accessory"))
    little_known = col("flags").list.contains("few_reviews")
    well_known = members.filter(~little_known, ~col("mostly_prior"))
    placed = members.filter(~col("thin"))
    shown = placed.filter(~col("mostly_prior"))["score"].mean()
    apart = 2 * col("accessory") + col("thin")
    return {
        "set apart, but not last": products.filter(apart.diff() < 0, col("rank") > 1).height,
        "few reviews, but a place": placed.filter(little_known).height * (well_known.height >= 3),
        "set apart, but on the frontier": products.filter(apart > 0, col("flags").list.contains("frontier")).height,
        "nothing has a place": members.height > 0 and placed.is_empty(),
        "the average is not that of the scores shown": shown is not None and abs(shown - scores.average) > 1e-9,
    }


def _of_features(scores):
    shown = scores.features.filter(~col("few")).drop_nulls("score")
    lead, points = col("positive") - col("negative"), (100 * col("score")).round() - 50
    wrong = pl.when(lead == 0).then(points.abs() > 5).otherwise(lead * points <= 0)
    return {
        "a feature's score belies its counts": shown.filter(wrong).height,
        "a score is outside its interval": shown.filter(~col("score").is_between("low", "high")).height,
    }


def _of_explanations(scores):
    ids, keys = scores.products["product_id"].to_list(), ["product_id", "feature"]
    steps = parts(scores, ids)
    sums = steps.group_by("product_id").agg(col("amount").sum()).join(scores.products, on="product_id")
    of_features = steps.join(scores.features, on=keys)
    unspoken = steps.filter(col("label").str.starts_with("Too few mentions"))
    to_fix = fixes(scores, ids)
    faulted = scores.features.filter(~col("few"), col("negative") >= 2)
    ends = trend(scores, ids).group_by("product_id").agg(change=col("score").last() - col("score").first())
    falling = scores.products.filter(col("flags").list.contains("falling")).join(ends, on="product_id")
    return {
        "the parts don't add up": sums.filter((col("amount") - col("score")).abs() > 1e-9).height,
        "a step belies its counts": of_features.filter(col("amount") * (col("positive") - col("negative")) < 0).height,
        "a gain on too few mentions": pl.concat([of_features.filter("few")["amount"], unspoken["amount"]]).gt(0).sum(),
        "complaints, but nothing to fix": faulted.join(to_fix, on=keys, how="anti").height,
        "falling, but the trend doesn't": falling.filter(col("change") >= 0).height,
    }
