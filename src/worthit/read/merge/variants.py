"""Variants are one product: listings with one parent, or that share their reviews."""

import polars as pl

from worthit.read.merge.groups import components

col = pl.col
SHARED_REVIEWS = 5
WIDEST = 300  # a text under more listings than this links them only by itself, since pairs grow as the square


def merge(listings: pl.DataFrame, reviews: pl.DataFrame) -> pl.DataFrame:
    """For each `listing`, its `product_id` and how many `reviews` it has."""
    held = reviews.filter("has_text").select("same", listing="product_id").unique()
    parents = listings.drop_nulls("parent_id").filter(col("standing") == col("standing").max().over("product_id"))
    stated = pl.concat(
        [
            parents.select(a="product_id", b="parent_id"),
            listings.select(a="product_id", b="variants").explode("b").drop_nulls(),
        ]
    )
    real = pl.concat([listings["product_id"], listings["variants"].explode().drop_nulls()])
    nodes = pl.concat([real, stated["b"]]).unique().sort().to_frame("listing").with_row_index("node")
    nodes = nodes.join(held.group_by("listing").len("reviews"), "listing", "left").with_columns(
        col("reviews").fill_null(0)
    )
    number = nodes.select("listing", "node")
    stated = stated.join(number, left_on="a", right_on="listing").join(number, left_on="b", right_on="listing")
    links = pl.concat([stated.select(a="node", b="node_right"), _sharing(held.join(nodes, "listing"), nodes)])
    nodes = nodes.join(components(links), "node", "left").with_columns(col("root").fill_null(col("node")))
    # A listing that is only named as another's variant never gives the product its id.
    described = col("listing").is_in(listings["product_id"].implode())
    leads = col("listing").is_in(listings.filter(col("variants").list.len() > 0)["product_id"].implode())
    nodes = nodes.filter(col("listing").is_in(real.implode())).with_columns(described=described, leads=leads)
    nodes = nodes.sort("reviews", "leads", "described", "listing", descending=[True, True, True, False])
    return nodes.select("listing", "reviews", product_id=col("listing").first().over("root"))


def _sharing(held: pl.DataFrame, nodes: pl.DataFrame) -> pl.DataFrame:
    sets = held.filter(col("same").is_duplicated()).group_by("same").agg(col("node").sort(), least=col("reviews").min())
    sets = sets.group_by("node").agg(col("least").first(), shared=pl.len())
    enough = (col("shared") >= SHARED_REVIEWS) | (2 * col("shared") > col("least"))
    whole = sets.filter(enough).select(a=col("node").list.first(), b="node").explode("b")
    pairs = sets.filter(col("node").list.len() <= WIDEST).select("shared", a="node", b="node")
    pairs = pairs.explode("a").explode("b").filter(col("a") < col("b"))
    pairs = pairs.group_by("a", "b").agg(col("shared").sum())
    sizes = nodes.select("node", "reviews")
    pairs = pairs.join(sizes, left_on="a", right_on="node").join(sizes, left_on="b", right_on="node")
    pairs = pairs.with_columns(least=pl.min_horizontal("reviews", "reviews_right"))
    return pl.concat([whole, pairs.filter(enough).select("a", "b")])
