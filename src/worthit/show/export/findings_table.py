"""Findings as CSV, a row each."""

from typing import Any

import polars as pl

from worthit.answer.findings.findings import Findings, sections
from worthit.show.export.formats import table_bytes

_COLUMNS: dict[str, Any] = {
    **dict.fromkeys(("product", "side", "text", "feature"), pl.String),
    "reviews": pl.Int64,
    **dict.fromkeys(("share", "others"), pl.Float64),
    **dict.fromkeys(("hazard", "shop"), pl.Boolean),
    "after_months": pl.Float64,
    "change_date": pl.Date,
    **dict.fromkeys(("change_before", "change_after"), pl.Float64),
    **dict.fromkeys(("segments", "quotes", "review_ids"), pl.List(pl.String)),
}


def findings_csv(found: Findings) -> bytes:
    return b"".join(table_bytes([_table(found)], "csv"))


def _table(found: Findings) -> pl.DataFrame:
    rows = [
        vars(finding)
        | {"product": found.product, "quotes": [quote.text for quote in finding.quotes]}
        | {"segments": [segment["value"] for segment in finding.segments]}
        | {f"change_{key}": value for key, value in (finding.change or {}).items()}
        for findings in sections(found.findings).values()
        for finding in findings
    ]
    return pl.DataFrame([[row.get(name) for name in _COLUMNS] for row in rows], _COLUMNS, orient="row")
