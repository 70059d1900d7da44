"""The steps that add up to a product's score, as people see them."""

from itertools import accumulate, pairwise

from worthit.answer.figures import Row, as_shown
from worthit.score.methods.registry import method_named

FEATURE_STEPS = 7  # the largest get a step of their own
MEANING = "A feature adds to the score if more reviews praise than fault it, whatever other products do."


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
    rest = {
        "label": "Other features",
        "feature": None,
        "amount": sum(part["amount"] for part in by_size[FEATURE_STEPS:]),
    }
    others = [part for part in changes if not part["feature"]]
    return _rounded([start, *in_order(by_size[:FEATURE_STEPS]), rest, *others], score, method)


def _rounded(parts: list[Row], score: float, method: str) -> list[Row]:
    """Rounding the running total, and not each part, keeps the printed steps adding up to the printed score."""
    decimals = method_named(method).decimals
    running = [*accumulate(part["amount"] for part in parts[:-1]), score]
    totals = [as_shown(total, method) for total in running]

    def total(label: str, at: float) -> Row:
        return {"label": label, "feature": None, "start": at, "end": at, "text": f"{at:.{decimals}f}", "total": True}

    changes = [
        {"label": part["label"], "feature": part["feature"], "start": start, "end": end}
        | {"text": f"{end - start:+.{decimals}f}", "total": False}
        for part, (start, end) in zip(parts[1:], pairwise(totals), strict=True)
        if start != end
    ]
    return [total(parts[0]["label"], totals[0]), *changes, total("Score", totals[-1])]
