"""The picks and the ranking, drawn for the terminal."""

import polars as pl

from worthit.answer import captions
from worthit.answer.comparison import product_row
from worthit.answer.listing.features import shown_feature
from worthit.answer.listing.standings import GROUPS, shown_product
from worthit.answer.picks.reasons import picks_of
from worthit.answer.ranked import Ranked
from worthit.show.terminal.explanation import key_figures
from worthit.show.terminal.sheet import GOOD, QUIET, TONES, Line, Piece, Sheet
from worthit.wording import count, shorten

TOP, TOP_OF_BAND, TOP_SET_APART = 10, 3, 3
FULL_TITLE, FEATURE_HEADING = 150, 14  # characters

col = pl.col


def draw_ranking(ranking: Ranked, top: int | None = None) -> Sheet:
    sheet = Sheet()
    _picks(sheet, ranking)
    sheet.line((captions.basis(ranking), "bold"))
    shown = [_placed(sheet, ranking, top), *(_set_apart(sheet, ranking, group, top) for group in GROUPS)]
    sheet.line()
    sheet.line((captions.legend(ranking, pl.concat(shown)), QUIET))
    return sheet


def _picks(sheet: Sheet, ranking: Ranked) -> None:
    picks, caveat = picks_of(ranking)
    for pick in picks:
        product = product_row(ranking, pick["id"])
        sheet.line((f"{' · '.join(pick['titles'])}: ", GOOD), (pick["label"], "bold"))
        if pick["name"] and pick["name"] != pick["label"]:
            sheet.line((shorten(pick["name"], FULL_TITLE), QUIET), lead="  ")
        sheet.line(" · ".join(key_figures(product)), lead="  ")
        sheet.line(pick["why"], lead="  ")
        sheet.line()
    if caveat:
        sheet.line((caveat, QUIET))
        sheet.line()


def _placed(sheet: Sheet, ranking: Ranked, top: int | None) -> pl.DataFrame:
    """Draws the first products that have a place, and returns them."""
    products, banded = ranking.products.drop_nulls("place"), ranking.choices.banded
    first = col("place") <= (top or (TOP_OF_BAND if banded else TOP))
    for group in products.partition_by("band", maintain_order=True) if banded else [products]:
        if banded:
            sheet.heading(f"{captions.band_name(group['band'][0])}: {count(group.height, 'product')}")
        else:
            sheet.line()
        _table(sheet, ranking, group.filter(first))
    _more(sheet, products.filter(~first).height)
    return products.filter(first)


def _set_apart(sheet: Sheet, ranking: Ranked, group: str, top: int | None) -> pl.DataFrame:
    """The same for the most reviewed in a group that has no places."""
    products = ranking.products.filter(apart=group)
    first = products.sort("reviews", "product_id", descending=[True, False]).head(top or TOP_SET_APART)
    if products.height:
        sheet.heading(f"{GROUPS[group]}: {products.height:,}")
        _table(sheet, ranking, first)
        _more(sheet, products.height - first.height)
    if products.height and group == "accessory":
        sheet.line(("--keep NAME ranks one with the others.", QUIET), lead="  ")
    return first


def _more(sheet: Sheet, hidden: int) -> None:
    if hidden:
        sheet.line((f"… and {hidden:,} more. --top N shows them.", QUIET), lead="  ")


def _table(sheet: Sheet, ranking: Ranked, products: pl.DataFrame) -> None:
    shown = [shown_product(row, ranking.method) for row in products.to_dicts()]

    def column(key: str) -> list[Piece]:
        return [figures[key] for figures in shown]

    names: list[Piece] = [(label, "bold") for label in products["label"]]
    columns = {">#": column("place"), ranking.summary.noun.title(): names}
    if ranking.by == "value":
        columns[">Value"] = column("value")
    if name := ranking.by_feature:
        cells = products.select("product_id").join(
            ranking.feature_scores.filter(feature=name), on="product_id", maintain_order="left"
        )
        # The space keeps a feature called "Price" or "Score" from taking that column's key.
        columns[f">{shorten(name, FEATURE_HEADING)} "] = [
            shown_feature(row, ranking.method)["text"] for row in cells.to_dicts()
        ]
    columns[">Score"] = column("text")
    for key in ("price", "stars", "reviews"):
        if ranking.products[key].is_not_null().any():
            columns[f">{key.title()}"] = column(key)
    remarks = [[(each["text"], TONES[each["tone"]]) for each in row["features"] + row["flags"]] for row in shown]
    rows = zip(*columns.values(), strict=True)
    sheet.table(list(columns), [Line(cells, below) for cells, below in zip(rows, remarks, strict=True)], flexible=1)
