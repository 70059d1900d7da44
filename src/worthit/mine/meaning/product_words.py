"""The nouns and names that stand for a product in a category's reviews. They say nothing of a remark's point."""

import polars as pl

USUAL_NOUN = 0.1  # a noun with this share of the times that the product is called anything stands for the product
USUAL_NAME, LEAST_NAMED = 0.005, 5  # a name's least share of the rivals that reviews name, and its least count
_EDGE = r"(?-u:\b)"
_OBJECT = rf"(?i){_EDGE}(with|on|to|from|than) "  # a name after these is part of the point: "works with Verizon"

col = pl.col


class ProductWords:
    """To the table, "great hair dryer" would be about drying hair, and "love my Kindle" about reading."""

    def __init__(self, called: pl.Series, rivals: pl.Series) -> None:
        """From what opinions call the product, and the rivals as comparisons word them."""
        self._nouns, self._names = ("|".join(map(pl.escape_regex, words)) for words in (_nouns(called), _names(rivals)))

    def masked(self, texts: pl.Series) -> pl.Series:
        """With "product" in their place."""
        if self._names:
            names = rf"(?i){_EDGE}(?:{self._names})(?: (?:{self._names}))*{_EDGE}"
            # Patterns can't look behind, so an underscore ties such a name to its preposition meanwhile.
            texts = texts.str.replace_all(_OBJECT, "${1}_").str.replace_all(names, "product")
            texts = texts.str.replace_all("_", " ", literal=True)
        return texts.str.replace_all(rf"(?i){_EDGE}(?:{self._nouns}){_EDGE}", "product") if self._nouns else texts


def _nouns(called: pl.Series) -> list[str]:
    counts = called.drop_nulls().rename("noun").value_counts().cast({"noun": pl.String})
    head = col("noun").str.extract(r"(\w+)$")
    is_usual = col("count").sum().over(head) >= USUAL_NOUN * col("count").sum()
    nouns = counts.filter(is_usual, col("count") >= col("count").max().over(head) / 20, col("count") >= 3)
    return _longest_first(nouns["noun"])


def _names(rivals: pl.Series) -> list[str]:
    """Those that are mostly written with a capital, as "my old one" is not."""
    written = rivals.drop_nulls().rename("name").value_counts()
    names = written.group_by(lower=col("name").str.to_lowercase()).agg(
        col("count").sum(), capitalised=col("count").filter(col("name").str.contains("^i?[A-Z]")).sum()
    )
    is_usual = col("count") >= (USUAL_NAME * col("count").sum()).clip(LEAST_NAMED)
    return _longest_first(names.filter(is_usual, col("capitalised") > col("count") / 2)["lower"])


def _longest_first(words: pl.Series) -> list[str]:
    """So that a pattern tries "hair dryer" before "dryer"."""
    return sorted(words, key=lambda word: (-len(word), word))
