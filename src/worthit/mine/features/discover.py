"""Features found in the reviews: topics that mean much the same are grouped, and the largest groups are named."""

from collections import Counter

import polars as pl

from worthit.mine.features.grouping import group_topics
from worthit.mine.features.implied import without_absent_features
from worthit.mine.features.meanings import meanings
from worthit.mine.features.phrase_topics import PhraseTopic, find_topics
from worthit.mine.tag.record import IMPLIED
from worthit.mine.text.terms import inflections
from worthit.tables import Corpus, Feature, as_text

FEWEST, MOST = 8, 15  # features; the fewest only where the reviews have that many
TERMS = 25  # of each feature, so that the list stays easy to edit
_ENOUGH = 200_000  # opinions; where there are many more, whole reviews are sampled by their text's hash
_TOPICS = 250
_SAID = 0.5  # the least weight of a feature, where one mention of a likely word weighs 1
_SHARE = 0.009  # of all the weight, for a feature past the fewest


def discover_features(opinions: pl.DataFrame, corpus: Corpus) -> tuple[Feature, ...]:
    """Most discussed first. `opinions` needs `review`, `sentence`, `term`, `implied` and `called`."""
    if (step := len(opinions) // _ENOUGH) > 1:
        sample = corpus.reviews.filter(pl.col("digest") % step == 0)["review"]
        opinions = opinions.filter(pl.col("review").is_in(sample.implode()))
    opinions = without_absent_features(as_text(opinions))
    topics = find_topics(opinions, corpus.products)[:_TOPICS]
    if not topics:
        return ()
    named: dict[str, list[PhraseTopic]] = {}
    for group in _choose(group_topics(topics, opinions)):
        named.setdefault(_name(group), []).extend(group)
    return tuple(Feature(name, _terms(group)) for name, group in named.items())


def _weight(group: list[PhraseTopic]) -> float:
    return sum(topic.weight for topic in group)


def _choose(groups: list[list[PhraseTopic]]) -> list[list[PhraseTopic]]:
    total = sum(map(_weight, groups))

    def share(group: list[PhraseTopic]) -> float:
        """Failures are seldom the most discussed, but they matter enough to keep a place."""
        share = _weight(group) / total
        return 1 if share >= _SHARE and any(topic.aspect == "reliability" for topic in group) else share

    largest = sorted(groups, key=share, reverse=True)[:MOST]
    said = [group for group in largest if _weight(group) >= _SAID] or largest[:1]
    chosen = said[:FEWEST] + [group for group in said[FEWEST:] if share(group) >= _SHARE]
    return sorted(chosen, key=_weight, reverse=True)


def _name(group: list[PhraseTopic]) -> str:
    listed = [topic for topic in group if topic.aspect]
    names = sum((topic.names for topic in group), Counter[str]())
    if listed and listed[0].aspect and _weight(listed) >= max(topic.weight for topic in group):
        return max(listed[0].aspect.split("/"), key=lambda name: names[name] * 10 ** name.count(" "))
    # Of two common words, the one that is more often judged makes the better name: "camera", not "video".
    others = (topic for topic in group if not topic.aspect)
    lead = max(others, key=lambda topic: topic.weight**2 * (meanings().judged(topic.word) or 0.5))
    name = lead.terms.most_common(1)[0][0]
    name += "s" * (lead.terms[name + "s"] > lead.count / 4)
    start, space, last = name.rpartition(" ")
    if lead.word in IMPLIED:
        return start + space + lead.word
    gerund = min(sorted(form for form in inflections(lead.word) if form.endswith("ing")), key=len, default=last)
    # "Cooks" is a verb where "cooking" is common too.
    is_verb = lead.word not in (last, gerund) and (last.endswith("ed") or names[gerund] > names[name] / 3)
    return start + space + (gerund if is_verb or not meanings().is_noun(lead.word) else last)


def _terms(group: list[PhraseTopic]) -> tuple[str, ...]:
    counts = sum((topic.terms for topic in group), Counter[str]())
    terms: dict[str, set[str]] = {}
    for term, _ in counts.most_common():
        if len(terms) < TERMS and not any(term in forms for forms in terms.values()):
            start, space, last = term.rpartition(" ")
            terms[term] = {start + space + form for form in inflections(last)}
    return tuple(terms)
