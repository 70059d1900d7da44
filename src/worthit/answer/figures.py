"""Numbers as a shopper reads them."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from worthit.score.methods.registry import method_named

Row = dict[str, Any]

NONE = "–"
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}


def points(score: float | None, method: str) -> str:
    scale = method_named(method)
    return NONE if score is None else f"{score * scale.factor:.{scale.decimals}f}"


def as_shown(score: float, method: str) -> float:
    """The number that people see. Words such as "higher" and "the same" must be true of this one."""
    return float(points(score, method))


def interval(row: Mapping[str, Any], method: str) -> str:
    return "" if row["low"] is None else f"{points(row['low'], method)}–{points(row['high'], method)}"


def score_or_counts(row: Mapping[str, Any], method: str) -> dict[str, str]:
    """`score` and `interval` if the row is `scored`, or else its counts as `score`. `text` is both: 83 (80–86)."""
    if not row["scored"]:
        counts = sides(row["positive"], row["negative"])
        return {"score": counts, "interval": "", "text": counts}
    score, ends = points(row["score"], method), interval(row, method)
    return {"score": score, "interval": ends, "text": f"{score} ({ends})" if ends else score}


def sides(positive: int, negative: int) -> str:
    return f"{positive:,} for, {negative:,} against" if positive or negative else "no opinion"


def money(price: float | None, currency: str | None) -> str:
    if price is None:
        return NONE
    amount = f"{price:,.0f}" if price >= 100 or price == int(price) else f"{price:.2f}"
    return SYMBOLS[currency] + amount if currency in SYMBOLS else f"{amount} {currency or ''}".rstrip()


def stars(average: float | None) -> str:
    return NONE if average is None else f"{average:.1f}"


def rating_text(rating: float) -> str:
    """One review's stars. On another scale they may have come to 3.571429."""
    return f"{round(rating, 1):g}"


def percent(share: float | None) -> str:
    return NONE if share is None else f"{share:.0%}"


def odds(chance: float) -> str:
    """An estimate is never a certainty."""
    if chance > 0.99:
        return "over 99%"
    return "under 1%" if chance < 0.01 else percent(chance)


def months(first: date, last: date) -> str:
    """As in "Mar 2024", "Mar–May 2024" or "Mar 2010 – May 2014"."""
    if first.year != last.year:
        return f"{first:%b %Y} – {last:%b %Y}"
    return f"{last:%b %Y}" if first.month == last.month else f"{first:%b}–{last:%b %Y}"
