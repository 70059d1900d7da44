"""Connected components: things that are linked, directly or through others."""

import polars as pl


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
