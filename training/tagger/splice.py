"""Free examples for the student: pieces that the teacher has labelled, joined so that their polarities clash."""

import random
import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from training.data.example import SENTENCE_HEADS, TONES, WORD_HEADS, words_of
from training.tagger.distil import Answers
from training.tagger.validate import by_head
from worthit.mine.tag.record import Kind, Stance
from worthit.mine.text.parts_of_speech import common_words

SURE = 0.85
JOINTS = ([","], [",", " but"], [" but"], [" and"], [",", " and"], [";"], [",", " though"], [",", " while"], [" -"])
_TANGLED = re.compile(r"(?i)\b(but|though|although|however|if|only|wish|than|pros?|cons?)\b|[(\"?]")


class Piece(NamedTuple):
    words: list[str]
    logits: np.ndarray
    sign: int


def _pieces(answers: Answers) -> tuple[dict[int, list[Piece]], dict[int, list[Piece]]]:
    """Short clauses that judge a term one way, and "adjective term" phrases whose adjective always leans one way."""
    adjectives = {word for word, tag in common_words().select("word", "tag").iter_rows() if tag in ("JJ", "VBN")}
    chances = by_head(answers.words[:, : len(Kind) + len(Stance)], {"kind": len(Kind), "stance": len(Stance)})
    is_term = chances["kind"][:, Kind.TERM] > 0.5
    lean = chances["stance"][:, Stance.POSITIVE] - chances["stance"][:, Stance.NEGATIVE]
    clauses, phrases, start = defaultdict(list), defaultdict(list), 0
    for text, words in zip(answers.texts, words_of(answers.texts), strict=True):
        at, start = slice(start, start + len(words)), start + len(words)
        leans, terms = lean[at][is_term[at]], np.append(is_term[at], False)
        if len(words) > 16 or not len(leans) or abs(leans.mean()) < SURE or _TANGLED.search(text) or not text.isascii():
            continue
        sign, size = int(np.sign(leans[0])), max(i for i, word in enumerate(words, 1) if i == 1 or word[-1].isalnum())
        if not (words[0].isalnum() and words[size - 1][-1].isalnum()):
            continue
        clauses[sign].append(Piece(words[:size], answers.words[at][:size], sign))
        for i in np.flatnonzero(~terms[:-1] & terms[1:]):
            if (adjective := words[i].strip().lower()) in adjectives:
                stop = i + 1 + terms[i + 1 :].argmin()
                phrases[adjective].append(Piece(words[i:stop], answers.words[at][i:stop], sign))
    steady = defaultdict(list)
    for uses in phrases.values():
        if len(uses) >= 4 and abs(mean := np.mean([use.sign for use in uses])) > 0.7:
            steady[int(np.sign(mean))] += [use for use in uses if use.sign * mean > 0][:25]
    return clauses, steady


def spliced(answers: Answers, count: int, rng: random.Random) -> Answers:
    clauses, phrases = _pieces(answers)
    if not all(pieces[sign] for pieces in (clauses, phrases) for sign in (1, -1)):
        count = 0  # the teacher is sure of too little
    plain = np.zeros((1, sum(WORD_HEADS.values())), np.float16)
    plain[0, np.cumsum([0, *WORD_HEADS.values()])[[0, 3]]] = 9  # no kind and nothing implied
    texts, words, sentences = [], [plain[:0]], np.zeros((count, sum(SENTENCE_HEADS.values())), np.float16)
    sentences[:, [TONES.index("~"), len(TONES)]] = 5  # mixed, and no comparison
    for _ in range(count):
        signs = rng.sample([1, -1], 2)
        signs += [signs[-1]] * (rng.random() < 0.25)
        short = rng.choice([0, 0, 0, 0.4, 1])
        text = ""
        for sign in signs:
            piece = rng.choice((phrases if rng.random() < short else clauses)[sign])
            joint = rng.choice(JOINTS[:2] if short == 1 and rng.random() < 0.7 else JOINTS) if text else []
            said = "".join(piece.words).strip()
            said = (said[0].lower() if text and said[1:2].islower() else said[0] if text else said[0].upper()) + said[
                1:
            ]
            text = f"{text}{''.join(joint)} {said}".strip()
            words += [plain] * len(joint) + [piece.logits]
        texts.append(text + ".")
        words.append(plain)
    return Answers(texts, np.concatenate(words), sentences, np.zeros(count, bool))
