"""Ids, flags, counts, lists and ratings as people write them."""

import polars as pl

from worthit.errors import WorthitError
from worthit.read.files.parts import JOIN

BLANKS = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "None", "<NA>", "NaT", "\\N", "undefined", "[]"]
BLANKS += ["#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NULL!"]
YES = ["true", "yes", "y", "t", "1", "1.0", "x", "✓", "✔", "wahr", "ja", "vrai", "oui", "sí", "si", "sim", "verdadero"]
NO = ["false", "no", "n", "f", "0", "0.0", "falsch", "nein", "faux", "non", "não", "falso"]
UP = ["true", "yes", "y", "up", "thumbs up", "thumbs_up", "recommended", "positive", "like", "liked", "👍"]
DOWN = ["false", "no", "n", "down", "thumbs down", "thumbs_down", "not recommended", "negative", "dislike", "👎"]
THUMBS = dict.fromkeys(UP, 5.0) | dict.fromkeys(DOWN, 1.0)
WORDS = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
# Sites print these for anyone who gave no name, so they identify nobody.
NOBODY = ["anonymous", "anon", "amazon customer", "kindle customer", "a customer", "customer", "a google user", "guest"]
NOBODY += ["flipkart customer", "verified buyer", "unknown", "a shopper", "user", "[deleted]", "-"]

NO_PARENT = ["0", "-1", "-", "none", "false", "no"]
ROUNDED_ID = r"^\d(?:[.,]\d{1,5})?E\+\d\d$"  # what Excel makes of a long number, such as a barcode


def present(cell: pl.Expr) -> pl.Expr:
    cell = cell.str.strip_chars()
    return pl.when(~cell.is_in(BLANKS)).then(cell)


def first(cell: pl.Expr) -> pl.Expr:
    return cell.str.split_exact(JOIN, 1).struct.field("field_0")


def identifier(cell: pl.Expr) -> pl.Expr:
    """Leading zeros stay; the ".0" that a spreadsheet or pandas added, and Excel's ="..." wrapper, go."""
    return first(cell).str.replace(r'^(?:(\d+)\.0|="(.*)")$', "${1}${2}")


def author(cell: pl.Expr) -> pl.Expr:
    return pl.when(~cell.str.to_lowercase().is_in(NOBODY)).then(identifier(cell))


def product_in(url: pl.Expr) -> pl.Expr:
    """The part of a product page's address that names the product."""
    url = first(url)
    return pl.coalesce(
        url.str.extract(r"/(?:dp|product-reviews|gp/product)/([0-9A-Z]{10})"),
        url.str.extract(r"[?&](?i:id|pid|sku|product_id)=([^&#]+)"),
        url.str.extract(r"/products?/([^/?#]+)/?(?:[?#]|$)"),
        url.str.extract(r"^(?:https?://)?(?:www\.)?([^?#]+)"),
    )


def flag(cell: pl.Expr) -> pl.Expr:
    cell = cell.str.to_lowercase()
    denied = cell.is_in(NO) | cell.str.contains(r"^(?:not?\b|non|un)")
    stated = cell.is_in(YES) | cell.str.contains(r"verified|certified|buyer|purchase|vine|incentiv|free product")
    return pl.when(denied).then(False).when(stated).then(True)


def count(cell: pl.Expr) -> pl.Expr:
    """The first whole number: "[8, 9]", "8/9", "1,204 people found this helpful", "One person ...", "1.2K"."""
    cell = cell.str.normalize("NFKC").str.replace(r"^(?i:one|a) ", "1 ")
    thousands = cell.str.extract(r"^(\d+(?:\.\d)?)[kK]\b").cast(pl.Float64, strict=False) * 1000
    pair = cell.str.extract(r"^\[(\d+),").cast(pl.Int64, strict=False)
    digits = cell.str.extract(r"^(?:[^\d-]|\D-)*(\d{1,3}(?:[,. \u00a0\u202f']\d{3})+\b|\d+)").str.replace_all(r"\D", "")
    return pl.coalesce(thousands.round().cast(pl.Int64, strict=False), pair, digits.cast(pl.Int64, strict=False))


def items(cell: pl.Expr, separators: str = "|") -> pl.Expr:
    """A list, whether it was one in the file, was printed as one, or was joined by one of `separators`."""
    printed = cell.str.extract_all(r"""'[^']*'|"[^"]*\"""").list.eval(pl.element().str.slice(1).str.head(-1))
    joined = cell
    for separator in separators:
        split = joined.str.replace_all(separator, JOIN, literal=True)
        joined = pl.when(joined.str.contains(JOIN, literal=True)).then(joined).otherwise(split)
    found = pl.when(cell.str.contains(r"""^\[+['"]""")).then(printed).otherwise(joined.str.split(JOIN))
    return found.list.eval(pl.element().str.strip_chars()).list.filter(pl.element() != "")


def badges(cell: pl.Expr) -> pl.Expr:
    number = cell.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False)
    return pl.coalesce(number, items(cell, "|;,").list.len().cast(pl.Int64))


def ratings(cells: pl.DataFrame, scale: float | None, thumbs: bool) -> pl.Series:
    """From 1 to 5, for a column's distinct values: `raw`, with the `rows` that have each, and `where` it first is."""
    half = pl.col("raw").str.contains(r"½|[\s★]1/2\b").cast(pl.Float64) / 2
    raw = pl.col("raw").str.replace(r" ?½|(★) ?1/2\b| 1/2\b", "${1}").str.normalize("NFKC").str.to_lowercase()
    spelled = raw.str.replace_many(WORDS).str.replace_all(r"(\d),(\d)", "${1}.${2}")
    drawn = raw.str.count_matches("[★⭐*]").replace(0, None)
    number = r"(\d+(?:\.\d+)?)"
    found = cells.select(
        "rows",
        "where",
        raw="raw",
        thumb=raw.replace_strict(THUMBS, default=None, return_dtype=pl.Float64),
        value=pl.coalesce(spelled.str.extract(r"((?:^-)?\d+(?:\.\d+)?)").cast(pl.Float64, strict=False), drawn) + half,
        best=pl.coalesce(
            spelled.str.extract(rf"\d\D*?(?:/|\b(?:of|von|sur|de|su|van) )\s*{number}").cast(pl.Float64, strict=False),
            pl.when(raw.str.ends_with("%")).then(100.0),
        ),
    )
    value = pl.col("value")
    bare = found.filter(pl.col("best").is_null(), value.is_not_null())
    numbers = set(bare["value"])
    if scale is None and numbers and (numbers in ({0, 1}, {-1, 1}) or (thumbs and numbers <= {-1, 0, 1})):
        return found.select(pl.coalesce("thumb", pl.when(value > 0).then(5.0).when(value <= 0).then(1.0))).to_series()
    best = pl.coalesce("best", pl.lit(scale or _scale(bare), pl.Float64))
    usable = (value <= best) & ((value > 0) | ((value == 0) & (best > 5)))  # among stars, 0 means that none were given
    return found.select(pl.coalesce("thumb", pl.when(usable).then((value * 5 / best).clip(1, 5)))).to_series()


def _scale(bare: pl.DataFrame) -> float:
    """The least usual scale that holds the ratings. One slip of the finger doesn't change it."""
    value, total = pl.col("value"), bare["rows"].sum()
    tens = bare.filter(value > 0)["value"].is_in([10.0, 20.0, 30.0, 40.0, 50.0]).all()
    for low, high in ((10, 50 if tens else 100), (5, 10)):
        over = bare.filter(value > low, value <= high)
        rows = over["rows"].sum()
        if rows > total / 2 or (rows > 1 and rows >= total / 4):
            if high == 100 and bare.filter(value > 20).is_empty():
                break
            return high
        if rows > 1 and rows > total / 50:
            break
    else:
        return 5
    where, raw = over.sort("value").select("where", "raw").row(-1)
    raise WorthitError(
        f"{where}: a rating of {raw} leaves it open what the ratings are out of. "
        "Give the best possible rating, as in --scale 5 or --scale 10."
    )
