"""What became of the input, in a few lines."""

import textwrap
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from worthit.tables import Corpus
from worthit.wording import count, inert

LAYOUTS, NOTES = 4, 12  # the most that are listed
OFTEN = 5  # reviews that must name an unknown rival for it to be worth an alias
UNLINKED = 5  # the most such rivals that are listed
CAPITALISED = 0.3  # the share of a rival's mentions that must have a capital or a digit: "other phones" is no name
REASONS = {
    "bad_row": "unreadable",
    "duplicate": "repeated",
    "deleted": "deleted or rejected",
    "edited": "replaced by a later edit",
    "filtered_out": "of products that were filtered out",
    "no_date": "with no date",
    "no_product": "with no product",
    "no_text": "with no text",
    "not_english": "not in English",
    "other_category": "in other categories",
    "outside_period": "outside the period",
    "placeholder": "with only the site's placeholder",
    "reply": "with only the seller's reply",
    "shop_review": "of the shop itself",
    "spam": "marked as spam",
}


@dataclass(frozen=True)
class Summary:
    """`rows` is `reviews` plus the sum of `skipped`."""

    rows: int
    reviews: int
    skipped: Mapping[str, int]
    products: int
    columns: Mapping[str, Mapping[str, str]]  # file: {our name: its column}
    notes: list[str]
    unlinked: Mapping[str, int]  # rivals that match no product: reviews that name each
    noun: str = "product"  # what `products` counts

    def headline(self) -> str:
        """It names no file, so it can stand on a page that is passed on."""
        found = f"{count(self.reviews, 'review')} of {count(self.products, self.noun)}"
        text = f"Read {count(self.rows, 'row')}: {found}." if self.rows else "Read products, and no reviews."
        skipped = Counter(self.skipped).most_common()
        reasons = [f"{number:,} {REASONS.get(reason, reason.replace('_', ' '))}" for reason, number in skipped]
        return f"{text} Skipped {', '.join(reasons)}." if reasons else text

    def lines(self) -> list[str]:
        lines = [self.headline(), *_capped(self._layouts(), LAYOUTS, "layout"), *self.notices()]
        if self.unlinked:
            names = ", ".join(f"{name} ({reviews:,})" for name, reviews in self.unlinked.items())
            lines.append(
                f"Rivals that reviews often name, but that match no one product: {names}. "
                "To link one, add it to `aliases` in the CSV from `worthit products`."
            )
        return [inert(line) for line in lines]

    def notices(self) -> list[str]:
        """The notes, as many as are worth showing."""
        return [inert(note) for note in _capped(self.notes, NOTES, "note")]

    def wrapped(self, width: int) -> str:
        wrapper = textwrap.TextWrapper(width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
        return "\n".join(map(wrapper.fill, self.lines()))

    def _layouts(self) -> list[str]:
        """Files whose columns were read alike share a line, though some may lack a few of them."""
        alike: dict[tuple[str, ...], list[str]] = {}
        for file, columns in sorted(self.columns.items(), key=lambda item: -len(item[1])):
            pairs = tuple(ours if ours == theirs else f"{ours}={theirs}" for ours, theirs in columns.items())
            layout = next((known for known in alike if set(pairs) <= set(known)), pairs)
            alike.setdefault(layout, []).append(file)
        lines = []
        for pairs, files in sorted(alike.items(), key=lambda item: -len(item[1])):
            others = f" and {count(len(files) - 1, 'more file')}" if len(files) > 1 else ""
            if pairs:
                lines.append(f"Columns in {Path(files[0]).name}{others}: {', '.join(pairs)}")
        return lines


def summary_of(
    corpus: Corpus,
    reviewed: pl.DataFrame | None = None,
    skipped: Mapping[str, int] | None = None,
    unlinked: Mapping[str, int] | None = None,
    notes: Sequence[str] = (),
) -> Summary:
    """Of reading alone, or with what later stages left: products with their `reviews`, and what else was skipped."""
    if reviewed is None:
        reviewed = corpus.reviews.group_by("product_id").len("reviews")
    every = dict(sorted((Counter(corpus.skipped) + Counter(skipped)).items()))
    reviews = int(reviewed["reviews"].sum())
    return Summary(
        corpus.rows, reviews, every, reviewed.height, corpus.columns, [*corpus.notes, *notes], unlinked or {}
    )


def unlinked_rivals(comparisons: pl.DataFrame, products: pl.DataFrame) -> dict[str, int]:
    """A brand is left out, since no one product could take it as an alias."""
    leading = products["name"].str.to_lowercase().str.extract(r"^(\w+)")
    brands = pl.concat([leading.filter(leading.is_duplicated()), products["brand"].str.to_lowercase()]).drop_nulls()
    is_unlinked = pl.col("other_product_id").is_null() & pl.col("other_family").is_null()
    named = comparisons.lazy().filter(is_unlinked).select("review", "other_name").drop_nulls()
    proper = pl.col("other_name").str.contains(r"[\p{Lu}\d]").mean() > CAPITALISED
    counts = named.group_by(pl.col("other_name").str.to_lowercase().alias("key")).agg(
        pl.col("other_name").mode().min(), reviews=pl.col("review").n_unique(), proper=proper
    )
    often = counts.filter(pl.col("reviews") >= OFTEN, "proper", ~pl.col("key").is_in(brands.implode()))
    commonest = often.sort("reviews", "key", descending=[True, False]).head(UNLINKED).collect()
    return dict(commonest.select("other_name", "reviews").iter_rows())


def _capped(lines: list[str], most: int, noun: str) -> list[str]:
    return lines if len(lines) <= most + 1 else [*lines[:most], f"… and {count(len(lines) - most, f'more {noun}')}."]
