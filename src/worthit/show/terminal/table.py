"""The ranking and its evaluation as tables for the terminal."""

from typing import Any

import polars as pl

from worthit.answer.explanation import Evaluation
from worthit.answer.figures import NONE, money, percent, scored, stars
from worthit.answer.ranked import Ranked
from worthit.score.flags import FLAGS
from worthit.score.methods.registry import method_named
from worthit.show.terminal.sheet import BAD, GOOD, NOTE, QUIET, Piece, Row, Sheet
from worthit.wording import count, shorten

TOP, TOP_OF_BAND, ACCESSORIES = 10, 3, 3


def draw_ranking(ranking: Ranked, top: int | None = None) -> Sheet:
    sheet, banded = Sheet(), ranking.choices.banded
    sheet.line((_title(ranking), "bold"))
    apart = pl.col("flags").list.contains("accessory")
    products, accessories = ranking.products.filter(~apart), ranking.products.filter(apart)
    if products.is_empty():
        products, accessories = accessories, products
    shown = pl.col("rank") <= (top or (TOP_OF_BAND if banded else TOP))
    for group in products.partition_by("band", maintain_order=True) if banded else [products]:
        if banded:
            band = group["band"][0]
            sheet.heading(f"{f'Priced {band}' if band else 'No price'}: {count(group.height, 'product')}")
        else:
            sheet.line()
        _rows(sheet, ranking, group.filter(shown))
    if hidden := products.filter(~shown).height:
        sheet.line((f"… and {hidden:,} more. --top N shows them.", QUIET), lead="  ")
    if accessories.height:
        sheet.heading(f"Set apart, as each may be a part or accessory: {accessories.height:,}")
        most_reviewed = accessories.sort("reviews", "product_id", descending=[True, False])
        _rows(sheet, ranking, most_reviewed.head(top or ACCESSORIES).sort("rank", maintain_order=True), remarks=False)
    sheet.line()
    sheet.line((_legend(ranking, products.filter(shown)), QUIET))
    return sheet


def draw_evaluation(evaluation: Evaluation) -> Sheet:
    def agreement(row: dict[str, Any]) -> str:
        if row["spearman"] is None:
            return NONE
        return f"{row['spearman']:.2f}" + ("" if row["low"] is None else f" ({row['low']:.2f} to {row['high']:.2f})")

    def overlap(row: dict[str, Any]) -> list[str]:
        return [f"{row['products']:,}", percent(row["top10"]), percent(row["top20"])]

    sheet, rows = Sheet(), evaluation.rankings
    sheet.line(("Agreement with the experts", "bold"))
    sheet.line()
    header = ("Ranked by", ">Products", ">Top 10%", ">Top 20%", "Spearman (90% interval)")
    sheet.table(header, [Row([row["ranking"].replace("_", " "), *overlap(row), agreement(row)]) for row in rows])
    bands: dict[str, dict[str, str]] = {}
    for row in rows:
        for band in row["bands"] or ():
            cell = f"{percent(band['top10'])} / {percent(band['top20'])}"
            bands.setdefault(band["band"] or "no price", {})[row["ranking"]] = cell
    if len(bands) > 1:
        names = [row["ranking"] for row in rows]
        sheet.heading("In each price band, top 10% / top 20%")
        cells = [Row([band, *(found.get(name, NONE) for name in names)]) for band, found in bands.items()]
        sheet.table(["Band", *(f">{name.replace('_', ' ')}" for name in names)], cells)
    if unknown := evaluation.unknown:
        sheet.line()
        listed = shorten(", ".join(unknown), 200)
        sheet.line(
            (f"Left out {len(unknown):,} of the experts' products, which fit no one product here: {listed}", NOTE)
        )
    sheet.line()
    meaning = (
        "Top 10% is the share of a ranking's top tenth that the experts also pick, averaged over price bands. "
        "Spearman is 1 for the experts' own order, and 0 for no relation."
    )
    sheet.line((meaning, QUIET))
    return sheet


def _title(ranking: Ranked) -> str:
    summary, by = ranking.summary, ranking.by
    things = count(summary.products, summary.noun)
    order = {"score": "", "value": " by value for money"}.get(by, f" by {by.removeprefix('feature:')}")
    period = f" since {ranking.choices.since}" if ranking.choices.since else ""
    period += f" up to {ranking.as_of}" if ranking.as_of else ""
    return f"{things} ranked{order} from {count(summary.reviews, 'review')}{period}"


def _rows(sheet: Sheet, ranking: Ranked, products: pl.DataFrame, remarks: bool = True) -> None:
    method, rows = ranking.method, products.to_dicts()
    columns: dict[str, list[Piece]] = {
        ">#": [str(row["rank"]) if remarks else "" for row in rows],
        ranking.summary.noun.title(): [(row["label"], "bold" if remarks else "") for row in rows],
    }
    if ranking.by == "value":
        columns[">Value"] = [NONE if row["value"] is None else f"{row['value']:.2f}" for row in rows]
    elif ranking.by != "score":
        name = ranking.by.removeprefix("feature:")
        on = products.select("product_id").join(
            ranking.feature_scores.filter(pl.col("feature") == name), on="product_id", maintain_order="left"
        )
        columns[f">{shorten(name, 14)} "] = ["too few" if row["few"] else scored(row, method) for row in on.to_dicts()]
    columns[">Score"] = [scored(row, method) for row in rows]
    if ranking.products["price"].is_not_null().any():
        columns[">Price"] = [money(row["price"], row["currency"]) for row in rows]
    if ranking.products["stars"].is_not_null().any():
        columns[">Stars"] = [stars(row["stars"]) for row in rows]
    columns[">Reviews"] = [f"{row['reviews']:,}" for row in rows]
    lines = zip(rows, zip(*columns.values(), strict=True), strict=True)
    sheet.table(list(columns), [Row(cells, _remarks(row) if remarks else ()) for row, cells in lines], flexible=1)


def _remarks(row: dict[str, Any]) -> list[Piece]:
    features: list[Piece] = [
        (f"{end}: {row[end]}", style) for end, style in (("best", GOOD), ("worst", BAD)) if row[end]
    ]
    return features + [(FLAGS[flag], QUIET if flag == "frontier" else NOTE) for flag in row["flags"]]


def _legend(ranking: Ranked, shown: pl.DataFrame) -> str:
    sentences = [method_named(ranking.method).meaning]
    if shown["low"].is_not_null().any():
        sentences.append("In brackets is where it lies with 90% chance.")
    if set(weights := ranking.scores.weights) != {"overall"}:
        sentences.append(f"Weights: {', '.join(f'{name} {weight:g}' for name, weight in weights.items())}.")
    if ranking.by == "value":
        sentences.append("Value is score ÷ (price ÷ the range's highest price); products with few reviews come last.")
    if shown["name_guess"].is_not_null().any():
        sentences.append("A name with “?” is a guess from the reviews.")
    return " ".join(sentences)
