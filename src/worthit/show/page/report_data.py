"""Every answer that the report carries, since it has no server to ask."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Any

import polars as pl

from worthit.answer.explanation.details import details
from worthit.answer.figures import Row
from worthit.answer.findings.findings import Findings, findings_of_each
from worthit.answer.quotes.topics import FIRST, saved_quotes
from worthit.answer.ranked import Ranked
from worthit.show.export.findings_table import findings_csv
from worthit.show.page.close_up import all_verdicts, packed_details
from worthit.show.page.overview import overview
from worthit.show.page.product_findings import packed_findings_of_each
from worthit.tables import Progress, no_progress
from worthit.threads import finished

ENOUGH = 20  # reviews; fewer seldom give more than a finding or two
AT_ONCE = 4000  # reviews, of whole products, whose findings are found together
THREADS = 4  # Polars and NumPy work outside Python's lock, but the steps between them don't
_STAGE = "Finding each product's praise and complaints"

col = pl.col


def report_data(ranking: Ranked, progress: Progress = no_progress) -> dict[str, Any]:
    """In parts, which the page unpacks as it needs them."""
    ranking.corpus.texts.prepare()
    data = overview(ranking)
    ids = [product["id"] for product in data["products"]]
    is_near_the_top = (col("place") <= FIRST) & ~col("flags").list.contains("few_reviews")
    enough = (col("reviews") >= ENOUGH) | is_near_the_top | (pl.len() == 1)
    products = ranking.products.filter(enough, col("product_id").is_in(ids))
    with_findings = products["product_id"].to_list()
    with ThreadPoolExecutor(min(THREADS, os.cpu_count() or 1)) as pool:
        # These quotes are mostly Python's work and findings mostly NumPy's, so they run well side by side.
        on_the_rest = pool.submit(saved_quotes, ranking, ids, ())
        findings = _findings(ranking, products, pool, progress)
        progress("Choosing quotes", 0, None)
        on_findings = pool.submit(saved_quotes, ranking, [], with_findings)
        close_up = {
            "details": [(key, packed_details(entry)) for key, entry in details(ranking, ids).items()],
            "verdicts": all_verdicts(ranking, ids),
            "findings": [(key, findings[key]) for key in with_findings],
        }
        quotes = finished(on_the_rest) | finished(on_findings)
    return {"overview": data, **close_up, "quotes": [(key, [*map(_drawn, quotes[key])]) for key in sorted(quotes)]}


def _drawn(quote: Row) -> Row:
    """Quotes are most of a report's size, so each keeps only what the page draws."""
    return {key: quote[key] for key in ("words", "caption", "product")}


def _findings(ranking: Ranked, products: pl.DataFrame, pool: ThreadPoolExecutor, progress: Progress) -> dict[str, Row]:
    """By id. The largest products come first, so that no thread is left with a long task at the end."""
    before = col("reviews").cum_sum() - col("reviews")
    batches = products.sort("reviews", descending=True, maintain_order=True).group_by(
        batch=before // AT_ONCE, maintain_order=True
    )
    findings: dict[str, Row] = {}
    done, total = 0, int(products["reviews"].sum())
    progress(_STAGE, done, total)
    ids, sizes = batches.agg("product_id", col("reviews").sum()).select("product_id", "reviews")
    for packed, size in zip(pool.map(partial(_packed_each, ranking), ids.to_list()), sizes, strict=True):
        findings |= packed
        done += size
        progress(_STAGE, done, total)
    return findings


def _packed_each(ranking: Ranked, ids: list[str]) -> dict[str, Row]:
    each = findings_of_each(ranking, ids)
    rows = zip(ids, each, packed_findings_of_each(ranking, each), strict=True)
    return {key: packed | {"csv": _csv(found)} for key, found, packed in rows}


def _csv(found: Findings) -> str:
    without_ids = replace(found, findings=[replace(finding, review_ids=[]) for finding in found.findings])
    return findings_csv(without_ids).decode()
