"""Opinion words grown through Princeton's WordNet: a synonym keeps the sign, and an antonym flips it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from worthit.errors import WorthitError
from worthit.mine.tag.wordlists import FOLDER, read_lists
from worthit.mine.text.parts_of_speech import common_words
from worthit.mine.text.sentences import split_words
from worthit.mine.text.terms import Terms, plain
from worthit.tables import Corpus, Feature, Mined, as_text

_FILES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
_SAMPLE = 300  # sentences read for each feature
_NEAR = 4  # how many words from its term an opinion word may stand
_MOST = 12  # of the words seen with a feature, on each side

Sense = tuple[str, str]  # part of speech, and offset in its data file


class WordNet:
    """The index and data files of a WordNet folder, in the format of its wndb(5) manual page."""

    def __init__(self, folder: Path) -> None:
        self._folder = Path(folder)
        self._index = {part: self._lines(f"index.{name}") for part, name in _FILES.items()}
        self._data = {part: self._lines(f"data.{name}") for part, name in _FILES.items()}

    def _lines(self, name: str) -> dict[str, str]:
        try:
            lines = (self._folder / name).read_text("latin-1").splitlines()
        except OSError as error:
            raise WorthitError(
                f"{self._folder}: can't read WordNet's {name}: {error.strerror}. Give the folder that holds "
                "index.adj and data.adj, such as /usr/share/wordnet from Debian's wordnet-base."
            ) from None
        return {key: rest for key, _, rest in (line.partition(" ") for line in lines)}

    def main_sense(self, word: str) -> Sense | None:
        """The first sense in the part of speech where the word has the most senses in use."""
        best, most = None, (-1, -1)
        for part, index in self._index.items():
            if fields := index.get(word, "").split():
                senses = int(fields[1])
                in_use, first_offset = int(fields[-senses - 1]), fields[-senses]
                if (in_use, senses) > most:
                    best, most = (part, first_offset), (in_use, senses)
        return best

    def related(self, word: str) -> Iterator[tuple[str, int]]:
        """Synonyms with 1 and antonyms with -1. Against drift, both words must have the link in their main sense."""
        try:
            if not (sense := self.main_sense(word)):
                return
            links = [(sense, 1)]
            for symbol, target in self._synset(sense)[1]:
                if symbol in ("!", "&"):  # antonym, similar adjective
                    links.append((target, -1 if symbol == "!" else 1))
            for target, sign in links:
                for other in self._synset(target)[0]:
                    if other != word and other.isalpha() and self.main_sense(other) == target:
                        yield other, sign
        except (LookupError, ValueError):
            raise WorthitError(
                f"{self._folder}: the entry for {word!r} isn't in WordNet's format. Install WordNet again."
            ) from None

    def _synset(self, sense: Sense) -> tuple[list[str], list[tuple[str, Sense]]]:
        """Its words, and its pointers: each a symbol and the sense that it leads to."""
        fields = self._data[sense[0]][sense[1]].split()
        end = 3 + 2 * int(fields[2], 16)
        words = [re.sub(r"\(.*", "", word) for word in fields[3:end:2]]
        pointers = [fields[end + 1 + 4 * n :][:3] for n in range(int(fields[end]))]
        return words, [(symbol, (part.replace("s", "a"), offset)) for symbol, offset, part in pointers]


def grow(wordnet: WordNet, seeds: Mapping[str, int]) -> dict[str, int]:
    """The seeds' signs, and those of the words one step from them. A word that is reached with both is left out."""
    reached = defaultdict(set)
    for seed, sign in seeds.items():
        for word, flip in wordnet.related(seed):
            reached[word].add(sign * flip)
    grown = {word: signs.pop() for word, signs in sorted(reached.items()) if len(signs) == 1 and word not in seeds}
    return {**seeds, **grown}


def with_opinion_words(corpus: Corpus, mined: Mined, wordnet_dir: Path) -> tuple[Feature, ...]:
    """Each feature with the opinion words seen beside its terms, commonest first, and their synonyms and antonyms."""
    wordnet, lists = WordNet(wordnet_dir), read_lists(FOLDER / "opinions.toml")
    signs = dict.fromkeys(lists["positive"], 1) | dict.fromkeys(lists["negative"], -1)
    seen = _words_beside_terms(corpus, mined).filter(pl.col("word").is_in(list(signs)))
    seen = seen.with_columns(sign=pl.col("word").replace_strict(signs, return_dtype=pl.Int8))
    seen = seen.filter(pl.int_range(pl.len()).over("feature", "sign") < _MOST)
    literal = set(lists["literal"])
    everyday = set(common_words()["word"]).difference(lists["neutral"])

    def agrees(word: str, sign: int) -> bool:
        """Keeps the file short enough to edit, and from overruling the lexicon."""
        return word in everyday and signs.get(word, sign) == sign

    features = []
    for feature in mined.features:
        own = dict.fromkeys(feature.positive, 1) | dict.fromkeys(feature.negative, -1)
        beside = dict(seen.filter(feature=feature.name).select("word", "sign").iter_rows())
        seeds = own | beside | own  # the feature's own words come first, and keep their signs
        grown = grow(wordnet, {word: sign for word, sign in seeds.items() if word not in literal})
        grown = seeds | {word: sign for word, sign in grown.items() if word not in seeds and agrees(word, sign)}
        positive, negative = (tuple(word for word, sign in grown.items() if sign == side) for side in (1, -1))
        features.append(replace(feature, positive=positive, negative=negative))
    return tuple(features)


def _words_beside_terms(corpus: Corpus, mined: Mined) -> pl.DataFrame:
    """`feature` and `word`, commonest first."""
    sample = (
        as_text(mined.opinions.drop_nulls(["feature", "term"]))
        .unique(["feature", "review", "sentence"])
        .join(corpus.reviews.select("review", "digest"), on="review")
        .sort("digest", "sentence")
        .filter(pl.int_range(pl.len()).over("feature") < _SAMPLE)
        .unique(["review", "sentence"])
    )
    words = mined.quote(sample).select(word=split_words(pl.col("quote"))).with_row_index("row")
    words = words.explode("word", empty_as_null=False).with_row_index("at").cast({"at": pl.Int64})
    terms = Terms(mined.features).find(words["word"], words["row"].to_numpy())
    first, stop, at = pl.col("first"), pl.col("stop"), pl.col("at")
    return (
        terms.with_columns(row=words["row"].gather(terms["first"]), at=pl.int_ranges(first - _NEAR, stop + _NEAR))
        .explode("at", empty_as_null=False)
        .filter(~at.is_between(first, stop, closed="left"))
        .join(words, on=["row", "at"])
        .group_by("feature", word=plain(pl.col("word")))
        .len()
        .sort("len", "word", descending=[True, False])
    )
