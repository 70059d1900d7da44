"""Ratings as people write them, brought to a scale of 1 to 5. The scale is settled once for a column."""

import re

import polars as pl

from worthit.errors import WorthitError
from worthit.read.values.dates import MONTH_NUMBERS, MONTHS
from worthit.read.values.scalars import GRADES, THUMBS

WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
NUMBER = r"(\d+(?:\.\d+)?)"
# What a spreadsheet makes of "4/5": "5-apr", "apr-05", "2024-04-05 00:00:00" or "4/5/2024".
AS_DATE = r"^(?:(?:19|20)\d\d-)?(?P<a>\d\d?)[-/ ](?P<b>\d\d?)(?:[-/]\d{2,4})?(?:[ t][0:.]+)?$"
IS_DATE = rf"^(?:\d\d?[-/ ](?:{'|'.join(MONTHS)})|(?:{'|'.join(MONTHS)})[a-z]*[-/ ]\d|\d+[-/]\d+[-/]\d)"
SITE = r"(?i)source|site|platform|channel|provider|portal|origin"  # in the name of a column
OWN_SCALE = 20  # a file with this many ratings shows its own scale

col = pl.col


def ratings(cells: pl.DataFrame, scale: float | None, thumbs: bool) -> pl.Series:
    """For a column's distinct values: `raw`, with its `file`, the `rows` that have it, and `where` it first is.

    Files laid out alike share a scale, unless a file has enough ratings to show its own.
    """
    if cells.is_empty():
        return pl.Series(dtype=pl.Float64)
    found = _parsed(cells).with_row_index()
    has_unrated = ((col("value").min() == 0) & (col("value").max() == 5)).over("file").any()
    in_doubt = (col("value") > 5).any() | ((col("value") < 1).any() & ~has_unrated)
    own = pl.when(in_doubt & (col("rows").sum().over("file") >= OWN_SCALE)).then("file")
    groups = found.with_columns(own=own).partition_by("own")
    found = pl.concat(group.select("index", stars=_stars(group, scale, thumbs)) for group in groups).sort("index")
    return found["stars"].round(6)


def scale_in(column: str) -> float | None:
    """The best rating, where the column's name gives it: "Rating (out of 10)", "score_1_10", "Stars (/50)"."""
    found = re.search(r"(?i)(?:out.?of.?|/ ?|(?<!\d)[01](?:.?to.?|\s?[-–_]\s?))(\d+)\W*$", column)
    return float(found[1]) if found and int(found[1]) in (4, 5, 6, 7, 10, 20, 50, 100) else None


def _parsed(cells: pl.DataFrame) -> pl.DataFrame:
    """Adds `value`, `best` where the cell states its scale, and `thumb` for a rating in words."""
    half = col("raw").str.contains(r"½|[\s★]1/2\b").cast(pl.Float64) / 2
    plain = col("raw").str.replace(r" ?½|(★) ?1/2\b| 1/2\b", "${1}").str.normalize("NFKC").str.to_lowercase()
    text = col("text")
    spelled = text.str.replace(rf"\b({'|'.join(WORDS)})(\b|stars?)", "<${1}> ${2}")
    spelled = spelled.str.replace_many({f"<{word}>": digit for word, digit in WORDS.items()})
    spelled = spelled.str.replace(r"\bof five\b", "of 5").str.replace_all(r"(\d),(\d)", "${1}.${2}")
    found = cells.with_columns(text=plain).with_columns(text=pl.coalesce(_from_date(text), spelled))
    drawn = text.str.count_matches("[★⭐*]").replace(0, None)
    first = _number(text, r"((?:^-)?\d*\.?\d+)")
    stated = _number(text, rf"\d\D*?(?:/|\b(?:of|von|sur|de|su|van) )\s*{NUMBER}")
    # Some languages put the scale first: "5つ星のうち4.0", "5 üzerinden 4". Then it is the same in every such phrase.
    second, phrase = _number(text, rf"^\D*\d+[^\d.]+{NUMBER}\D*$"), text.str.replace_all(NUMBER, "#")
    is_scale = first.is_in([5.0, 10.0]) & (second <= first) & (first.n_unique() == 1)
    scale_first = stated.is_null() & is_scale.all(ignore_nulls=False).over(phrase) & ~text.str.contains(r"\(\d")
    return found.with_columns(
        thumb=text.replace_strict(THUMBS | GRADES, default=None, return_dtype=pl.Float64),
        value=pl.when(scale_first).then(second).otherwise(pl.coalesce(first, drawn) + half),
        best=pl.coalesce(stated, pl.when(scale_first).then(first), pl.when(text.str.ends_with("%")).then(100.0)),
    )


def _number(text: pl.Expr, pattern: str) -> pl.Expr:
    return text.str.extract(pattern).cast(pl.Float64, strict=False)


def _from_date(text: pl.Expr) -> pl.Expr:
    """The fraction that a date was made from. Whichever is the day, the greater number was the scale."""
    numbered = text.str.replace(r"([a-z]{3})[a-z]+", "${1}").str.replace_many(MONTH_NUMBERS)
    parts = numbered.str.extract_groups(AS_DATE).struct
    a, b = parts["a"].cast(pl.Int8), parts["b"].cast(pl.Int8)
    low, high = pl.min_horizontal(a, b), pl.max_horizontal(a, b)
    fraction = pl.when(high.is_in([5, 10])).then(pl.format("{}/{}", low, high)).otherwise(pl.lit("a date"))
    return pl.when(text.str.contains(IS_DATE)).then(fraction)


def _stars(found: pl.DataFrame, scale: float | None, thumbs: bool) -> pl.Expr:
    value = col("value")
    bare = found.filter(col("best").is_null(), value.is_not_null())
    if ends := _ends_below_one(bare, scale, thumbs):
        worst, best = ends
        stretched = 1 + 4 * (value - worst) / (best - worst)
        return pl.coalesce("thumb", pl.when(value.is_between(worst, best)).then(stretched))
    top = pl.coalesce("best", pl.lit(scale or _scale(bare), pl.Float64))
    usable = (value <= top) & ((value > 0) | ((value == 0) & (top > 5)))  # among stars, 0 means that none were given
    return pl.coalesce("thumb", pl.when(usable).then((value * 5 / top).clip(1, 5)))


def _ends_below_one(bare: pl.DataFrame, scale: float | None, thumbs: bool) -> tuple[float, float] | None:
    """The worst and the best of a short scale that starts below 1: 0 to 4, 0 or 1, -1 to 1. None for any other."""
    numbers = set(bare["value"])
    if not numbers or not numbers <= set(range(-4, 5)):
        return None
    worst, best = min(numbers), max(numbers)
    if scale:
        return (0, scale) if worst == 0 and scale < 5 else None
    if thumbs and numbers <= {0, 1}:
        return 0, 1
    if worst < 0 and worst == -best:
        return worst, best
    if worst != 0 or best == 0:
        return None
    if numbers in ({0, 1}, {0, 1, 2, 3, 4}) or bare["rows"].sum() >= OWN_SCALE:  # stars would have had a 5
        return worst, best
    raise WorthitError(
        f"{bare.filter(value=0)['where'][0]}: a rating of 0 could be the worst or no rating, as none is a 5. "
        f"Add --scale {max(best, 2):g} if they run from 0 to {max(best, 2):g}, or --scale 5 if they are stars."
    )


def _scale(bare: pl.DataFrame) -> float:
    """The least usual scale that holds the ratings. One slip of the finger doesn't change it."""
    value, total = col("value"), bare["rows"].sum()
    if bare.select((value <= 1).all() & value.is_between(0, 1, closed="none").any()).item():
        return 1  # fractions, which is also how a workbook holds "80%"
    are_stars_times_ten = bare.filter(value > 0)["value"].is_in([10.0, 20.0, 30.0, 40.0, 50.0]).all()
    for low, high in ((10, 50 if are_stars_times_ten else 100), (5, 10)):
        over = bare.filter(value > low, value <= high)
        rows = over["rows"].sum()
        is_common = rows >= total / 2 or (rows > 1 and rows >= total / 4)
        is_no_slip = rows > 1 and rows > total / 50
        may_be_twenty = high == 100 and bare.filter(value > 20).is_empty()
        if is_common and not may_be_twenty:
            return high
        if is_common or is_no_slip:
            where, raw = over.sort("value").select("where", "raw").row(-1)
            raise WorthitError(
                f"{where}: a rating of {raw} leaves it open what the ratings are out of. "
                "Give the best possible rating, as in --scale 5 or --scale 10."
            )
    return 5


def with_two_scales(reviews: pl.DataFrame, extras: list[pl.DataFrame], where: pl.Expr) -> pl.DataFrame:
    """Where one column has stars from one site and marks out of 10 from another, writes "/5" after the stars.

    With no column that names the site, it asks if many products seem to have stars.
    """
    value = col("rating").str.replace(",", ".").cast(pl.Float64, strict=False)
    if not reviews.select(value.max().is_between(5, 10, closed="right")).item():
        return reviews
    like_stars = (value.max() <= 5) & (value.mean() >= 3.5)  # stars crowd at the top of their scale; poor marks don't
    others = pl.concat([reviews.select("review").clear(), *extras], how="diagonal")
    if (sites := others.select("review", f"^.*(?:{SITE}).*$")).width > 1:
        site = reviews.select("review").join(sites, "review", "left", maintain_order="left").to_series(1)
        starred = like_stars.over(pl.lit(site)) & value.is_not_null()
        reviews = reviews.with_columns(pl.when(starred).then(col("rating") + "/5").otherwise("rating"))
    shares_scale = (value.max().over("file") > 5) | (value.count().over("file") < OWN_SCALE)
    doubtful = reviews.filter(shares_scale, (like_stars & (value.count() > 1)).over("file", "product_id"))
    if doubtful.height >= reviews.select(value.count()).item() / 4:
        place, product = doubtful.select(where, "product_id").row(0)
        raise WorthitError(
            f"{place}: the ratings of {product} seem to be out of 5, and others are out of 10. "
            "Add --scale 10 if all are out of 10, or give each row's best rating in a column called scale."
        )
    return reviews
