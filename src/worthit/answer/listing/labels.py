"""What people see a product called: a short name that no other product has."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from urllib.parse import unquote

import polars as pl

from worthit.wording import shorten

SHORT, LONGEST = 24, 44  # characters: a title up to the first is kept whole, and a name is cut at the second
MAKERS = 3  # a word that this many makers use describes a product, and doesn't name it
OWNED = 0.75  # unless one of them has this share of its titles: others write "iPad" too
LINE = 3  # titles that open with the same two words, for those to name a line of products
COMMON = 0.25  # a word that this share of the titles has says nothing of any one product
DETAILS = 3  # the most words that are added to tell two products of one name apart

_UNITS = r"""[kmgt]b|[gm]hz|mp|mah|mm|cm|oz|ml|lbs?|watts?|qt|quarts?|pack|inch(?:es)?|in\b"""
_VOLUME = r"cu\.? ?ft|cubic(?:[ -]f(?:oo|ee)t)?"
_MEASURE = rf"""(?<![\w./])(?:\d[\d.]*(?:-\d/\d)?[ -]?(?:(?:{_UNITS}|{_VOLUME})\b|"|''|″|”)|[345]g\b)"""
_DESCRIPTION = re.compile(rf"{_MEASURE}|[,(\[|;]|\s[-–/]+\s|[-–:/]\s", re.IGNORECASE)
_PURPOSE = re.compile(r"\s(?:for|with|w/|fits|compatible)\s", re.IGNORECASE)
_COLOUR = "black|white|gr[ae]y|silver|gold|red|blue|green|pink|purple|yellow|orange|brown|beige|navy|stainless|steel"
_SHADE = rf"(?:(?<=\()|(?<=[,-] ))[a-z]+ (?:{_COLOUR})\b"  # "Rose Gold", where it opens a part of the title
_DETAIL = re.compile(rf"{_MEASURE}|{_SHADE}|\w+(?:[-./&+]\w+)*\+?", re.IGNORECASE)
_SIZE_OR_COLOUR = re.compile(rf"{_MEASURE}|(?:[a-z]+ )?(?:{_COLOUR})", re.IGNORECASE)
_LINKS = {"for", "with", "w", "and", "by", "in", "of", "the", "to", "only"}
_ESCAPED_MARK = re.compile(r"%2[\da-f]", re.IGNORECASE)  # some exports write a hyphen as %2d
# A model's code has letters and three digits (i335), or is long and has two (PEM31SMSS). 950-watt and 128GB are none.
_CODE = re.compile(
    r"(?![\d/-]+-[a-z]{4}|\d+[a-z]{1,3}\b)(?=.*[a-z])(?=(?:.*\d){3}|(?=.{8}).*\d\d)[a-z\d/-]+", re.IGNORECASE
)
# A colour, or the letters that end a model's code, as in WMC20005YD.
_FINISH = re.compile(rf"\b(?:{_COLOUR})\b|(?<=\d{{3}})[a-z]{{1,4}}\b")
_INITIALS = re.compile(r"(?!st|ft|mr)[^\Waeiouy]{2,4}")  # no vowel, and no usual abbreviation
_OPENERS = {"an", "de", "el", "la", "le", "my", "st"}  # short words that open a name, and are no initials
_SLUG = re.compile(r"(?=.*[a-z]{3})[a-z0-9]+(?:[_-]+[a-z0-9]+)+")


def with_labels(products: pl.DataFrame) -> pl.DataFrame:
    """Adds `label`: the short name, or else a marked `name_guess` with the id, or else the id."""
    titles = dict(products.select("product_id", "name").drop_nulls().iter_rows())
    names = _short_names(titles) if titles else _spelled_out(products["product_id"].to_list())
    name = pl.col("product_id").replace_strict(names, default=None, return_dtype=pl.String)
    label = pl.coalesce(name, pl.format("{}? ({})", "name_guess", "product_id"), "product_id")
    with_id = pl.when(label.is_duplicated()).then(pl.format("{} ({})", label, "product_id"))
    return products.with_columns(label=with_id.otherwise(label))


def model_of(product: Mapping[str, str | None]) -> str:
    """The same for all the colours and sizes of one model. `product` has a `label` and a `name`."""
    label = str(product["label"]).casefold()
    if product["name"] is None:
        return label
    return " ".join(_FINISH.sub("", label.partition(" (")[0]).split()) or label


def models_of(products: Sequence[Mapping[str, str | None]]) -> list[str]:
    """The same for many, where a listing may leave its maker out: "Motorola Moto G7" is the "Moto G7"."""
    models = list(map(model_of, products))
    several_words = {model for model in models if " " in model}
    return [rest if (rest := model.partition(" ")[2]) in several_words else model for model in models]


def _short_names(titles: Mapping[str, str]) -> dict[str, str]:
    titles = {key: _ESCAPED_MARK.sub(lambda mark: unquote(mark[0]), title) for key, title in titles.items()}
    makers: dict[str, Counter[str]] = defaultdict(Counter)  # for each word, the first words of the titles that have it
    for title in map(str.casefold, titles.values()):
        for word in set(re.findall(r"[^\W\d]{3,}", title)):
            makers[word][title.split()[0]] += 1
    lines = _lines(titles.values())
    describing = {
        word for word, users in makers.items() if len(users) >= MAKERS and max(users.values()) < OWNED * users.total()
    }
    describing -= {line for _, line in lines}
    common = {word for word in describing if makers[word].total() >= COMMON * len(titles)}
    names = {key: _short_name(title, describing, common, lines) for key, title in titles.items()}
    return _told_apart(names, titles, common)


def _told_apart(names: dict[str, str], titles: Mapping[str, str], common: set[str]) -> dict[str, str]:
    """Names that differ only in `common` words get details from their titles: "Halden Arc 2 (Black)"."""
    namesakes = defaultdict(list)
    for key, name in names.items():
        namesakes[tuple(word for word in name.casefold().split() if word not in common)].append(key)
    for keys in namesakes.values():
        if len(keys) > 1:
            for key, details in _differences({key: titles[key] for key in keys}).items():
                names[key] += f" ({' '.join(details)})" if details else ""
    return names


def _lines(titles: Iterable[str]) -> set[tuple[str, str]]:
    """Each maker and word that open several titles, where few other makers open with that word: "Apple iPad"."""
    openings = (title.casefold().split()[:2] for title in titles)
    pairs = Counter((words[0], words[1]) for words in openings if words[1:] and words[1].isalpha())
    seconds = Counter(second for _, second in pairs.elements())
    return {pair for pair, uses in pairs.items() if uses >= LINE and uses >= OWNED * seconds[pair[1]]}


def _short_name(title: str, describing: set[str], common: set[str], lines: set[tuple[str, str]]) -> str:
    """The title up to where it starts to describe: "Halden Arc 2" for "Halden Arc 2 Headphones, 40 mm, Black"."""
    if len(title) <= SHORT:
        return title
    opening, *later = _DESCRIPTION.split(title)
    if len(opening) > LONGEST:
        opening = _PURPOSE.split(opening, 1)[0]
    words = _up_to_code(_line_first(opening.split(), lines, common))
    codes = [word for word in _DETAIL.findall(title)[1:] if _CODE.fullmatch(word)]
    is_a_name = re.search(r"\d", " ".join(words)) or tuple(map(str.casefold, words[:2])) in lines
    if codes and not is_a_name and _only_describes(words[1:], describing):
        words = [*words[:1], codes[0]]
    if len(words) < 2:  # a maker's name alone would say too little
        words = title.split() if len(title) <= LONGEST else [*words, *_first_phrase(later)]
    words = _up_to_common(words, common)
    name = shorten(" ".join(words).removesuffix(" +").rstrip(" -&/"), LONGEST)  # the plus of "S8+" stays
    return _capitalised(name.split()) if title.islower() else name


def _first_phrase(parts: list[str]) -> list[str]:
    """The words of the first part that has any: "Surface Pro" in "Microsoft - Surface Pro with 128GB - Black"."""
    phrases = (_PURPOSE.split(part, 1)[0].strip(" .-") for part in parts)
    return next(filter(None, phrases), "").split()


def _only_describes(words: list[str], describing: set[str]) -> bool:
    """True of "Stainless Look Countertop Microwave", after which the maker and a later code name it better."""
    found = [word for word in map(str.casefold, words) if word in describing or _FINISH.fullmatch(word)]
    return not words or len(found) > len(words) / 2


def _line_first(words: list[str], lines: set[tuple[str, str]], common: set[str]) -> list[str]:
    """ "Apple MD531LL/A iPad Mini" becomes "Apple iPad Mini MD531LL/A", if other titles open with "Apple iPad"."""
    if len(words) < 3 or not _CODE.fullmatch(words[1]) or (words[0].casefold(), words[2].casefold()) not in lines:
        return words
    maker, code, *rest = words
    return [maker, *takewhile(lambda word: word.casefold() not in common, rest), code]


def _up_to_common(words: list[str], common: set[str]) -> list[str]:
    """After a model's number, a word that most titles have starts the description: "Xperia 1 Unlocked Phone"."""
    is_common = [word.casefold() in common for word in words]
    for place in range(2, len(words)):
        if is_common[place] and not is_common[place - 1] and re.search(r"\d", " ".join(words[:place])):
            return words[:place]
    return words


def _up_to_code(words: list[str]) -> list[str]:
    """A model's code ends its name, and is left out where the words before it are a name already."""
    for place, word in enumerate(words):
        if place and _CODE.fullmatch(word):
            return words[:place] if place >= 3 else words[: place + 1]
    return words


def _capitalised(words: list[str]) -> str:
    """For names that a data set has put in lower case. Codes and initials ("GE", "BMW") are in capitals."""

    def is_initials(place: int, word: str) -> bool:
        return bool(_INITIALS.fullmatch(word)) or (place == 0 and len(word) <= 2 and word not in _OPENERS)

    return " ".join(
        word.upper() if _CODE.fullmatch(word) or is_initials(place, word) else word.capitalize()
        for place, word in enumerate(words)
    )


def _differences(titles: Mapping[str, str]) -> dict[str, list[str]]:
    """For each title, a few words that rule out the others."""
    words = {key: _details_in(title) for key, title in titles.items()}
    holders = defaultdict(set)
    for key, own in words.items():
        for word in own:
            holders[word.casefold()].add(key)
    found: dict[str, list[str]] = {key: [] for key in titles}
    everyone = set(titles)
    for key, own in words.items():
        alike = everyone
        for word in own:
            if len(found[key]) < DETAILS and not alike <= holders[word.casefold()]:
                alike = alike & holders[word.casefold()]
                found[key].append(word)
        if len(alike) > 1 and len(found[key]) == DETAILS:  # it takes more than a few words, so its id will serve better
            found[key] = []
    return found


def _details_in(title: str) -> list[str]:
    """Sizes, colours and codes come first, since they mean something alone."""
    words = [word for word in _DETAIL.findall(title) if word.casefold() not in _LINKS]
    return sorted(words, key=lambda word: not (_SIZE_OR_COLOUR.fullmatch(word) or _CODE.fullmatch(word)))


def _spelled_out(ids: list[str]) -> dict[str, str]:
    """Names from ids such as `uk_york_river_inn`, without the words that they all begin with."""
    if not all(map(_SLUG.fullmatch, ids)):
        return {}
    names = [re.split(r"[_-]+", slug) for slug in ids]
    shared = next((at for at, words in enumerate(zip(*names, strict=False)) if len(set(words)) > 1), 0)
    if not all(any(len(word) > 2 and word.isalpha() for word in name[shared:]) for name in names):
        shared = 0
    return {key: _capitalised(name[shared:]) for key, name in zip(ids, names, strict=True)}
