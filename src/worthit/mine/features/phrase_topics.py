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
_NEVER, _LEAST = 0.1, 0.01  # and below this, for next to nothing
_LIKELY = 0.5  # the weight of a word that probably names a feature
_USUAL_ENDING = 0.2  # of the uses of its head, as "life" is after "battery"
_UNKNOWN = 0.7  # what a word that the table lacks counts for
_ALONE = 0.3  # a noun that stands alone less often than this is no term without its modifier: "fuel economy"
_MODIFIER = 0.9  # a modifier's weight in the meaning of a phrase
_CAPITALS = 0.4  # a word that is never judged is a name if it is capitalised this often
_CALLED = 0.15  # a noun that stands for the product this often is no feature of it
_SAME_KIND = 0.55  # and a third as often is enough for one so near in meaning to the product's usual noun

Words = tuple[str, ...]


@dataclass
class PhraseTopic:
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


class _Nouns:
    """What each word of a category's judged phrases is good for."""

    def __init__(self, barred: set[str]) -> None:
        lists = {name: set(map(meanings().base, words)) for name, words in read_lists(FOLDER / "nouns.toml").items()}
        roles = read_lists(FOLDER / "roles.toml")
        self.barred = barred | lists["personal"]
        self.empty = lists["empty"].union(roles["product"], roles["vague"], ["overall"])
        self.measures = lists["measures"]
        self.aspects = {
            tuple(map(meanings().base, phrase.split())): name
            for name, listed in read_lists(FOLDER / "aspects.toml").items()
            for phrase in listed
        }

    def weight(self, word: str) -> float:
        """How likely the word is to name a feature, from 0 to 1."""
        if (word,) in self.aspects:
            return 1
        if word in self.barred or word in self.empty or not re.fullmatch("[a-z]{2,}", word):
            return 0
        judged = meanings().judged(word)
        if judged is None:
            return _UNKNOWN if len(word) > 2 else 0
        return min(1, max(_LEAST, (judged - _NEVER) / (_JUDGED - _NEVER)))

    def head(self, words: Words) -> int:
        """The place of the word that a phrase is about: "battery" in "battery life", "sound" in "sound quality"."""
        for at in range(len(words) - 1, 0, -1):
            measures_another = words[at] in self.measures and self.weight(words[at - 1]) > _LIKELY
            if words[at] not in self.empty and not measures_another:
                return at
        return 0

    def has_modifier(self, words: Words, at: int) -> bool:
        return at > 0 and words[at - 1] not in self.barred


def find_topics(opinions: pl.DataFrame, products: pl.DataFrame) -> list[PhraseTopic]:
    """Weightiest first."""
    phrases = _phrases(pl.concat([opinions["term"].drop_nulls(), opinions["implied"].drop_nulls()]))
    nouns = _Nouns(barred=_product_nouns(phrases, opinions["called"], products) | _names(phrases, products))
    uses, alone = Counter[str](), Counter[str]()
    for phrase in phrases:
        at = nouns.head(phrase.words)
        uses[phrase.words[at]] += phrase.count
        if at == 0:
            alone[phrase.words[at]] += phrase.count
    seldom_alone = {word for word in uses if alone[word] < _ALONE * uses[word] and (word,) not in nouns.aspects}

    topics: dict[Words, PhraseTopic] = {}
    for phrase in phrases:
        if core := _core(phrase.words, nouns, seldom_alone):
            key = phrase.words[core.start : core.stop]
            topic = topics.setdefault(key, PhraseTopic(key[-1], nouns.aspects.get(key)))
            _add(topic, phrase, core, nouns, uses[topic.word])
    return [topics[key] for key in sorted(topics, key=lambda key: (-topics[key].weight, key))]


def _core(words: Words, nouns: _Nouns, seldom_alone: set[str]) -> range | None:
    """The places of the words that name a phrase's topic, if any do. The last is its head."""
    for first in range(len(words) - 1):
        if words[first:] in nouns.aspects:
            return range(first, len(words))
    at = nouns.head(words)
    if not nouns.weight(words[at]):
        return None
    keeps_modifier = words[at] in seldom_alone and nouns.has_modifier(words, at)
    return range(at - 1 if keeps_modifier else at, at + 1)


def _add(topic: PhraseTopic, phrase: _Phrase, core: range, nouns: _Nouns, head_uses: int) -> None:
    head = core[-1]
    topic.count += phrase.count
    topic.weight += phrase.count * (1 if topic.aspect else nouns.weight(topic.word))
    topic.phrases.append(" ".join(phrase.written))
    topic.terms[" ".join(phrase.written[core.start : core.stop])] += phrase.count
    topic.names[" ".join(phrase.written[max(head - 1, 0) :])] += phrase.count
    if nouns.has_modifier(phrase.words, head):
        topic.modifiers[phrase.words[head - 1]] += phrase.count
    # "Sound quality" must be listed, or "quality" takes it. Other endings are listed only if they are usual.
    has_ending = core.stop < len(phrase.words) and phrase.count > 1
    if has_ending and (phrase.words[core.stop] in nouns.measures or phrase.count >= _USUAL_ENDING * head_uses):
        topic.terms[" ".join(phrase.written[core.start : core.stop + 1])] += phrase.count


def _phrases(terms: pl.Series) -> list[_Phrase]:
    """The commonest, in an order that doesn't depend on the rows'."""
    text, count = pl.col("text"), pl.col("count")
    spellings = terms.drop_nulls().alias("text").value_counts()
    capitals = count.filter(text.str.contains(r"(?:^| )\p{Ll}?\p{Lu}\p{Ll}\S*$"))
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
