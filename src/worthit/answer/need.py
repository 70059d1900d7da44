"""The products in order on one need, and what its words were taken to mean."""

from dataclasses import dataclass, replace

import polars as pl

from worthit.answer.figures import Row, sides
from worthit.answer.findings.counts import counted
from worthit.answer.findings.findings import Finding, findings_of
from worthit.answer.listing.features import shown_feature
from worthit.answer.listing.standings import standings
from worthit.answer.quotes.finder import SIDES, Batch, Quote
from worthit.answer.ranked import Ranked
from worthit.tables import as_text
from worthit.wording import count, shorten

PHRASES = 5  # that show what the words were taken to mean
PHRASE_WIDTH = 60  # characters
ON_SUBJECT = 0.5  # of a finding's sentences must speak of the need
QUOTED_AT_ONCE = 1000  # products, so that the candidates for their quotes take little memory

col = pl.col


@dataclass(frozen=True)
class Need:
    text: str
    summary: str
    reviews: int  # that are for or against it
    phrases: list[Row]  # text, reviews: the commonest that matched
    products: list[Row]  # place, product_id, label, score, low, high, positive, negative, shown, quotes; best first
    silent: int  # products whose reviews don't speak of it
    accessories: int  # products that were left out as parts or accessories
    legend: str
    findings: list[Finding]  # on the subject, where there is only one product


def need_of(ranking: Ranked, text: str, quotes: int, top: int | None = None) -> Need:
    """`ranking` is ordered by the need. A product with too little to go on has its counts, and no place or score.

    With `top`, only so many products get quotes.
    """
    ranked = standings(ranking.scores)  # `ranking.products` would also work out each one's best and worst feature
    members = ranked.filter(col("apart").ne_missing("accessory")).select("product_id", "apart")
    members = members.join(ranking.catalogue.select("product_id", "label"), on="product_id", maintain_order="left")
    name = str(ranking.by_feature)
    cells = ranking.feature_scores.filter(feature=name)
    spoken = members.join(cells, on="product_id", maintain_order="left").filter(col("positive") + col("negative") > 0)
    spoken = spoken.with_columns(scored=col("scored") & col("apart").is_null())
    placed, rest = spoken.filter("scored"), spoken.filter(~col("scored"))
    rest = rest.sort(col("negative") - col("positive"), -col("positive"), "product_id")
    listed = pl.concat([placed, rest]).with_row_index("place", 1)
    said: Batch = {}
    for some in listed[:top].iter_slices(QUOTED_AT_ONCE) if quotes else ():
        said |= ranking.quotes.best(some["product_id"].to_list(), quotes, feature=name)

    def quotes_of(product_id: str) -> list[Quote]:
        return [replace(quote, feature=text) for side in SIDES for quote in said.get((product_id, name, side), [])]

    products = [_product(row, ranking.method) | {"quotes": quotes_of(row["product_id"])} for row in listed.to_dicts()]
    positive, negative = int(spoken["positive"].sum()), int(spoken["negative"].sum())
    silent, accessories = members.height - spoken.height, ranked.height - members.height
    return Need(
        text=text,
        summary=_summary(positive, negative, spoken.height, placed.height),
        reviews=positive + negative,
        phrases=_phrases(ranking, name, spoken["product_id"]),
        products=products,
        silent=silent,
        accessories=accessories,
        legend=_legend(placed.height, rest.height, silent, accessories) if spoken.height else "",
        findings=_findings(ranking, quotes) if ranked.height == 1 and spoken.height else [],
    )


def needs_in(ranking: Ranked) -> list[Row]:
    """Each need among a ranking's features: its `name`, its `about`, the reviews on each side, and its `phrases`."""
    needs = []
    for need in ranking.features:
        if need.about:
            phrases = _phrases(ranking, need.name, ranking.products["product_id"])
            reviews = ranking.feature_scores.filter(feature=need.name).select(*SIDES).sum().row(0, named=True)
            needs.append({"name": need.name, "about": need.about, "phrases": phrases, **reviews})
    return needs


def _product(row: Row, method: str) -> Row:
    known = {key: row[key] if row["scored"] else None for key in ("place", "score", "low", "high")}
    facts = {key: row[key] for key in ("product_id", "label", "positive", "negative")}
    counts = sides(row["positive"], row["negative"])
    score = shown_feature(row, method)["text"] if row["scored"] else ""
    return facts | known | {"shown": {"score": score, "counts": counts}}


def _phrases(ranking: Ranked, name: str, products: pl.Series) -> list[Row]:
    """The commonest that matched the need. Of two that are as common, the better fit comes first."""
    tally = ranking.scores.tally
    said = tally.beside(as_text(tally.needs.filter(feature=name)), "product_id")
    said = said.filter(col("product_id").is_in(products.implode()))
    phrases = said.group_by(text=col("term").str.to_lowercase()).agg(
        col("strength").max(), reviews=col("review").n_unique()
    )
    commonest = phrases.sort("reviews", "strength", "text", descending=True).head(PHRASES).drop("strength")
    return [row | {"text": shorten(row["text"], PHRASE_WIDTH)} for row in commonest.to_dicts()]


def _findings(ranking: Ranked, quotes: int) -> list[Finding]:
    product = ranking.products["product_id"][0]
    found = counted(ranking, product)
    matches = ranking.scores.tally.needs.filter(feature=ranking.by_feature)
    matches = matches.select("review", "sentence", matched=True).unique()
    shares = found.made.join(matches, on=["review", "sentence"], how="left").group_by("point")
    points = shares.agg(col("matched").is_not_null().mean()).filter(col("matched") >= ON_SUBJECT)
    wanted = found.table.join(points, on="point").select("text", "side").rows()
    return [f for f in findings_of(ranking, product, None, quotes).findings if (f.text, f.side) in wanted]


def _summary(positive: int, negative: int, products: int, placed: int) -> str:
    if not products:
        return "No review speaks of this, so nothing is ranked. Other words for it may find some."
    reviews = positive + negative
    verb = "speaks" if reviews == 1 else "speak"
    said = f"{count(reviews, 'review')} of {count(products, 'product')} {verb} of this: {sides(positive, negative)}."
    return said if placed else f"{said} That is too little to rank any product on it."


def _legend(placed: int, unplaced: int, silent: int, accessories: int) -> str:
    sentences = (
        (placed, "Scores are out of 100, on this alone, with a 90% interval."),
        (unplaced, f"Too little to go on, so no place: {count(unplaced, 'product')}."),
        (silent, f"Not ranked, as their reviews don't speak of it: {count(silent, 'product')}."),
        (accessories, f"Left out as parts or accessories: {count(accessories, 'product')}."),
    )
    return " ".join(sentence for products, sentence in sentences if products)
