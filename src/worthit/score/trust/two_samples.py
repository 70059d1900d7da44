"""Whether some of a product's reviews differ from its others by more than chance."""

from typing import NamedTuple

import polars as pl


class Sample(NamedTuple):
    """The sum and the count of some reviews' values."""

    total: pl.Expr
    size: pl.Expr

    @property
    def mean(self) -> pl.Expr:
        return self.total / self.size


def doubt(some: Sample, others: Sample, deviation: float, honest_gap: pl.Expr, errors: tuple[float, float]) -> pl.Expr:
    """A two-sample z-test, from -1 where `some` are clearly below the others to 1 where they are clearly above.

    It grows from 0 between the two numbers of standard `errors`. A difference within `honest_gap` gives 0, however
    large the samples.
    """
    start, full = errors
    z = z_score(some, others, deviation, least_error=honest_gap / start)
    return z.sign() * ((z.abs() - start) / (full - start)).clip(0, 1)


def z_score(some: Sample, others: Sample, deviation: float, least_error: pl.Expr | float = 0) -> pl.Expr:
    """0 where either sample is empty."""
    error = deviation * (1 / some.size + 1 / others.size).sqrt()
    return ((some.mean - others.mean) / error.clip(least_error)).fill_nan(0.0)


def balancing_worth(push: pl.Expr, group: str) -> pl.Expr:
    """The worth at which a group's reviews with a positive `push` just offset the rest.

    A discount below this would move the score the other way.
    """
    return (-push.clip(upper_bound=0)).sum().over(group) / push.clip(0).sum().over(group)
