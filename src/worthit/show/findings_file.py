"""Findings in whichever format is asked for. Jinja and Rich are imported only for the formats that need them."""

from collections.abc import Iterator
from dataclasses import asdict

from worthit.answer.findings.findings import Findings
from worthit.answer.ranked import Ranked
from worthit.show.export.findings_table import findings_csv
from worthit.show.export.formats import to_json


def findings_bytes(ranking: Ranked, found: Findings, format: str) -> Iterator[bytes]:
    """As `json`, `csv` or `html`."""
    if format == "json":
        yield f"{to_json(asdict(found), indent=1)}\n".encode()
    elif format == "csv":
        yield findings_csv(found)
    else:
        from worthit.show.page.render import findings_page

        yield findings_page(ranking, found).encode()
