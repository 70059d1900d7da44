"""The papers' miner: word lists and rules (Xu §5, Zhang §3.2–3.3)."""

import json

import numpy as np
import polars as pl

from worthit.mine.tag.record import (
    SENTENCE_FIELDS,
    STRONG,
    SURE,
    WORD_FIELDS,
    Degree,
    Kind,
    Side,
    Stance,
    Tags,
    pack,
    tagger_version,
)
from worthit.mine.tag.wordlists import FOLDER, Flags, Places, Role, Signs, WordLists, Words, read_lists
from worthit.mine.text.parts_of_speech import table_path

_SCOPE = 4  # how many words a negation reaches
_TO_VERB = 3  # and how many it may stand before the verb that it denies
_AS_TO_AS = 4  # the most steps from one "as" to the other
_RIVALS_SIDE = np.array([Side.NONE, Side.LOSES, Side.WINS, Side.NONE], np.uint8)  # by the sentence's Stance


class LexiconTagger:
    def __init__(self) -> None:
        self._lists = WordLists()
        lists = (FOLDER / "roles.toml", FOLDER / "opinions.toml")
        words = json.dumps([read_lists(path) for path in lists])
        self.version = tagger_version(words.encode(), table_path().read_bytes())

    def tag(self, sentences: pl.Series) -> Tags:
        words = self._lists.read(sentences)
        signs = _signs(words)
        kind = _kinds(words, signs)
        # The two add up to OTHER, which is a mixed sentence.
        tone = words.sentences_with(signs > 0) * Stance.POSITIVE + words.sentences_with(signs < 0) * Stance.NEGATIVE
        degree = np.where(words.sentences_with(_superlatives(words, signs, kind)), Degree.SUPERLATIVE, _compares(words))
        # The direction of a comparison is its sentence's polarity, wherever the rival stands in it.
        side = _RIVALS_SIDE[tone] * (degree != Degree.NONE)
        return Tags(
            pack(WORD_FIELDS, kind=kind, stance=_stances(words, signs), side=side[words.sentence], sure=SURE),
            pack(SENTENCE_FIELDS, tone=tone, degree=degree, tone_sure=SURE, strength=STRONG),
        )


def _signs(words: Words) -> Signs:
    """Each word's sign, after negation."""
    signs = words.have(Role.POSITIVE).astype(np.int8) - words.have(Role.NEGATIVE)
    liking = words.at(Role.LIKE)
    signs[liking] = words.have(Role.BEFORE_LIKE | Role.NEGATION | Role.VERB_NEGATION, liking, -1)
    too = words.at(Role.TOO)
    excess = too[words.have(Role.ADJECTIVE, too, 1)]
    # "Not too bad" is no excess.
    signs[excess[~words.have(Role.NEGATION | Role.VERB_NEGATION, excess, -1)] + 1] = -1

    halts = words.at(Role.HALT)
    negations = np.union1d(words.at(Role.NEGATION | Role.VERB_NEGATION), halts[words.have(Role.GERUND, halts, 1)])
    signs[negations] = 0
    opinions = np.flatnonzero(signs)
    denied, in_scope = _next(words, negations, opinions, _SCOPE)
    verb, has_verb = _next(words, negations, np.flatnonzero(~words.have(Role.ADVERB)), _TO_VERB)
    is_verb = words.have(Role.VERB | Role.GERUND, verb) | (
        words.have(Role.VERB_NEGATION, negations) & words.have(Role.NOUN | Role.ADJECTIVE, verb)
    )
    np.multiply.at(signs, denied[in_scope], -1)
    signs[verb[has_verb & is_verb & ~in_scope & ~words.have(Role.UNMOVED, verb)]] = -1
    return signs


def _next(words: Words, places: Places, among: Places, reach: int) -> tuple[Places, Flags]:
    """The first of `among` after each place, and whether it is within reach in the same clause."""
    found = np.append(among, 0)[np.searchsorted(among, places, "right")]
    return found, (found > places) & (found - places <= reach) & (words.clause[found] == words.clause[places])


def _kinds(words: Words, signs: Signs) -> Signs:
    """Nouns are terms. A run of them is one noun phrase, and after "this" it is the product."""
    is_noun = words.have(Role.NOUN) & (signs == 0) & ~words.have(Role.VAGUE | Role.PRODUCT)
    nouns = np.flatnonzero(is_noun)
    is_noun[nouns[words.have(Role.BEFORE_VERB | Role.VERB_NEGATION, nouns, -1)]] = False
    hyphens = words.at(Role.HYPHEN)
    hyphens = hyphens[words.have(Role.NOUN, hyphens, -1) & words.have(Role.NOUN, hyphens, 1)]
    is_noun[hyphens] = is_noun[hyphens - 1] & is_noun[hyphens + 1]
    kind: Signs = is_noun * np.int8(Kind.TERM)
    kind[words.have(Role.PRODUCT)] = Kind.PRODUCT

    this = words.at(Role.THIS)
    noun = this + words.have(Role.ADJECTIVE, this, 1)
    while len(noun := noun[words.have(Role.NOUN | Role.HYPHEN, noun, 1)] + 1):
        noun = noun[is_noun[noun] & ~words.have(Role.ASPECT, noun)]
        kind[noun] = Kind.PRODUCT
    return kind


def _stances(words: Words, signs: Signs) -> Signs:
    """The sign of the nearest opinion word in the clause, or else in the sentence. A tie goes to the earlier."""
    opinions = np.flatnonzero(signs).astype(np.int32)
    stance = np.zeros(len(signs), np.int8)
    if not len(opinions):
        return stance
    at = np.flatnonzero(words.sentences_with(signs != 0)[words.sentence]).astype(np.int32)
    passed = np.cumsum(signs != 0, dtype=np.int32)[at]
    before, after = opinions.take(passed - 1, mode="clip"), opinions.take(passed, mode="clip")
    clause, sentence = words.clause[at], words.sentence[at]

    def breaks(other: Places) -> Places:
        """0 within the clause, 1 within the sentence, and 2 beyond."""
        return np.asarray((words.clause[other] != clause).astype(np.int8) + (words.sentence[other] != sentence))

    breaks_before, breaks_after = breaks(before), breaks(after)
    is_closer = np.abs(before - at) <= np.abs(after - at)
    takes_before = np.where(breaks_before == breaks_after, is_closer, breaks_before < breaks_after)
    nearest = np.where(takes_before, before, after)
    stance[at] = np.where(signs[nearest] > 0, np.int8(Stance.POSITIVE), np.int8(Stance.NEGATIVE))
    return stance


def _compares(words: Words) -> Flags:
    """Which sentences have a comparing keyword, a comparative or superlative, or "as … as"."""
    found = words.have(Role.COMPARING | Role.SUPERLATIVE)
    as_ = words.at(Role.AS)
    _, is_paired = _next(words, as_, as_, _AS_TO_AS)
    found[as_[is_paired & words.have(Role.ADJECTIVE | Role.ADVERB, as_, 1)]] = True
    return words.sentences_with(found)


def _superlatives(words: Words, signs: Signs, kind: Signs) -> Flags:
    """Those that judge the product: no other noun comes first, and none such as "part" or "feature" follows."""
    at = words.at(Role.SUPERLATIVE)
    judges = (signs[at] != 0) | (words.have(Role.ADJECTIVE, at, 1) & (signs.take(at + 1, mode="clip") != 0))
    at = at[judges & ~words.have(Role.VAGUE | Role.ASPECT, at, 1)]
    others = np.flatnonzero(((kind == Kind.TERM) & ~words.have(Role.CAPITAL)) | words.have(Role.ASIDE))
    last = np.append(others, -1)[np.searchsorted(others, at) - 1]
    found = np.zeros(len(signs), bool)
    found[at[(last < 0) | (words.clause[last] != words.clause[at])]] = True
    return found
