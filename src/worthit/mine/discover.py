"""Features found in the reviews: topics that mean much the same are grouped, and the largest groups are named."""

from collections import Counter

import polars as pl

from worthit.mine.grouping import group_topics
from worthit.mine.meanings import meanings
from worthit.mine.tags import IMPLIED
from worthit.mine.terms import inflections
from worthit.mine.topics import Topic, find_topics
from worthit.tables import Corpus, Feature

FEWEST, MOST = 8, 15  # features; the fewest only where the reviews have that many
TERMS = 25  # of each feature, so that the list stays easy to edit
_ENOUGH = 200_000  # opinions; where there are many more, whole reviews are sampled by their text's hash
_TOPICS = 250
_SAID = 0.5  # the least weight of a feature, where one mention of a likely word weighs 1
_SHARE = 0.009  # of all the weight, for a feature past the fewest
_FAILURES = 0.003  # likewise for reliability, which matters even where it is seldom mentioned


def discover_features(opinions: pl.DataFrame, corpus: Corpus) -> tuple[Feature, ...]:
    """Most discussed first. `opinions` needs `review`, `sentence`, `term`, `implied` and `called`."""
    if (step := len(opinions) // _ENOUGH) > 1:
        sample = corpus.reviews.filter(pl.col("digest") % step == 0)["review"]
        opinions = opinions.filter(pl.col("review").is_in(sample.implode()))
    topics = find_topics(opinions, corpus.products)[:_TOPICS]
    if not topics:
        return ()
    named: dict[str, list[Topic]] = {}
    for group in _choose(group_topics(topics, opinions)):
        named.setdefault(_name(group), []).extend(group)
    return tuple(Feature(name, _terms(group)) for name, group in named.items())


def _weight(group: list[Topic]) -> float:
    return sum(topic.weight for topic in group)


def _choose(groups: list[list[Topic]]) -> list[list[Topic]]:
    total = sum(map(_weight, groups))

    def share(group: list[Topic]) -> float:
        failures = any(topic.aspect == "reliability" for topic in group) and _weight(group) >= _FAILURES * total
        return 1 if failures else _weight(group) / total

    largest = sorted(groups, key=share, reverse=True)[:MOST]
    said = [group for group in largest if _weight(group) >= _SAID] or largest[:1]
    chosen = said[:FEWEST] + [group for group in said[FEWEST:] if share(group) >= _SHARE]
    return sorted(chosen, key=_weight, reverse=True)


def _name(group: list[Topic]) -> str:
    lead = max(group, key=lambda topic: topic.weight)
    listed = [topic for topic in group if topic.aspect]
    if listed and listed[0].aspect and _weight(listed) >= lead.weight:
        names = sum((topic.names for topic in group), Counter[str]())
        return max(listed[0].aspect.split("/"), key=lambda name: names[name] * 10 ** name.count(" "))
    name = lead.terms.most_common(1)[0][0]
    start, space, last = name.rpartition(" ")
    if lead.word in IMPLIED:
        return start + space + lead.word
    if (last.endswith("ed") and last != lead.word) or not meanings().is_noun(lead.word):  # "dries" is about "drying"
        gerunds = sorted(form for form in inflections(lead.word) if form.endswith("ing"))
        return start + space + min(gerunds, key=len, default=last)
    return name + "s" if lead.terms[name + "s"] > lead.count / 3 else name


def _terms(group: list[Topic]) -> tuple[str, ...]:
    counts = sum((topic.terms for topic in group), Counter[str]())
    terms: dict[str, set[str]] = {}
    for term, _ in counts.most_common():
        if len(terms) < TERMS and not any(term in forms for forms in terms.values()):
            start, space, last = term.rpartition(" ")
            terms[term] = {start + space + form for form in inflections(last)}
    return tuple(terms)
