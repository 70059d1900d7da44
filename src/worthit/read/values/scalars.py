"""Ids, flags, counts, lists and badges as people write them."""

import polars as pl

from worthit.read.files.parts import JOIN

BLANKS = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "null", "NULL", "None", "<NA>", "NaT", "\\N", "undefined", "[]"]
BLANKS += ["none", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NULL!"]
YES = ["true", "yes", "y", "t", "1", "1.0", "x", "✓", "✔", "wahr", "ja", "vrai", "oui", "sí", "si", "sim", "verdadero"]
NO = ["false", "no", "n", "f", "0", "0.0", "falsch", "nein", "faux", "non", "não", "falso"]
# Sites' own words for a purchase that was, or wasn't, checked. Yotpo's "verified_reviewer" has only a working e-mail.
YES += ["admin"]
NO += ["nothing", "verified_reviewer", "verified reviewer", "anonymous_user", "anonymous"]
DENIAL = r"^(?:not?(?:\b|_)|(?:non|un)[-_ ]?(?:verif|certif|confirm|incent))"
AFFIRMATION = r"verified|certified|confirmed|buyer|purchase|vine|incentiv|free product"
VERIFIED = r"(?i)\b(?:verified|certified|confirmed)[ _-]?(?:purchase|buyer|owner|customer)"
INCENTIVIZED = r"(?i)\b(?:incentivi[sz]ed|vine\b|free product|received free|sweepstakes|sampl(?:e|ing))"
UP = ["true", "yes", "y", "up", "thumbs up", "thumbs_up", "recommended", "positive", "like", "liked", "👍"]
DOWN = ["false", "no", "n", "down", "thumbs down", "thumbs_down", "not recommended", "negative", "dislike", "👎"]
THUMBS = dict.fromkeys(UP, 5.0) | dict.fromkeys(DOWN, 1.0)
# Ratings in words. Sites' scales differ, so these keep the order that all of them share.
_GRADES = {
    5.0: "exceptional|excellent|outstanding|superb|wonderful|fabulous|very satisfied|it was amazing",
    4.5: "very good|great",
    4.0: "good|satisfied|really liked it",
    3.5: "pleasant|above average|liked it",
    3.0: "average|fair|ok|okay|passable|acceptable|it was ok",
    2.0: "poor|below average|disappointing|dissatisfied|did not like it",
    1.5: "bad",
    1.0: "terrible|awful|horrible|very poor|very bad|very dissatisfied",
}
GRADES = {word: stars for stars, words in _GRADES.items() for word in words.split("|")}
# Sites print these for anyone who gave no name, so they identify nobody.
STAND_IN = r"(?i:(?:\w+ ){0,2}(?:customer|buyer|user|shopper|guest|reviewer|member|purchaser|anonymous))"
NOBODY = rf"^(?:{STAND_IN}|(?i:anon|unknown)|\[deleted\]|-)$"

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
    return pl.when(~cell.str.contains(NOBODY)).then(identifier(cell))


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
    denied = cell.is_in(NO) | cell.str.contains(DENIAL)
    affirmed = cell.is_in(YES) | cell.str.contains(AFFIRMATION)
    return pl.when(denied).then(False).when(affirmed).then(True)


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
    """How many the reviewer earned. Those that only say how the product was got don't count."""
    number = cell.cast(pl.Float64, strict=False).cast(pl.Int64, strict=False)
    earned = items(cell, "|;,").list.filter(~pl.element().str.contains(f"{VERIFIED}|{INCENTIVIZED}"))
    return pl.coalesce(number, earned.list.len().cast(pl.Int64))


def has_badge(cell: pl.Expr, kind: str) -> pl.Expr:
    """True or null: a review without the badge may come from a site that has no such badge."""
    return pl.when(cell.str.contains(kind) & ~cell.str.contains(f"(?i)(?:not|non)[ -]{kind}")).then(True)
