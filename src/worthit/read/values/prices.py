"""Prices and other decimal numbers as people write them. The decimal mark is settled once for a column."""

import re

import polars as pl

from worthit.errors import WorthitError
from worthit.read.files.parts import JOIN

MARKS = {"point": ".", "comma": ","}
SIGNS = {"US$": "USD", "CDN$": "CAD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "R$": "BRL"}
SIGNS |= {"HK$": "HKD", "MX$": "MXN", "S$": "SGD", "$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "￥": "JPY"}
SIGNS |= {"₹": "INR", "RS": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "ZŁ": "PLN", "KČ": "CZK", "元": "CNY"}
SIGNS |= {"KR": "KR"}  # the crowns of three countries
CODES = (
    "USD|EUR|GBP|CAD|AUD|NZD|JPY|CNY|INR|BRL|MXN|CHF|SEK|NOK|DKK|PLN|CZK|HUF|RUB|TRY|KRW|SGD|HKD|ZAR|AED|SAR|IDR|PHP"
)
SIGN = "[$€£¥₹]"
# What stands beside a price and isn't one: a saving, the shipping, and the price of an ounce.
NOT_THE_PRICE = (
    r"(?i)\bsave:? \S*\d\S*|\S*\d\S* off\b|-?\d[\d.,]* ?%"
    rf"|(?:\s\+|\+\B|\bplus) ?\S*\d.*|{SIGN}?\d[\d.,]* ?{SIGN}? (?:for )?(?:shipping|delivery|postage|s&h|p&p)\b"
    rf"|\b(?:shipping|delivery|postage):? {SIGN}?\d\S*|\bon orders (?:over|of) \S+"
)
UNIT_PRICE = rf"(\d.*?)(?:[\s(]+{SIGN}|\( ?)\d[\d.,]* ?{SIGN}? ?(?:/|per\b|each\b).*"
# The gap between two prices of one product: "$5 - $9", "$30.00$20.00", "was $30, now $20".
SECOND_PRICE = rf"({SIGN} ?[\d.,]*\d)[\s,.;–-]*(?i:to|now|sale price|sale)?:?\s*((?:[A-Z]{{1,3}} ?)?{SIGN}\d)"
SEVERAL = r"(?i)^(?:buy )?([1-9]\d?)(?: for |/\B)"  # "2 for $199", "3/$10"
# Among several numbers, the price is the one beside the sign: "Pack of 2 - $19.99".
AMOUNT = r"(?:\d{1,3}(?: \d{3})+(?:[.,]\d+)?|[\d.,]*\d)"
BESIDE_SIGN = rf"({AMOUNT} ?{SIGN}(?:\W|$)|{SIGN} ?{AMOUNT})"
# In 1,299 or 1.299, the mark may group thousands, or be the decimal one.
TWO_WAYS = r"^\D*([1-9]\d{0,2})([.,])(\d{3})(?:[^\d.,eE]|$)"
PLAIN_NUMBER = r"^-?\d+(?:[.,]\d+)?(?:[eE][-+]?\d+)?$"  # as programs write numbers; it is no price tag

col = pl.col


def _pattern(sign: str) -> str:
    """A sign's letters start a word, or "was $30" would be in Singapore dollars."""
    if not "A" <= sign[0] <= "Z":
        return re.escape(sign)
    return r"\b" + (sign.replace("$", r" ?\$") if "$" in sign else rf"{sign}\b")


def currency(cell: pl.Expr) -> pl.Expr:
    cell = cell.str.to_uppercase()
    signs = "|".join(map(_pattern, SIGNS))
    code = cell.str.extract(rf"(?:^|[^A-Z])({CODES})(?:[^A-Z]|$)")
    return pl.coalesce(code, cell.str.extract(f"({signs})").str.replace(" ", "").replace(SIGNS))


def numbers(cells: pl.DataFrame, decimal: str | None, money: bool = False) -> pl.Series:
    """For a column's values: `raw`, with the `file` that has each, and `where` it is."""
    raw = col("raw").str.normalize("NFKC").str.replace_all("['’]", "")
    tag = raw.str.replace(SEVERAL, "")
    found = cells.with_columns(tag=pl.coalesce(tag.str.extract(BESIDE_SIGN), tag), units=raw.str.extract(SEVERAL))
    found = found.with_columns(mark=_decimal_marks(found, decimal, money))
    is_plain = col("tag").str.contains(PLAIN_NUMBER) & col("mark").is_null()
    found = found.with_columns(plain=pl.when(is_plain).then(col("tag").str.replace(",", ".")).cast(pl.Float64))
    tags = found.filter(col("plain").is_null(), col("tag").str.contains(r"\d")).select("tag", "mark").unique()
    tags = tags.with_columns(amount=pl.Series([_amount(*row) for row in tags.rows()], dtype=pl.Float64))
    found = found.join(tags, ["tag", "mark"], "left", nulls_equal=True, maintain_order="left")
    sign = pl.when(raw.str.contains(r"^\D{0,3}[-−]\D?\d")).then(-1).otherwise(1)
    return found.select(pl.coalesce("plain", sign * col("amount") / col("units").cast(int).fill_null(1))).to_series()


def _amount(tag: str, mark: str | None) -> float | None:
    from price_parser import Price

    return Price.fromstring(tag, decimal_separator=mark).amount_float


def _decimal_marks(found: pl.DataFrame, decimal: str | None, money: bool) -> pl.Series:
    """The decimal mark of each number that reads in two ways, by what else is known. Others show their own."""
    mark = col("tag").str.extract(TWO_WAYS, 2)
    as_thousands = mark.replace({".": ",", ",": "."})
    is_grouped = col("tag").str.contains(r"[1-9]\d*[.,]\d{3}(?:[^\d.,]|$)")
    plain_mark = pl.when(~is_grouped).then("tag").str.extract(r"([.,])\d+(?:[^\d.,]|$)")
    mark_of_file = pl.when(plain_mark.min() == plain_mark.max()).then(plain_mark.min()).over("file")
    evidence = [
        pl.lit(MARKS.get(decimal or ""), pl.String),
        pl.when(currency(col("raw")).is_not_null()).then(as_thousands),  # money has no third decimal
        mark_of_file,
        pl.when((mark == ",") & money).then(as_thousands),  # programs write 12.999 for a price, but never 12,999
    ]
    found = found.with_columns(decimal=pl.when(mark.is_not_null()).then(pl.coalesce(evidence)))
    if (unsettled := found.filter(mark.is_not_null(), col("decimal").is_null())).height:
        where, (whole, between, part) = unsettled["where"][0], re.findall(TWO_WAYS, unsettled["tag"][0])[0]
        raise WorthitError(
            f"{where}: {whole}{between}{part} could be {whole}{part} or a little over {whole}, and the other numbers "
            "don't settle it. Name the decimal mark with --decimal point or --decimal comma."
        )
    return found["decimal"]


def lowest(cells: pl.DataFrame, decimal: str | None) -> pl.DataFrame:
    """Adds each cell's lowest price as `value`, and its `sign`. Only offers in the first one's currency count."""
    cells = cells.with_row_index("cell")
    found = cells.with_columns(raw=_offers(col("raw"))).explode("raw").drop_nulls("raw")
    found = found.select("cell", value=numbers(found, decimal, money=True), sign=currency(col("raw")))
    found = found.filter(col("value") > 0, col("value").is_finite())  # 0 stands for unknown
    found = found.filter(col("sign").eq_missing(col("sign").first().over("cell")))
    found = found.group_by("cell").agg(col("value").min(), col("sign").first())
    return cells.join(found, "cell", "left", maintain_order="left").drop("cell")


def _offers(cell: pl.Expr) -> pl.Expr:
    """Each price in a cell, which may hold a list of them, or of offers as JSON. Page debris is no price."""
    offer = pl.element()
    amount = offer.str.extract(r"""["'](?:amountMin|amount|price|value)["']: ?["']?([^\d"']{0,4}\d[\d.]*)""")
    priced = pl.concat_str(amount, offer.str.extract(rf"""["']({CODES})["']""").fill_null(""), separator=" ")
    listed = cell.str.split("}").list.eval(priced)
    plain = cell.str.split(JOIN).list.filter(offer.str.len_chars() < 80).list.join(JOIN)
    plain = plain.str.replace_all(NOT_THE_PRICE, "").str.replace(UNIT_PRICE, "${1}")
    for _ in range(2):  # a match takes the start of the next price with it
        plain = plain.str.replace_all(SECOND_PRICE, f"${{1}}{JOIN}${{2}}")
    return pl.when(cell.str.contains(r"^\[?\{")).then(listed).otherwise(plain.str.split(JOIN))
