"""The public training sets, as examples."""

import gzip
import json
import random
import re
from ast import literal_eval
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from training.data.example import Example, Labels, Span, tones
from worthit.mine.tag.record import Degree, Kind, Stance

STANCES = {"positive": Stance.POSITIVE, "negative": Stance.NEGATIVE, "neutral": Stance.NONE}
SHORT = {"POS": "positive", "NEG": "negative", "NEU": "neutral"}
ANY_TERM = (Kind.TERM, Kind.PRODUCT, Kind.NAME)
GLUED = re.compile(r"[.,!?;:)%]+|n't|'(s|m|d|t|ve|re|ll)")
LONGEST = 260  # characters; longer sentences cost much and are labelled worst


def public_examples(folder: Path, rng: random.Random) -> list[Example]:
    """Every usable sentence with a term, and a sample of the sets that label whole sentences."""
    examples = [e for path in sorted(folder.glob("dmaste/*.txt")) for e in dmaste(path)]
    for name in ("hu-liu-2004", "ding-2008", "mams", "roast-phones"):
        examples += with_terms(folder / f"{name}.jsonl")
    pros_and_cons = rows(folder / "pros-cons.jsonl.gz")
    for row in rng.sample(pros_and_cons, min(4000, len(pros_and_cons))):
        examples.append(Example(tidy(row["text"]), "pros-cons", labels=tone({row["opinions"][0]["polarity"]})))
    for row in rows(folder / "jindal-liu-2006.jsonl"):
        if row["comparative"] or rng.random() < 0.12:
            degree = (Degree.COMPARATIVE, Degree.SUPERLATIVE) if row["comparative"] else (Degree.NONE,)
            examples.append(Example(tidy(row["text"]), "jindal-liu", labels={"degree": degree}))
    return [e for e in examples if 2 < len(e.text) < LONGEST]


def rows(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def join(tokens: list[str]) -> tuple[str, list[tuple[int, int]]]:
    """Text as people write it, from text that was split for a parser, and each token's place in it."""
    text, places = "", []
    for token in tokens:
        if text and not GLUED.fullmatch(token) and text[-1] not in "($":
            text += " "
        places.append((len(text), len(text) + len(token)))
        text += token
    return text, places


def tidy(text: str) -> str:
    return join(re.sub(r" ' (s|m|d|t|ve|re|ll)\b", r"'\1", text).split())[0]


def tone(polarities: set[str]) -> Labels:
    if {"positive", "negative"} <= polarities:
        return {"tone": tones("~")}
    if polarities in ({"positive"}, {"negative"}):
        return {"tone": tones("+", "++") if "positive" in polarities else tones("-", "--")}
    return {}


def dmaste(path: Path) -> Iterator[Example]:
    """Its labels span a review: a term counts here only where its opinion is in the same sentence."""
    for line in path.read_text("utf-8").splitlines():
        review, triples, _ = line.split("####")
        tokens = review.split()
        ends = [i + 1 for i, t in enumerate(tokens[:-1]) if t in ".!?" and tokens[i + 1] not in ".!?"]
        for first, stop in pairwise([0, *ends, len(tokens)]):
            text, places = join(tokens[first:stop])
            terms: dict[tuple[int, int], set[str]] = {}
            cues, said = [], set()
            for term, opinion, short in literal_eval(triples):
                here = first <= opinion[0] <= opinion[-1] < stop
                if first <= term[0] <= term[-1] < stop:
                    place = places[term[0] - first][0], places[term[-1] - first][1]
                    terms.setdefault(place, set()).update([SHORT[short]] if here else [])
                if here:
                    said.add(SHORT[short])
                if here and short != "NEU" and opinion[-1] - opinion[0] < 2:
                    place = places[opinion[0] - first][0], places[opinion[-1] - first][1]
                    cues.append(Span(*place, {"stance": (STANCES[SHORT[short]],)}))
            spans = [Span(*place, term_labels(polarities)) for place, polarities in terms.items()]
            if said and (spans or len(text) < 70 or "negative" in said):
                yield Example(text, "dmaste-" + path.name.split(".")[0], spans + cues, tone(said), exhaustive=True)


def term_labels(polarities: set[str]) -> Labels:
    """Where a source judges a term both ways, or not at all, its stance is left open."""
    return {"kind": ANY_TERM} | ({"stance": (STANCES[min(polarities)],)} if len(polarities) == 1 else {})


def with_terms(path: Path) -> Iterator[Example]:
    """Sets that give a term's words but not its place: it counts where it stands just once."""
    for row in rows(path):
        text = tidy(row["text"])
        terms: dict[str, set[str]] = {}
        for opinion in row["opinions"]:
            if opinion["term"] and opinion["polarity"] in STANCES:
                terms.setdefault(tidy(opinion["term"]).lower(), set()).add(opinion["polarity"])
        patterns = {term: re.compile(rf"\b{re.escape(term)}\b", re.IGNORECASE) for term in terms}
        whole_reviews = path.stem == "roast-phones"
        for sentence in re.split(r"(?<=[.!?]) ", text) if whole_reviews else [text]:
            spans = [
                Span(*found.span(), term_labels(terms[term]))
                for term, pattern in patterns.items()
                if len(pattern.findall(text)) == 1 and (found := pattern.search(sentence))
            ]
            if spans:
                yield Example(sentence, path.stem, spans, exhaustive=path.stem == "mams")
