"""How far each method agrees with experts."""

from dataclasses import dataclass

from worthit.answer.figures import NONE, Row


@dataclass(frozen=True)
class Evaluation:
    rankings: list[Row]  # ranking (a method, or sales_rank), products, top10, top20, spearman, low, high, bands
    unknown: list[str]  # the experts' products that fit none of ours, or several


def agreement(row: Row) -> str:
    """Spearman's correlation with its interval, as in 0.78 (0.70 to 0.84)."""
    if row["spearman"] is None:
        return NONE
    return f"{row['spearman']:.2f}" + ("" if row["low"] is None else f" ({row['low']:.2f} to {row['high']:.2f})")
