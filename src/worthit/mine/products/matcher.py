"""Products named as people name them: "sd 870is", "the Fire HD", "my old iPad 2"."""

import re
from functools import cache
from itertools import chain

import numpy as np
import polars as pl
from ahocorasick_rs import BytesAhoCorasick, Implementation

from worthit.mine.products.catalogue import Catalogue
from worthit.mine.products.context import Use, is_another_product, with_context
from worthit.mine.products.fragments import Fit
from worthit.mine.products.meanings import Meaning, meaning_of
from worthit.mine.products.spelling import LETTERS, NOT_LETTERS, fold, fold_each, squeeze
from worthit.mine.products.titles import SMALL_WORDS

_FOUND = pl.Schema({"row": pl.UInt32, "start": pl.Int64, "end": pl.Int64, "product_id": pl.String})
_IS_LETTER = np.isin(np.arange(256), list(LETTERS))
_IS_KEPT = bytes(byte not in NOT_LETTERS for byte in range(256))
_FEW_KEYS = 5000  # up to here the fastest kind of automaton is small enough

# A code doesn't start or end with a word of the sentence ("a 4 hour trip"), nor does a name run over a comma.
_ACCIDENT = rf"^(?:{SMALL_WORDS}|A|I) \d|\d (?:{SMALL_WORDS}|I)$|[,;:!?$%*=&]|\. |\.\.|['’]s$"


class Names:
    """Finds the catalogue's products in sentences. `guesses` only tell a nameless product's own name from a rival's."""

    def __init__(self, products: pl.DataFrame, guesses: pl.DataFrame | None = None) -> None:
        self._ids: list[str] = products["product_id"].to_list()
        self._places = {product_id: place for place, product_id in enumerate(self._ids)}
        self._catalogue = Catalogue(products)
        self._makers = pl.Series(list(self._catalogue.words.makers), dtype=pl.String)
        self._keys = self._catalogue.keys
        kind = Implementation.DFA if len(self._keys) < _FEW_KEYS else Implementation.ContiguousNFA
        self._search = BytesAhoCorasick(self._keys, implementation=kind)
        self._guesses: dict[str, str] = {}
        if guesses is not None:
            self._guesses = dict(zip(guesses["product_id"], fold_each(guesses["guess"]), strict=True))
        self._guessed = set(map(squeeze, self._guesses.values()))
        self._meaning = cache(self._meaning_of)

    def find(self, sentences: pl.DataFrame) -> pl.DataFrame:
        """Given `row`, `text` and the reviewed `product_id`: `row`, `start`, `end` (characters) and `product_id`."""
        if self._keys.is_empty() or sentences.is_empty():
            return pl.DataFrame(schema=_FOUND)
        found = with_context(self._longest(self._phrases(sentences)), self._makers)
        uses = list(Use._fields)
        distinct = found.select(uses).unique()
        named = pl.Series([self._resolve(Use(*use)) for use in distinct.iter_rows()], dtype=pl.String)
        found = found.join(distinct.with_columns(named=named).drop_nulls("named"), on=uses, maintain_order="left")
        return found.select("row", "start", "end", product_id="named").cast(_FOUND)

    def _phrases(self, sentences: pl.DataFrame) -> pl.DataFrame:
        """Every run of whole words that spells a fragment. `at` is its place among all the sentences."""
        folded = fold("\n" + sentences["text"].str.join("\n").item() + "\n")
        places = np.flatnonzero(np.frombuffer(folded.translate(_IS_KEPT), bool))
        hits = self._search.find_matches_as_indexes(folded.translate(None, NOT_LETTERS), overlapping=True)
        key, first, stop = np.fromiter(chain.from_iterable(hits), np.int64).reshape(-1, 3).T
        start, end, text = places[first], places[stop - 1] + 1, np.frombuffer(folded, np.uint8)
        contraction = (text[start - 1] == ord("'")) & _IS_LETTER[text[start - 2]]
        whole_words = ~_IS_LETTER[text[start - 1]] & ~_IS_LETTER[text[end]] & ~contraction
        key, start, end = key[whole_words], start[whole_words], end[whole_words]
        origins = np.cumsum(np.append(1, sentences["text"].str.len_chars().to_numpy().astype(np.int64) + 1))
        line = np.searchsorted(origins, start, "right") - 1
        found: pl.DataFrame = sentences[line].with_columns(
            key=key, at=start, start=start - origins[line], size=end - start
        )
        return found.with_columns(
            phrase=pl.col("text").str.slice("start", "size"), end=pl.col("start") + pl.col("size")
        )

    def _longest(self, found: pl.DataFrame) -> pl.DataFrame:
        """Without the phrases that lie within another, or that spell a fragment only by accident."""
        doubtful = found.filter(pl.col("phrase").str.contains(_ACCIDENT)).select("key", "phrase").unique()
        accidents = [
            phrase
            for (key, phrase), folded in zip(doubtful.iter_rows(), fold_each(doubtful["phrase"]), strict=True)
            if not self._is_as_titled(self._meaning(key), folded)
        ]
        at, until = pl.col("at"), pl.col("at") + pl.col("size")
        return (
            found.filter(~pl.col("phrase").is_in(accidents))
            .sort("at", "size", descending=[False, True])
            .filter(until > until.cum_max().shift(fill_value=0))
            # Of two that overlap, the later holds the model.
            .filter((until <= at.shift(-1)).fill_null(True))
        )

    def _is_as_titled(self, meaning: Meaning, phrase: str) -> bool:
        """Whether a title has these very words. The "is" of "the SD870 is" is still the sentence's."""
        ends_in_a_word_after_a_number = meaning.numbered and phrase[-1].isalpha()
        if ends_in_a_word_after_a_number and meaning.fit != Fit.WHOLE:
            return False
        return any(phrase in self._catalogue.titles[product] for product in meaning.best_fits)

    def _meaning_of(self, key: int) -> Meaning:
        letters = self._keys[key]
        return meaning_of(letters, self._catalogue.fragments(key), letters in self._guessed)

    def _resolve(self, use: Use) -> str | None:
        meaning, titles = self._meaning(use.key), self._catalogue.titles
        if meaning.everyday and not use.as_name:
            return None
        if self._is_own(use, meaning):
            return use.product_id
        if meaning.product is None or is_another_product(titles[meaning.product], use, meaning):
            return None
        return self._ids[meaning.product]

    def _is_own(self, use: Use, meaning: Meaning) -> bool:
        """Whether the phrase names the reviewed product."""
        own = self._places.get(use.product_id)
        title = "" if own is None else self._catalogue.titles[own]
        exactly = own in meaning.best_fits and (meaning.numbered or meaning.product == own)
        # Another listing of the same thing may have a title that fits better: "Moto G6", for "Motorola G6".
        loosely = own in meaning.all_fits or (meaning.numbered and _has_words(title, use.phrase))
        loosely = loosely and meaning.fit != Fit.WHOLE
        if guess := self._guesses.get(use.product_id):
            letters, guessed = meaning.letters, squeeze(guess)
            exactly = exactly or guessed.endswith(letters) or letters.endswith(guessed)
            loosely = loosely or letters in guessed or guessed in letters
            title, use = title + guess, use._replace(maker_before="")
        # People shorten their own product's name, so a short name is another's only where they set it against theirs.
        return (exactly or (loosely and not use.contrasted)) and not is_another_product(title, use, meaning)


def _has_words(title: str, phrase: str) -> bool:
    """Whether the title has all the words of "Droid Turbo 2" in any order, or else its last two together."""
    words, spaced = phrase.split(), " " + re.sub(r"[,()]", " ", title)
    in_any_order = f" {words[0]}" in spaced and all(f" {word} " in spaced for word in words[1:])
    return len(words) > 1 and (in_any_order or f"{words[-2]} {words[-1]} " in spaced)
