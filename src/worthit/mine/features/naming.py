"""A found feature's name: the commonest word among its phrases that is also typical of them, in the form of a noun."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from worthit.mine.text.terms import bases

_IMPLIED_AS = {"ease": "ease of use", "performance": "effectiveness", "service": "customer service"}
_WRITTEN_AS = {
    **dict.fromkeys(("look", "looks", "looked", "looking"), "looks"),
    **dict.fromkeys(("work", "works", "worked", "working"), "effectiveness"),
}
_IMPLIED = 0.5  # what an implied word counts for, since reviewers didn't choose it
_TYPICAL = 2  # the power that a phrase's cosine with its feature is raised to
# What each form of a word counts for, by its Penn tag: "cooking" is a better name than "cooks".
_FORMS = {"VBG": 4.0, "NN": 1.0, "NNS": 1.0, "VB": 0.2}
_OTHER_FORM = 0.05


def names_of(topics: Iterable[Mapping[str, Any]]) -> list[str]:
    """Best first. Each topic has `phrase`, `tag`, `implied`, `count`, and `typical`, its cosine with the feature."""
    by_stem, by_name = Counter[str](), Counter[str]()
    for topic in topics:
        phrase = topic["phrase"]
        renamed = _WRITTEN_AS | _IMPLIED_AS if topic["implied"] else _WRITTEN_AS
        name = renamed.get(phrase, phrase)
        merit = topic["count"] * topic["typical"] ** _TYPICAL * (_IMPLIED if topic["implied"] else 1)
        tag = "VBG" if phrase.endswith("ing") else topic["tag"]
        form = _FORMS.get(tag, _OTHER_FORM) if name.isalpha() and phrase not in renamed else 1
        by_stem[_stem(name)] += merit * min(form, 1) ** 0.5
        by_name[name] += merit * form
    return sorted(by_name, key=lambda name: (-by_stem[_stem(name)], -by_name[name], name))


def _stem(word: str) -> str:
    """One form for "installs", "installing" and "installation"."""
    return min(sorted(bases(re.sub("(?:ation|liness)$", "", word))), key=len, default=word)
