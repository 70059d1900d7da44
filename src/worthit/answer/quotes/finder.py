"""The sentences behind a number: the clearest first, short, and not repeating one another."""

import datetime
import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from worthit.answer.quotes.support import Support
from worthit.errors import WorthitError
from worthit.score.contests import contests, counted_comparisons
from worthit.score.tally import Tally
from worthit.tables import SIDE, Corpus, Mined, as_text
from worthit.wording import shorten

WIDTH = 200  # characters
POOL = 24  # sentences that are fetched together, and put in order by their wording
SIDES = {"positive": 1, "negative": -1}
_AFTER_TERM = 40  # characters; a quote is cut at its start too, if less than this would fit after its term
_GOOD_LENGTH = (50, 120)  # characters
_SAME_REVIEW = 0.2  # what is left of a sentence's worth, once its review has been quoted
_FLIPPED = {"better": "worse", "worse": "better"}
_FACTS = ("review", "review_id", "product_id", "rating", "date", "reliability", "share_positive", "digest")


@dataclass(frozen=True)
class Quote:
    """`text[start:end]` is the term, or the rival's name, if the sentence has one."""

    text: str
    start: int | None
    end: int | None
    side: str | None  # positive or negative; in a comparison better, worse or equal
    feature: str | None
    product_id: str  # whose review it is from
    review_id: str
    rating: float | None
    date: datetime.date | None
    reliability: float


@dataclass(frozen=True)
class QuotePage:
    total: int
    quotes: list[Quote]


Batch = dict[tuple[str, ...], list[Quote]]


class Quotes:
    """Products are given by id, and features by exact name. The feature `overall` is the product as a whole."""

    def __init__(self, tally: Tally, corpus: Corpus, mined: Mined, stand_ins: Mapping[str, str]) -> None:
        self._stand_ins = stand_ins
        self._tally, self._corpus, self._mined = tally, corpus, mined
        self._support = Support(mined.features)

    def about(
        self,
        product_id: str,
        feature: str | None = None,
        side: str | None = None,
        *,
        term: str | None = None,
        reviews: pl.Series | None = None,
        start: int = 0,
        count: int = 10,
    ) -> QuotePage:
        """Opinions on a product: on one feature or all, on one side or both, or on a `term` in no feature.

        `reviews` narrows them to the reviews with these keys.
        """
        if side is not None and side not in SIDES:
            raise WorthitError(f"A quote's side is positive or negative, not {side!r}.")
        rows = self._opinions([product_id])
        if feature is not None:
            rows = _counted(rows.filter(pl.col("topic") == feature))
        if side is not None:
            rows = rows.filter(pl.col("side") == side)
        if term is not None:
            rows = rows.filter(pl.col("feature").is_null(), pl.col("term").str.to_lowercase() == term.lower())
        if reviews is not None:
            rows = rows.filter(pl.col("review").is_in(reviews.cast(pl.UInt32).implode()))
        return self._page(rows, start, count)

    def between(
        self, product_id: str, other_id: str, side: str | None = None, *, start: int = 0, count: int = 10
    ) -> QuotePage:
        """From the reviews of any listing of either. `side` is the first product's: better, worse or equal."""
        subject, rival = (self._stand_ins.get(key, key) for key in (product_id, other_id))
        rows = self._comparisons([subject]).filter(rival=rival)
        return self._page(rows if side is None else rows.filter(side=side), start, count)

    def best(
        self,
        product_ids: Collection[str],
        count: int = 2,
        pool: int | None = None,
        feature: str | None = None,
        *,
        clear: bool = False,
    ) -> Batch:
        """The top quotes for each (product, feature, side), out of `pool` candidates, in one pass over the text.

        With `clear`, a doubtful quote is left out even if there is no other.
        """
        rows = self._opinions(product_ids, feature).drop_nulls("topic")
        rows = _counted(rows if feature is None else rows.filter(topic=feature))
        return self._best(rows, ["product_id", "topic", "side"], count, pool, clear)

    def best_between(self, product_ids: Collection[str], count: int = 2) -> Batch:
        """The same for each (a, b, a's side), where a < b and either is one of these products."""
        rivals = self._comparisons(product_ids)["rival"].unique()
        rows = self._comparisons({*product_ids, *rivals}).filter(pl.col("subject") < pl.col("rival"))
        rows = rows.filter(pl.any_horizontal(pl.col("subject", "rival").is_in(list(product_ids))))
        return self._best(rows, ["subject", "rival", "side"], count)

    def best_terms(self, pairs: pl.DataFrame, count: int = 1) -> Batch:
        """The same for complaints that fit no feature, by (`product_id`, `term` in lower case)."""
        rows = self._opinions(set(pairs["product_id"])).filter(pl.col("feature").is_null(), side="negative")
        rows = rows.with_columns(pl.col("term").str.to_lowercase()).join(pairs, ["product_id", "term"], "semi")
        return self._best(rows, ["product_id", "term"], count)

    def best_among(self, groups: pl.DataFrame, count: int = 1) -> Batch:
        """The same for each (product, group, side), given each `review`'s `group`, such as its period."""
        groups = groups.select(pl.col("review").cast(pl.UInt32), "group")
        products = set(self._facts.join(groups, "review", "semi")["product_id"].unique())
        return self._best(self._opinions(products).join(groups, "review"), ["product_id", "group", "side"], count)

    def of_rows(self, rows: pl.DataFrame) -> list[Quote]:
        """The quote of each `review` and `sentence`, in order, with its `term`, `side` and `feature`."""
        return [_quote(row) for row in self._worded(rows.join(self._facts, on="review", maintain_order="left"))]

    def openings(self, reviews: pl.Series) -> list[Quote]:
        """How each of these reviews begins, by key."""
        rows = (
            reviews.to_frame("review")
            .join(self._facts, on="review", maintain_order="left")
            .join(self._corpus.texts.get(reviews), on="review", maintain_order="left")
        )
        return [_quote(row | {"quote": row["text"] or row["title"]}) for row in rows.iter_rows(named=True)]

    @cached_property
    def _facts(self) -> pl.DataFrame:
        return self._tally.reviews.select(_FACTS)

    def _reviews(self, product_ids: Collection[str]) -> pl.DataFrame:
        return self._facts.filter(pl.col("product_id").is_in(list(product_ids)))

    def _opinions(self, product_ids: Collection[str], feature: str | None = None) -> pl.DataFrame:
        """A clear sentence is sure, trusted, names its subject, keeps to one point, and agrees with its review.

        With a `feature`, sentences that can't be quoted for it may be left out.
        """
        agrees = _agreement(pl.col("polarity"))
        focus = (pl.col("polarity").sum().abs() + 1) / (pl.len() + 1) / pl.len() ** 0.25
        named = pl.coalesce("term", "called").is_not_null()
        merit = (
            pl.col("strength") ** 2
            * (0.5 + pl.col("reliability"))
            * agrees
            * focus.over("review", "sentence", "need")
            * (1 + named)
        )
        reviews = self._reviews(product_ids)
        said = [self._tally.opinions, self._tally.needs]
        if feature not in (None, "overall"):
            said = [_in_sentences_on(feature, rows) for rows in said]
        mined, needs = (as_text(rows.join(reviews, on="review")) for rows in said)
        return pl.concat([mined, needs.with_columns(need="feature")], how="diagonal").with_columns(
            topic=pl.coalesce("feature", pl.when(pl.col("term").is_null()).then(pl.lit("overall"))),
            side=SIDE,
            merit=merit,
        )

    def _comparisons(self, product_ids: Collection[str]) -> pl.DataFrame:
        """Those in which one of these products, as `subject`, meets a `rival`, in the reviews of either.

        A review is quoted for the side that counts it.
        """
        lean = pl.col("preference").replace_strict({"better": 1, "worse": -1}, default=0)
        merit = pl.col("reliability") * (1 + pl.col("feature").is_not_null()) * _agreement(lean) ** 2
        rows = (
            counted_comparisons(self._tally)
            .join(self._facts.drop("product_id"), on="review")
            .join(contests(self._tally).select("review", "rival", "outcome"), ["review", "rival"])
            .with_columns(pl.col("model", "rival").replace(self._stand_ins))
            .filter(pl.col("outcome") == lean)
            .with_columns(term="other_name", merit=merit)
        )
        ours = rows.with_columns(subject="model", side="preference")
        flipped = pl.col("preference").replace(_FLIPPED)
        theirs = rows.with_columns(subject="rival", rival="model", side=flipped)
        return pl.concat([ours, theirs]).filter(pl.col("subject").is_in(list(product_ids)))

    def _best(
        self, rows: pl.DataFrame, group: list[str], count: int, pool: int | None = None, clear: bool = False
    ) -> Batch:
        rows = _ordered(rows, group).filter(pl.int_range(pl.len()).over(group) < (pool or 4 * count))
        found: dict[tuple[str, ...], list[dict[str, Any]]] = {}
        for row in self._worded(rows):
            if not (clear and row["doubtful"]):
                found.setdefault(tuple(row[name] for name in group), []).append(row)
        return {key: _varied(candidates, count) for key, candidates in found.items()}

    def _page(self, rows: pl.DataFrame, start: int, count: int) -> QuotePage:
        """Each pool is put in order on its own, so that pages of any size follow one order."""
        rows = _ordered(rows, ["side"])
        start, count = max(start, 0), max(count, 0)
        first, stop = start // POOL * POOL, math.ceil((start + count) / POOL) * POOL
        worded = self._worded(rows[first:stop])
        quotes = [quote for at in range(0, len(worded), POOL) for quote in _varied(worded[at : at + POOL], POOL)]
        return QuotePage(rows.height, quotes[start - first :][:count])

    def _worded(self, rows: pl.DataFrame) -> list[dict[str, Any]]:
        if rows.is_empty():
            return []
        rows = self._mined.quote(rows)
        return (self._support.weighed(rows) if "topic" in rows.columns else rows).to_dicts()


def _in_sentences_on(feature: str, opinions: pl.DataFrame) -> pl.DataFrame:
    """Their reviews are picked out first, since a join of all the opinions takes several times their memory."""
    on_it = opinions.filter(feature=feature)
    in_their_reviews = opinions.filter(pl.col("review").is_in(on_it["review"].implode()))
    return in_their_reviews.join(on_it, ["review", "sentence"], "semi")


def _counted(opinions: pl.DataFrame) -> pl.DataFrame:
    """On a feature, a review is quoted only for the side that it takes on balance, which is the side that counts it."""
    balance = (pl.col("polarity") * pl.col("strength")).sum().over("review", "topic").round(6)
    return opinions.filter(balance * pl.col("polarity") > 0)


def _agreement(sign: pl.Expr) -> pl.Expr:
    """From 1 to 2. A sentence that goes against the rest of its review is more often one that was misread."""
    return 1.5 + (pl.col("share_positive").fill_null(0.5) - 0.5) * sign


def _ordered(rows: pl.DataFrame, group: list[str]) -> pl.DataFrame:
    """Each sentence once in a group, by merit; every review has its turn before any speaks twice."""
    return (
        rows.sort(-pl.col("merit").round(9), "digest", "review_id", "sentence", "term", "feature", "side")
        .unique([*group, "review", "sentence"], keep="first", maintain_order=True)
        .sort(pl.int_range(pl.len()).over(*group, "review"), maintain_order=True)
    )


def _varied(rows: list[dict[str, Any]], count: int) -> list[Quote]:
    """Picks by merit and length, marking down each sentence by how far it repeats one already picked."""
    if min(count, len(rows)) == 1:  # nothing to repeat, so skip the costly part
        return [_quote(max(rows, key=_worth))]
    words = [set(re.findall(r"\w{3,}", row["quote"].lower())) for row in rows]
    worth = [_worth(row) for row in rows]
    fresh, left = [1.0] * len(rows), list(range(len(rows)))
    picked: list[int] = []
    while left and len(picked) < count:
        best = max(left, key=lambda i: worth[i] * fresh[i])
        picked.append(best)
        left.remove(best)
        for i in left:
            shared = len(words[i] & words[best]) / max(min(len(words[i]), len(words[best])), 1)
            is_same_review = rows[i]["review"] == rows[best]["review"]
            fresh[i] = min(fresh[i], (1 - shared) ** 2 * (_SAME_REVIEW if is_same_review else 1))
    return [_quote(rows[i]) for i in picked]


def _worth(row: dict[str, Any]) -> float:
    """Best at a line or so: "Great!" tells nothing, and a long sentence must be cut."""
    length = max(len(row["quote"]), 1)
    shortest, longest = _GOOD_LENGTH
    return float(round(row["merit"], 9) * min(length / shortest, 1, (longest / length) ** 2))


def _quote(row: dict[str, Any]) -> Quote:
    text = " ".join(row["quote"].split())
    if len(text) > WIDTH and (term := _term_in(text, row.get("term"))) and term.stop > WIDTH - _AFTER_TERM:
        text = _leading_up_to(term.start, text)
    text = shorten(text, WIDTH)
    term = _term_in(text, row.get("term"))
    start, end = (term.start, term.stop) if term else (None, None)
    facts = (row[name] for name in ("product_id", "review_id", "rating", "date", "reliability"))
    return Quote(text, start, end, row.get("side"), row.get("feature"), *facts)


def _leading_up_to(place: int, text: str) -> str:
    """Without its first words, so that `place` is about the middle of what fits, or the text's end fits too."""
    earliest = max(min(place - WIDTH // 2, len(text) - WIDTH + 1), 0)
    space = text.find(" ", earliest, place)
    return "…" + text[space + 1 if space >= 0 else place :]


def _term_in(text: str, term: str | None) -> range | None:
    """The first use as whole words or, failing that, the first inside a word."""
    folded, wanted = _lower(text), _lower(" ".join((term or "").split()))
    uses = []
    start = folded.find(wanted) if wanted else -1
    while start >= 0:
        uses.append(range(start, start + len(wanted)))
        start = folded.find(wanted, start + 1)
    whole = (use for use in uses if not (text[: use.start][-1:].isalnum() or text[use.stop :][:1].isalnum()))
    return next(whole, uses[0] if uses else None)


def _lower(text: str) -> str:
    """Places in it stay the same: `str.lower` alone would make two characters of "İ"."""
    return text.replace("İ", "i").lower()
