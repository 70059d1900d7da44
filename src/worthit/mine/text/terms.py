"""Finding a feature's terms among words: whole words, in any case or inflection."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.text.sentences import split_words
from worthit.tables import Feature

_IRREGULAR = {
    form: tuple(forms.split("/"))
    for forms in """
    foot/feet tooth/teeth mouse/mice child/children man/men woman/women person/people life/lives knife/knives
    shelf/shelves leaf/leaves loaf/loaves scarf/scarves build/built drive/drove/driven ride/rode/ridden wear/wore/worn
    write/wrote/written break/broke/broken run/ran feel/felt sleep/slept freeze/froze/frozen hold/held
    """.split()  # noqa: SIM905
    for form in forms.split("/")
}
_SHORT_SYLLABLE = re.compile(r"(qu|[^aeiou])*[aeiou][^aeiouwxy]")  # its last letter doubles: "fit", "fitted"


def inflections(word: str) -> set[str]:
    """The forms of a lower-case word. They are made, not stemmed, so that "car" never meets "care"."""
    forms = {word}
    for base in _bases(word):
        forms |= {base, base + "s", *_IRREGULAR.get(base, ())}
        if re.search(r"(s|x|z|ch|sh|o)$", base):
            forms.add(base + "es")
        if re.search(r"[^aeiou]y$", base):
            forms |= {base[:-1] + "ies", base[:-1] + "ied"}
        if re.search(r"...man$", base):
            forms.add(base[:-2] + "en")
        if len(base) > 2:
            doubled = base + base[-1]
            stems = [doubled] if _SHORT_SYLLABLE.fullmatch(base) else [doubled, base.removesuffix("e")]
            forms |= {stem + ending for stem in stems for ending in ("ed", "ing")}
    return forms


def _bases(word: str) -> set[str]:
    """What a word might be a form of, itself included. Some are no words."""
    if len(word) < 2 or not word.isalpha():
        return set()
    found = {
        word,
        *_IRREGULAR.get(word, ())[:1],
        re.sub(r"(?<=..)ie[sd]$", "y", word),
        re.sub("(?<=...)men$", "man", word),
    }
    if re.fullmatch(r"(.{2,}[^s]|.[^aeioust])s", word) and word not in ("lens", "news"):
        found |= {word[:-1], re.sub(r"(ss|us|x|ch|sh|..o|lens)es$", r"\1", word)}
    if verb := re.fullmatch(r"(.*[aeiouy].*?)(ing|(?<!e)ed)", word):
        stem = verb[1]
        stems = {stem + "e"} if _SHORT_SYLLABLE.fullmatch(stem) else {stem, stem + "e", re.sub(r"(.)\1$", r"\1", stem)}
        found |= {stem for stem in stems if len(stem) > 2}
    return found


def plain(words: pl.Expr) -> pl.Expr:
    """Words as they are compared."""
    return words.str.strip_chars().str.to_lowercase().str.replace("’", "'", literal=True)


class Terms:
    """The terms of some features, ready to be looked for."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = tuple(features)
        pairs = [(feature.name, term) for feature in features for term in feature.terms]
        exceptions = [(None, phrase) for feature in features for phrase in feature.excepted]
        terms = pl.DataFrame([*pairs, *exceptions], {"feature": pl.String, "term": pl.String}, orient="row")
        split = terms.select(split_words(pl.col("term")).list.eval(plain(pl.element()))).to_series().to_list()
        self._owners = terms["feature"]
        self._forms = pl.DataFrame(
            [
                (form, entry, place, len(words), form == word)
                for entry, words in enumerate(split)
                for place, word in enumerate(words)
                for form in inflections(word)
            ],
            {"word": pl.String, "entry": pl.UInt32, "place": pl.Int64, "size": pl.Int64, "exact": pl.Boolean},
            orient="row",
        )

    def find(self, words: pl.Series, rows: NDArray[np.uint32]) -> pl.DataFrame:
        """`first`, `stop` and `feature` for each match. No match crosses from one of `rows` to the next.

        Where matches overlap the longest wins, then the exact form. A term that two features share counts for both.
        An exception competes as a term does, and its `feature` is null.
        """
        text = pl.DataFrame({"word": words, "row": rows}).with_row_index("at")
        spellings = text.select(pl.col("word").unique()).with_columns(form=plain(pl.col("word")))
        forms = spellings.join(self._forms, left_on="form", right_on="word")
        matches = (
            text.join(forms, on="word")
            .group_by("entry", "row", "size", first=pl.col("at") - pl.col("place"))
            .agg(pl.len(), pl.col("exact").sum())
            .filter(pl.col("len") == pl.col("size"))
            .filter(pl.col("exact") == pl.col("exact").max().over("first", "size"))
        )
        taken, kept = np.zeros(len(words), bool), [matches.clear()]
        for size in matches["size"].unique().sort(descending=True):
            same = matches.filter(size=size)
            covered = same["first"].to_numpy()[:, None] + np.arange(size)
            free = ~taken[covered].any(axis=1)
            taken[covered[free]] = True
            kept.append(same.filter(free))
        found = pl.concat(kept)
        stop = pl.col("first") + pl.col("size")
        return found.select("first", stop=stop, feature=self._owners.gather(found["entry"])).unique()

    def features_of(self, phrases: pl.Series) -> pl.DataFrame:
        """`phrase` and `feature` for those that hold a term. The last one decides: "battery charger" is a charger."""
        split = pl.DataFrame({"phrase": phrases.drop_nulls().unique()}).with_row_index("row")
        split = split.with_columns(word=split_words(pl.col("phrase"))).explode("word", empty_as_null=False)
        found = self.find(split["word"], split["row"].to_numpy())
        found = found.with_columns(phrase=split["phrase"].gather(found["first"]))
        return found.filter(pl.col("first") == pl.col("first").max().over("phrase")).select("phrase", "feature")
