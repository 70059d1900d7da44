"""From tagged words to opinions: on terms, on implied features and on the product as a whole."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from worthit.mine.resolve.context import SURE_ENOUGH, fits_its_review
from worthit.mine.tag.batch import Tagged
from worthit.mine.tag.record import IMPLIED, STRONG, SURE, Kind, Stance
from worthit.mine.text.terms import Terms

_SIGNS = np.array([0, 1, -1, 0], np.int8)  # by Stance
_LEAST_LEAN = 0.15  # where the chances of praise and fault are closer than this, the answer is "not sure"
_LIST_ITEM = 7  # the most words in an item that takes its sign from "Pros:" or "Cons:"
_PER_COMMA = 4  # more words that it may have for each comma
_BY_RULE = SURE_ENOUGH  # how sure an opinion is when a heading or the user's own word gives it
_NEGATION = r"(?:\b(?:not|no|never|hardly|barely|cannot|(?:is|was|does|do|did|are|wo|ca)n'?t)\W+(?:\w+\W+){0,3})"


def find_opinions(tagged: Tagged, terms: Terms | None, word_lists: bool) -> pl.DataFrame:
    """`row` (the sentence's), `first`, `stop`, `feature`, `term`, `implied`, `called`, `polarity` and `strength`.

    `first` and `stop` bound an opinion's words, if it has any. `feature` is set only where one of `terms` matched.
    """
    spans = _spans(tagged, terms)
    first, stop = spans["first"].to_numpy(), spans["stop"].to_numpy()
    stance = tagged.marks["stance"]
    lean = _mean(_SIGNS.take(stance) * tagged.marks["sure"].astype(np.int8), first, stop) / SURE
    lean[(_mean(stance == Stance.NONE, first, stop) > 0.5) | (np.abs(lean) < _LEAST_LEAN)] = 0
    rows = tagged.rows[first]
    spans = spans.with_columns(row=rows, lean=lean, others=_mean(stance == Stance.OTHER, first, stop) >= 0.5)
    spans = _under_headings(spans.hstack(tagged.sentences.select("heading", "size", "text")[rows]))
    if terms:
        spans = _with_own_words(spans, terms, overrule=word_lists)
    spans = spans.filter(pl.col("lean") != 0, ~pl.col("others"))
    words = tagged.text(spans["first"].to_numpy(), spans["stop"].to_numpy())
    named = spans.select(
        *("row", "first", "stop", "feature", "implied"),
        term=pl.when(kind=Kind.TERM).then(words),
        called=pl.when(kind=Kind.PRODUCT).then(words.str.to_lowercase()),
        polarity=pl.col("lean").sign().cast(pl.Int8),
        sure=pl.col("lean").abs(),
    )
    found = pl.concat([named, _on_the_whole(tagged, named, spans.filter("bare")["row"])], how="diagonal")
    weight = tagged.sentences["strength"].gather(found["row"]) / STRONG
    found = found.with_columns(strength=(pl.col("sure") * weight).round(3).clip(0.001))
    if not word_lists:
        found = found.filter(fits_its_review(found.with_columns(tagged.sentences["review"].gather(found["row"]))))
    return found.drop("sure")


def runs(values: NDArray[np.uint8], rows: NDArray[np.uint32]) -> pl.DataFrame:
    """`first`, `stop` and `value` of each run of one non-zero value within a sentence."""
    at = np.flatnonzero(values != 0)  # NumPy is far quicker on booleans
    starts = np.ones(len(at) + 1, bool)
    starts[1:-1] = (np.diff(at) > 1) | (np.diff(values[at]) != 0) | (np.diff(rows[at]) != 0)
    first = at[starts[:-1]]
    return pl.DataFrame({"first": first, "stop": at[starts[1:]] + 1, "value": values[first]})


def _spans(tagged: Tagged, terms: Terms | None) -> pl.DataFrame:
    """What might be judged. The user's terms displace any that the tagger found in the same words."""
    found = runs(tagged.marks["kind"], tagged.rows).rename({"value": "kind"}).filter(pl.col("kind") != Kind.NAME)
    found = found.with_columns(feature=pl.lit(None, pl.String))
    if terms:
        given = terms.find(tagged.words, tagged.rows).drop_nulls("feature")
        given = given.with_columns(kind=pl.lit(Kind.TERM, pl.UInt8))
        taken = np.zeros(len(tagged.words), bool)
        taken[given.select(pl.int_ranges("first", "stop").explode(empty_as_null=False)).to_series().to_numpy()] = True
        free = _mean(taken, found["first"].to_numpy(), found["stop"].to_numpy()) == 0
        found = pl.concat([found.filter(free), given], how="diagonal")
    cues = runs(tagged.marks["implied"], tagged.rows)
    cues = cues.select("first", "stop", implied=pl.Series(IMPLIED).gather(cues["value"]))
    return pl.concat([found, cues], how="diagonal")


def _mean(values: NDArray[np.generic], first: NDArray[np.int64], stop: NDArray[np.int64]) -> NDArray[np.float64]:
    """Over each run of words."""
    totals = np.concatenate([np.zeros(1, np.int32), np.cumsum(values, dtype=np.int32)])
    return np.asarray((totals[stop] - totals[first]) / (stop - first))


def _under_headings(spans: pl.DataFrame) -> pl.DataFrame:
    """A listed term takes its heading's sign, if its line has no opinion of its own or is `bare` of other words."""
    at = ((spans["heading"] != 0) & (spans["kind"] == Kind.TERM)).arg_true()
    text = pl.col("text")
    bare = text.str.count_matches(r"\w+") <= pl.col("stop") - pl.col("first")
    longest = _LIST_ITEM + _PER_COMMA * text.str.count_matches(",", literal=True)
    listed = (pl.col("lean") == 0) & (pl.col("size") <= longest)
    lean = pl.when(bare | listed).then(pl.col("heading") * _BY_RULE).otherwise("lean")
    headed = spans[at].select(bare=bare, lean=lean)
    spans = spans.with_columns(bare=False)
    return spans.with_columns(spans[column.name].scatter(at, column) for column in headed)


def _with_own_words(spans: pl.DataFrame, terms: Terms, overrule: bool) -> pl.DataFrame:
    """Applies a feature's own opinion words, as "long" is good for battery life, to the sentences with its terms.

    They count only where the tagger took no side, unless they `overrule` it.
    """
    if not any(feature.positive or feature.negative for feature in terms.features):
        return spans
    parts = spans.partition_by("feature", as_dict=True)
    for feature in terms.features:
        if (feature.name,) not in parts or not (feature.positive or feature.negative):
            continue
        text, votes = pl.col("text").str.to_lowercase().str.replace_all("’", "'"), pl.lit(0)
        for sign, words in ((1, feature.positive), (-1, feature.negative)):
            if words:
                pattern = rf"\b(?:{'|'.join(pl.escape_regex(word.lower()) for word in words)})\b"
                said, denied = (text.str.count_matches(p).cast(pl.Int32) for p in (pattern, _NEGATION + pattern))
                votes += sign * (said - 2 * denied)
        applies = (votes != 0) & ((pl.col("lean") == 0) | overrule) & ~text.str.ends_with("?")
        lean = pl.when(applies).then(votes.sign() * _BY_RULE).otherwise("lean")
        parts[feature.name,] = parts[feature.name,].with_columns(lean=lean)
    return pl.concat([spans.clear(), *parts.values()])


def _on_the_whole(tagged: Tagged, named: pl.DataFrame, bare: pl.Series) -> pl.DataFrame:
    """A sentence's tone is an opinion on the product, unless something in the sentence already carries it."""
    tone, sure = tagged.sentences["tone"].to_numpy(), tagged.sentences["tone_sure"].to_numpy() / SURE
    parts = []
    for stance in (Stance.POSITIVE, Stance.NEGATIVE):
        unsaid = (tone == stance) | (tone == Stance.OTHER)
        unsaid[named.filter(polarity=_SIGNS[stance])["row"].to_numpy()] = False
        unsaid[bare.to_numpy()] = False
        part = pl.DataFrame({"row": np.flatnonzero(unsaid).astype(np.uint32), "sure": sure[unsaid]})
        parts.append(part.with_columns(polarity=pl.lit(_SIGNS[stance], pl.Int8)))
    return pl.concat(parts)
