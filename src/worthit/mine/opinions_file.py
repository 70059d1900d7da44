"""What was mined, as JSON Lines with a line for each review: written by `mine`, read back by `--opinions`."""

import json
import shutil
import tempfile
import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any

import polars as pl

from worthit.errors import WorthitError
from worthit.mine.moved_ids import MADE_ID, find_by_sentences
from worthit.read.files.documents import read_json
from worthit.read.files.encodings import text_stream
from worthit.read.files.sources import find
from worthit.tables import COMPARISONS, OPINIONS, SIDE, Corpus, Feature, Mined, as_text

BATCH = 10_000  # reviews
TERMS = 30  # the commonest, that a feature of the file is given

# Numbers are taken as text, as other programs often put them in quotes.
_SENTENCE: dict[str, Any] = {"sentence": pl.String, "sentence_index": pl.String}
_OPINION = pl.Struct(
    {"feature": pl.String, "term": pl.String, "polarity": pl.String, "strength": pl.String, "called": pl.String}
    | _SENTENCE
)
_WITH_ABOUT = pl.Struct([*_OPINION.fields, pl.Field("about", pl.String)])  # `about` marks an opinion on a need
_COMPARISON = pl.Struct(
    {name: kind for name, kind in COMPARISONS.items() if name not in ("review", "sentence")} | _SENTENCE
)
_LINE = pl.Struct(
    {
        "review_id": pl.String,
        "product_id": pl.String,
        "id_repeat": pl.String,
        "skipped": pl.String,
        "opinions": pl.List(_WITH_ABOUT),
        "comparisons": pl.List(_COMPARISON),
    }
)
_LISTS = ("opinions", "comparisons")
_NO_DATA = r"^(?:$|#|//|```)"  # an empty line, a comment, or a chat's code fence
_SEE = "docs/commands.md shows the format, and `worthit mine` writes it"


def write_lines(corpus: Corpus, mined: Mined, reliability: pl.DataFrame) -> Iterator[str]:
    """The lines, a batch at a time. `reliability` has `review` and `reliability`."""
    reviews = _named(corpus).join(reliability.select("review", "reliability"), on="review", how="left").sort("review")
    opinions, opinion = mined.opinions, _OPINION
    if mined.needs.height:
        about = pl.col("feature").cast(pl.String).replace_strict({f.name: f.about for f in mined.features if f.about})
        opinions, opinion = pl.concat([opinions, mined.needs.with_columns(about=about)], how="diagonal"), _WITH_ABOUT
    opinions = opinions.sort("review", "sentence", maintain_order=True).with_columns(polarity=SIDE)
    comparisons = mined.comparisons.sort("review", "sentence", maintain_order=True)
    for batch in reviews.iter_slices(BATCH):
        inside = pl.col("review").is_between(batch["review"][0], batch["review"][-1])
        found = as_text(opinions.filter(inside)), comparisons.filter(inside)
        quotes = mined.quote(pl.concat(rows.select("review", "sentence") for rows in found).unique(maintain_order=True))
        for key, kind, rows in zip(_LISTS, (opinion, _COMPARISON), found, strict=True):
            listed = (
                rows.join(quotes, on=["review", "sentence"], how="left", maintain_order="left")
                .rename({"sentence": "sentence_index", "quote": "sentence"})
                .group_by("review")
                .agg(pl.struct(field.name for field in kind.fields).alias(key))
            )
            batch = batch.join(listed, on="review", how="left", maintain_order="left")
        yield batch.select(_line(mined.foreign).str.join("")).item()


def _line(foreign: pl.Series) -> pl.Expr:
    """A review as JSON. Polars would write the two rare keys as null on every line, so they are joined on as text."""
    common = pl.struct("review_id", "product_id", "reliability", pl.col("opinions", "comparisons").fill_null([]))
    return pl.concat_str(
        common.struct.json_encode().str.strip_suffix("}"),
        pl.when(pl.col("id_repeat") > 0).then(',"id_repeat":' + pl.col("id_repeat").cast(pl.String)),
        pl.when(pl.col("review").is_in(foreign.implode())).then(pl.lit(',"skipped":"not_english"')),
        pl.lit("}\n"),
        ignore_nulls=True,
    )


def read_lines(path: Path, corpus: Corpus, features: Sequence[Feature] | None = None) -> tuple[Mined, list[str]]:
    """The opinions in a file, for the reviews of `corpus`, and notes on what didn't match."""
    reviews, listings = _named(corpus), _listings(corpus.products)
    sentences = _Sentences()
    opinions, comparisons, seen = [OPINIONS.to_frame()], [COMPARISONS.to_frame()], []
    needs, abouts = [OPINIONS.to_frame()], dict[str, str]()
    total, done = 0, pl.Series("review", dtype=pl.UInt32)
    for count, lines in _matched_batches(path, corpus, reviews, listings):
        total += count
        seen.append(
            lines.select("line", "review", "review_id", "skipped", said=pl.struct("opinions", "comparisons").hash())
        )
        # A review that the files repeat, as variants do, may have its line repeated too.
        lines = lines.filter(pl.col("review").is_first_distinct(), ~pl.col("review").is_in(done.implode()))
        done.append(lines["review"])
        said, compared = _placed(_items(lines, "opinions"), _items(lines, "comparisons"))
        sentences.add(pl.concat(rows.select("review", "sentence", "quote") for rows in (said, compared)))
        on_need = pl.col("about").is_not_null() & _feature().is_not_null()
        opinions.append(_opinions(path, said.filter(~on_need)))
        if features is None and (on_needs := said.filter(on_need)).height:  # a features file has its own needs
            needs.append(_opinions(path, on_needs))
            abouts |= on_needs.select("feature", "about").unique().sort("feature", "about").iter_rows()
        comparisons.append(_comparisons(path, compared, listings))
    if not total:
        raise WorthitError(f"{path} is empty. It should have a line of opinions for each review: {_SEE}.")
    matched = pl.concat(seen).sort("line")
    _check_matches(path, matched)
    notes = _notes(path, total, matched.height, reviews.height, done.len())
    said, compared = pl.concat(opinions), pl.concat(comparisons)
    if features is None:
        worded = {feature.name: feature for feature in _features_seen(said, compared)}
        meant = {name: replace(worded.get(name, Feature(name)), about=abouts[name]) for name in sorted(abouts)}
        features = list((worded | meant).values())
    else:
        said, compared = _only(as_text(said), features).cast(OPINIONS), _only(compared, features)
    foreign = matched.filter(pl.col("skipped") == "not_english")["review"].unique()
    return Mined("opinions", said, compared, tuple(features), foreign, sentences.quote, pl.concat(needs)), notes


def _check_matches(path: Path, matched: pl.DataFrame) -> None:
    """`matched` has a row for each line that belongs to a review, with a hash of what it `said`."""
    if matched.is_empty():
        raise WorthitError(
            f"No line of {path} has the review_id of a review in the files given. `worthit read` shows their ids."
        )
    differs = pl.col("said") != pl.col("said").first().over("review")
    _refuse(path, matched, differs, "review_id", "has an earlier line that says otherwise. Keep one of them")


def _notes(path: Path, lines: int, lines_matched: int, reviews: int, reviews_matched: int) -> list[str]:
    notes = []
    if ignored := lines - lines_matched:
        notes.append(f"{path.name}: {ignored:,} of its {lines:,} lines match no review that was read, and are ignored.")
    if silent := reviews - reviews_matched:
        notes.append(f"{path.name} has no line for {silent:,} of the {reviews:,} reviews, so they give no opinions.")
    return notes


class _Sentences:
    """The file's sentences, kept on disk until they are quoted."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="worthit-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        self.parts: list[Path] = []

    def add(self, rows: pl.DataFrame) -> None:
        self.parts.append(self.folder / f"{len(self.parts)}.parquet")
        rows.unique(["review", "sentence"], keep="first").write_parquet(self.parts[-1], compression="lz4")

    def quote(self, rows: pl.DataFrame) -> pl.DataFrame:
        wanted = pl.scan_parquet(self.parts, glob=False).filter(pl.col("review").is_in(rows["review"].implode()))
        return rows.join(wanted.collect(), on=["review", "sentence"], how="left", maintain_order="left")


def _named(corpus: Corpus) -> pl.DataFrame:
    """What a line calls each review. `id_repeat` tells apart a product's different reviews that share an id."""
    repeat = pl.int_range(pl.len(), dtype=pl.UInt32).over("review_id", "product_id", order_by=["digest", "author"])
    return corpus.reviews.select("review", "review_id", "product_id", id_repeat=repeat)


def _listings(products: pl.DataFrame) -> dict[str, str]:
    """The product that each merged listing became."""
    merged = products.select("variants", "product_id").explode("variants").drop_nulls()
    return dict(merged.iter_rows())


def _batches(path: Path) -> Iterator[pl.DataFrame]:
    """The parsed lines, with their numbers as `line`."""
    with ExitStack() as stack:
        for source in find(path, stack):
            texts, start = _texts(source.name, text_stream(source.open(stack))), 1
            while batch := list(islice(texts, BATCH)):
                lines = pl.DataFrame({"text": batch}).with_row_index("line", start)
                lines = lines.with_columns(pl.col("text").str.strip_chars().str.strip_suffix(","))
                yield _parsed(path, lines.filter(~pl.col("text").str.contains(_NO_DATA)))
                start += len(batch)


def _texts(name: str, file: IO[str]) -> Iterator[str]:
    """The file's lines. Another program may write one JSON list instead, whose items then stand for them."""
    first = file.readline()
    if not first.lstrip().startswith("["):
        return chain([first], file)
    return (json.dumps(record) for part in read_json(name, first, file) for record in part.rows)


def _parsed(path: Path, lines: pl.DataFrame) -> pl.DataFrame:
    try:
        return lines.select("line", pl.col("text").str.json_decode(_LINE).struct.unnest())
    except pl.exceptions.PolarsError:
        if lines.height > 1:  # Polars names no line, so halve until one is left
            half = lines.height // 2
            return pl.concat([_parsed(path, lines[:half]), _parsed(path, lines[half:])])
    number, text = lines.row(0)
    try:
        json.loads(text)
        cause = "a value is of the wrong kind"
    except (ValueError, RecursionError) as error:
        cause = f"it isn't one whole JSON object ({getattr(error, 'msg', 'nested too deeply')})"
    raise WorthitError(f"{path}, line {number}: {cause}; {_SEE}.")


def _refuse(path: Path, rows: pl.DataFrame, fault: pl.Expr, key: str, cause: str) -> None:
    """Raise for the first row with the fault, if there is one."""
    if (bad := rows.filter(fault)).height:
        first = bad.sort("line").row(0, named=True)
        value = "" if first[key] is None else f" {json.dumps(first[key], ensure_ascii=False)}"
        raise WorthitError(f"{path}, line {first['line']}: {key}{value} {cause}.")


def _matched_batches(
    path: Path, corpus: Corpus, reviews: pl.DataFrame, listings: dict[str, str]
) -> Iterator[tuple[int, pl.DataFrame]]:
    """How many lines were read, and those of them that belong to a review. Those with moved ids come last."""
    moved, taken = [], []
    for batch in _batches(path):
        lines = _matched(path, batch, reviews, listings)
        moved.append(batch.join(lines, "line", "anti").filter(pl.col("review_id").str.contains(MADE_ID)))
        taken.append(lines.select("review"))
        yield batch.height, lines
    if any(map(len, moved)) and len(free := reviews.join(pl.concat(taken), "review", "anti")):
        lines = pl.concat(moved)
        quoted = [pl.col(key).fill_null([]).list.eval(pl.element().struct["sentence"]) for key in _LISTS]
        saved = lines.select("line", pl.col("product_id").replace(listings), sentences=pl.concat_list(quoted))
        yield 0, lines.join(find_by_sentences(saved, free, corpus.texts), "line")


def _matched(path: Path, lines: pl.DataFrame, reviews: pl.DataFrame, listings: dict[str, str]) -> pl.DataFrame:
    """The lines that belong to a review, with its key. The product matters only where reviews share an id."""
    _refuse(path, lines, pl.col("review_id").is_null(), "review_id", f"is missing; {_SEE}")
    empty = pl.all_horizontal(pl.col("opinions", "comparisons", "skipped").is_null())
    _refuse(path, lines, empty, "review_id", f'has no "opinions" list; {_SEE}')
    fits = (
        lines.select("line", "review_id", pl.col("product_id").replace(listings), _whole("id_repeat").fill_null(0))
        .join(reviews, on=["review_id", "id_repeat"], suffix="_read")
        .with_columns(shared=pl.len().over("line") > 1)
    )
    unclear = pl.col("shared") & pl.col("product_id").is_null()
    _refuse(path, fits, unclear, "review_id", "belongs to reviews of several products. Add its product_id")
    fits = fits.filter(~pl.col("shared") | (pl.col("product_id") == pl.col("product_id_read")))
    return lines.join(fits.select("line", "review"), on="line", maintain_order="left")


def _items(lines: pl.DataFrame, key: str) -> pl.DataFrame:
    items = lines.select("line", "review", key).explode(key).drop_nulls(key).unnest(key)
    return items.rename({"sentence": "quote"}).with_columns(pl.col("quote").fill_null(""), _whole("sentence_index"))


def _placed(*tables: pl.DataFrame) -> list[pl.DataFrame]:
    """Numbers the sentences that have no index, after those that have: equal text in a review is one sentence."""
    every = pl.concat(rows.select("review", "quote", "sentence_index") for rows in tables)
    unused = (pl.col("sentence_index").max() + 1).fill_null(0) + pl.col("index").is_null().cum_sum() - 1
    places = (
        every.with_columns(index=pl.col("sentence_index").min().over("review", "quote"))
        .unique(["review", "quote"], keep="first", maintain_order=True)
        .select("review", "quote", sentence=pl.coalesce("index", unused.over("review")))
    )
    place = pl.coalesce("sentence_index", "sentence").cast(pl.UInt32)
    return [
        rows.join(places, on=["review", "quote"], maintain_order="left").with_columns(sentence=place) for rows in tables
    ]


def _opinions(path: Path, rows: pl.DataFrame) -> pl.DataFrame:
    word, strength = _word("polarity"), pl.col("strength").cast(pl.Float64, strict=False)
    unknown = ~word.is_in(["positive", "negative", "neutral"]).fill_null(False)
    _refuse(path, rows, unknown, "polarity", 'must be "positive" or "negative"')
    outside = pl.col("strength").is_not_null() & ~strength.is_between(0, 1).fill_null(False)
    _refuse(path, rows, outside, "strength", "must be between 0 and 1")
    return (
        rows.with_columns(strength.fill_null(1.0), _feature())
        .filter(word != "neutral", pl.col("strength") > 0)
        .with_columns(polarity=pl.when(word == "positive").then(1).otherwise(-1).cast(pl.Int8))
        .select(OPINIONS.names())
        .cast(OPINIONS)
    )


def _comparisons(path: Path, rows: pl.DataFrame, listings: dict[str, str]) -> pl.DataFrame:
    word = _word("preference")
    unknown = ~word.is_in(["better", "worse", "equal"])
    _refuse(path, rows, unknown, "preference", 'must be "better", "worse", "equal" or null')
    rival = pl.col("other_product_id").replace(listings)
    several = pl.col("other_listings").list.eval(pl.element().replace(listings)).list.unique().list.sort()
    return rows.with_columns(
        word, rival, several, pl.col("superlative", "implied", "unsure").fill_null(False), _feature()
    ).select(COMPARISONS.names())


def _word(key: str) -> pl.Expr:
    return pl.col(key).str.normalize("NFKC").str.to_lowercase().str.strip_chars(" .")


def _whole(key: str) -> pl.Expr:
    return pl.col(key).cast(pl.Float64, strict=False).cast(pl.UInt32, strict=False)


def _feature() -> pl.Expr:
    """`overall` is the reserved name of the product as a whole, which has no feature."""
    return pl.col("feature").replace(["overall", ""], None)


def _features_seen(opinions: pl.DataFrame, comparisons: pl.DataFrame) -> list[Feature]:
    used = as_text(opinions.group_by("feature", "term").len())
    uses = used.drop_nulls().group_by("feature", pl.col("term").str.to_lowercase()).agg(pl.col("len").sum())
    listed = uses.sort("len", "term", descending=[True, False]).group_by("feature").agg(pl.col("term").head(TERMS))
    terms = dict(listed.iter_rows())
    names = pl.concat([used["feature"], comparisons["feature"]]).drop_nulls().unique().sort()
    return [Feature(name, tuple(terms.get(name, [name]))) for name in names]


def _only(rows: pl.DataFrame, features: Sequence[Feature]) -> pl.DataFrame:
    """Moves rows to the user's features: by their feature's name if it is one of them, else by their words."""
    names = [feature.name for feature in features]
    owner = {term.lower(): feature.name for feature in features for term in (feature.name, *feature.terms)}
    words = [pl.col(name) for name in ("term", "feature") if name in rows.columns]
    by_word = [word.str.to_lowercase().replace_strict(owner, default=None, return_dtype=pl.String) for word in words]
    feature = pl.coalesce(pl.when(pl.col("feature").is_in(names)).then("feature"), *by_word)
    return rows.with_columns(feature=feature)
