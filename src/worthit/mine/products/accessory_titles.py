"""Titles that borrow another product's name: "Kindle Fire HD Case" is no Kindle Fire HD."""

import re

from worthit.mine.products.titles import Title

_ACCESSORY = (
    "(?:case|cover|sleeve|skin|stand|mount|holder|charger|cable|adapter|protector|stylus|strap|bag|replacement)s?"
)
_METAL = "(?:alumini?um|steel|titanium|ceramic)"
# A machine is named for what it does, and the word before that only says which kind: "Stand Mixer", "Cable Router".
_MACHINE = (
    rf"(?!{_ACCESSORY}\b|(?:leath|rubb|silv|bump|sup|ov|und|col|fold|organiz|stick)[eo]r)[a-z]{{3,}}[eo]rs?|modem|fan"
)
_NO_ACCESSORY = re.compile(rf"\b{_METAL} case\b|\b{_ACCESSORY} (?:{_MACHINE})\b")

names_an_accessory = re.compile(rf"\b{_ACCESSORY}\b").search


def accessory_titles(titles: list[Title]) -> list[bool]:
    """Whether each title is an accessory's. Where most would be, they are what the catalogue is about."""
    found = [bool(names_an_accessory(title.about)) and _is_accessory(title) for title in titles]
    return found if sum(found) <= len(titles) / 2 else [False] * len(titles)


def _is_accessory(title: Title) -> bool:
    return names_an_accessory(_NO_ACCESSORY.sub("", title.about)) is not None
