"""Greedy facility location (Nemhauser, Wolsey and Fisher 1978): few candidates that between them suit most items."""

import numpy as np

from worthit.mine.meaning.vectors import Vector

LEAST_GAIN = 0.3  # for a candidate to be chosen
NOVEL = 0.05  # the share of what it would gain alone that it must add too, or a large group would be split by wording


def cover(benefits: Vector, weights: Vector) -> list[int]:
    """Columns of `benefits`, which has a row for each item. An item gets the most that any chosen column gives it."""
    gains = weights @ benefits
    needed = LEAST_GAIN + NOVEL * gains
    covered = np.zeros((len(benefits), 1), np.float32)
    chosen = []
    while (is_enough := gains >= needed).any():
        best = int(np.argmax(gains * is_enough))
        chosen.append(best)
        helped = np.flatnonzero(benefits[:, best] > covered[:, 0])
        before, after = covered[helped], benefits[helped, best, None]
        lost = benefits[helped]  # becomes what each candidate can no longer add; in place, for speed
        np.minimum(np.maximum(lost, before, out=lost), after, out=lost)
        gains -= weights[helped] @ np.subtract(lost, before, out=lost)
        covered[helped] = after
    return chosen
