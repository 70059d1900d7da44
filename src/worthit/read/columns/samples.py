"""What a column's values look like, judged from a sample of its rows."""

import re

import polars as pl

from worthit.read.files.parts import Table
from worthit.read.values.dates import day_only
from worthit.read.values.scalars import BLANKS, NO, THUMBS, YES, present

SAMPLE_ROWS = 300
NUMBER = r"\d+([.,]\d+)?"
STARS = rf"(?i)(rated )?{NUMBER} ?(out of \d+( stars?)?|/ ?(5|10)|stars?)|[★☆⭐\ufe0f]+"
MONTH = "jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec"
DATE = rf"(?i:.{{0,60}}(\d[-/.]\d\d?[-/.]\d|\b({MONTH}).*\d{{4}}).{{0,25}})"
FLAG = f"(?i:{'|'.join(map(re.escape, (*YES, *NO)))})"

# What most values must match under a listed name, and under any other.
NAMED = {
    "text": r"(?s)(?!https?://\S+$|(?i:true|false)$).*[^\d\s.,].*",
    "pros": r"(?s)(?!(?i:true|false)$).*[^\d\s.,].*",
    # A "score" of 0.98 is some program's confidence.
    "rating": rf"(?is)(?!-?0[.,]\d*[1-9]\d*$).{{0,25}}(\d|[★☆⭐*]|one|two|three|four|five).{{0,30}}|{'|'.join(THUMBS)}",
    "helpful_votes": r"(?is)(?!0\.\d*[1-9]).*(\d|one|helpful).*",
    "site_reviews": r".{0,20}\d.{0,20}",
}
NAMED["cons"] = NAMED["pros"]
UNNAMED = {
    "text": r"(?s)(?!https?://|[\[{])(\S+\s+){2}.*|[^\x00-\u2e7f]{6}.*",
    "title": r"(?s)(?!\S+/\S+/\S+$).*[^\W\d].*",
    "rating": rf"{STARS}|([0-9]|10)([.,]\d)?",
    "date": rf"{DATE}|1\d{{9}}(\d{{3}})?",
    "verified": rf"{FLAG}|(?i:.*verified.*)",
    "incentivized": FLAG,
    "helpful_votes": r"(?i)\d+(\.0)?|.*found this.*",
    "price": r"\D{0,4}\d[\d., ]*\D{0,4}",
    "url": r"https?://\S+/(dp|product-reviews|gp/product|products?)/.*",
}
UNNAMED["pros"] = UNNAMED["cons"] = UNNAMED["text"]
PLAIN = {"rating": STARS, "date": r"Reviewed .*\d{4}", "product_id": r"B0[0-9A-Z]{8}|[A-Z]+[-_]?\d{2,}[A-Z\d-]*"}
PLAIN |= {"url": r"https?://\S+", "number": NUMBER}
PLAIN["name"] = rf"(?!{FLAG}$|https?://|{DATE})(?=.*[^\W\d]).{{2,200}}"
REPLY = r"(?is)(dear|hi|hello|thank|thanks|we're|we are|sorry|we apolog)\b.*"


class Samples:
    def __init__(self, table: Table) -> None:
        # Runs of neighbours from all through the table: neighbours show what repeats within a product.
        frame, runs = table.frame, 10
        if frame.height > SAMPLE_ROWS:
            run, step = SAMPLE_ROWS // runs, frame.height // runs
            frame = frame[[start * step + i for start in range(runs) for i in range(run)]]
        self.whole, self.frame = table.frame, frame
        self._values: dict[str, list[str]] = {}

    def cells(self, column: str) -> list[str | None]:
        cells = self.frame[column].str.slice(0, 600).str.strip_chars().to_list()
        return [None if cell in BLANKS else cell for cell in cells]

    def values(self, column: str) -> list[str]:
        if column not in self._values:
            found = list(filter(None, self.cells(column)))
            if not found and self.frame is not self.whole:
                rare = self.whole[column].drop_nulls()
                found = rare.filter(~rare.is_in(BLANKS)).head(SAMPLE_ROWS).str.slice(0, 600).to_list()
            self._values[column] = found
        return self._values[column]

    def has(self, column: str) -> bool:
        return column in self.frame.columns and bool(self.values(column))

    def _share(self, pattern: str, column: str) -> float:
        values, match = self.values(column), re.compile(pattern).fullmatch
        values = values[:: 1 + len(values) // 100]
        return sum(bool(match(value)) for value in values) / max(len(values), 1)

    def suits(self, role: str, column: str, named: bool) -> bool:
        if named:
            return role not in NAMED or not self.has(column) or self._share(NAMED[role], column) >= 0.3
        if role == "text" and (self._share(DATE, column) > 0.8 or self.repeats(column)):
            return False
        if role == "rating" and self.is_counter(column):
            return False
        return self._share(UNNAMED[role], column) >= (0.5 if role in ("text", "pros", "cons") else 0.9)

    def is_counter(self, column: str) -> bool:
        """Row numbers, or counts that are often zero."""
        values = self.values(column)
        return values.count("0") > len(values) / 5 or values == [str(i + 1) for i in range(max(len(values), 3))]

    def is_plainly(self, role: str, column: str) -> bool:
        return self._share(PLAIN[role], column) >= 0.9

    def is_reply(self, column: str) -> bool:
        return self._share(REPLY, column) >= 0.6

    def length(self, column: str) -> float:
        return sum(map(len, self.values(column))) / max(len(self.values(column)), 1)

    def overlap(self, column: str, other: str) -> bool:
        return column != other and any(a and b for a, b in zip(self.cells(column), self.cells(other), strict=True))

    def is_unique(self, column: str | None) -> bool:
        return column is not None and self.variety(column) >= 0.9

    def repeats(self, column: str | None) -> bool:
        return column is not None and self.variety(column) <= 0.7

    def variety(self, column: str) -> float:
        cells = self.whole[column].drop_nulls()
        cells = cells.filter(cells != "")
        return cells.n_unique() / len(cells) if len(cells) else 1

    def _pairs(self, column: str | None, product: str | None) -> list[tuple[str | None, str]]:
        if column is None:
            return []
        products = self.cells(product) if product else [None] * self.frame.height
        return [(p, cell) for p, cell in zip(products, self.cells(column), strict=True) if cell]

    def follows(self, column: str | None, product: str | None) -> bool:
        """A product has several rows, and they have the same value."""
        pairs = self._pairs(column, product)
        products = len({p for p, _ in pairs})
        return len(pairs) > products and len(set(pairs)) - products <= (len(pairs) - products) / 5

    def tells_apart(self, column: str, product: str | None) -> bool:
        return product is not None and 1 < len(set(self.values(column))) >= 0.8 * len(set(self.values(product)))

    def is_constant(self, column: str, product: str | None) -> bool:
        pairs = self._pairs(column, product)
        return len(set(pairs)) == len({p for p, _ in pairs})

    def is_label(self, column: str, product: str | None) -> bool:
        return self.follows(column, product) and len(set(self.values(column))) > 1

    def once_each(self, column: str | None, product: str | None) -> bool:
        """Each product has a value in one row only."""
        products = [p for p, _ in self._pairs(column, product)]
        return product is not None and 0 < len(products) == len(set(products))

    def restarts(self, column: str, product: str | None) -> bool:
        """It numbers each product's rows afresh."""
        pairs = self._pairs(column, product)
        return product is not None and len(pairs) == len(set(pairs)) and "1" in self.values(column)

    def has_tenths(self, column: str) -> bool:
        return any(re.match(r"\d[.,](?![05]0*\b)\d", value) for value in self.values(column))

    def has_halves(self, column: str) -> bool:
        return any(re.match(r"\d[.,]5", value) for value in self.values(column))

    def fixed_by(self, column: str, product: str | None) -> bool:
        """Products differ in it, and each repeats its own value too often for chance."""
        pairs = self._pairs(column, product)
        return len(set(self.values(column))) > 1 and len(pairs) - len(set(pairs)) >= 6

    def days(self, column: str) -> int:
        return self.frame.select(day_only(present(pl.col(column)))).drop_nulls().n_unique()

    def is_grouping(self, column: str) -> bool:
        """It sorts nearly every row into one of several groups."""
        values = self.values(column)
        return len(values) >= 0.9 * self.frame.height and self.repeats(column) and len(set(values)) > 1
