"""Prices and other decimal numbers as people write them. The decimal mark is settled once for a column."""

import re

import polars as pl

from worthit.errors import WorthitError
from worthit.read.files.parts import JOIN

MARKS = ("point", "comma")
SIGNS = {"US$": "USD", "CDN$": "CAD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "R$": "BRL"}
SIGNS |= {"HK$": "HKD", "MX$": "MXN", "S$": "SGD", "$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "￥": "JPY"}
SIGNS |= {
    "₹": "INR",
    "RS": "INR",
    "₩": "KRW",
    "₽": "RUB",
    "₺": "TRY",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "KR": "KR",
    "元": "CNY",
}
CODES = (
    "USD|EUR|GBP|CAD|AUD|NZD|JPY|CNY|INR|BRL|MXN|CHF|SEK|NOK|DKK|PLN|CZK|HUF|RUB|TRY|KRW|SGD|HKD|ZAR|AED|SAR|IDR|PHP"
)
AMOUNT = r"\d{1,3}(?:[ \u00a0\u202f'’]\d{3})+(?:[.,]\d+)?|\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?|[.,]\d+"
SAVING = r"(?i)\bsave:? \S*\d\S*|\S*\d\S* off\b|-?\d[\d.,]* ?%"
# The gap between two prices of one product: "$5 - $9", "$30.00$20.00", "was $30, now $20".
SECOND_PRICE = r"(\d)[\s,.;–-]*(?i:to|now|sale price|sale)?:?\s*((?:[A-Z]{1,3} ?)?[$€£¥₹]\d)"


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
    raw, amount = pl.col("raw"), pl.col("amount")
    found = cells.with_columns(amount=raw.str.normalize("NFKC").str.extract(f"({AMOUNT})"))
    unsure = amount.str.contains(r"^[1-9]\d{0,2}[.,]\d{3}$")  # 1,299 or 1.299
    grouped = amount.str.contains(r"^\d+(?:(?:,\d{2,3}){2,}|(?:\.\d{3}){2,})$")
    last_is_comma = amount.str.contains(r",\d+$")
    shows_comma = pl.when(grouped).then(~last_is_comma).when(~unsure & amount.str.contains("[.,]")).then(last_is_comma)
    # Money has no third decimal, so beside a currency the mark groups thousands.
    by_sign = pl.when(currency(raw).is_not_null()).then(~last_is_comma)
    agreed = pl.when(shows_comma.drop_nulls().n_unique().over("file") == 1).then(shows_comma.any().over("file"))
    stated = pl.lit(decimal == "comma" if decimal else None, pl.Boolean)
    usual = pl.when(last_is_comma & money).then(False)  # programs write 12.999 for a price, but never 12,999
    found = found.with_columns(comma=pl.coalesce(shows_comma, stated, by_sign, agreed, usual))
    open_question = found.filter(unsure, pl.col("comma").is_null())
    if open_question.height:
        row = open_question.row(0, named=True)
        whole, part = row["amount"][:-4], row["amount"][-3:]
        raise WorthitError(
            f"{row['where']}: {row['amount']} could be {whole}{part} or a little over {whole}, and the other numbers "
            "don't settle it. Name the decimal mark with --decimal point or --decimal comma."
        )
    as_comma = amount.str.replace_all(r"[^\d,eE+-]", "").str.replace(",", ".")
    plain = pl.when(pl.col("comma")).then(as_comma).otherwise(amount.str.replace_all(r"[^\d.eE+-]", ""))
    sign = pl.when(raw.str.contains(r"^\D{0,3}[-−]\D?\d")).then(-1).otherwise(1)
    return found.select(plain.cast(pl.Float64, strict=False) * sign).to_series()


def offers(cell: pl.Expr) -> pl.Expr:
    """Each price in a cell, which may hold a list of them, or of offers as JSON. Page debris is no price."""
    offer = pl.element()
    amount = offer.str.extract(r"""["'](?:amountMin|amount|price|value)["']: ?["']?([^\d"']{0,4}\d[\d.]*)""")
    priced = pl.concat_str(amount, offer.str.extract(rf"""["']({CODES})["']""").fill_null(""), separator=" ")
    listed = cell.str.split("}").list.eval(priced)
    plain = cell.str.split(JOIN).list.filter(offer.str.len_chars() < 50).list.join(JOIN)
    plain = plain.str.replace_all(SAVING, "").str.replace_all(SECOND_PRICE, f"${{1}}{JOIN}${{2}}").str.split(JOIN)
    return pl.when(cell.str.contains(r"^\[?\{")).then(listed).otherwise(plain)
