"""Puts the page together from its templates, styles and scripts."""

import base64
import gzip
import hashlib
from pathlib import Path
from typing import Any

import jinja2

from worthit.answer.explanation import steps
from worthit.answer.findings.findings import Findings, sections
from worthit.answer.quotes.topics import shown_quotes
from worthit.answer.ranked import Ranked
from worthit.mine.needs.wording import LONGEST
from worthit.score.methods.registry import METHODS, method_named
from worthit.show.export.formats import to_json
from worthit.show.page.overview import overview
from worthit.show.page.product_findings import shown_finding
from worthit.show.page.report_data import report_data
from worthit.tables import Progress, no_progress

HERE = Path(__file__).parent
COMPACT = 10  # products in a notebook

# The scripts become one module, in this order, so they share their names without a bundler.
SCRIPTS = (
    "dom figures state search quotes sections/picks sections/needs sections/ranking sections/product "
    "sections/findings sections/rivals sections/compare charts/plot charts/prices charts/heatmap charts/waterfall "
    "charts/trend page"
)
APP_SCRIPTS = "app/server app/choices app/weights app/filters app/edits app/files app/columns app/start"
STYLES = "base layout figures picks lists tables ranking findings charts dialogs"

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"), autoescape=True, undefined=jinja2.StrictUndefined
)
_templates.globals["steps_meaning"] = steps.MEANING


def report(ranking: Ranked, progress: Progress = no_progress) -> str:
    """One HTML file that needs nothing else. Its data is packed, so that nothing in a review can be read as markup."""
    saved = report_data(ranking, progress)
    script = _joined("scripts", f"{SCRIPTS} report", "js")
    return _templates.get_template("report.html").render(
        title=saved["overview"]["title"],
        policy=f"script-src {_digest(script.encode())}",
        style=_joined("styles", f"{STYLES} print", "css"),
        script=script,
        packed={name: _packed(to_json(part, separators=(",", ":")).encode()) for name, part in saved.items()},
        compact=_compact(saved["overview"]),
    )


def findings_page(ranking: Ranked, found: Findings) -> str:
    """One HTML file with no script, in which each finding opens to its quotes."""
    quotes = [quote for finding in found.findings for quote in finding.quotes]
    return _templates.get_template("findings.html").render(
        title=f"{found.label} · worthit",
        policy="",
        style=_joined("styles", "base layout figures findings print", "css"),
        found=found,
        sections=sections(found.findings),
        shown_finding=shown_finding,
        shown_quotes=dict(zip(quotes, shown_quotes(ranking, quotes), strict=True)),
        most=max((max(finding.share, finding.others or 0) for finding in found.findings), default=0),
    )


def app_page() -> str:
    script = _joined("scripts", f"{SCRIPTS} {APP_SCRIPTS}", "js")
    return _templates.get_template("app.html").render(
        title="worthit",
        methods={name: method_named(name) for name in METHODS},
        longest_need=LONGEST,
        policy=f"script-src {_digest(script.encode())}; connect-src 'self'",
        style=_joined("styles", f"{STYLES} app controls print", "css"),
        script=script,
    )


def compact(ranking: Ranked) -> str:
    """The picks and the top of the ranking. It has no script and no style sheet, as notebooks strip those."""
    return _compact(overview(ranking, COMPACT))


def _compact(data: dict[str, Any]) -> str:
    by_id = {product["id"]: product for product in data["products"]}
    template = _templates.get_template("compact.html")
    return template.render(data, by_id=by_id, shown=data["products"][:COMPACT])


def _joined(folder: str, names: str, ending: str) -> str:
    return "\n".join((HERE / folder / f"{name}.{ending}").read_text("utf-8") for name in names.split())


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


def _digest(script: bytes) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script).digest()).decode()}'"
