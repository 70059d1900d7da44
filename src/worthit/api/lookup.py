"""Finding the product or the feature that the user means."""

import shlex
from collections.abc import Sequence
from difflib import get_close_matches

import polars as pl

from worthit.errors import WorthitError
from worthit.mine.needs.subject import nearest_feature
from worthit.tables import Feature
from worthit.wording import count, shorten

MISSPELLED = 0.75  # the least likeness in spelling for a name to be offered as what was meant
LISTED, LISTED_FEATURES = 6, 40  # the most products, and features, that a message names
GAP = r"[^\p{Latin}\p{Greek}\p{Cyrillic}\p{N}]"  # between words; scripts such as Chinese put none there


def answers_to(products: pl.DataFrame, text: str) -> pl.Expr:
    """True for the product with this id or, if there is none, for those with these whole words in a name."""
    if products.filter(_has_id(text)).height:
        return _has_id(text)
    return _in_name(text, whole_words=True) | (pl.col("label") == text)


def find_product(ranked: pl.DataFrame, catalogue: pl.DataFrame, text: str) -> str:
    """The id of the one ranked product that `text` names. `ranked` has the catalogue's columns and `reviews`."""
    if not (text := str(text).strip()):
        raise WorthitError("--product is blank. Give a product's id or part of its name.")
    found = _fitting(ranked, text)
    # An unranked product's own id or whole name must not fall through to another that merely contains it.
    unranked = _fitting(catalogue, text, exactly=bool(found.height))
    if unranked.height and unranked.join(found, on="product_id", how="semi").is_empty():
        name = shorten(unranked.sort("product_id")["label"][0], 60)
        raise WorthitError(f"{name} isn't ranked: it has no reviews, or a filter left it out.")
    if found.is_empty():
        raise WorthitError(f"No product has the id or name {text!r}. {_nearest(ranked, text)}")
    if found.height > 1:
        listed = _listed(_most_reviewed_first(found))
        raise WorthitError(f"{text!r} fits {found.height:,} products. Give more of the name, or an id:\n{listed}")
    return str(found["product_id"][0])


def with_ids(listed: pl.DataFrame, catalogue: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    """An outside list whose `product_id` may hold names, with ids in their place; and the names that fit no one."""
    names = set(listed["product_id"].drop_nulls().cast(pl.String)) - set(catalogue["product_id"])
    fits = {name: _fitting(catalogue, name)["product_id"] for name in sorted(names) if name.strip()}
    ids = {name: found[0] for name, found in fits.items() if len(found) == 1}
    unknown = [name for name in fits if name not in ids]
    return listed.with_columns(pl.col("product_id").cast(pl.String).replace(ids)), unknown


def find_feature(features: Sequence[Feature], text: str) -> str:
    """The feature with this name in any case or, failing that, with this term."""
    wanted = text.strip().casefold()
    for found in (
        [f.name for f in features if f.name == text],
        [f.name for f in features if f.name.casefold() == wanted],
        [f.name for f in features if wanted in map(str.casefold, f.terms)],
    ):
        if len(found) == 1:
            return found[0]
    names = [feature.name for feature in features]
    way_out = f"To rank on it, add --need {shlex.quote(text)}, or define it with --features."
    if not names:
        raise WorthitError(f"There is no feature {text!r}: none was found in the reviews. {way_out}")
    if misspelled := get_close_matches(wanted, names, 1, MISSPELLED):
        hint = f" Did you mean {misspelled[0]!r}?"
    elif near := nearest_feature(features, text):
        hint = f" The nearest in meaning is {near!r}."
    else:
        hint = ""
    listed = ", ".join(names[:LISTED_FEATURES]) + (", …" if len(names) > LISTED_FEATURES else "")
    raise WorthitError(f"There is no feature {text!r}.{hint} The features are: {listed}. {way_out}")


def _fitting(products: pl.DataFrame, text: str, exactly: bool = False) -> pl.DataFrame:
    """The products that fit in the closest way that any does."""
    ways = [pl.col("product_id") == text, _has_id(text), _names().list.contains(text.lower()), pl.col("label") == text]
    if not exactly:
        ways += [_in_name(text, whole_words=True), _in_name(text), pl.all_horizontal(map(_in_name, text.split()))]
    return next((found for way in ways if (found := products.filter(way)).height), products.clear())


def _has_id(text: str) -> pl.Expr:
    return (pl.col("product_id") == text) | pl.col("variants").list.contains(text)


def _names() -> pl.Expr:
    """An id counts as a name only where there is no other, or 'a' would match every id with that letter."""
    names = pl.concat_list(pl.coalesce("name", "product_id"), "aliases")
    return names.list.eval(pl.element().str.to_lowercase())


def _in_name(text: str, whole_words: bool = False) -> pl.Expr:
    hints = pl.concat_str(_names().list.join("\n"), "name_guess", "brand", separator="\n", ignore_nulls=True)
    words = pl.escape_regex(text.lower())
    inside = hints.str.to_lowercase().str.contains(f"(?:^|{GAP}){words}(?:$|{GAP})" if whole_words else words)
    return inside | (pl.col("product_id").str.to_lowercase() == text.lower())


def _most_reviewed_first(products: pl.DataFrame) -> pl.DataFrame:
    return products.sort("reviews", "product_id", descending=[True, False])


def _listed(products: pl.DataFrame) -> str:
    name = pl.coalesce("name", pl.col("name_guess") + "?", pl.lit(""))
    rows = products.head(LISTED).select("product_id", name, "reviews").iter_rows()
    lines = [f"  {key}  {shorten(name, 50)} ({count(reviews, 'review')})" for key, name, reviews in rows]
    more = [f"  and {products.height - LISTED:,} more"] if products.height > LISTED else []
    return "\n".join(lines + more)


def _nearest(products: pl.DataFrame, text: str) -> str:
    from rapidfuzz import fuzz, process

    products = _most_reviewed_first(products)
    labels = products["label"].str.to_lowercase().to_list()
    near = process.extract(text.lower(), labels, scorer=fuzz.partial_ratio, score_cutoff=100 * MISSPELLED, limit=3)
    if not near:
        return "`worthit products` lists them."
    return f"The nearest are:\n{_listed(products[[index for _, _, index in near]])}"
