"""Comparisons as evidence on both products, bounded so that they settle close calls and no more."""

import numpy as np
import polars as pl

from worthit.score.tally import Floats, Indices, Tally, once
from worthit.score.trust.reliability import UNKNOWN


@once
def contests(tally: Tally) -> pl.DataFrame:
    """A row for each review and rival that it names. `outcome` is 1, 0 or -1 for the reviewed product.

    `rival` is the rival's number, if it has reviews. All of one author's rows share one vote's `weight`.
    """
    outcome = pl.col("preference").replace_strict({"better": 1, "equal": 0, "worse": -1}, return_dtype=pl.Int32)
    named = (
        tally.comparisons.drop_nulls(["other_product_id", "preference"])
        .unique(["review", "sentence", "other_product_id", "preference"])
        .group_by("review", "other_product_id")
        .agg(outcome=outcome.sum().sign())
    )
    rows = pl.when(pl.col("author").is_null()).then(pl.len().over("review")).otherwise(pl.len().over("author"))
    return (
        tally.beside(named, "product", "product_id", "author", "reliability")
        .filter(pl.col("other_product_id") != pl.col("product_id"))
        .join(tally.products.select(other_product_id="product_id", rival="product"), on="other_product_id", how="left")
        .with_columns(weight=pl.col("reliability") / UNKNOWN / rows)
        .sort("product", "other_product_id", "outcome", "weight")
    )


def owners_edge(tally: Tally, chosen: Indices) -> float:
    """The share of decided comparisons that the reviewed product wins."""
    table = contests(tally)
    outcome, weight = table["outcome"].to_numpy(), table["weight"].to_numpy() * np.isin(table["product"], chosen)
    won, decided = weight[outcome > 0].sum(), weight[outcome != 0].sum()
    guess = tally.settings.owner_wins_contests
    return float((won + tally.settings.owner_wins * guess) / (decided + guess))


def net_wins(tally: Tally, chosen: Indices, strength: Floats, edge: float) -> Floats:
    """Wins less losses for each chosen product, from -1 to 1. `strength` is 0 to 1, and a half is average."""
    settings, outsider = tally.settings, len(chosen)
    places = np.full(tally.products.height + 1, outsider)
    places[chosen] = np.arange(len(chosen))
    table = contests(tally)
    owner, rival = places[table["product"].to_numpy()], places[table["rival"].fill_null(len(places) - 1).to_numpy()]
    outcome, weight = table["outcome"].to_numpy(), table["weight"].to_numpy() * (owner != outsider)
    # Owners mostly side with their purchase. Counted plainly, that would sink whichever product is named most.
    weight = 2 * weight * np.select([outcome > 0, outcome < 0], [1 - edge, edge])
    winner, loser = np.where(outcome > 0, owner, rival), np.where(outcome > 0, rival, owner)
    strength = np.append(strength, 0.5)
    won = np.bincount(winner, 2 * weight * strength[loser], outsider + 1)[:-1]
    lost = np.bincount(loser, 2 * weight * (1 - strength[winner]), outsider + 1)[:-1]
    net: Floats = (won - lost) / (won + lost + settings.half_comparisons)
    return net
