"""Features found in the reviews: topics that mean much the same are grouped, and the largest groups are named."""

from collections import Counter

import numpy as np
import polars as pl

from worthit.mine.grouping import Groups
from worthit.mine.meanings import meanings
from worthit.mine.tags import IMPLIED
from worthit.mine.terms import inflections
from worthit.mine.topics import Topic, find_topics
from worthit.tables import Corpus, Feature

FEWEST, MOST = 8, 15  # features; the fewest only where the reviews have that many
TERMS = 25  # of each feature, so that the list stays easy to edit
_TOPICS = 250
_SAID = 0.5  # the least weight of a feature, where one mention of a likely word weighs 1
_SHARE = 0.009  # of all the weight, for a feature past the fewest
_FAILURES = 0.003  # likewise for reliability, which matters even where it is seldom mentioned
_SAME, _RELATED = 0.46, 0.36  # how near two groups must be to join, and one that is too small to join a feature


def discover_features(opinions: pl.DataFrame, corpus: Corpus) -> tuple[Feature, ...]:
    """Most discussed first. `opinions` needs `review`, `sentence`, `term`, `implied` and `called`."""
    topics = find_topics(opinions, corpus.products)[:_TOPICS]
    if not topics:
        return ()
    groups = Groups(topics, opinions)
    groups.merge(_SAME)
    chosen = _choose(groups)
    groups.attach(chosen, _RELATED)
    chosen.sort(key=lambda group: -groups.weights[group])
    named: dict[str, list[Topic]] = {}
    for group in chosen:
        named.setdefault(_name(groups.members[group]), []).extend(groups.members[group])
    return tuple(Feature(name, _terms(group)) for name, group in named.items())


def _choose(groups: Groups) -> list[int]:
    shares = groups.weights / groups.weights.sum()
    for group, members in enumerate(groups.members):
        if shares[group] >= _FAILURES and any(topic.aspect == "reliability" for topic in members):
            shares[group] = 1
    largest = np.argsort(-shares, kind="stable")[:MOST].tolist()
    said = [group for group in largest if groups.weights[group] >= _SAID] or largest[:1]
    return said[:FEWEST] + [group for group in said[FEWEST:] if shares[group] >= _SHARE]


def _name(group: list[Topic]) -> str:
    lead = max(group, key=lambda topic: topic.weight)
    listed = [topic for topic in group if topic.aspect]
    if listed and listed[0].aspect and sum(topic.weight for topic in listed) >= lead.weight:
        names = sum((topic.names for topic in group), Counter[str]())
        return max(listed[0].aspect.split("/"), key=lambda name: names[name])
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
