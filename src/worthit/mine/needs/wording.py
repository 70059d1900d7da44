"""What the words of a need must be like."""

import re

from worthit.errors import WorthitError

LONGEST = 200  # characters; a longer text holds several needs, and its one vector would stand for none of them
# It would be taken for "cheap", and a dearer product could then be said to meet it.
_BUDGET = re.compile(
    r"(?i)\b(?:under|below|than|up to|at most|max|within) (?:[$€£₹] ?\d|[\d,.]+ ?(?:dollars|euros|[$€]))"
)
_EXAMPLE = 'such as "light enough for trips"'


def checked_need(text: object, place: str) -> str:
    """The text on one line. `place` says where it was given."""
    words = " ".join(text.split()) if isinstance(text, str) else ""
    if not any(character.isalpha() for character in words):
        raise WorthitError(f"{place}: say in words what you want, {_EXAMPLE}.")
    if len(words) > LONGEST:
        raise WorthitError(
            f"{place}: the text has {len(words):,} characters, and the most is {LONGEST}. "
            f"Ask for one thing at a time, {_EXAMPLE}."
        )
    if _BUDGET.search(words):
        raise WorthitError(f"{place}: reviews can't tell what is within a budget, but --price can.")
    return words
