"""Results as JSON, CSV and Parquet, made a piece at a time so that large ones needn't fit in memory."""

import json
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from worthit.show.export.endings import RANKING
from worthit.show.export.files import format_of, replacing
from worthit.wording import CONTROLS

if TYPE_CHECKING:
    from worthit.api.ranking import Ranking

SLICE = 2_000  # products
PLACES = 12  # beyond these, sums vary with the order of adding
PRODUCT_KEYS = (
    "rank", "product_id", "name", "name_guess", "brand", "variants", "price", "currency", "band", "score", "low",
    "high", "overall", "value", "reviews", "stars", "flags", "best", "worst",
)  # fmt: skip
FEATURE_KEYS = ("score", "low", "high", "positive", "negative", "few")

to_json = partial(json.dumps, ensure_ascii=False, allow_nan=False, default=str)


def ranking_dict(ranking: "Ranking", top: int | None = None) -> dict[str, Any]:
    return _head(ranking) | {"products": [entry for entries in _entries(ranking, top) for entry in entries]}


def ranking_bytes(ranking: "Ranking", format: str, top: int | None = None) -> Iterator[bytes]:
    """The ranking as `table`, `json`, `csv` or `html`."""
    if format == "json":
        head = "".join(f"{to_json(key)}: {to_json(value)},\n " for key, value in _head(ranking).items())
        yield f'{{{head}"products": ['.encode()
        for place, entries in enumerate(_entries(ranking, top)):
            yield (("," if place else "") + ",".join(f"\n  {to_json(entry)}" for entry in entries)).encode()
        yield b"\n ]}\n"
    elif format == "csv":
        yield from table_bytes([_wide(ranking, top)], "csv")
    elif format == "html":
        from worthit.show.page import report

        yield report(ranking).encode()
    else:
        from worthit.show.terminal.table import draw_ranking

        yield draw_ranking(ranking, top).plain().encode()


def save_ranking(ranking: "Ranking", path: Path, top: int | None = None) -> None:
    format = format_of(path, RANKING)
    with replacing(path, ranking.study.corpus.files) as file:
        file.writelines(ranking_bytes(ranking, format, top))


def table_bytes(batches: Iterable[pl.DataFrame], format: str) -> Iterator[bytes]:
    """One table, given in batches, as `jsonl`, `csv` or `parquet`."""
    if format == "parquet":
        yield from _parquet(batches)
        return
    for place, batch in enumerate(batches):
        text = batch.write_ndjson() if format == "jsonl" else _cells(batch).write_csv(include_header=not place)
        yield text.encode()


def _cells(table: pl.DataFrame) -> pl.DataFrame:
    """Spreadsheets run a cell that starts like a formula. The reader takes the guarding apostrophe off again."""

    def guarded(text: pl.Expr) -> pl.Expr:
        return text.str.replace_all(CONTROLS, "").replace("", None).str.replace(r"^('*[=+\-@\t\r])", "'$1")

    table = table.with_columns(pl.col(pl.List(pl.String)).list.join("|")).with_columns(guarded(pl.col(pl.String)))
    table.columns = pl.DataFrame({"name": table.columns}).select(guarded(pl.col("name")))["name"].to_list()
    return table


def _parquet(batches: Iterable[pl.DataFrame]) -> Iterator[bytes]:
    with tempfile.TemporaryDirectory(prefix="worthit-") as folder:
        parts: list[Path] = []
        for batch in batches:
            parts.append(Path(folder, f"{len(parts)}.arrow"))
            batch.write_ipc(parts[-1])
        whole = Path(folder, "whole.parquet")
        pl.scan_ipc(parts, glob=False).sink_parquet(whole, row_group_size=20_000)
        with whole.open("rb") as file:
            yield from iter(partial(file.read, 1 << 22), b"")


def _head(ranking: "Ranking") -> dict[str, Any]:
    summary, edges = ranking.summary, ranking.scores.edges
    terms = {feature.name: list(feature.terms) for feature in ranking.features}
    return {
        "method": ranking.method,
        "miner": ranking.miner,
        "as_of": ranking.as_of and ranking.as_of.isoformat(),
        "by": ranking.by,
        "weights": dict(ranking.scores.weights),
        "summary": {
            key: getattr(summary, key) for key in ("rows", "reviews", "skipped", "products", "notes", "unlinked")
        },
        "features": {
            name: {"importance": round(share, PLACES), "terms": terms[name]}
            for name, share in ranking.importance.items()
        },
    } | ({} if edges is None else {"edges": edges.to_dicts()})


def _listed(ranking: "Ranking", top: int | None) -> pl.DataFrame:
    products = ranking.products if top is None else ranking.products.filter(pl.col("rank") <= top)
    return _rounded(products.select(*PRODUCT_KEYS, *ranking.scores.details)).rename({"product_id": "id"})


def _rounded(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(pl.col(pl.Float64).round(PLACES))


def _entries(ranking: "Ranking", top: int | None) -> Iterator[list[dict[str, Any]]]:
    for products in _listed(ranking, top).iter_slices(SLICE):
        entries = {
            entry["id"]: entry | {"features": dict.fromkeys(ranking.importance)} for entry in products.to_dicts()
        }
        rows = _rounded(ranking.feature_scores.filter(pl.col("product_id").is_in(products["id"].implode())))
        for product_id, feature, figures in rows.select("product_id", "feature", pl.struct(FEATURE_KEYS)).iter_rows():
            entries[product_id]["features"][feature] = figures
        yield list(entries.values())


def _wide(ranking: "Ranking", top: int | None) -> pl.DataFrame:
    """A column for each feature's score, left empty where it rests on too few mentions."""
    table = _listed(ranking, top)
    known = _rounded(ranking.feature_scores.filter(~pl.col("few")))
    for name in ranking.importance:
        column = known.filter(pl.col("feature") == name).select(id="product_id", **{f"feature:{name}": "score"})
        table = table.join(column, on="id", how="left", maintain_order="left")
    return table
