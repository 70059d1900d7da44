"""The quotes behind each number on the page: any page of them for the app, and the best few for the report.

A topic is a product, a kind and a name. The name is a feature, a finding's text, a rival's id, the first day of a
period of the trend, or a reason for a discount. Two kinds take none: `all` is every opinion, and `verdict` is those of
the reviews that are for or against the product as a whole. A `point` is a finding in all of a product's reviews, and a
`finding` is one in those that were read for a pick.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice, zip_longest

import polars as pl

from worthit.answer.figures import Row, months, rating_text
from worthit.answer.findings.counts import Counted, counted, counted_each, for_picks, quoted, quoted_each
from worthit.answer.listing.standings import side_of_review
from worthit.answer.picks.reasons import picks_of
from worthit.answer.quotes.finder import SIDES, Quote, QuotePage
from worthit.answer.quotes.privacy import anonymous
from worthit.answer.ranked import Ranked
from worthit.score.insight import discounts, trend

# The report has three quotes on each side of a feature for the first and the much reviewed products, and else one.
FIRST, MUCH_REVIEWED = 50, 50
ON_A_FINDING = 2  # quotes in the report
ANY_FEATURE = 8  # quotes on each side of the kind `all` in the report

Key = tuple[str, ...]  # product, kind, name and side

col = pl.col


def quote_page(ranking: Ranked, product: str, kind: str, name: str, side: str | None, start: int, count: int) -> Row:
    page = find_quotes(ranking, product, kind, name, side, start, count)
    return {"total": page.total, "quotes": shown_quotes(ranking, page.quotes)}


def find_quotes(
    ranking: Ranked, product: str, kind: str, name: str, side: str | None, start: int, count: int
) -> QuotePage:
    quotes, reviews = ranking.quotes, None
    if kind == "rival":
        return quotes.between(product, name, side, start=start, count=count)
    if kind in ("finding", "point"):
        found = for_picks(ranking, product) if kind == "finding" else counted(ranking, product)
        point = found.table.filter(text=name, side="praise" if side == "positive" else "complaint")
        found = replace(found, made=found.made.join(point, on="point", how="semi", maintain_order="left"))
        listed = next(iter(quoted(ranking, found, start + count).values()), [])
        return QuotePage(found.made.height, listed[start:])
    if kind == "discount":
        reviews = discounted_reviews(ranking, [product]).filter(reason=name)["review"]
        return QuotePage(len(reviews), quotes.openings(reviews[start : start + count]))
    if kind == "period":
        reviews = _by_period(ranking, [product]).filter(group=name)["review"]
    if kind == "verdict" and side:
        reviews = _by_side(ranking, [product]).filter(group=side)["review"]
    feature = name if kind == "feature" else None
    return quotes.about(product, feature, side, reviews=reviews, start=start, count=count)


def saved_quotes(ranking: Ranked, ids: list[str], with_findings: Sequence[str]) -> dict[str, list[Row]]:
    """For these products, and the findings of some. The key is product, kind, name and side, a line each."""
    quotes = ranking.quotes
    found = _on_features(ranking, ids)
    found |= {(key, "rival", name, side): best for (key, name, side), best in quotes.best_between(ids, 2).items()}
    by_period = quotes.best_among(_by_period(ranking, ids), 1)
    found |= {(key, "period", name, side): best for (key, name, side), best in by_period.items()}
    unscored = ranking.products.filter(~col("scored"), col("product_id").is_in(ids))["product_id"]
    by_side = quotes.best_among(_by_side(ranking, unscored.to_list()), 2)
    found |= {(key, "verdict", "", side): best for (key, taken, side), best in by_side.items() if taken == side}
    first = discounted_reviews(ranking, ids).unique(["product_id", "reason"], keep="first", maintain_order=True)
    for reason, quote in zip(first["reason"], quotes.openings(first["review"]), strict=True):
        found[quote.product_id, "discount", reason, "opening"] = [quote]
    picks = [pick["id"] for pick in picks_of(ranking)[0]]
    found |= _on_findings(ranking, "finding", picks, [for_picks(ranking, key) for key in picks], ANY_FEATURE)
    found |= _on_findings(ranking, "point", with_findings, counted_each(ranking, with_findings), ON_A_FINDING)
    keys = sorted(found)
    shown = iter(shown_quotes(ranking, [quote for key in keys for quote in found[key]]))
    return {"\n".join(key): list(islice(shown, len(found[key]))) for key in keys}


def discounted_reviews(ranking: Ranked, ids: Sequence[str]) -> pl.DataFrame:
    """A row for each discounted review and `reason`, the least trusted first."""
    return discounts(ranking.scores.tally, ids).explode("reasons").rename({"reasons": "reason"})


def _on_features(ranking: Ranked, ids: list[str]) -> dict[Key, list[Quote]]:
    """The first products and the most reviewed get more. For the kind `all`, the features take turns."""
    fuller = {*ids[:FIRST], *ranking.products.filter(col("reviews") >= MUCH_REVIEWED)["product_id"]} & set(ids)
    best = ranking.quotes.best(fuller, 3) | ranking.quotes.best(set(ids) - fuller, 1)
    found: dict[Key, list[Quote]] = {(key, "feature", name, side): some for (key, name, side), some in best.items()}
    for key in ids:
        for side in SIDES:
            turns = zip_longest(*(best.get((key, name, side), ()) for name in ("overall", *ranking.importance)))
            distinct = {quote.text: quote for turn in turns for quote in turn if quote}
            found[key, "all", "", side] = list(distinct.values())[:ANY_FEATURE]
    return found


def _on_findings(
    ranking: Ranked, kind: str, ids: Sequence[str], each: Sequence[Counted], count: int
) -> dict[Key, list[Quote]]:
    quotes: dict[Key, list[Quote]] = {}
    for key, found, said in zip(ids, each, quoted_each(ranking, each, count), strict=True):
        titles = dict(found.table.select("point", "text").iter_rows())
        quotes |= {(key, kind, titles[point], some[0].side or ""): some for point, some in said.items()}
    return quotes


def _by_period(ranking: Ranked, ids: Sequence[str]) -> pl.DataFrame:
    periods = trend(ranking.scores, ids).filter(pl.len().over("product_id") > 1)
    return periods.select(review="keys", group=col("period").cast(pl.String)).explode("review")


def _by_side(ranking: Ranked, ids: Sequence[str]) -> pl.DataFrame:
    reviews = ranking.scores.tally.reviews.filter(col("product_id").is_in(ids))
    return reviews.select("review", group=side_of_review()).drop_nulls()


def shown_quotes(ranking: Ranked, quotes: Sequence[Quote]) -> list[Row]:
    """With nothing that tells who wrote them. `words` is the text before the term, the term, and the rest."""
    signed = ranking.corpus.reviews.filter(col("review_id").is_in([quote.review_id for quote in quotes]))
    authors = dict(signed.drop_nulls("author").group_by("review_id").agg("author").iter_rows())
    term_words = _words(" ".join(term for feature in ranking.features for term in (feature.name, *feature.terms)))
    subjects = {key: term_words | _words(ranking.labels[key]) for key in {quote.product_id for quote in quotes}}
    shown = {
        quote: _one_shown(quote, authors.get(quote.review_id, ()), subjects[quote.product_id]) for quote in set(quotes)
    }
    return [shown[quote] for quote in quotes]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


def _one_shown(quote: Quote, authors: Collection[str], subject_words: set[str]) -> Row:
    text = anonymous(quote.text, authors, subject_words)
    start, end = quote.start or 0, quote.end or 0
    term = quote.text[start:end]
    has_moved = term and text != quote.text  # since something was hidden
    words = text.partition(term) if has_moved else (text[:start], term, text[end:])
    facts = [quote.rating and f"{rating_text(quote.rating)} ★", quote.date and months(quote.date, quote.date)]
    caption = " · ".join(fact for fact in facts if fact)
    return {"words": words, "product": quote.product_id, "rating": quote.rating, "date": quote.date, "caption": caption}
