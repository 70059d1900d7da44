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
SIGN_FIRST, SIGN_LAST = rf"(?:^|\D){SIGN} ?({AMOUNT})", rf"({AMOUNT}) ?{SIGN}"
PLAIN_NUMBER = r"^-?\d+(?:\.(?:\d\d?|\d{4,})|(?:[.,]\d+)?[eE][-+]?\d+)?$"  # Polars reads these itself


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
    raw, text = pl.col("raw").str.normalize("NFKC"), pl.col("text")
    found = cells.with_columns(text=raw.str.replace_all("['’]", "").str.replace(SEVERAL, ""))
    sign_is_last = text.str.contains(rf"^[^$€£¥₹]*\d ?{SIGN}(?:\s|$)")  # "19,99 € 24,99 €"
    price = pl.coalesce(pl.when(~sign_is_last).then(text.str.extract(SIGN_FIRST)), text.str.extract(SIGN_LAST), text)
    found = found.with_columns(text=price.str.replace_all(r"(\d) (\d{3})\b", "${1}${2}"))
    found = found.with_columns(mark=_decimal_marks(found, decimal, money))
    is_plain = raw.str.contains(PLAIN_NUMBER)
    written = found.filter(~is_plain, text.str.contains(r"\d")).select("text", "mark").unique()
    amounts = pl.Series([_amount(*row) for row in written.iter_rows()], dtype=pl.Float64)
    found = found.join(written.with_columns(amount=amounts), ["text", "mark"], "left", maintain_order="left")
    sign = pl.when(raw.str.contains(r"^\D{0,3}[-−]\D?\d")).then(-1).otherwise(1)
    units = raw.str.extract(SEVERAL).cast(pl.Float64).fill_null(1)
    as_float = raw.str.replace(",", ".").cast(pl.Float64, strict=False)
    amount = pl.when(is_plain).then(as_float).otherwise(pl.col("amount") * sign / units)
    return found.select(amount).to_series()


def _amount(text: str, mark: str) -> float | None:
    from price_parser import Price

    return Price.fromstring(text, decimal_separator=mark).amount_float


def _decimal_marks(found: pl.DataFrame, decimal: str | None, money: bool) -> pl.Series:
    """Each number's own, if it shows one. Only 1,299 and 1.299 don't, and go by what else is known."""
    number = pl.col("text").str.extract(r"([\d.,]*\d(?:[eE][-+]?\d+)?)")
    unsure = number.str.contains(r"^[1-9]\d{0,2}[.,]\d{3}$")
    grouped = number.str.contains(r"^\d+(?:(?:,\d{2,3}){2,}|(?:\.\d{3}){2,})$")
    last_is_comma = number.str.contains(r",\d+$")
    shows_comma = pl.when(grouped).then(~last_is_comma).when(~unsure & number.str.contains("[.,]")).then(last_is_comma)
    stated = pl.lit(decimal == "comma" if decimal else None, pl.Boolean)
    # Money has no third decimal, so beside a currency the mark groups thousands.
    by_sign = pl.when(currency(pl.col("raw")).is_not_null()).then(~last_is_comma)
    agreed = pl.when(shows_comma.drop_nulls().n_unique().over("file") == 1).then(shows_comma.any().over("file"))
    usual = pl.when(last_is_comma & money).then(False)  # programs write 12.999 for a price, but never 12,999
    found = found.with_columns(number=number, comma=pl.coalesce(shows_comma, stated, by_sign, agreed, usual))
    open_question = found.filter(unsure, pl.col("comma").is_null())
    if open_question.height:
        row = open_question.row(0, named=True)
        whole, part = row["number"][:-4], row["number"][-3:]
        raise WorthitError(
            f"{row['where']}: {row['number']} could be {whole}{part} or a little over {whole}, and the other numbers "
            "don't settle it. Name the decimal mark with --decimal point or --decimal comma."
        )
    return found.select(pl.when("comma").then(pl.lit(",")).otherwise(pl.lit("."))).to_series()


def offers(cell: pl.Expr) -> pl.Expr:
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
