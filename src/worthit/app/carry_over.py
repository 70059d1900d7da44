"""Keeps a tab's choices when its files are read again, though a feature or the prices may be gone."""

from collections.abc import Callable, Iterator
from typing import Any

from worthit.app.requests import View
from worthit.errors import WorthitError

FIRST = ("needs", "edits")  # the other choices may name the features that these make


def carried_over(view: View, rank: Callable[[View], object]) -> View:
    """The whole view if it can be ranked. Otherwise its choices are made one by one, and those that fail left out."""

    def works(view: View) -> bool:
        try:
            rank(view)
        except WorthitError:
            return False
        return True

    if works(view):
        return view
    kept = View()
    for name in dict.fromkeys([*FIRST, *View.model_fields]):
        for choice in _one_by_one(name, getattr(view, name)):
            so_far = getattr(kept, name)
            value = _added(name, so_far, choice)
            if value != so_far and works(tried := kept.model_copy(update={name: value})):
                kept = tried
    return kept


def _one_by_one(name: str, value: Any) -> Iterator[Any]:
    if name == "weights":  # the largest first, as a 0 for the overall opinion needs another weight above it
        yield from ({feature: value[feature]} for feature in sorted(value, key=value.get, reverse=True))
    elif name in FIRST:
        yield from ((item,) for item in value)
    else:
        yield value


def _added(name: str, so_far: Any, choice: Any) -> Any:
    if name == "weights":
        return so_far | choice
    return so_far + choice if name in FIRST else choice
