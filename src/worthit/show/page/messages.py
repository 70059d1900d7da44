"""Messages in the page's words. They are written for the command line, as a cause and then a way out.

An option in the cause becomes the name of what it sets. A way out that needs an option or a command gives way to the
page's own for that option, or to nothing where the page has none.
"""

import re
from typing import NamedTuple

from worthit.wording import capitalised


class Control(NamedTuple):
    name: str
    way_out: str = ""


IN_COLUMNS = "set it under Columns"
CONTROLS = {
    "column": Control("the column", IN_COLUMNS),
    "dates": Control("the order of dates", IN_COLUMNS),
    "decimal": Control("the decimal mark", IN_COLUMNS),
    "scale": Control("the best possible rating", IN_COLUMNS),
    "no-merge": Control("keeping variants apart", "they can be kept apart under Columns"),
    "products": Control("the file of products", "drop a file of products together with the reviews"),
    "features": Control("the features file", "type it in the box at the top"),
    "need": Control("the need", "type it in the box at the top"),
    "method": Control("the method", "choose another method"),
    "price": Control("the price range"),
    "weight": Control("the weight"),
    "exclude": Control("leaving out"),
    "keep": Control("bringing back"),
    "match": Control("the filter on names"),
    "min-reviews": Control("the least number of reviews"),
    "group": Control("grouping by"),
    "by": Control("ordering by"),
    "since": Control("the first day"),
    "as-of": Control("the last day"),
}

_OPTION = re.compile(r"(?<![^\s(])--([a-z][a-z-]+)")
_COMMAND = re.compile(r"`worthit [^`]*`")
_AS_A_PLACE = re.compile(rf"^{_OPTION.pattern}(?: \S*=.*?| [\w.-]+)?: ")  # "--column text=body: there is no such…"
_BETWEEN_SENTENCES = re.compile(r"(?<=[.?]) (?=[A-Z`])")
_CONDITION = re.compile(r"(?:If|To) [^,`]+, ")  # "If it isn't, …" holds for the page's way out too


def for_page(message: str, has_controls: bool = True) -> str:
    """A report has no controls to send its reader to."""
    cause, *rest = _BETWEEN_SENTENCES.split(message)
    placeless = _AS_A_PLACE.sub("", cause)
    named = _OPTION.sub(lambda option: control_name(option[1]), placeless)
    ways_out = dict.fromkeys(_way_out(sentence, has_controls) for sentence in rest)
    begins_with_a_file = not cause.startswith("--") or "." in named.partition(" ")[0]
    return " ".join(filter(None, [named if begins_with_a_file else capitalised(named), *ways_out]))


def control_name(option: str) -> str:
    return CONTROLS.get(option, Control(option.replace("-", " "))).name


def _way_out(sentence: str, has_controls: bool) -> str:
    options = _OPTION.findall(sentence)
    if not options and not _COMMAND.search(sentence):
        return sentence
    ways = [CONTROLS[option].way_out for option in options if option in CONTROLS and CONTROLS[option].way_out]
    if not ways or not has_controls:
        return ""
    condition = _CONDITION.match(sentence)
    return capitalised(f"{condition[0] if condition else ''}{ways[0]}.")
