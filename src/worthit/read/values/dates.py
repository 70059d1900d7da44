"""Dates as people write them. The day order is settled once for a column."""

import re
from datetime import date, timedelta

import polars as pl

from worthit.errors import WorthitError

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
MONTH_NUMBERS = {month: str(number) for number, month in enumerate(MONTHS, 1)}
MONTH = rf"(?P<month>{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?"
DAY, YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?", r"(?P<year>\d{4})"
PATTERNS = [
    rf"\b{YEAR}[-/.年] ?(?P<month>\d\d?)[-/.月] ?(?P<day>\d\d?)",
    r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?:\.0|t.*)?$",
    rf"^(?P<month>\d\d) {DAY}, {YEAR}$",  # Amazon's dumps
    rf"\b{MONTH}[ -]*{DAY}(?:, ?|[ -]+)(?:[\d:]{{8}} (?:\S+ )?)?{YEAR}",
    rf"\b{DAY}(?: of)?[ /-]*{MONTH}[ ,/-]+(?P<year>\d{{4}}|\d\d\b)",
    rf"\b{MONTH},? {YEAR}(?P<day>)",
    # "2024-03", or columns of year, month and day that were joined: "2024 March 5", "2024.0 3.0 5.0"
    rf"^{YEAR}(?:\.0)?[- ](?P<month>\d\d?|{'|'.join(MONTHS)})(?:\.0|[a-z]*)\b ?(?P<day>\d?\d?)(?:\.0)?$",
]
EITHER = r"(?:^|[^\d/.-])(?P<a>\d\d?)(?P<mark>[-/.]) ?(?P<b>\d\d?)[-/.] ?(?P<year>\d{4}|\d\d)\b"
ORDERS = ("day-first", "month-first", "year-first")
FOREIGN_LIMIT = 5000  # distinct values for dateparser, which takes a millisecond or more each
DAY_SECONDS, SPREADSHEET_1970 = 86_400, 25_569  # the second is a spreadsheet's number for the first day of 1970

col = pl.col
part = col("parts").struct.field  # of the date, as a pattern's groups name them


def _date(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    number = year.cast(pl.Int32, strict=False)
    year = pl.when(number < 70).then(number + 2000).when(number < 100).then(number + 1900).otherwise(number)
    written = pl.concat_str(year, month.replace(MONTH_NUMBERS), day.replace("", "1"), separator="-")
    return written.str.to_date("%Y-%m-%d", strict=False)


def day_only(cell: pl.Expr) -> pl.Expr:
    """Drops the time of day from a timestamp, which leaves far fewer distinct values."""
    return cell.str.replace(r"^(\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-]\d{2,4}),?[T ]\d.*", "${1}")


def _counted(text: pl.Expr) -> pl.Expr:
    """Seconds or finer since 1970, or a spreadsheet's days since 1900."""
    number = text.str.replace(r"^/date\((\d+).*", "${1}").str.replace(",", ".").cast(pl.Float64, strict=False)
    seconds = [pl.when(number.is_between(3e8 * unit, 4e9 * unit)).then(number / unit) for unit in (1, 1e3, 1e6, 1e9)]
    serial = pl.when(number.is_between(29_000, 73_000)).then(number - SPREADSHEET_1970)
    return pl.coalesce(pl.coalesce(seconds) / DAY_SECONDS, serial).floor().cast(pl.Int32).cast(pl.Date)


def dates(cells: pl.DataFrame, order: str | None) -> pl.Series:
    """For a column's distinct values: `raw`, with the `file` that has each, and `where` it first is."""
    text = col("raw").str.normalize("NFKC").str.to_lowercase().str.replace_all(r"\s+", " ")
    found = cells.with_columns(text=text, date=pl.lit(None, pl.Date))
    unread = pl.when(col("date").is_null()).then("text")
    for pattern in PATTERNS:
        if found["date"].has_nulls():
            found = found.with_columns(parts=unread.str.extract_groups(pattern))
            found = found.with_columns(date=pl.coalesce("date", _date(part("year"), part("month"), part("day"))))
    if found["date"].has_nulls():
        found = found.with_columns(date=pl.coalesce("date", _counted(unread)))
        found = _either_way(found.with_columns(parts=unread.str.extract_groups(EITHER)), order)
        foreign = found.filter(unread.str.contains(r"\d.*\p{L}{3}.*\b\d{4}\b"))["text"].unique()
        if 0 < len(foreign) <= FOREIGN_LIMIT:
            translated = unread.replace_strict({t: _foreign(t) for t in foreign}, default=None, return_dtype=pl.Date)
            found = found.with_columns(date=pl.coalesce("date", translated))
    # Year 1 and the first day of 1970 are what programs write for no date.
    return found.select(pl.when(col("date").is_between(date(1970, 1, 2), date(2100, 1, 1))).then("date")).to_series()


def _either_way(found: pl.DataFrame, order: str | None) -> pl.DataFrame:
    """Fills in the dates that are three numbers in an unknown order, such as "3/4/24"."""
    found = found.with_columns(
        year_first=pl.when(part("year").str.len_bytes() == 2).then(_date(part("a"), part("b"), part("year"))),
        day_first=_date(part("year"), part("b"), part("a")),
        month_first=_date(part("year"), part("a"), part("b")),
    )
    if order == "year-first" or (order is None and _is_year_first(found.filter(part("a").is_not_null()))):
        return found.with_columns(date=pl.coalesce("date", "year_first"))
    day_first, month_first = col("day_first"), col("month_first")
    for_day = (day_first.is_not_null() & month_first.is_null()).sum()
    for_month = (month_first.is_not_null() & day_first.is_null()).sum()
    by_count = pl.when(for_day > 20 * for_month).then(True).when(for_month > 20 * for_day).then(False)
    # The file's own dates decide, or else those of the files that are laid out like it. Dots mean day first.
    decided = pl.coalesce(by_count.over("file"), by_count, pl.when(part("mark") == ".").then(True))
    found = found.with_columns(is_day_first=pl.lit(order == "day-first") if order else decided)
    if (unsettled := found.filter(col("is_day_first").is_null(), day_first != month_first)).height:
        row = unsettled.row(0, named=True)
        readings = f"{row['day_first']:%d %B} or {row['month_first']:%d %B}"
        raise _question(row, readings, "--dates day-first or --dates month-first")
    picked = pl.when("is_day_first").then(day_first).otherwise(month_first)
    return found.with_columns(date=pl.coalesce("date", picked, day_first, month_first))


def _is_year_first(found: pl.DataFrame) -> bool:
    """Whether "24-01-13" is in 2024. No review is from the future, and a column has more days than years."""
    latest = date.today() + timedelta(days=1)
    fits = {name: (found[name] <= latest).fill_null(False).all() for name in ("year_first", "day_first")}
    if not fits["year_first"] or found.select((part("a").cast(pl.Int8) <= 12).all()).item():
        return False
    if not fits["day_first"]:
        return True
    firsts, lasts, mark = found.select(part("a").n_unique(), part("year").n_unique(), part("mark").first()).row(0)
    if firsts < lasts or (firsts == lasts and mark == "-"):
        row = found.row(0, named=True)
        readings = f"in {row['year_first']:%Y} or {row['day_first']:%Y}"
        raise _question(row, readings, "--dates year-first or --dates day-first")
    return False


def _question(row: dict[str, object], readings: str, options: str) -> WorthitError:
    cause = f"the date {row['raw']} could be {readings}, and the other dates don't settle it"
    return WorthitError(f"{row['where']}: {cause}. Add {options}.")


def _foreign(text: str) -> date | None:
    import dateparser

    core = re.search(r"\d\d?\.? (de )?[^\W\d]+\.? (de )?\d{4}", text)
    languages = ["de", "fr", "es", "it", "pt", "nl", "pl", "sv", "tr", "ru"]
    parsed = core and dateparser.parse(core[0], languages=languages, settings={"STRICT_PARSING": True})
    return parsed.date() if parsed else None
