"""Finds the things that belong together: those that share keys, or are linked directly or through others."""

import polars as pl


def varies(name: str) -> pl.Expr:
    return pl.col(name).min() != pl.col(name).max()


def components(links: pl.DataFrame) -> pl.DataFrame:
    """Given links between whole numbers `a` and `b`, the least `root` that each `node` is connected to."""
    both = pl.concat([links.select(node="a", other="b"), links.select(node="b", other="a")])
    roots = both.select(pl.col("node").unique()).with_columns(root="node")
    while True:
        ends = both.join(roots, "node").join(roots.select(other="node", lower="root"), "other")
        hooks = ends.filter(pl.col("lower") < pl.col("root")).group_by("root").agg(pl.col("lower").min())
        if hooks.is_empty():
            return roots
        # Whole trees hook onto lower ones and are then flattened, so that a long chain takes few rounds.
        while hooks.height:
            roots = roots.join(hooks, "root", "left").select("node", root=pl.coalesce("lower", "root"))
            hooks = roots.select(root="node", lower="root").filter(pl.col("lower") < pl.col("root"))
            hooks = hooks.join(roots, "root", "semi")


def with_largest(held: pl.DataFrame) -> pl.DataFrame:
    """Given each `holder` of a `key`, and its `size`: the rows whose key a larger holder has too, named as `largest`.

    Linking each holder to the largest alone keeps the work linear where hundreds hold one key.
    """
    held = held.filter(pl.col("key").is_duplicated()).unique(["holder", "key"])
    held = held.sort("size", "holder", descending=[True, False])
    return held.with_columns(largest=pl.col("holder").first().over("key")).filter(pl.col("holder") != pl.col("largest"))
