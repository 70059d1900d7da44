"""Names a hazard by the harms that its reviews report, where no one of them speaks for the rest."""

import polars as pl

HARMS = {
    "fire": r"fires?|flames?",
    "smoke": r"smok(?:e[ds]?|ing)",
    "sparks": r"spark(?:s|ed|ing)?|arc(?:ed|ing)",
    "melting": r"melt(?:s|ed|ing)?",
    "burning": r"burn(?:s|t|ed|ing)?|scorch(?:ed|ing)?",
    "explosion": r"explo(?:de[ds]?|ding|sion)|blew up",
    "shocks": r"shock(?:s|ed)?|electrocuted",
}
SPEAKS_FOR_ALL = 0.7  # the share of a hazard's reviews that must name a harm, or one of several, for it to be a title
NAMED = 3  # harms in a title

col = pl.col


def mixed_harms(matches: pl.DataFrame) -> pl.DataFrame:
    """The `point` and `title`, such as "smoke, melting or sparks", of each hazard whose `matches` differ in this."""
    named = (
        pl.when(col("text").str.contains(rf"(?i)\b(?:{words})\b")).then(pl.lit(harm)) for harm, words in HARMS.items()
    )
    rows = matches.select("point", "review", harm=pl.concat_list(named), among=col("review").n_unique().over("point"))
    rows = rows.explode("harm", empty_as_null=False).drop_nulls().unique()
    rows = rows.with_columns(share=pl.len().over("point", "harm") / col("among"))
    rows = rows.filter(
        col("share").max().over("point") < SPEAKS_FOR_ALL,
        col("review").n_unique().over("point") >= SPEAKS_FOR_ALL * col("among"),
    )
    commonest = col("harm").unique(maintain_order=True).head(NAMED).str.join(", ")
    titles = rows.sort("share", "harm", descending=True).group_by("point").agg(title=commonest)
    return titles.with_columns(col("title").str.replace(r", (\w+)$", " or $1"))
