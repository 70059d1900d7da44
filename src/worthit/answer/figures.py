"""Numbers as a shopper reads them."""

from collections.abc import Mapping
from typing import Any

from worthit.score.methods.registry import method_named

NONE = "–"
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "JPY": "¥", "INR": "₹"}


def points(score: float | None, method: str) -> str:
    scale = method_named(method)
    return NONE if score is None else f"{score * scale.factor:.{scale.decimals}f}"


def interval(row: Mapping[str, Any], method: str) -> str:
    return "" if row["low"] is None else f"{points(row['low'], method)}–{points(row['high'], method)}"


def scored(row: Mapping[str, Any], method: str) -> str:
    """A score with its interval, as in 83 (80–86)."""
    if row.get("few"):
        return "too few mentions"
    return points(row["score"], method) + ("" if row["low"] is None else f" ({interval(row, method)})")


def money(price: float | None, currency: str | None) -> str:
    if price is None:
        return NONE
    amount = f"{price:,.0f}" if price >= 100 or price == int(price) else f"{price:.2f}"
    return SYMBOLS[currency] + amount if currency in SYMBOLS else f"{amount} {currency or ''}".rstrip()


def stars(average: float | None) -> str:
    return NONE if average is None else f"{average:.1f}"


def percent(share: float | None) -> str:
    return NONE if share is None else f"{share:.0%}"


def odds(chance: float) -> str:
    """An estimate is never a certainty."""
    return "over 99%" if chance > 0.99 else "under 1%" if chance < 0.01 else f"{chance:.0%}"
