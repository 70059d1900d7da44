"""Every product's fragments, looked up by their letters."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import polars as pl

from worthit.mine.products.accessory_titles import accessory_titles, names_an_accessory
from worthit.mine.products.fragments import Fit, Fragment, fragments_of
from worthit.mine.products.spelling import squeeze
from worthit.mine.products.title_words import classify_words
from worthit.mine.products.titles import Origin, Title, has_digit, read_titles

# People drop the ".0" of "Note 8.0", and write "S8+" and "S8 Plus" for each other.
_OTHER_ENDINGS = {".0": "", "+": "plus", " plus": "+"}
_ENDINGS = tuple(_OTHER_ENDINGS)
_TITLE_BUDGET = 3_000_000  # letters of whole titles: in a huge catalogue, only the shorter are kept whole
_ALWAYS_WHOLE = 30  # letters
_ROWS_AT_ONCE = 20_000
_ROW = pl.Schema(
    {
        "key": pl.Binary,
        "product": pl.UInt32,
        "fit": pl.UInt8,
        "distinctive": pl.Boolean,
        "everyday": pl.Boolean,
        "follows": pl.String,
    }
)


class Catalogue:
    """The `keys` that fragments squeeze to, and what the titles' `words` are.

    For each product, it has its `titles` run together, and the head of the first in `heads`.
    """

    def __init__(self, products: pl.DataFrame) -> None:
        titles = read_titles(products)
        self.titles, self.heads = [""] * len(products), [""] * len(products)
        for title in titles:
            self.titles[title.product] += f"{title.text} {title.brand} "
            self.heads[title.product] = self.heads[title.product] or " ".join(title.head)
        is_accessory = accessory_titles(titles)
        proper = [title for title, skip in zip(titles, is_accessory, strict=True) if not skip]
        self.words = classify_words(titles, proper)
        self.has_model_numbers = sum(bool(has_digit(title.text)) for title in titles) > len(titles) / 2
        self._longest_whole = max(_TITLE_BUDGET // max(len(titles), 1), _ALWAYS_WHOLE)

        rows = (row for pair in zip(titles, is_accessory, strict=True) for row in self._rows(*pair))
        # Held as a table: a million small Python objects would take several times the memory.
        parts = [_ROW.to_frame()]
        while part := list(islice(rows, _ROWS_AT_ONCE)):
            parts.append(pl.DataFrame(part, _ROW, orient="row"))
        table = pl.concat(parts).sort("key", "product")
        self._fragments = table.drop("key")
        firsts = table["key"].is_first_distinct()
        self._bounds = np.concatenate([firsts.arg_true().to_numpy(), [len(table)]])
        self.keys = table["key"].filter(firsts)

    def fragments(self, key: int) -> list[Fragment]:
        """All that are spelt as `keys[key]` is."""
        start, stop = int(self._bounds[key]), int(self._bounds[key + 1])
        return [Fragment(*row) for row in self._fragments[start:stop].rows()]

    def _rows(self, title: Title, is_accessory: bool) -> Iterator[tuple[object, ...]]:
        if 0 < len(whole := squeeze(title.text)) <= self._longest_whole:
            yield whole, *Fragment(title.product, Fit.WHOLE, everyday=len(whole) == 1 or self._is_everyday(title))
        for words, fragment in fragments_of(title, self.words):
            if is_accessory and not names_an_accessory(words):
                fragment = fragment._replace(fit=Fit.BORROWED, distinctive=False)
            yield squeeze(words), *fragment
            if words.endswith(_ENDINGS):
                yield squeeze(_with_other_ending(words)), *fragment

    def _is_everyday(self, title: Title) -> bool:
        """An app may well be called "Ride", but among goods with model numbers "Launch Price" is an ordinary phrase."""
        if title.origin == Origin.ID:
            return title.text in self.words.everyday
        is_odd_one_out = title.origin == Origin.NAME and self.has_model_numbers
        return is_odd_one_out and self.words.everyday.issuperset(title.text.split())


def _with_other_ending(words: str) -> str:
    ending = next(filter(words.endswith, _ENDINGS))
    return words.removesuffix(ending) + _OTHER_ENDINGS[ending]
