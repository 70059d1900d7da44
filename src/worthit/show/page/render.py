"""Puts the page together from its templates, styles and scripts."""

import base64
import gzip
import hashlib
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from worthit.answer.explanation import steps
from worthit.answer.explanation.details import details
from worthit.answer.findings.findings import Findings, sections
from worthit.answer.findings.wording import share_text
from worthit.answer.quotes.topics import saved_quotes, shown_quotes
from worthit.answer.ranked import Ranked
from worthit.score.methods.registry import METHODS, method_named
from worthit.show.export.formats import to_json
from worthit.show.page.close_up import all_verdicts, packed_details
from worthit.show.page.overview import overview
from worthit.wording import count

HERE = Path(__file__).parent
COMPACT = 10  # products in a notebook

# The scripts become one module, in this order, so they share their names without a bundler.
SCRIPTS = (
    "dom figures page charts/plot quotes picks ranking charts/prices charts/heatmap product charts/waterfall "
    "charts/trend rivals compare"
)
APP_SCRIPTS = "app/server app/files app/columns app/controls app/start"
STYLES = "base layout figures picks lists tables ranking dialogs"

_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(HERE / "templates"), autoescape=True, undefined=jinja2.StrictUndefined
)
_templates.globals["steps_meaning"] = steps.MEANING


def report(ranking: Ranked) -> str:
    """One HTML file that needs nothing else. Its data is packed, so that nothing in a review can be read as markup."""
    data, charts = overview(ranking), plotly()
    explained = details(ranking, [product["id"] for product in data["products"]])
    saved = {
        "overview": data,
        "details": [(key, packed_details(entry)) for key, entry in explained.items()],
        "verdicts": all_verdicts(ranking, list(explained)),
        "quotes": [*saved_quotes(ranking, list(explained), ()).items()],
    }
    packed = {name: _packed(to_json(value, separators=(",", ":")).encode()) for name, value in saved.items()}
    script = _joined("scripts", f"{SCRIPTS} report", "js")
    return _templates.get_template("report.html").render(
        title=data["title"],
        policy=f"script-src {_digest(script.encode())} {_digest(charts)}",
        style=_joined("styles", STYLES, "css"),
        script=script,
        packed=packed | {"plotly": _packed(charts)},
        compact=_compact(data),
    )


def findings_page(ranking: Ranked, found: Findings) -> str:
    """One HTML file with no script, in which each finding opens to its quotes."""
    quotes = [quote for finding in found.findings for quote in finding.quotes]
    return _templates.get_template("findings.html").render(
        found=found,
        sections=sections(found.findings),
        shown=dict(zip(quotes, shown_quotes(ranking, quotes), strict=True)),
        most=max((finding.reviews for finding in found.findings), default=0),
        style=_joined("styles", "base findings", "css"),
        count=count,
        share=share_text,
    )


def app_page() -> str:
    script = _joined("scripts", f"{SCRIPTS} {APP_SCRIPTS}", "js")
    return _templates.get_template("app.html").render(
        title="worthit",
        methods={name: method_named(name) for name in METHODS},
        policy=f"script-src 'self' {_digest(script.encode())}; connect-src 'self'",
        style=_joined("styles", f"{STYLES} app", "css"),
        script=script,
    )


def compact(ranking: Ranked) -> str:
    """The picks and the top of the ranking. It has no script and no style sheet, as notebooks strip those."""
    return _compact(overview(ranking, COMPACT))


def plotly() -> bytes:
    """Plotly's own build of its JavaScript, from the installed package."""
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes().replace(b"\r\n", b"\n")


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
