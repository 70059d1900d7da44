"""Looks words and phrases up in the lexicon miner's lists."""

import tomllib
from collections import defaultdict
from dataclasses import dataclass
from enum import IntFlag, auto
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.text.parts_of_speech import parts_of_speech
from worthit.mine.text.sentences import split_words
from worthit.mine.text.terms import plain

FOLDER = Path(__file__).with_name("words")

Flags = NDArray[np.bool_]
Signs = NDArray[np.int8]
Places = NDArray[np.signedinteger]


class Role(IntFlag):
    """What a word can do. Most are the names of lists in `words/`, which explains them."""

    POSITIVE = auto()
    NEGATIVE = auto()
    NEGATION = auto()
    VERB_NEGATION = auto()
    HALT = auto()
    UNMOVED = auto()
    COMPARING = auto()
    IDLE = auto()
    BEFORE_LIKE = auto()
    CLAUSE_BREAK = auto()
    PRODUCT = auto()
    VAGUE = auto()
    ASPECT = auto()
    ASIDE = auto()
    LIKE = auto()
    TOO = auto()
    THIS = auto()
    AS = auto()
    HYPHEN = auto()
    CAPITAL = auto()
    NOUN = auto()
    VERB = auto()
    GERUND = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    SUPERLATIVE = auto()
    BEFORE_VERB = auto()


_BY_WORD = {"like": Role.LIKE, "too": Role.TOO, "this": Role.THIS, "as": Role.AS, "to": Role.BEFORE_VERB}
_BY_WORD |= dict.fromkeys(("i", "we", "you", "they", "he", "she"), Role.BEFORE_VERB)
_BY_TAG = {
    **dict.fromkeys(("NN", "NNS"), Role.NOUN),
    **dict.fromkeys(("VB", "VBD", "VBN", "VBP", "VBZ"), Role.VERB),
    "MD": Role.BEFORE_VERB,
    "JJ": Role.ADJECTIVE,
    "RB": Role.ADVERB,
    **dict.fromkeys(("JJR", "RBR"), Role.COMPARING),
    **dict.fromkeys(("JJS", "RBS"), Role.SUPERLATIVE),
}


def read_lists(path: Path) -> dict[str, list[str]]:
    """A TOML file of strings, each a list of words in which "_" joins a phrase."""
    lists = tomllib.loads(path.read_text("utf-8"))
    return {name: [word.replace("_", " ") for word in words.split()] for name, words in lists.items()}


@dataclass(frozen=True)
class Words:
    """The words of some sentences, end to end."""

    roles: NDArray[np.int32]
    sentence: NDArray[np.int32]
    clause: NDArray[np.int32]
    sentences: int

    def have(self, role: Role, places: Places | None = None, step: int = 0) -> Flags:
        """Which words have any of these roles: all words, or those `step` on from `places` in the same sentence."""
        if places is None:
            return np.asarray(self.roles & int(role) != 0)
        there = np.clip(places + step, 0, len(self.roles) - 1)
        inside = (there == places + step) & (self.sentence[there] == self.sentence[places])
        return np.asarray(inside & (self.roles[there] & int(role) != 0))

    def at(self, role: Role) -> Places:
        return np.flatnonzero(self.have(role))

    def sentences_with(self, flags: Flags) -> Flags:
        found = np.zeros(self.sentences, bool)
        found[self.sentence[flags]] = True
        return found


class WordLists:
    def __init__(self) -> None:
        roles = defaultdict(int, {word: int(role) for word, role in _BY_WORD.items()})
        opinions = read_lists(FOLDER / "opinions.toml")
        lists = read_lists(FOLDER / "roles.toml") | {side: opinions[side] for side in ("positive", "negative")}
        for name, words in lists.items():
            role = int(Role[name.upper()])
            for word in words:
                roles[word] |= role
        entries = pl.DataFrame({"words": list(roles), "role": pl.Series(list(roles.values()), dtype=pl.Int32)})
        entries = entries.with_columns(split_words(pl.col("words")).list.eval(plain(pl.element())))
        size = pl.col("words").list.len()
        self._words = entries.filter(size == 1).select("role", word=pl.col("words").list.first())
        # A row for each word of each phrase.
        self._phrases = (
            entries.filter(size > 1)
            .with_row_index("phrase")
            .select("phrase", "role", size=size, word="words", place=pl.int_ranges(size))
            .explode("word", "place", empty_as_null=False)
        )

    def read(self, sentences: pl.Series) -> Words:
        """`sentences` are lists of words from `split_words`."""
        words = sentences.explode(empty_as_null=False)
        spellings = words.unique()
        index = words.cast(pl.Enum(spellings)).to_physical().to_numpy()
        known = self._look_up(spellings)
        roles = known["role"].to_numpy()[index]
        sentence = np.repeat(np.arange(len(sentences), dtype=np.int32), sentences.list.len().to_numpy())
        _mark_phrases(roles, self._find_phrases(known["word"], index, sentence))
        clause = np.cumsum(roles & int(Role.CLAUSE_BREAK) != 0, dtype=np.int32) + sentence
        return Words(roles, sentence, clause, len(sentences))

    def _look_up(self, spellings: pl.Series) -> pl.DataFrame:
        text, word, role = pl.col("text"), pl.col("word"), pl.col("role")
        table = spellings.to_frame("text").with_columns(word=plain(text))
        table = table.join(self._words, on="word", how="left", maintain_order="left").fill_null(0)
        by_tag = {tag: int(its_role) for tag, its_role in _BY_TAG.items()}
        tagged = parts_of_speech(table["word"]).replace_strict(by_tag, default=0)
        shape = text.str.contains(r"^ \p{Lu}") * int(Role.CAPITAL) + (text == "-") * int(Role.HYPHEN)
        shape += (word.str.contains("[aeiouy].*ing$") & ~word.str.ends_with("thing")) * int(Role.GERUND)
        tagged_role = pl.when(word.str.len_chars() > 1, role & int(Role.IDLE) == 0).then(tagged).otherwise(0)
        return table.select((role | tagged_role | shape).cast(pl.Int32), word)

    def _find_phrases(self, spellings: pl.Series, index: Places, sentence: NDArray[np.int32]) -> pl.DataFrame:
        """`first`, `size` and `role` of each phrase in a text, whose words are `spellings[index]`."""
        known = pl.Enum(self._phrases["word"].unique().sort())
        words = spellings.cast(known, strict=False).gather(index)
        phrases = self._phrases.cast({"word": known})
        text = pl.DataFrame({"word": words, "next": words.shift(-1)}).with_row_index("first").drop_nulls()
        openings = phrases.with_columns(next=pl.col("word").shift(-1)).filter(place=0).select("phrase", "word", "next")
        candidates = text.join(openings, on=["word", "next"]).select("first", "phrase").join(phrases, on="phrase")
        candidates = candidates.filter(pl.col("first") + pl.col("size") <= len(words))
        first, at = candidates["first"], candidates["first"] + candidates["place"]
        fits = words.gather(at).eq_missing(candidates["word"]) & pl.Series(sentence[at] == sentence[first])
        return candidates.with_columns(fits=fits).filter(pl.col("fits").all().over("first", "phrase"), place=0)


def _mark_phrases(roles: NDArray[np.int32], found: pl.DataFrame) -> None:
    """Gives a phrase's role to its last word, and none to the rest. The longer phrase has the last say."""
    for size in found["size"].unique().sort():
        first, role = (column.to_numpy() for column in found.filter(size=size).select("first", "role"))
        roles[first[:, None] + np.arange(size)] &= int(Role.CLAUSE_BREAK)
        roles[first + size - 1] |= role
