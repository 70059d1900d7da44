"""From the phrases that reviewers judge to topics: the things that those phrases are about."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

import polars as pl

from worthit.mine.features.meanings import Vector, meanings, unit
from worthit.mine.tag.wordlists import FOLDER, read_lists

_PHRASES = 2000  # the commonest are enough
_JUDGED = 0.3  # a word that is judged less often than this, in reviews at large, counts for less
_NEVER = 0.1  # and below this, for next to nothing
_UNKNOWN = 0.7  # what a word that the table lacks counts for
_ALONE = 0.3  # a noun that stands alone less often than this is no term without its modifier: "fuel economy"
_MODIFIER = 0.9  # a modifier's weight in the meaning of a phrase
_CAPITALS = 0.4  # a word that is never judged is a name if it is capitalised this often
_CALLED = 0.15  # a noun that stands for the product this often is no feature of it
_SAME_KIND = 0.55  # and a third as often is enough for one so near in meaning to the product's usual noun

Words = tuple[str, ...]


@dataclass
class Topic:
    word: str  # its head, in base form
    aspect: str | None  # its key in `words/aspects.toml`
    count: int = 0
    weight: float = 0
    phrases: list[str] = field(default_factory=list)
    terms: Counter[str] = field(default_factory=Counter)
    names: Counter[str] = field(default_factory=Counter)
    modifiers: Counter[str] = field(default_factory=Counter)

    @property
    def vector(self) -> Vector:
        """The head's meaning, drawn towards its modifiers here: a hotel's "desk" is mostly its "front desk"."""
        vector = meanings().vector(self.word)
        for modifier, count in self.modifiers.most_common(5):
            vector = vector + _MODIFIER * count / self.count * meanings().vector(modifier)
        return unit(vector)


@dataclass
class _Phrase:
    written: Words
    words: Words  # in base form
    count: int
    capitals: int


def find_topics(opinions: pl.DataFrame, products: pl.DataFrame) -> list[Topic]:
    """Weightiest first."""
    phrases = _phrases(pl.concat([opinions["term"].drop_nulls(), opinions["implied"].drop_nulls()]))
    lists = {name: set(map(meanings().base, words)) for name, words in read_lists(FOLDER / "nouns.toml").items()}
    roles = read_lists(FOLDER / "roles.toml")
    empty = lists["empty"].union(roles["product"], roles["vague"], ["overall"])
    aspects = {
        tuple(map(meanings().base, phrase.split())): name
        for name, listed in read_lists(FOLDER / "aspects.toml").items()
        for phrase in listed
    }
    barred = lists["personal"] | _product_nouns(phrases, opinions["called"], products) | _names(phrases, products)

    @cache
    def trust(word: str) -> float:
        if (word,) in aspects:
            return 1
        if word in barred or word in empty or not re.fullmatch("[a-z]{2,}", word):
            return 0
        judged = meanings().judged(word)
        return (
            _UNKNOWN * (len(word) > 2) if judged is None else min(1, max(0.01, (judged - _NEVER) / (_JUDGED - _NEVER)))
        )

    def head(words: Words) -> int:
        at = len(words) - 1
        while at and (words[at] in empty or (words[at] in lists["measures"] and trust(words[at - 1]) > 0.5)):
            at -= 1
        return at

    heads = [head(phrase.words) for phrase in phrases]
    uses, alone = Counter[str](), Counter[str]()
    for phrase, at in zip(phrases, heads, strict=True):
        uses[phrase.words[at]] += phrase.count
        alone[phrase.words[at]] += phrase.count * (at == 0)

    topics: dict[Words, Topic] = {}
    for phrase, at in zip(phrases, heads, strict=True):
        words, word = phrase.words, phrase.words[at]
        listed = next((n for n in range(len(words) - 1) if words[n:] in aspects), None)
        if listed is not None:
            first, at, word = listed, len(words) - 1, words[-1]
        elif not trust(word):
            continue
        else:
            bound = alone[word] < _ALONE * uses[word] and (word,) not in aspects
            first = at - (bound and at > 0 and words[at - 1] not in barred)
        key = words[first : at + 1]
        topic = topics.setdefault(key, Topic(word, aspects.get(key)))
        topic.count += phrase.count
        topic.phrases.append(" ".join(phrase.written))
        topic.weight += phrase.count * (1 if topic.aspect else trust(word))
        topic.terms[" ".join(phrase.written[first : at + 1])] += phrase.count
        # "Sound quality" must be listed, or "quality" takes it. Other endings are listed only if they are usual.
        measured = at + 1 < len(words) and words[at + 1] in lists["measures"] and phrase.count > 1
        if measured or (at + 1 < len(words) and phrase.count >= max(2, uses[word] / 5)):
            topic.terms[" ".join(phrase.written[first : at + 2])] += phrase.count
        topic.names[" ".join(phrase.written[max(at - 1, 0) :])] += phrase.count
        if at and words[at - 1] not in barred:
            topic.modifiers[words[at - 1]] += phrase.count
    return [topics[key] for key in sorted(topics, key=lambda key: (-topics[key].weight, key))]


def _phrases(terms: pl.Series) -> list[_Phrase]:
    """The commonest, in an order that doesn't depend on the rows'."""
    text, count = pl.col("text"), pl.col("count")
    spellings = terms.drop_nulls().alias("text").value_counts()
    capitals = count * text.str.contains(r"(?:^| )\p{Ll}?\p{Lu}\p{Ll}\S*$")
    counts = spellings.group_by(text.str.to_lowercase()).agg(count.sum(), capitals=capitals.sum())
    counts = counts.filter(text.str.contains(r"^\w+(?:[ -]\w+){0,4}$"))
    base = cache(meanings().base)
    phrases = []
    for phrase, uses, capital in counts.sort(count, text, descending=[True, False]).head(_PHRASES).iter_rows():
        written = phrase.split()
        if len(written) > 1 and base("".join(written[-2:])) in meanings():  # "air flow", "touch screen"
            written[-2:] = [" ".join(written[-2:])]
        phrases.append(_Phrase(tuple(written), tuple(base(word.replace(" ", "")) for word in written), uses, capital))
    return phrases


def _by_head(phrases: list[_Phrase], field: str = "count") -> Counter[str]:
    counts = Counter[str]()
    for phrase in phrases:
        counts[phrase.words[-1]] += getattr(phrase, field)
    return counts


def _product_nouns(phrases: list[_Phrase], called: pl.Series, products: pl.DataFrame) -> set[str]:
    """Words for the product itself: what reviewers and titles call it, and their near synonyms."""
    callings = _phrases(called)
    as_term, as_product = _by_head(phrases), _by_head(callings)
    nouns = {word for word, count in as_product.items() if count >= _CALLED * (count + as_term[word])}
    titles = products["name"].drop_nulls().str.to_lowercase()
    kinds = titles.str.extract(r"([a-z]{3,})\s*(?:$|[,(|]| - | with | for )").drop_nulls().alias("kind").value_counts()
    nouns.update(map(meanings().base, kinds.filter(pl.col("count") >= len(titles) / 4)["kind"]))
    usual = [phrase for phrase in callings if phrase.count >= as_product.total() / 10 and phrase.words[-1] in nouns]
    nouns.update(word for phrase in usual for written in phrase.written for word in written.split())
    for phrase in usual:
        kind = meanings().vector(phrase.words[-1])
        sometimes = (word for word, count in as_product.items() if count >= _CALLED / 3 * as_term[word])
        nouns.update(word for word in sometimes if meanings().vector(word) @ kind > _SAME_KIND)
    return nouns


def _names(phrases: list[_Phrase], products: pl.DataFrame) -> set[str]:
    """Brands, and words that are written as names are. One that is often judged may just open its sentences."""
    uses, capitals = _by_head(phrases), _by_head(phrases, "capitals")
    names = {word for word in uses if capitals[word] / uses[word] > _CAPITALS + (meanings().judged(word) or 0)}
    return names.union(map(meanings().base, products["brand"].drop_nulls().str.to_lowercase().unique()))
