"""Reads customer reviews and says which product is worth buying, and why."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from worthit.errors import WorthitError

if TYPE_CHECKING:
    from worthit.api.pipeline import demo, rank, read_products, read_reviews
    from worthit.api.ranking import Ranking
    from worthit.fetch import fetch_reviews
    from worthit.tables import Feature

__all__ = ["Feature", "Ranking", "WorthitError", "demo", "fetch_reviews", "rank", "read_products", "read_reviews"]

_HOMES = {"Feature": "tables", "Ranking": "api.ranking", "fetch_reviews": "fetch"}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that `worthit --help` doesn't wait for Polars."""
    if name not in __all__:
        raise AttributeError(f"module 'worthit' has no attribute {name!r}")
    return getattr(import_module(f"worthit.{_HOMES.get(name, 'api.pipeline')}"), name)


def __dir__() -> list[str]:
    return __all__
