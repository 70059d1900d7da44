"""Prices: bands, value for money and the frontier. Prices in different currencies are never compared."""

from itertools import pairwise

import polars as pl

EDGES = (0, 1, 2, 3, 4, 5, 7, 10)  # Zhang's bands for cameras (Table 4), in hundreds of dollars
MEDIAN = 1.8  # of those cameras' prices, in the same unit
ROUND_STEPS = (1, 2, 5, 10)


def price_bands(products: pl.DataFrame) -> pl.DataFrame:
    """Adds `band`, its lower edge as `floor`, and `market`, the currency in which a price is compared.

    Zhang's edges are scaled by the round number that suits the market's median. A band includes its lower edge.
    """
    currencies = products.filter(pl.col("price") > 0)["currency"].drop_nulls().unique()
    # A bare number beside prices in a single currency is in that currency.
    market = pl.col("currency").fill_null(currencies[0] if len(currencies) == 1 else "")
    products = products.with_columns(price=pl.when(pl.col("price") > 0).then("price"), market=market)

    wanted = pl.col("price").median().over("market") / MEDIAN
    decade = 10.0 ** wanted.log10().floor()
    # The nearest step in ratio: the boundary between two is their geometric mean.
    nearest = (pl.when(wanted / decade < (low * high) ** 0.5).then(low) for low, high in pairwise(ROUND_STEPS))
    products = products.with_columns(unit=decade * pl.coalesce(*nearest, ROUND_STEPS[-1]))
    edges = [(pl.col("unit") * edge).round(9) for edge in EDGES]
    products = products.with_columns(
        floor=pl.max_horizontal(pl.when(pl.col("price") >= edge).then(edge) for edge in edges),
        ceiling=pl.min_horizontal(pl.when(pl.col("price") < edge).then(edge) for edge in edges),
    )
    floor, ceiling = (pl.col(edge).cast(pl.String).str.strip_suffix(".0") for edge in ("floor", "ceiling"))
    band = floor + ("-" + ceiling).fill_null("+")
    if len(currencies) > 1:
        band = (band + " " + pl.col("market")).str.strip_chars_end()
    return products.with_columns(band=band).drop("unit", "ceiling")


def value(together: list[str]) -> pl.Expr:
    """Xu's cost-effectiveness, among the products that agree in these columns."""
    return pl.col("score") / (pl.col("price") / pl.col("price").max().over(together))


def on_frontier() -> pl.Expr:
    """Nothing at the same price or less scores higher. What is set apart is no alternative."""
    on_offer = ~pl.col("accessory") & ~pl.col("thin") & pl.col("price").is_not_null()
    score = pl.when(on_offer).then(pl.col("score").round(10))
    best_so_far = score.cum_max().over("market", order_by=[pl.col("price"), -score])
    return score >= best_so_far
