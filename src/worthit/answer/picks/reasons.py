"""The picks, each with its reasons: first the features that the user asked about, then what stands out."""

from typing import NotRequired, TypedDict

import polars as pl

from worthit.answer.captions import in_a_sentence
from worthit.answer.figures import Row
from worthit.answer.findings.counts import PICKS_READ, Counted, for_all_picks, reviews_of
from worthit.answer.picks.awards import Award, award
from worthit.answer.ranked import Ranked
from worthit.wording import count

PRAISED = 2  # the most findings or features that a pick is praised for
RIVALS, RIVALS_READ = 5, 200  # the products, and the number of their reviews, that a pick's praise is set against

col = pl.col


class Phrase(TypedDict):
    """A count names the `feature` or the `finding`, and the `side`, of its quotes."""

    text: str
    feature: NotRequired[str]
    finding: NotRequired[str]
    side: NotRequired[str]


class Pick(TypedDict):
    id: str
    label: str
    name: str | None
    titles: list[str]
    why: str
    phrases: list[Phrase]  # `why` in pieces
    quoted: str  # the feature whose praise speaks best for it


def picks_of(ranking: Ranked, brief: bool = False) -> tuple[list[Pick], str]:
    """The picks, and what a reader should know about any that is missing.

    A `brief` pick's reasons stop before what stands out in its reviews, which takes reading them.
    """
    titles, caveat = award(ranking)
    earned: dict[str, list[Award]] = {}
    for title in titles:
        earned.setdefault(title.product["product_id"], []).append(title)
    found: dict[str, Counted] = {}
    if earned and not brief:
        rivals = pl.concat(_rivals_reviews(ranking, key)["review"] for key in earned).unique()
        found = dict(zip(earned, for_all_picks(ranking, list(earned), rivals), strict=True))
    return [_pick(ranking, key, its_titles, found.get(key)) for key, its_titles in earned.items()], caveat


def _pick(ranking: Ranked, key: str, titles: list[Award], found: Counted | None) -> Pick:
    product = ranking.products.row(by_predicate=col("product_id") == key, named=True)
    features = ranking.feature_scores.filter(~col("few"), product_id=key)
    asked = [features.row(by_predicate=col("feature") == name, named=True) for name in ranking.asked_features]
    others = features.filter(~col("feature").is_in([*ranking.asked_features, *ranking.shop_features]))
    praised = _most_praised(others, product, titles[0].feature).head(1 if asked else PRAISED).to_dicts()
    faulted = others.filter(col("feature").eq_missing(product["worst"])).to_dicts()
    phrases = [Phrase(text=titles[0].claim), *_on_asked(ranking, asked)]
    if found:
        phrases += _on_findings(ranking, product, found) or _on_others(praised, faulted, also=bool(asked))
    return Pick(
        id=key,
        label=product["label"],
        name=product["name"],
        titles=[title.name for title in titles],
        why="".join(phrase["text"] for phrase in phrases),
        phrases=phrases,
        quoted=next((row["feature"] for row in (*asked, *praised) if row["side"] == "praised"), "overall"),
    )


def _most_praised(features: pl.DataFrame, product: Row, led: str | None) -> pl.DataFrame:
    """The feature that it leads on, then its best, then the commonest."""
    praised = features.filter(col("side") == "praised", col("feature").ne_missing(product["worst"]))
    first = (col("feature").ne_missing(name) for name in (led, product["best"]))
    return praised.sort(*first, -col("positive"), "feature")


def _on_asked(ranking: Ranked, features: list[Row]) -> list[Phrase]:
    """As in "On battery, it has 120 reviews for and 30 against; on camera, 41 for and 9 against"."""
    phrases: list[Phrase] = []
    for row in features:
        name, first = row["feature"], not phrases
        words = in_a_sentence(ranking, name)
        in_favour = count(row["positive"], "review") if first else f"{row['positive']:,}"
        phrases += [
            Phrase(text=f" On {words}, it has " if first else f"; on {words}, "),
            Phrase(text=in_favour, feature=name, side="positive"),
            Phrase(text=" for and "),
            Phrase(text=f"{row['negative']:,}", feature=name, side="negative"),
            Phrase(text=" against"),
        ]
    return [*phrases, Phrase(text=".")] if phrases else []


def _on_findings(ranking: Ranked, product: Row, found: Counted) -> list[Phrase]:
    """As in "Praise in its 120 reviews: Easy to use (31); Quiet (22). Commonest complaint: Cord too short (9)"."""
    praise = _particular_first(ranking, product["product_id"], found).filter(side="praise", shop=False).head(PRAISED)
    if praise.is_empty():
        return []
    phrases = [Phrase(text=f" Praise in {_reviews_read(found, product)}:")]
    for place, row in enumerate(praise.sort("reviews", descending=True, maintain_order=True).to_dicts()):
        phrases += _with_count(f"{';' if place else ''} {row['text']}", row, "positive")
    complaints = found.table.filter(side="complaint", shop=False).sort(~col("hazard"), maintain_order=True)
    for row in complaints.head(1).to_dicts():
        kind = "Reported hazard" if row["hazard"] else "Commonest complaint"
        phrases += _with_count(f". {kind}: {row['text']}", row, "negative")
    return [*phrases, Phrase(text=".")]


def _particular_first(ranking: Ranked, key: str, found: Counted) -> pl.DataFrame:
    """Its findings, by how far their share exceeds that of the leading rivals, which all may have "good sound"."""
    others = _rivals_reviews(ranking, key)
    excess = col("reviews") / found.reviews.height - col("elsewhere") / max(others.height, 1)
    return found.against(ranking, others).sort(excess, descending=True, maintain_order=True)


def _rivals_reviews(ranking: Ranked, key: str) -> pl.DataFrame:
    rivals = ranking.products.filter(col("product_id") != key)["product_id"].head(RIVALS)
    return reviews_of(ranking, col("product_id").is_in(rivals.implode())).head(RIVALS_READ)


def _reviews_read(found: Counted, product: Row) -> str:
    read = found.reviews.height
    if read == product["reviews"]:
        return f"its {count(read, 'review')}"
    if read == PICKS_READ and not found.reviews["date"].has_nulls():
        return f"its latest {count(read, 'review')}"
    return f"{read:,} of its {count(product['reviews'], 'review')}"


def _with_count(words: str, finding: Row, side: str) -> list[Phrase]:
    return [Phrase(text=f"{words} "), Phrase(text=f"({finding['reviews']:,})", finding=finding["text"], side=side)]


def _on_others(praised: list[Row], faulted: list[Row], also: bool) -> list[Phrase]:
    """As in "Reviewers praise the screen (212 reviews) and the apps (130), but some fault the price (40)"."""
    openings = {
        "positive": " Reviewers also praise" if also else " Reviewers praise",
        "negative": ", but some fault" if praised else " Some fault",
    }
    phrases: list[Phrase] = []
    for side, features in (("positive", praised), ("negative", faulted)):
        for place, row in enumerate(features):
            number = f"{row[side]:,}" if phrases else count(row[side], "review")
            words = f"{' and' if place else openings[side]} the {row['feature']} "
            phrases += [Phrase(text=words), Phrase(text=f"({number})", feature=row["feature"], side=side)]
    return [*phrases, Phrase(text=".")] if phrases else []
