"""The quotes behind each number on the page: any page of them for the app, and the best few for the report.

A topic is a product, a kind and a name. The name is a feature, a term that fits no feature, a rival's id, the first
day of a period of the trend, or a reason for a discount; the kind `all` takes none.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import polars as pl

from worthit.answer.quotes.finder import Page, Quote
from worthit.answer.ranked import Ranked
from worthit.score.insight import discounts, trend

Row = dict[str, Any]

FULLER = 50  # the products that get three quotes on each side of a feature in the report; the others get one
ADDRESS = re.compile(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?:https?://|www\.)\S+")
HIDDEN = "[…]"

col = pl.col


def quote_page(ranking: Ranked, product: str, kind: str, name: str, side: str | None, start: int, count: int) -> Row:
    quotes, paging = ranking.quotes, {"start": start, "count": count}
    if kind == "rival":
        page = quotes.between(product, name, side, **paging)
    elif kind == "discount":
        reviews = _discounted(ranking, [product]).filter(col("reason") == name)["review"]
        page = Page(len(reviews), quotes.openings(reviews[start : start + count]))
    else:
        page = quotes.about(
            product,
            name if kind == "feature" else None,
            side,
            term=name if kind == "term" else None,
            reviews=_periods(ranking, [product]).filter(col("group") == name)["review"] if kind == "period" else None,
            **paging,
        )
    return {"total": page.total, "quotes": _anonymous(ranking, page.quotes)}


def saved_quotes(ranking: Ranked, details: Mapping[str, Row]) -> dict[str, list[Row]]:
    """For the products in `details`, best first. The key is product, kind, name and side, a line each."""
    quotes, ids = ranking.quotes, list(details)
    found: dict[tuple[str, ...], list[Quote]] = {}
    for some, count in ((ids[:FULLER], 3), (ids[FULLER:], 1)):
        found |= {(key, "feature", name, side): best for (key, name, side), best in quotes.best(some, count).items()}
    found |= {(key, "rival", name, side): best for (key, name, side), best in quotes.best_between(ids, 2).items()}
    strays = [(key, stray["term"]) for key, entry in details.items() for stray in entry["strays"]]
    terms = pl.DataFrame(strays, {"product_id": pl.String, "term": pl.String}, orient="row")
    found |= {(key, "term", name, "negative"): best for (key, name), best in quotes.best_terms(terms, 1).items()}
    periods = quotes.best_among(_periods(ranking, ids), 1)
    found |= {(key, "period", name, side): best for (key, name, side), best in periods.items()}
    first = _discounted(ranking, ids).unique(["product_id", "reason"], keep="first", maintain_order=True)
    for reason, quote in zip(first["reason"], quotes.openings(first["review"]), strict=True):
        found[quote.product_id, "discount", reason, "opening"] = [quote]
    keys = sorted(found)
    shown = iter(_anonymous(ranking, [quote for key in keys for quote in found[key]]))
    return {"\n".join(key): list(islice(shown, len(found[key]))) for key in keys}


def _anonymous(ranking: Ranked, quotes: Sequence[Quote]) -> list[Row]:
    """With nothing that tells who wrote them. `words` is the text before the term, the term, and the rest."""
    signed = ranking.corpus.reviews.filter(col("review_id").is_in([quote.review_id for quote in quotes]))
    authors = dict(signed.drop_nulls("author").group_by("review_id").agg("author").iter_rows())
    return [_shown(quote, authors.get(quote.review_id, ())) for quote in quotes]


def _shown(quote: Quote, authors: Sequence[str]) -> Row:
    text = ADDRESS.sub(HIDDEN, quote.text)
    for author in authors:
        if len(author) > 2 and author in text:
            text = re.sub(rf"(?<!\w){re.escape(author)}(?!\w)", HIDDEN, text)
    start, end = quote.start or 0, quote.end or 0
    term = quote.text[start:end]
    words = text.partition(term) if term and text != quote.text else (text[:start], term, text[end:])
    return {"words": words, "product": quote.product_id, "rating": quote.rating, "date": quote.date}


def _periods(ranking: Ranked, ids: Sequence[str]) -> pl.DataFrame:
    periods = trend(ranking.scores, ids).filter(pl.len().over("product_id") > 1)
    return periods.select(review="keys", group=col("period").cast(pl.String)).explode("review")


def _discounted(ranking: Ranked, ids: Sequence[str]) -> pl.DataFrame:
    return by_reason(discounts(ranking.scores.tally, ids))


def by_reason(discounted: pl.DataFrame) -> pl.DataFrame:
    """A row for each review and `reason`, the least trusted first."""
    return discounted.explode("reasons").rename({"reasons": "reason"})
