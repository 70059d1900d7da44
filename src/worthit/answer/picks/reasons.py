"""The picks, each with its reasons: first the features that the user asked about, then what stands out."""

from typing import NotRequired, TypedDict

import polars as pl

from worthit.answer.captions import in_a_sentence
from worthit.answer.figures import Row
from worthit.answer.findings.counts import for_picks
from worthit.answer.picks.awards import Award, award
from worthit.answer.ranked import Ranked
from worthit.wording import count

PRAISED = 2  # findings or features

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
    return [_pick(ranking, key, its_titles, brief) for key, its_titles in earned.items()], caveat


def _pick(ranking: Ranked, key: str, titles: list[Award], brief: bool) -> Pick:
    product = ranking.products.row(by_predicate=col("product_id") == key, named=True)
    features = ranking.feature_scores.filter(~col("few"), product_id=key)
    asked = [features.row(by_predicate=col("feature") == name, named=True) for name in ranking.asked_features]
    others = features.filter(~col("feature").is_in([*ranking.asked_features, *ranking.shop_features]))
    praised = _most_praised(others, product, titles[0].feature).head(1 if asked else PRAISED).to_dicts()
    faulted = others.filter(col("feature").eq_missing(product["worst"])).to_dicts()
    reasons = [] if brief else _on_findings(ranking, product) or _on_others(praised, faulted, also=bool(asked))
    phrases = [Phrase(text=titles[0].claim), *_on_asked(ranking, asked), *reasons]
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
    """As in "On battery, 120 reviews are for it and 30 against; on camera, 41 and 9"."""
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


def _on_findings(ranking: Ranked, product: Row) -> list[Phrase]:
    """As in "Of its 120 reviews, 31 say “Easy to use” and 22 “Quiet”, but 9 say “Cord too short”"."""
    found = for_picks(ranking, product["product_id"])
    own = found.table.filter(~col("shop"))
    sides = {
        "positive": own.filter(side="praise").head(PRAISED),
        "negative": own.filter(side="complaint").sort(~col("hazard"), maintain_order=True).head(1),
    }
    if sides["positive"].is_empty():
        return []
    read = count(found.reviews.height, "review")
    part = f"a sample of {read}" if found.reviews["date"].has_nulls() else f"its latest {read}"
    phrases = [Phrase(text=f" Of its {read}, " if found.reviews.height == product["reviews"] else f" Of {part}, ")]
    for side, findings in sides.items():
        for place, (text, reviews) in enumerate(findings.select("text", "reviews").iter_rows()):
            phrases += [Phrase(text=" and " if place else ", but ")] if len(phrases) > 1 else []
            phrases += [
                Phrase(text=f"{reviews:,}", finding=text, side=side),
                Phrase(text=f"{'' if place else ' say'} “{text}”"),
            ]
    return [*phrases, Phrase(text=".")]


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
