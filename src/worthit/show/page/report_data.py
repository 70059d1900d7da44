"""Every answer that the report carries, since it has no server to ask."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl

from worthit.answer.explanation.details import details
from worthit.answer.figures import Row
from worthit.answer.findings.findings import findings_of
from worthit.answer.quotes.topics import FIRST, saved_quotes
from worthit.answer.ranked import Ranked
from worthit.show.export.findings_table import findings_csv
from worthit.show.page.close_up import all_verdicts, packed_details
from worthit.show.page.overview import overview
from worthit.show.page.product_findings import packed_findings

ENOUGH = 20  # reviews; fewer seldom give more than a finding or two, and each product takes a third of a second
THREADS = 4  # Polars and NumPy work outside Python's lock, but the steps between them don't

col = pl.col


def report_data(ranking: Ranked) -> dict[str, Any]:
    """In parts, which the page unpacks as it needs them."""
    data = overview(ranking)
    ids = [product["id"] for product in data["products"]]
    is_near_the_top = (col("place") <= FIRST) & ~col("flags").list.contains("few_reviews")
    enough = (col("reviews") >= ENOUGH) | is_near_the_top | (pl.len() == 1)
    with_findings = ranking.products.filter(enough, col("product_id").is_in(ids))["product_id"].to_list()
    with ThreadPoolExecutor(min(THREADS, os.cpu_count() or 1)) as pool:
        findings = list(pool.map(partial(_findings, ranking), with_findings))
    return {
        "overview": data,
        "details": [(key, packed_details(entry)) for key, entry in details(ranking, ids).items()],
        "verdicts": all_verdicts(ranking, ids),
        "findings": [*zip(with_findings, findings, strict=True)],
        "quotes": [(key, [*map(_drawn, quotes)]) for key, quotes in saved_quotes(ranking, ids, with_findings).items()],
    }


def _drawn(quote: Row) -> Row:
    """Quotes are most of a report's size, so each keeps only what the page draws."""
    return {key: quote[key] for key in ("words", "caption", "product")}


def _findings(ranking: Ranked, product_id: str) -> Row:
    found = findings_of(ranking, product_id, None, 0)
    without_ids = replace(found, findings=[replace(finding, review_ids=[]) for finding in found.findings])
    return packed_findings(ranking, found) | {"csv": findings_csv(without_ids).decode()}
