"""Products named as people name them: "sd 870is", "the Fire HD", "my old iPad 2"."""

import re
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
import polars as pl
from ahocorasick_rs import BytesAhoCorasick, Implementation

from worthit.mine.products.fragments import Catalogue, Fit
from worthit.mine.products.spelling import LETTERS, NOT_LETTERS, fold, fold_each, squeeze
from worthit.mine.products.titles import SMALL_WORDS, UNITS, VARIANTS, YEAR

_FOUND = pl.Schema({"row": pl.UInt32, "start": pl.Int64, "end": pl.Int64, "product_id": pl.String})
_IS_LETTER = np.isin(np.arange(256), list(LETTERS))
_IS_KEPT = bytes(byte not in NOT_LETTERS for byte in range(256))
_SERIES = 5  # a phrase that goes on in more ways than this is a line of products, as "Samsung Galaxy" is
_CONTEXT = 24  # characters on each side

# A code doesn't start or end with a word of the sentence ("a 4 hour trip"), nor does a name run over a comma.
_ACCIDENT = rf"^(?:{SMALL_WORDS}|A|I) \d|\d (?:{SMALL_WORDS}|I)$|[,;:!?$%*=&]|\. |\.\.|['’]s$"
_VARIANT = "|".join(sorted(VARIANTS - {"+", "play", "power", "force", "premium"}))  # those count only with a capital
_NEXT = rf"^(?:\.\d+|\+|[ -](?:\d+(?:\.\d+)?[a-z]?|[a-z]{{1,4}}-?\d+[a-z]*|{_VARIANT})\b)"
_COUNTED = r"(?:star|time|hour|day|week|month|year|yr|minute|dollar|buck)s?\b|%|/|out of|of\b"
_QUANTITY = rf"^[ -](?:[\d.]+[ -]?(?:{UNITS}|{_COUNTED})|[345]g\b)"
_AGAINST = r"than|vs\.?|versus|unlike|over|prefer|beats|from|(?:compared?|back|switch\w*|moved?) (?:to|with)"
_CONTRAST = rf"\b(?:(?:{_AGAINST}) (?:(?:the|my|an?|our) )?|(?:old|older|original|previous|first|regular) )$"


class _Meaning(NamedTuple):
    product: int | None  # what the phrase names, if it fits one best
    best: frozenset[int]
    loose: frozenset[int]  # all that it fits at all
    letters: bytes
    fit: Fit
    plain: bool
    numbered: bool


class _Use(NamedTuple):
    """A phrase with all that its sentence says about what it means. The words are in lower case."""

    key: int
    phrase: str
    product_id: str  # the reviewed one
    before: str  # a maker or a year
    after: str  # a number, a code or a variant
    next_name: str  # the next word, if it has a capital
    contrasted: bool
    as_name: bool


class Names:
    """Finds the catalogue's products in sentences. `guesses` only tell a nameless product's own name from a rival's."""

    def __init__(self, products: pl.DataFrame, guesses: pl.DataFrame | None = None) -> None:
        self._ids: list[str] = products["product_id"].to_list()
        self._places = {product_id: place for place, product_id in enumerate(self._ids)}
        self._catalogue = Catalogue(products)
        self._makers = pl.Series(list(self._catalogue.makers), dtype=pl.String).implode()
        self._keys = self._catalogue.keys
        kind = Implementation.DFA if len(self._keys) < 5000 else Implementation.ContiguousNFA
        self._search = BytesAhoCorasick(self._keys, implementation=kind)
        self._guesses: dict[str, str] = {}
        if guesses is not None:
            self._guesses = dict(zip(guesses["product_id"], fold_each(guesses["guess"]), strict=True))
        self._guessed = set(map(squeeze, self._guesses.values()))
        self._meaning = cache(self._weigh)

    def find(self, sentences: pl.DataFrame) -> pl.DataFrame:
        """Given `row`, `text` and the reviewed `product_id`: `row`, `start`, `end` (characters) and `product_id`."""
        if self._keys.is_empty() or sentences.is_empty():
            return pl.DataFrame(schema=_FOUND)
        found = self._in_context(self._longest(self._phrases(sentences)))
        uses = list(_Use._fields)
        distinct = found.select(uses).unique()
        named = pl.Series([self._resolve(_Use(*use)) for use in distinct.iter_rows()], dtype=pl.String)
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

    def _is_as_titled(self, meaning: _Meaning, phrase: str) -> bool:
        may_be = meaning.fit == Fit.WHOLE or not phrase[-1].isalpha() or not meaning.numbered
        return may_be and any(phrase in self._catalogue.titles[product] for product in meaning.best)

    def _in_context(self, found: pl.DataFrame) -> pl.DataFrame:
        text, phrase, before, after = pl.col("text"), pl.col("phrase"), pl.col("before"), pl.col("after")
        lead = pl.col("start").clip(upper_bound=_CONTEXT)
        found = found.with_columns(
            before=text.str.slice(pl.col("start") - lead, lead), after=text.str.slice("end", _CONTEXT)
        )
        # A capital shows a name, unless the words around it have one too, or it only starts the sentence.
        set_off = before.str.contains(r"(?:(?:^| )[a-z]+,?|^The|^My|^This) $") | after.str.contains(
            "^ (?:is|was|has|does) "
        )
        capital = phrase.str.contains(r"^\p{Lu}") & (phrase != "I")
        word = before.str.strip_suffix(" ").str.split(" ").list.last().str.to_lowercase()
        next_name = after.str.extract("^ [A-Z][A-Za-z]+", 0).str.strip_chars().str.to_lowercase().fill_null("")
        after = after.str.to_lowercase()
        return found.with_columns(
            phrase=phrase.str.to_lowercase(),
            next_name=next_name,
            contrasted=before.str.to_lowercase().str.contains(_CONTRAST),
            as_name=(capital & set_off) | (before.str.contains(rf"\b(?:{_AGAINST}) $") & (pl.col("size") > 2)),
            before=pl.when(word.is_in(self._makers) | word.str.contains(f"^{YEAR}$")).then(word).otherwise(pl.lit("")),
            after=pl.when(~after.str.contains(_QUANTITY)).then(after.str.extract(_NEXT, 0)).fill_null(""),
        )

    def _weigh(self, key: int) -> _Meaning:
        fragments, letters = self._catalogue.fragments(key), self._keys[key]
        numbered = re.search(rb"\d", letters) is not None
        fit = Fit(min(fragment.fit for fragment in fragments))
        # "iPad 2 MC770" is as much an "iPad 2" as a title that ends there. But "PowerShot SD870" is no more
        # a "PowerShot" than the G7 is.
        worst = Fit.CODED if fit == Fit.ENDED else Fit.PART if fit == Fit.CODED and not numbered else fit
        rivals = [fragment for fragment in fragments if fragment.fit <= worst]
        best, loose = (frozenset(fragment.product for fragment in some) for some in (rivals, fragments))
        goes_on = {fragment.follows for fragment in fragments if fragment.fit == Fit.PART}
        is_series = fit != Fit.WHOLE and not numbered and len(goes_on) > _SERIES
        is_unnamed = fit == Fit.PART and letters in self._guessed
        names_one = len(best) == 1 and any(fragment.telling for fragment in rivals) and not (is_series or is_unnamed)
        plain = all(fragment.plain for fragment in rivals)
        return _Meaning(rivals[0].product if names_one else None, best, loose, letters, fit, plain, numbered)

    def _resolve(self, use: _Use) -> str | None:
        meaning, titles = self._meaning(use.key), self._catalogue.titles
        if meaning.plain and not use.as_name:
            return None
        if self._is_own(use, meaning):
            return use.product_id
        if meaning.product is None or _is_another(titles[meaning.product], use, meaning):
            return None
        return self._ids[meaning.product]

    def _is_own(self, use: _Use, meaning: _Meaning) -> bool:
        own = self._places.get(use.product_id)
        title = "" if own is None else self._catalogue.titles[own]
        exactly = own in meaning.best and (meaning.numbered or meaning.product == own)
        # Another listing of the same thing may have a title that fits better: "Moto G6", for "Motorola G6".
        loosely = own in meaning.loose or (meaning.numbered and _has_words(title, use.phrase))
        loosely = loosely and meaning.fit != Fit.WHOLE
        if guess := self._guesses.get(use.product_id):
            letters, called = meaning.letters, squeeze(guess)
            exactly = exactly or called.endswith(letters) or letters.endswith(called)
            loosely = loosely or letters in called or called in letters
            title, use = title + guess, use._replace(before="")
        # People shorten their own product's name, so a short name is another's only where they set it against theirs.
        return (exactly or (loosely and not use.contrasted)) and not _is_another(title, use, meaning)


def _has_words(title: str, phrase: str) -> bool:
    words, spaced = phrase.split(), " " + re.sub(r"[,()]", " ", title)
    in_any_order = f" {words[0]}" in spaced and all(f" {word} " in spaced for word in words[1:])
    return len(words) > 1 and (in_any_order or f"{words[-2]} {words[-1]} " in spaced)


def _is_another(title: str, use: _Use, meaning: _Meaning) -> bool:
    """Whether the word on either side is a maker, year, number or variant that the title lacks."""
    before = "" if meaning.fit == Fit.WHOLE else use.before
    if before not in title and (not before.isdigit() or re.search(YEAR, title)):
        return True
    unfinished = use.next_name in VARIANTS if meaning.numbered else meaning.fit >= Fit.CODED
    word = use.after.strip(" -").removesuffix(".0") or (use.next_name if unfinished else "")
    edge = "" if word.startswith((".", "+")) else r"(?<![\d.])"
    spellings = "plus|[+]" if word in ("plus", "+") else re.escape(word)
    return bool(word) and not re.search(rf"{edge}(?:{spellings})(?!\d)", title)
