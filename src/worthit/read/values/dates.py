"""Dates as people write them. The day order is settled once for a column."""

import re
from datetime import date, timedelta

import polars as pl

from worthit.errors import WorthitError

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH = rf"(?P<month>{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
DAY, YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<year>\d{4})"
PATTERNS = [
    rf"\b{YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)",
    r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:\.0|t.*)?$",
    rf"^(?P<month>\d\d) {DAY}, {YEAR}$",  # Amazon's dumps
    rf"\b{MONTH}[ -]*{DAY}(?:, ?|[ -]+)(?:[\d:]{{8}} (?:\S+ )?)?{YEAR}",
    rf"\b{DAY}(?: of)?[ /-]*{MONTH}[ ,/-]+(?P<year>\d{{4}}|\d\d\b)",
    rf"\b{MONTH},? {YEAR}(?P<day>)",
    rf"^{YEAR}-(?P<month>\d\d?)(?P<day>)$",
]
EITHER = r"(?:^|[^\d/.-])(?P<a>\d\d?)(?P<mark>[-/.]) ?(?P<b>\d\d?)[-/.] ?(?P<year>\d{4}|\d\d)\b"
ORDERS = ("day-first", "month-first", "year-first")
FOREIGN_LIMIT = 5000  # distinct values for dateparser, which takes a millisecond or more each


def _date(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    number = year.cast(pl.Int32, strict=False)
    year = pl.when(number < 70).then(number + 2000).when(number < 100).then(number + 1900).otherwise(number)
    month = month.replace(MONTHS, [str(i + 1) for i in range(12)])
    return pl.concat_str(year, month, day.replace("", "1"), separator="-").str.to_date("%Y-%m-%d", strict=False)


def day_only(cell: pl.Expr) -> pl.Expr:
    """Drops the time of day from a timestamp, which leaves far fewer distinct values."""
    return cell.str.replace(r"^(\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-]\d{2,4}),?[T ]\d.*", "${1}")


def _counted(text: pl.Expr) -> pl.Expr:
    """Seconds or finer since 1970, or a spreadsheet's days since 1900."""
    number = text.str.replace(r"^/date\((\d+).*", "${1}").str.replace(",", ".").cast(pl.Float64, strict=False)
    days = [
        pl.when(number.is_between(3e8 * unit, 4e9 * unit)).then(number / unit / 86400) for unit in (1, 1e3, 1e6, 1e9)
    ]
    serial = pl.when(number.is_between(29_000, 73_000)).then(number - 25_569)
    return pl.coalesce(*days, serial).floor().cast(pl.Int32).cast(pl.Date)


def dates(cells: pl.DataFrame, order: str | None) -> pl.Series:
    """For a column's distinct values: `raw`, with the `file` that has each, and `where` it first is."""
    text = pl.col("raw").str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ")
    found = cells.with_columns(text=text, date=pl.lit(None, pl.Date))
    text, parts = pl.when(pl.col("date").is_null()).then(pl.col("text")), pl.col("parts").struct.field
    for pattern in PATTERNS:
        if found["date"].has_nulls():
            found = found.with_columns(parts=text.str.extract_groups(pattern))
            found = found.with_columns(date=pl.coalesce("date", _date(parts("year"), parts("month"), parts("day"))))
    if found["date"].has_nulls():
        found = found.with_columns(date=pl.coalesce("date", _counted(text)))
        found = _either_way(found.with_columns(parts=text.str.extract_groups(EITHER)), order)
        foreign = found.filter(pl.col("date").is_null(), text.str.contains(r"\d.*\p{L}{3}.*\b\d{4}\b"))["text"].unique()
        if 0 < len(foreign) <= FOREIGN_LIMIT:
            known = {value: _foreign(value) for value in foreign}
            found = found.with_columns(
                date=pl.coalesce("date", text.replace_strict(known, default=None, return_dtype=pl.Date))
            )
    # Year 1 and the first day of 1970 are what programs write for no date.
    return found.select(pl.when(pl.col("date").is_between(date(1970, 1, 2), date(2100, 1, 1))).then("date")).to_series()


def _either_way(found: pl.DataFrame, order: str | None) -> pl.DataFrame:
    parts = pl.col("parts").struct.field
    found = found.with_columns(
        year_first=pl.when(parts("year").str.len_bytes() == 2).then(_date(parts("a"), parts("b"), parts("year"))),
        day_first=_date(parts("year"), parts("b"), parts("a")),
        month_first=_date(parts("year"), parts("a"), parts("b")),
    )
    if order == "year-first" or (order is None and _is_year_first(found.filter(parts("a").is_not_null()))):
        return found.with_columns(date=pl.coalesce("date", "year_first"))
    day_first, month_first = pl.col("day_first"), pl.col("month_first")
    only_day, only_month = (
        day_first.is_not_null() & month_first.is_null(),
        month_first.is_not_null() & day_first.is_null(),
    )

    def verdict(day: pl.Expr, month: pl.Expr) -> pl.Expr:
        return pl.when(day > 20 * month).then(True).when(month > 20 * day).then(False)

    # The file's own dates decide, or else those of the files that are laid out like it. Dots mean day first.
    own = verdict(only_day.sum().over("file"), only_month.sum().over("file"))
    decided = pl.coalesce(own, verdict(only_day.sum(), only_month.sum()), pl.when(parts("mark") == ".").then(True))
    found = found.with_columns(first=pl.lit(order == "day-first") if order else decided)
    open_question = found.filter(pl.col("first").is_null(), day_first != month_first)
    if open_question.height:
        row = open_question.row(0, named=True)
        raise WorthitError(
            f"{row['where']}: the date {row['raw']} could be {row['day_first']:%d %B} or {row['month_first']:%d %B}, "
            "and the other dates don't settle it. Add --dates day-first or --dates month-first."
        )
    picked = pl.when(pl.col("first")).then(day_first).otherwise(month_first)
    return found.with_columns(date=pl.coalesce("date", picked, day_first, month_first))


def _is_year_first(found: pl.DataFrame) -> bool:
    """Whether "24-01-13" is in 2024. No review is from the future, and a column has more days than years."""
    parts, latest = pl.col("parts").struct.field, date.today() + timedelta(days=1)
    fits = {name: (found[name] <= latest).fill_null(False).all() for name in ("year_first", "day_first")}
    if not fits["year_first"] or found.select((parts("a").cast(pl.Int8) <= 12).all()).item():
        return False
    if not fits["day_first"]:
        return True
    firsts, lasts, mark = found.select(parts("a").n_unique(), parts("year").n_unique(), parts("mark").first()).row(0)
    if firsts < lasts or (firsts == lasts and mark == "-"):
        row = found.row(0, named=True)
        raise WorthitError(
            f"{row['where']}: the date {row['raw']} could be in {row['year_first']:%Y} or {row['day_first']:%Y}, "
            "and the other dates don't settle it. Add --dates year-first or --dates day-first."
        )
    return False


def _foreign(text: str) -> date | None:
    import dateparser

    core = re.search(r"\d\d?\.? (de )?[^\W\d]+\.? (de )?\d{4}", text)
    languages = ["de", "fr", "es", "it", "pt", "nl", "pl", "sv", "tr", "ru"]
    parsed = core and dateparser.parse(core[0], languages=languages, settings={"STRICT_PARSING": True})
    return parsed.date() if parsed else None
