"""Products named as people name them: "sd 870is", "the Fire HD", "my old iPad 2"."""

import re
from functools import cache, lru_cache
from itertools import chain
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np
import polars as pl
from ahocorasick_rs import BytesAhoCorasick, Implementation

from worthit.mine.products.catalogue import Catalogue
from worthit.mine.products.context import Use, is_another_product, with_context
from worthit.mine.products.fragments import Fit
from worthit.mine.products.referents import Referent, Scope, referent_of
from worthit.mine.products.spelling import LETTERS, NOT_LETTERS, fold, fold_each, squeeze
from worthit.mine.products.titles import SMALL_WORDS

_LINK = pl.Schema({"product_id": pl.String(), "family": pl.String(), "listings": pl.List(pl.String)})
_FOUND = pl.Schema({"row": pl.UInt32(), "start": pl.Int64(), "end": pl.Int64(), **_LINK})
_IS_LETTER = np.isin(np.arange(256), list(LETTERS))
_IS_ALPHABET = np.isin(np.arange(256), list(ascii_lowercase.encode()))
_PLURAL_OF = 4  # the fewest letters of a word that may take an "s"
_IS_KEPT = bytes(byte not in NOT_LETTERS for byte in range(256))
_USES_KEPT = 20_000  # the same phrases come up in batch after batch
_FEW_KEYS = 5000  # up to here the fastest kind of automaton is small enough

# A code doesn't start or end with a word of the sentence ("a 4 hour trip"), nor does a name run over a comma.
_ACCIDENT = rf"^(?:{SMALL_WORDS}|A|I) \d|\d (?:{SMALL_WORDS}|I)$|[,;:!?$%*=&]|\. |\.\.|['’]s$"


class _Link(NamedTuple):
    product_id: str | None  # a model's most reviewed listing
    family: str | None  # or else a family's name
    listings: tuple[str, ...] | None  # all those of the model or the family, if there are several


class Names:
    """Finds the catalogue's products in sentences.

    `guesses` only tell a nameless product's own name from a rival's. `reviewed` has each review's product id.
    """

    def __init__(
        self, products: pl.DataFrame, guesses: pl.DataFrame | None = None, reviewed: pl.Series | None = None
    ) -> None:
        self._ids: list[str] = products["product_id"].to_list()
        self._names = products["name"]
        self._reviews: dict[str, int] = {} if reviewed is None else dict(reviewed.value_counts().iter_rows())
        self._places = {product_id: place for place, product_id in enumerate(self._ids)}
        self._catalogue = Catalogue(products)
        self.have_model_numbers = self._catalogue.has_model_numbers
        self._makers = pl.Series(list(self._catalogue.words.makers), dtype=pl.String)
        self._keys = self._catalogue.keys
        kind = Implementation.DFA if len(self._keys) < _FEW_KEYS else Implementation.ContiguousNFA
        self._search = BytesAhoCorasick(self._keys, implementation=kind)
        self._guesses: dict[str, str] = {}
        if guesses is not None:
            self._guesses = dict(zip(guesses["product_id"], fold_each(guesses["guess"]), strict=True))
        self._guessed = set(map(squeeze, self._guesses.values()))
        self._referent = cache(self._referent_of)
        self._link = cache(self._link_of)
        self._resolved = lru_cache(_USES_KEPT)(self._resolve)

    def find(self, sentences: pl.DataFrame, tagged_names: pl.DataFrame | None = None) -> pl.DataFrame:
        """Given `row`, `text` and the reviewed `product_id`: `row`, `start`, `end` (characters) and a link.

        The link has a model's `product_id` or a `family`'s name, and their `listings` if there are several.
        `tagged_names` has the `row`, `start` and `end` of what a tagger took for names.
        """
        if self._keys.is_empty() or sentences.is_empty():
            return pl.DataFrame(schema=_FOUND)
        found = with_context(self._longest(self._phrases(sentences)), self._makers, tagged_names)
        uses = list(Use._fields)
        distinct = found.select(uses).unique()
        places: dict[_Link, int] = {}  # the row of each distinct link in `table`
        links = (self._resolved(Use._make(use)) for use in distinct.iter_rows())
        place = pl.Series([link and places.setdefault(link, len(places)) for link in links], dtype=pl.UInt32)
        found = found.join(distinct.with_columns(link=place).drop_nulls("link"), on=uses, maintain_order="left")
        table = pl.DataFrame(list(places), _LINK, orient="row")
        return found.select("row", "start", "end").hstack(table[found["link"]]).cast(_FOUND)

    def _phrases(self, sentences: pl.DataFrame) -> pl.DataFrame:
        """Every run of whole words that spells a fragment. `at` is its place among all the sentences."""
        folded = fold("\n" + sentences["text"].str.join("\n").item() + "\n")
        places = np.flatnonzero(np.frombuffer(folded.translate(_IS_KEPT), bool))
        hits = self._search.find_matches_as_indexes(folded.translate(None, NOT_LETTERS), overlapping=True)
        key, first, stop = np.fromiter(chain.from_iterable(hits), np.int64).reshape(-1, 3).T
        start, end, text = places[first], places[stop - 1] + 1, np.frombuffer(folded, np.uint8)
        # A plural is its word's name, "iPads", where that is a word and not a model: "iPhone Xs".
        plural = text[end] == ord("s")
        last_letters = text[np.maximum(end[plural, None] - np.arange(1, _PLURAL_OF + 1), 0)]
        plural[plural] = _IS_ALPHABET[last_letters].all(axis=1)
        end = end + plural
        contraction = (text[start - 1] == ord("'")) & _IS_LETTER[text[start - 2]]
        whole_words = ~_IS_LETTER[text[start - 1]] & ~_IS_LETTER[text[end]] & ~contraction
        key, start, end, plural = (column[whole_words] for column in (key, start, end, plural))
        origins = np.cumsum(np.append(1, sentences["text"].str.len_chars().to_numpy().astype(np.int64) + 1))
        line = np.searchsorted(origins, start, "right") - 1
        found: pl.DataFrame = sentences[line].with_columns(
            key=key, at=start, start=start - origins[line], size=end - start, plural=plural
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
            if not self._is_as_titled(self._referent(key), folded)
        ]
        at, until = pl.col("at"), pl.col("at") + pl.col("size")
        return (
            found.filter(~pl.col("phrase").is_in(accidents))
            .sort("at", "size", "plural", descending=[False, True, False])
            .filter(until > until.cum_max().shift(fill_value=0))
            # Of two that overlap, the later holds the model.
            .filter((until <= at.shift(-1)).fill_null(True))
        )

    def _is_as_titled(self, referent: Referent, phrase: str) -> bool:
        """Whether a title has these very words. The "is" of "the SD870 is" is still the sentence's."""
        ends_in_a_word_after_a_number = referent.numbered and phrase[-1].isalpha()
        if ends_in_a_word_after_a_number and referent.fit != Fit.WHOLE:
            return False
        return any(phrase in self._catalogue.titles[product] for product in referent.best_fits)

    def _referent_of(self, key: int) -> Referent:
        return referent_of(key, self._catalogue, self._guessed)

    def _link_of(self, key: int) -> tuple[_Link, str]:
        """What a fragment links to, and the titles of the listing that stands for that."""
        referent = self._referent(key)
        ids = sorted(self._ids[product] for product in referent.listings)
        main = max(ids, key=lambda product_id: self._reviews.get(product_id, 0))
        place, several = self._places[main], tuple(ids) if len(ids) > 1 else None
        if referent.scope == Scope.MODEL:
            return _Link(main, None, several), self._catalogue.titles[place]
        title = self._names[place] or self._catalogue.heads[place].title()
        return _Link(None, _name_up_to(title, referent.letters), several), self._catalogue.titles[place]

    def _resolve(self, use: Use) -> _Link | None:
        referent = self._referent(use.key)
        if referent.everyday and not (use.as_name or use.tagged):
            return None
        if self._is_own(use, referent) or (use.pointed_at and referent.scope != Scope.NOTHING):
            return _Link(use.product_id, None, None)
        # In a review of one iPad, "my old iPad" is some other, and nothing says which.
        own_guess = squeeze(self._guesses.get(use.product_id, ""))
        is_of_family = referent.scope == Scope.FAMILY and referent.letters in own_guess
        if referent.scope == Scope.NOTHING or is_of_family or self._places.get(use.product_id) in referent.listings:
            return None
        link, title = self._link(use.key)
        return None if is_another_product(title, use, referent) else link

    def _is_own(self, use: Use, referent: Referent) -> bool:
        """Whether the phrase names the reviewed product."""
        own = self._places.get(use.product_id)
        title = "" if own is None else self._catalogue.titles[own]
        exactly = own in referent.best_fits and (referent.numbered or referent.scope == Scope.MODEL)
        # Another listing of the same thing may have a title that fits better: "Moto G6", for "Motorola G6".
        loosely = referent.fit != Fit.WHOLE and (
            own in referent.all_fits
            or (referent.numbered and _has_words(title, use.phrase))
            or (referent.scope == Scope.FAMILY and use.phrase in title)
        )
        if guess := self._guesses.get(use.product_id):
            letters, guessed = referent.letters, squeeze(guess)
            exactly = exactly or guessed.endswith(letters) or letters.endswith(guessed)
            loosely = loosely or letters in guessed or guessed in letters
            title, use = title + guess, use._replace(maker_before="")
        # People shorten their own product's name, so a short name is another's only where they set it against theirs.
        return (exactly or (loosely and not use.contrasted)) and not is_another_product(title, use, referent)


def _name_up_to(title: str, letters: bytes) -> str:
    """The title up to where a fragment ends: "Samsung Galaxy Tab 2" for "Tab 2" and for "Samsung Tab 2" alike."""
    words = [word for word in title.split() if word != "-"]
    for start in range(len(letters)):
        for stop in range(1, len(words) + 1):
            opening = " ".join(words[:stop])
            if letters[start:] in fold(opening).translate(None, NOT_LETTERS):
                return opening.rstrip(",:;")
    return title


def _has_words(title: str, phrase: str) -> bool:
    """Whether the title has all the words of "Droid Turbo 2" in any order, or else its last two together."""
    words, spaced = phrase.split(), " " + re.sub(r"[,()]", " ", title)
    in_any_order = f" {words[0]}" in spaced and all(f" {word} " in spaced for word in words[1:])
    return len(words) > 1 and (in_any_order or f"{words[-2]} {words[-1]} " in spaced)
