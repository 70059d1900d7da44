"""What the page calls each product."""

import re
from collections import Counter

from worthit.answer.ranked import Ranked

SLUG = re.compile(r"(?=.*[a-z]{3})[a-z0-9]+(?:[_-]+[a-z0-9]+)+")


def page_labels(ranking: Ranked) -> dict[str, str]:
    """By id. No two are alike, so that two products can be told apart in a list."""
    labels = ranking.labels
    if known_by_id(ranking) and all(map(SLUG.fullmatch, labels)):
        labels = dict(zip(labels, _spelled_out(list(labels)), strict=True))
    uses = Counter(labels.values())
    return {key: label if uses[label] == 1 else f"{label} ({key})" for key, label in labels.items()}


def known_by_id(ranking: Ranked) -> bool:
    """Where no product has a name, the ids are what people know them by."""
    return not ranking.choices.group and ranking.catalogue["name"].is_null().all()


def _spelled_out(slugs: list[str]) -> list[str]:
    """Words that all begin with are dropped, or names that are cut short would all look alike."""
    names = [re.split(r"[_-]+", slug) for slug in slugs]
    shared = next((at for at, words in enumerate(zip(*names, strict=False)) if len(set(words)) > 1), 0)
    if not all(any(len(word) > 2 and word.isalpha() for word in name[shared:]) for name in names):
        shared = 0
    return [" ".join(map(str.capitalize, name[shared:])) for name in names]
