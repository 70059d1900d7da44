"""Why a product ranks where it does, with quotes."""

from dataclasses import dataclass
from functools import partial

import polars as pl

from worthit.answer.captions import COUNTS, INTERVAL
from worthit.answer.comparison import PREFERENCES, feature_rows, head_to_head, product_row, quotes_between
from worthit.answer.explanation.details import details
from worthit.answer.figures import Row, odds
from worthit.answer.findings.costs import fix_first
from worthit.answer.findings.counts import counted
from worthit.answer.findings.findings import Finding, findings_of
from worthit.answer.quotes.finder import POOL, Quote
from worthit.answer.quotes.topics import discounted_reviews
from worthit.answer.ranked import Ranked
from worthit.score.flags import FLAGS
from worthit.score.methods.registry import method_named
from worthit.threads import side_by_side

RIVALS = 5  # that get a line and quotes of their own
SPARE = 3  # quotes held in reserve, for when the best is already used
MAJORITY = {"praised": "positive", "faulted": "negative"}
RELATIONS = {"tie": "Tied with", "ahead": "Scores above", "behind": "Scores below"}

col = pl.col


@dataclass(frozen=True)
class Explanation:
    method: str
    product: Row  # its row in `Ranking.products`, with its figures in words as `shown`
    summary: str  # its findings and their counts, to be passed on
    findings: list[Finding]
    fix_first: list[Row]  # complaints by what they cost: text, feature, reviews, hazard, cost, why
    among: int  # the products that have a place beside it
    standing: str  # its place in words
    flags: list[str]  # in plain words
    parts: list[Row]  # label, feature, amount; the amounts add up to the score
    steps: list[Row]  # the parts as people see them: label, feature, start, end, text, total
    praise: list[Quote]  # on the product as a whole
    complaints: list[Quote]
    features: list[Row]  # its rows in `Ranking.feature_scores`, with shown, importance, praise and complaints
    neighbours: list[Row]  # the products just above and below: product_id, label, rank, score, chance, tie, text
    rivals: list[Row]  # product_id, label, listings, wins, losses, ties, quotes
    families: list[Row]  # the same against families of models, with no product_id
    fixes: list[Row]  # feature, priority, importance, score, rivals, complaints, trend, text
    stray_complaints: list[Row]  # the complaints among its findings that fit no feature: term, complaints, quotes
    trend: list[Row]  # period, first, last, label, reviews, score, low, high, scored, text
    discounted: int  # reviews
    discounts: list[Row]  # reason, reviews, quotes
    legend: str  # how to read its figures


def explain(ranking: Ranked, product_id: str, quotes: int) -> Explanation:
    """`quotes` is how many to give on each side of a point."""
    product = product_row(ranking, product_id)
    ranking.corpus.texts.prepare()  # or the quotes would be cut out of the files, just before all the text is read
    found, rest = side_by_side(
        partial(findings_of, ranking, product_id, None, quotes), partial(_beside_findings, ranking, product, quotes)
    )
    stray_complaints = [
        {"term": finding.text, "complaints": finding.reviews, "quotes": finding.quotes}
        for finding in found.findings
        if finding.side == "complaint" and finding.feature is None
    ]
    legend = _legend(ranking.method, [product, *(row for row in rest["features"] if not row["few"])])
    return Explanation(
        method=ranking.method,
        product=product,
        summary=found.summary,
        findings=found.findings,
        fix_first=fix_first([counted(ranking, product_id)])[0],
        stray_complaints=stray_complaints,
        legend=f"{found.legend} {legend}" if found.findings else legend,
        **rest,
    )


def _beside_findings(ranking: Ranked, product: Row, quotes: int) -> Row:
    """The fields of an `Explanation` that owe nothing to the findings."""
    product_id = product["product_id"]
    best = ranking.quotes.best([product_id], quotes + SPARE, POOL, clear=True) if quotes else {}
    rows = feature_rows(ranking, product_id)
    for name, row in rows.items():
        # To quote only the few on the other side would mislead more than a doubtful quote does.
        key = (product_id, name, MAJORITY.get(row["side"], ""))
        if quotes and row["side"] in MAJORITY and key not in best:
            best[key] = ranking.quotes.about(*key, count=1).quotes
    quoted: set[tuple[str, str]] = set()

    def sides(topic: str) -> Row:
        """A sentence that speaks of several features is quoted under the most important, if the others have more."""
        found = {}
        for key, side in (("praise", "positive"), ("complaints", "negative")):
            its_own = best.get((product_id, topic, side), [])
            found[key] = [quote for quote in its_own if (quote.text, side) not in quoted][:quotes] or its_own[:1]
            quoted.update((quote.text, side) for quote in found[key])
        return found

    features = [row | sides(name) for name, row in rows.items()]
    own = details(ranking, [product_id])[product_id]
    _add_examples(ranking, product_id, own["discounts"], min(quotes, 1))
    return {
        **own,
        **sides("overall"),
        "flags": [FLAGS[flag] for flag in product["flags"]],
        "features": features,
        "neighbours": _neighbours(ranking, product),
        "rivals": _rivals(ranking, product_id, families=False, with_quotes=quotes > 0),
        "families": _rivals(ranking, product_id, families=True, with_quotes=quotes > 0),
    }


def _neighbours(ranking: Ranked, product: Row) -> list[Row]:
    if product["place"] is None or not product["scored"]:
        return []
    peers = ranking.products.filter("scored", (col("place").cast(pl.Int64) - product["place"]).abs() == 1)
    if ranking.choices.banded:
        peers = peers.filter(col("band").eq_missing(product["band"]))
    neighbours = peers.select("product_id", "label", "rank", "score").to_dicts()
    for row in neighbours:
        result = head_to_head(ranking, product["product_id"], row["product_id"])
        chance = "" if result["chance"] is None else f" (chance of beating it: {odds(result['chance'])})"
        text = f"{RELATIONS[result['verdict']]} #{row['rank']:,} {row['label']}{chance}"
        row |= {"chance": result["chance"], "tie": result["verdict"] == "tie", "text": text}
    return neighbours


def _rivals(ranking: Ranked, product_id: str, *, families: bool, with_quotes: bool) -> list[Row]:
    records = ranking.records.filter(product_id=ranking.stand_in(product_id), has_family=families)
    rows: list[Row] = records.select("wins", "losses", "ties", product_id="other_product_id").to_dicts()
    for place, row in enumerate(rows):
        is_quoted = with_quotes and place < RIVALS
        row["label"] = ranking.labels.get(row["product_id"], row["product_id"])
        row["quotes"] = quotes_between(ranking, product_id, row["product_id"], PREFERENCES, 1) if is_quoted else []
        row["listings"] = [] if families else ranking.listings_of(row["product_id"])
        if families:
            del row["product_id"]
    return rows


def _add_examples(ranking: Ranked, product_id: str, reasons: list[Row], each: int) -> None:
    """The rarest reason for a discount picks its example first, as it has the fewest to pick from."""
    discounted = discounted_reviews(ranking, [product_id])
    shown: set[int] = set()
    for row in reversed(reasons):
        keys = discounted.filter(reason=row["reason"])["review"]
        examples = [key for key in keys if key not in shown][:each]
        shown.update(examples)
        row["quotes"] = ranking.quotes.openings(pl.Series(examples, dtype=pl.UInt32)) if examples else []


def _legend(method: str, rows: list[Row]) -> str:
    sentences = [method_named(method).meaning]
    if any(row["scored"] and row["low"] is not None for row in rows):
        sentences.append(INTERVAL)
    if any(not row["scored"] and row["score"] is not None for row in rows):
        sentences.append(COUNTS)
    return " ".join(sentences)
