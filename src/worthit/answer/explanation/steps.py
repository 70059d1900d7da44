"""The steps that add up to a product's score, as people see them."""

import math
from itertools import accumulate, pairwise

from worthit.answer.figures import Row, as_shown
from worthit.score.methods.registry import method_named

FEATURE_STEPS = 7  # the largest get a step of their own
MEANING = "A feature adds to the score if more reviews praise than fault it, however other products fare."


def in_order(parts: list[Row]) -> list[Row]:
    """The features' parts run from the largest gain to the largest loss; other parts keep their places."""
    of_features = [part for part in parts if part["feature"]]
    ordered = iter(sorted(of_features, key=lambda part: (-round(part["amount"], 9), part["label"])))
    return [next(ordered) if part["feature"] else part for part in parts]


def steps(parts: list[Row], score: float, method: str) -> list[Row]:
    """Each has a `label`, a `feature`, its `start` and `end` on the scale shown, and its amount as `text`.

    The first and the last are totals.
    """
    start, *changes = parts
    of_features = [part for part in changes if part["feature"]]
    by_size = sorted(of_features, key=lambda part: (-round(abs(part["amount"]), 9), part["label"]))
    smaller = sum(part["amount"] for part in by_size[FEATURE_STEPS:])
    rest = {"label": "Other features", "feature": None, "amount": smaller}
    others = [part for part in changes if not part["feature"]]
    return _rounded([start, *in_order(by_size[:FEATURE_STEPS]), rest, *others], score, method)


def _rounded(parts: list[Row], score: float, method: str) -> list[Row]:
    """The printed steps add up to the printed score, and a larger part is never printed as the smaller."""
    scale = method_named(method)
    decimals, units = scale.decimals, 10**scale.decimals
    first, last = (round(as_shown(end, method) * units) for end in (parts[0]["amount"], score))
    amounts = _apportioned([part["amount"] * scale.factor * units for part in parts[1:]], last - first)
    totals = [total / units for total in accumulate(amounts, initial=first)]

    def step(label: str, feature: str | None, start: float, end: float, total: bool) -> Row:
        text = f"{end:.{decimals}f}" if total else f"{end - start:+.{decimals}f}"
        return {"label": label, "feature": feature, "start": start, "end": end, "text": text, "total": total}

    changes = [
        step(part["label"], part["feature"], start, end, total=False)
        for part, (start, end) in zip(parts[1:], pairwise(totals), strict=True)
        if start != end
    ]
    opening = step(parts[0]["label"], None, totals[0], totals[0], total=True)
    return [opening, *changes, step("Score", None, totals[-1], totals[-1], total=True)]


def _apportioned(amounts: list[float], total: int) -> list[int]:
    """Whole numbers that add up to `total`, by the method of largest remainders."""
    exact = [round(amount, 9) for amount in amounts]
    whole = [math.floor(amount) for amount in exact]
    by_remainder = sorted(range(len(exact)), key=lambda at: whole[at] - exact[at])
    for_each, left_over = divmod(total - sum(whole), len(whole))
    for at in by_remainder[:left_over]:
        whole[at] += 1
    return [number + for_each for number in whole]
