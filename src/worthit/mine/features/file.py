"""The features file."""

import json
import math
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from worthit.errors import WorthitError
from worthit.mine.needs.wording import checked_need
from worthit.read import decode
from worthit.tables import Feature

# Each list's key in the file, and its field in `Feature`.
_LISTS = {"terms": "terms", "except": "excepted", "cues": "cues", "positive": "positive", "negative": "negative"}
_SWITCHES = ("found", "shop", "hidden")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a file that was pasted from a chat
# A name with a space, such as [ease of use], which TOML wants in quotes.
_SPACED_NAME = re.compile(r"^ *\[ *([\w&/-]+(?: [\w&/-]+)+) *\]", re.MULTILINE)


def load_features(path: Path) -> tuple[Feature, ...]:
    try:
        text = decode(Path(path).read_bytes()).replace("\xa0", " ")
        tables = tomllib.loads(_SPACED_NAME.sub(r'["\1"]', _FENCE.sub("", text)))
    except OSError as error:
        raise WorthitError(f"{path}: can't read the features file: {error.strerror}.") from None
    except RecursionError:
        raise WorthitError(f"{path} is nested too deeply. A feature is a [name], with plain lists below it.") from None
    except tomllib.TOMLDecodeError as error:
        raise WorthitError(f"{path} isn't valid TOML: {_mistake(error, text)}") from None
    if not tables:
        raise WorthitError(f'{path} has no features. Add one, such as [battery] with terms = ["battery"] below it.')
    return tuple(_feature(f"{path}: [{name}]", name, table) for name, table in tables.items())


def _mistake(error: tomllib.TOMLDecodeError, text: str) -> str:
    """The cause, with the start of the line that it is in, and the way out."""
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
    cause = f"{error}: {line[:60]!r}" if line else error
    if re.search("[“”‘’]", line):
        return f'{cause}. Write straight quotes (").'
    return f"{cause}. `worthit features` writes a file to edit."


def _feature(place: str, name: str, table: Any) -> Feature:
    if not name.strip():
        raise WorthitError(f"{place} has no name. Write one between the brackets, such as [battery].")
    if name.strip().lower() == "overall":
        raise WorthitError(f"{place}: the name 'overall' is kept for the product as a whole. Choose another.")
    if not isinstance(table, dict):
        raise WorthitError(f'{place} must be a table: write [{name}] on one line, and terms = ["..."] below it.')
    table = {key.lower(): value for key, value in table.items()}
    if unknown := sorted(table.keys() - {*_LISTS, *_SWITCHES, "about", "weight"}):
        keys = "terms, about, positive, negative and weight, and except, cues, found, shop and hidden"
        raise WorthitError(f"{place}: unknown key {unknown[0]!r}. A feature has {keys}.")
    fields: dict[str, Any] = {field: _words(place, key, table[key]) for key, field in _LISTS.items() if key in table}
    fields |= {key: _switch(place, key, table[key]) for key in _SWITCHES if key in table}
    about = checked_need(table["about"], f"{place}: about") if "about" in table else None
    if not (fields.get("terms") or about):
        raise WorthitError(f'{place} has no terms. Add a line such as terms = ["{name}"], or about = "what you want".')
    weight = table.get("weight")
    if weight is not None and (type(weight) not in (int, float) or not 0 <= weight < math.inf):
        raise WorthitError(f"{place}: weight must be a number, 0 or more, without quotes.")
    if fields.get("found"):  # all was learned when it was found
        fields = {"cues": (), "shop": False} | fields
    return Feature(name, weight=weight, about=about, **fields)


def _words(place: str, key: str, value: Any) -> tuple[str, ...]:
    words = [value] if isinstance(value, str) else value
    if not isinstance(words, list) or not all(isinstance(word, str) and word.strip() for word in words):
        raise WorthitError(f'{place}: {key} must be a list of words in quotes, such as ["battery", "charge"].')
    return tuple(word.strip() for word in words)


def _switch(place: str, key: str, value: Any) -> bool:
    if not isinstance(value, bool):
        raise WorthitError(f"{place}: {key} must be true or false, without quotes.")
    return value


def dump_features(features: Sequence[Feature]) -> str:
    """Writes only the keys whose absence would mean something else."""
    keys = {"about": "about", **_LISTS, **{key: key for key in (*_SWITCHES, "weight")}}
    lines = []
    for feature in features:
        usual = Feature("", cues=(), shop=False) if feature.found else Feature("")
        is_bare = feature.name.isascii() and feature.name.isalnum()
        lines.append(f"[{feature.name if is_bare else _toml(feature.name)}]")
        for key, field in keys.items():
            value = getattr(feature, field)
            if value not in (None, getattr(usual, field)):
                lines.append(f"{key} = {_toml(value)}")
        lines.append("")
    return "\n".join(lines)


def _toml(value: object) -> str:
    """JSON's strings and lists are TOML's too, but for DEL, which TOML wants escaped. A no-break space must be too."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f").replace("\xa0", "\\u00a0")
