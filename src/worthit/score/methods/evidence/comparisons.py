"""Comparisons as evidence on both products, bounded so that they settle close calls and no more."""

import numpy as np
import polars as pl

from worthit.score.contests import contests, models
from worthit.score.tally import TRUST, Floats, Indices, Tally, once


@once
def _votes(tally: Tally) -> pl.DataFrame:
    """A row for each review and listing of a rival that it names. `rival` is that listing's number, if it has reviews.

    All of one author's rows share one vote's `weight`. A family is too wide to say anything of one product.
    """
    named = tally.beside(contests(tally).filter(~pl.col("is_family")), "author", "reliability")
    rows = pl.when(pl.col("author").is_null()).then(pl.len().over("review")).otherwise(pl.len().over("author"))
    listings = models(tally).filter(pl.col("reviews") > 0).select(listing="product_id", rival="model")
    return (
        named.with_columns(weight=TRUST / rows)
        .join(listings.with_columns(listings=pl.len().over("rival")), on="rival", how="left")
        .select(
            "product",
            "outcome",
            product_id=pl.coalesce("listing", "rival"),
            weight=pl.col("weight") / pl.col("listings").fill_null(1),
        )
        .join(tally.products.select("product_id", rival="product"), on="product_id", how="left")
        .sort("product", "product_id", "outcome", "weight")
    )


def owners_edge(tally: Tally, chosen: Indices) -> float:
    """The share of decided comparisons that the reviewed product wins."""
    table = _votes(tally)
    outcome, weight = table["outcome"].to_numpy(), table["weight"].to_numpy() * np.isin(table["product"], chosen)
    won, decided = weight[outcome > 0].sum(), weight[outcome != 0].sum()
    assumed = tally.settings.owner_wins_contests
    return float((won + tally.settings.owner_wins * assumed) / (decided + assumed))


def net_wins(tally: Tally, chosen: Indices, strength: Floats, edge: float) -> Floats:
    """Wins less losses for each chosen product, from -1 to 1. `strength` is 0 to 1, and a half is average."""
    settings, outsider = tally.settings, len(chosen)  # all that aren't chosen share one last place, of average strength
    places = np.full(tally.products.height + 1, outsider)
    places[chosen] = np.arange(len(chosen))
    table = _votes(tally)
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
