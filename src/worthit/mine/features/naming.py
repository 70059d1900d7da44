"""A found feature's name: the commonest word among its phrases that is also typical of them, in the form of a noun."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from worthit.mine.text.terms import bases

_IMPLIED_AS = {"ease": "ease of use", "performance": "effectiveness", "service": "customer service"}
_WRITTEN_AS = {
    **dict.fromkeys(("look", "looks", "looked", "looking"), "looks"),
    **dict.fromkeys(("work", "works", "worked", "working", "results"), "effectiveness"),
}
_IMPLIED = 0.5  # what an implied word counts for, since reviewers didn't choose it
_TYPICAL = 2  # the power that a phrase's cosines with its feature are raised to
# What each form of a word counts for, by its Penn tag: "cooking" is a better name than "cooks".
_FORMS = {"VBG": 4.0, "NN": 1.0, "NNS": 1.0, "VB": 0.2}
_OTHER_FORM = 0.05
_PHRASAL_VERB = r" (?:up|out|off|together)$"


def names_of(topics: Iterable[Mapping[str, Any]]) -> list[str]:
    """Best first. Each topic has `phrase`, `tag`, `implied`, `count`, and two cosines with the feature.

    `typical` is that of its sense, and `apt` that of its words alone: "rate" is a typical but poor name for heart rate.
    """
    by_stem, by_name = Counter[str](), Counter[str]()
    for topic in topics:
        phrase = topic["phrase"]
        renamed = _WRITTEN_AS | _IMPLIED_AS if topic["implied"] else _WRITTEN_AS
        name = renamed.get(phrase, phrase)
        fit = topic["typical"] * max(topic["apt"], 0)
        merit = topic["count"] * fit**_TYPICAL * (_IMPLIED if topic["implied"] else 1)
        form = 1 if phrase in renamed else _form(phrase, topic["tag"])
        by_stem[_stem(name)] += merit * min(form, 1) ** 0.5
        by_name[name] += merit * form
    return sorted(by_name, key=lambda name: (-by_stem[_stem(name)], -by_name[name], name))


def _form(phrase: str, tag: str) -> float:
    if re.search(_PHRASAL_VERB, phrase):
        return _FORMS["VB"]
    if not phrase.isalpha():
        return 1
    return _FORMS.get("VBG" if phrase.endswith(("ing", "ation")) else tag, _OTHER_FORM)


def _stem(word: str) -> str:
    """One form for "installs", "installing" and "installation"."""
    return min(sorted(bases(re.sub("(?:ation|liness)$", "", word))), key=len, default=word)
