"""Finds the reviews of saved opinions whose made ids have changed, by the sentences that they quote.

A made id is a hash of the cleaned review, so it moves when the hash or the cleaning does.
"""

from collections import deque
from collections.abc import Sequence

import polars as pl

from worthit.read.values.clean import plain, squeezed
from worthit.tables import Texts

MADE_ID = r"(?:^r|~)\d{12,20}$"
DISTINCTIVE = 40  # letters; a line that quotes fewer may fit another line's review, so it waits for the longer ones

Line = tuple[int, list[str]]  # its number, and the wording of its sentences
Review = tuple[int, str]  # its key, and its wording


def find_by_sentences(lines: pl.DataFrame, reviews: pl.DataFrame, texts: Texts) -> pl.DataFrame:
    """`line` and `review`, one to one, within each product.

    `lines` has `line`, `product_id` and `sentences`; `reviews` has `review` and `product_id`.
    """
    quoted = lines.select("line", "sentences").explode("sentences", empty_as_null=False).drop_nulls().unique()
    quoted = quoted.with_columns(sentences=squeezed(plain(quoted["sentences"]))).group_by("line").agg("sentences")
    lines = lines.drop("sentences").join(quoted, "line", "left").with_columns(pl.col("sentences").fill_null([]))
    wordings = pl.concat(
        batch.select("review", wording=squeezed(batch["title"] + batch["text"]))
        for batch in texts.batches(reviews["review"])
    )
    candidates = reviews.join(wordings, "review").sort("review").partition_by("product_id", as_dict=True)
    pairs = []
    for product, own in lines.sort("line").partition_by("product_id", as_dict=True).items():
        if product in candidates:
            pairs += _pair(
                own.select("line", "sentences").rows(), candidates[product].select("review", "wording").rows()
            )
    return pl.DataFrame(pairs, {"line": pl.UInt32, "review": pl.UInt32}, orient="row")


def _pair(lines: Sequence[Line], reviews: Sequence[Review]) -> list[tuple[int, int]]:
    """Lines are saved in the order of their reviews, so each search goes on from where the last one ended."""
    free, pairs = deque(reviews), []
    quoting = [(number, sentences) for number, sentences in lines if sentences]
    for number, sentences in sorted(quoting, key=_letters_quoted, reverse=True):
        place = next((place for place, (_, wording) in enumerate(free) if _holds(wording, sentences)), None)
        if place is not None:
            free.rotate(-place)
            pairs.append((number, free.popleft()[0]))
    # A line that quotes nothing has no opinions to misplace. Such lines take the reviews that are left, in order.
    silent = [number for number, sentences in lines if not sentences]
    return pairs + list(zip(silent, sorted(review for review, _ in free), strict=False))


def _letters_quoted(line: Line) -> int:
    """All the lines that quote enough tie, and so keep their order."""
    _, sentences = line
    return min(sum(map(len, sentences)), DISTINCTIVE)


def _holds(wording: str, sentences: list[str]) -> bool:
    """All of them, but for those that a later cleaning took out: under a third of the letters."""
    missing = sum(len(sentence) for sentence in sentences if sentence not in wording)
    return 3 * missing <= sum(map(len, sentences))
