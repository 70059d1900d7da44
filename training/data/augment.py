"""New examples from labelled ones, by changes whose effect on the labels is known."""

import random
import re
import string
from collections.abc import Callable, Sequence
from dataclasses import replace

from training.data.example import TONES, Example, Span, tones
from worthit.mine.tag.record import Degree, Kind, Side, Stance

_POLAR = {(Stance.POSITIVE,): (Stance.NEGATIVE,), (Stance.NEGATIVE,): (Stance.POSITIVE,)}
_SIDES = {(Side.WINS,): (Side.LOSES,), (Side.LOSES,): (Side.WINS,)}
_OPPOSITES = [
    *(("better", "worse"), ("faster", "slower"), ("easier", "harder"), ("superior", "inferior")),
    *(("stronger", "weaker"), ("step up", "step down"), ("beats", "loses to"), ("an upgrade", "a downgrade")),
]
_OPPOSITE = dict(_OPPOSITES) | {b: a for a, b in _OPPOSITES}
_OPPOSED = re.compile(rf"\b({'|'.join(_OPPOSITE)})\b")
_NEGATION = re.compile(r"(?i)n['’]?t\b|\b(not|no|never|nothing|hardly|but|if|wish)\b")
_COPULA = re.compile(r" (is|was|are|were) (?:very |really |so |quite |pretty )?(?=\w+[.!]*$)")
_PLUS, _MINUS = set(tones("+", "++")), set(tones("-", "--"))


def rewrite(example: Example, start: int, end: int, new: str) -> Example:
    """Replaces some characters, which are a whole span or lie outside every span."""
    shift = len(new) - (end - start)
    spans = [Span(s.start + shift * (s.start >= end), s.end + shift * (s.end >= end), s.labels) for s in example.spans]
    return replace(example, text=example.text[:start] + new + example.text[end:], spans=spans)


def sign(example: Example) -> int:
    tone = set(example.labels.get("tone", tones("0")))
    return (tone <= _PLUS) - (tone <= _MINUS)


def _reversed(example: Example) -> Example:
    def turned(span: Span) -> Span:
        labels = {k: {"stance": _POLAR, "side": _SIDES}.get(k, {}).get(v, v) for k, v in span.labels.items()}
        return replace(span, labels=labels)

    tone = tones("-", "--") if sign(example) > 0 else tones("+", "++")
    return replace(example, spans=[turned(s) for s in example.spans], labels=example.labels | {"tone": tone})


def _is_free(example: Example, found: re.Match) -> bool:
    return all(s.end <= found.start() or s.start >= found.end() for s in example.spans)


class Augmenter:
    def __init__(self, examples: Sequence[Example], rng: random.Random) -> None:
        self.rng = rng
        self.names, self.terms = (
            sorted({e.text[s.start : s.end] for e in examples for s in e.spans if s.labels.get("kind") == (kind,)})
            for kind in (Kind.NAME, Kind.TERM)
        )
        self.names = [name for name in self.names if not re.match(r"(?i)(my|the|other|any|a|his|her|our) ", name)]
        short = [e for e in examples if e.spans and len(e.text) < 75 and "tone" in e.labels]
        self.clauses = {s: [e for e in short if sign(e) == s] for s in (1, -1)}
        self.clauses[0] = [e for e in short if e.labels["tone"] == tones("0")]

    def swap_names(self, example: Example) -> Example | None:
        """Any word can be a name, so the side has to be read from the words around it."""
        return self._swap(example, Kind.NAME, self._name, 1.0)

    def swap_terms(self, example: Example) -> Example | None:
        """The labels may not survive this ("long" is good for one term only), so a teacher must label the result."""
        return self._swap(example, Kind.TERM, lambda: self.rng.choice(self.terms), 0.6)

    def swap_sides(self, example: Example) -> Example | None:
        found = list(_OPPOSED.finditer(example.text))
        simple = len(found) == 1 and len(example.text) < 80 and not re.search(r",| and ", example.text)
        if not (simple and sign(example) and example.labels.get("degree") == (Degree.COMPARATIVE,)):
            return None
        if _NEGATION.search(example.text) or not _is_free(example, found[0]):
            return None
        return _reversed(rewrite(example, *found[0].span(), _OPPOSITE[found[0][0]]))

    def negate(self, example: Example) -> Example | None:
        """Only for a single clause that ends in its opinion word."""
        found = _COPULA.search(example.text)
        if not (found and sign(example) and _is_free(example, found)) or found.start() > 35:
            return None
        if _NEGATION.search(example.text) or re.search(r",| and ", example.text):
            return None
        denial = self.rng.choice([" not", "n't", "nt", " not very", "n't that", " never", " not at all", " hardly"])
        return _reversed(rewrite(example, *found.span(), f" {found[1]}{denial} "))

    def join(self) -> Example:
        """Two or three clauses, mostly of opposite polarity, so that each term must find its own opinion."""
        signs = self.rng.choice([(1, -1), (-1, 1)] * 3 + [(1, -1, -1), (-1, 1, 1), (0, 1), (0, -1), (1, 0), (-1, 0)])
        parts = [self.rng.choice(self.clauses[s]) for s in self.rng.sample(signs, len(signs))]
        text, spans = "", []
        for part in parts:
            if text:
                text = text[: max(len(text.rstrip(".!? ")), spans[-1].end)]
                text += self.rng.choice([", but ", " but ", ", ", " and ", ", and ", "; ", " - ", ", though ", " "])
            spans += [Span(s.start + len(text), s.end + len(text), s.labels) for s in part.spans]
            text += part.text[0].lower() + part.text[1:] if text and part.text[1:2].islower() else part.text
        tone = tones("~") if {1, -1} <= set(signs) else next(p for p in parts if sign(p)).labels["tone"]
        labels = {"tone": tone}
        if all("degree" in part.labels for part in parts):
            labels["degree"] = max(part.labels["degree"] for part in parts)
        return Example(text, "joined", spans, labels, parts[0].rest if all(p.rest for p in parts) else {})

    def under_heading(self, example: Example) -> Example | None:
        if not sign(example) or TONES[example.labels["tone"][0]] == "~" or len(example.text) > 80:
            return None
        heading = self.rng.choice(["Pros: ", "PROS: ", "Pro: "] if sign(example) > 0 else ["Cons: ", "CONS: ", "Con: "])
        shifted = [Span(s.start + len(heading), s.end + len(heading), s.labels) for s in example.spans]
        return replace(example, text=heading + example.text, spans=shifted)

    def bare_list(self) -> Example:
        """Terms with nothing but a heading to judge them."""
        heading, tone, stance = self.rng.choice([("Pros", "+", Stance.POSITIVE), ("Cons", "-", Stance.NEGATIVE)])
        text, spans = heading + ": ", []
        for term in self.rng.sample(self.terms, self.rng.randint(1, 4)):
            spans.append(Span(len(text), len(text) + len(term), {"kind": (Kind.TERM,), "stance": (stance,)}))
            text += term + ", "
        return Example(text[:-2], "listed", spans, {"tone": tones(tone)}, {"kind": (Kind.PLAIN,)})

    def _swap(self, example: Example, kind: Kind, new: Callable[[], str], chance: float) -> Example | None:
        changed = None
        for i, span in enumerate(example.spans):
            if span.labels.get("kind") == (kind,) and self.rng.random() < chance:
                now = (changed or example).spans[i]
                changed = rewrite(changed or example, now.start, now.end, new())
        return changed

    def _name(self) -> str:
        rng = self.rng
        code = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(1, 3))) + rng.choice(["", "", " ", "-"])
        code += str(rng.randint(1, 99) * rng.choice([1, 10, 100])) + rng.choice(["", "", "", "X", "is", " Pro"])
        known = rng.choice(self.names)
        name = rng.choice([known, known, known, code, f"{known.split()[0]} {code}", rng.choice(self.terms).title()])
        return name.lower() if rng.random() < 0.3 else name
