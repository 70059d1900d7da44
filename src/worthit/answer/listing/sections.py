"""Which parts of a page have enough in them to be worth a reader's time."""

import polars as pl

from worthit.answer.ranked import Ranked

CHARTED = 3  # products with a price and a score
COMPARED = 5  # reviews that prefer one product to another, for a list of contests
IN_LEAGUE = 15  # the same, for a league table

col = pl.col


def is_about_one(ranking: Ranked) -> bool:
    """The reviews are of one product, or the user named one. One that is merely left over is still a ranking."""
    return ranking.products.height == 1 and (ranking.scores.tally.products.height == 1 or bool(ranking.choices.match))


def worth_showing(ranking: Ranked) -> dict[str, bool]:
    """A chart that the user's own price range has emptied stays, so that the range is seen to be the cause."""
    several = ranking.products.height > 1
    charted = ranking.products.filter("scored", col("apart").is_null(), col("price").is_not_null()).height
    compared = int(ranking.records["wins"].sum())
    return {
        "ranking": not is_about_one(ranking),
        "prices": charted >= CHARTED or (ranking.choices.price is not None and not is_about_one(ranking)),
        "features": several and not ranking.feature_scores["few"].all(),
        "rivals": compared >= COMPARED,
        "league": compared >= IN_LEAGUE,
        "compare": several,
    }
