"""Every answer that the report carries, since it has no server to ask."""

from dataclasses import replace
from typing import Any

import polars as pl

from worthit.answer.explanation.details import details
from worthit.answer.figures import Row
from worthit.answer.findings.findings import findings_of
from worthit.answer.quotes.topics import saved_quotes
from worthit.answer.ranked import Ranked
from worthit.show.export.findings_table import findings_csv
from worthit.show.page.close_up import all_verdicts, packed_details
from worthit.show.page.overview import overview
from worthit.show.page.product_findings import packed_findings


def report_data(ranking: Ranked) -> dict[str, Any]:
    """In parts, which the page unpacks as it needs them."""
    data = overview(ranking)
    ids = [product["id"] for product in data["products"]]
    enough = (pl.col("reviews") >= ranking.scores.tally.settings.few_reviews) | (pl.len() == 1)
    with_findings = ranking.products.filter(enough, pl.col("product_id").is_in(ids))["product_id"].to_list()
    return {
        "overview": data,
        "details": [(key, packed_details(entry)) for key, entry in details(ranking, ids).items()],
        "verdicts": all_verdicts(ranking, ids),
        "findings": [(key, _findings(ranking, key)) for key in with_findings],
        "quotes": [*saved_quotes(ranking, ids, with_findings).items()],
    }


def _findings(ranking: Ranked, product_id: str) -> Row:
    found = findings_of(ranking, product_id, None, 0)
    without_ids = replace(found, findings=[replace(finding, review_ids=[]) for finding in found.findings])
    return packed_findings(ranking, found) | {"csv": findings_csv(without_ids).decode()}
