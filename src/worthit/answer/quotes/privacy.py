"""Takes out of a quote what would tell who wrote it, since the page is made to be passed on."""

import re
from collections.abc import Collection
from functools import cache

from worthit.mine.text.parts_of_speech import common_words

HIDDEN = "[…]"

_ADDRESS = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?:https?://|www\.)\S+"
_PHONE_NUMBERS = (
    r"\+\d(?:[ ().-]{0,2}\d){7,14}",  # +44 20 7946 0000
    r"(?:1[ .-]?)?(?:\(\d{3}\) ?|\d{3}[ .-]?)\d{3}[ .-]?\d{4}",  # (555) 010-0199
    r"\(?0[1-9](?:[ ()-]{0,2}\d){7,9}",  # 020 7946 0000
)
_CONTACT = re.compile(rf"{_ADDRESS}|(?<![\w.])(?:{'|'.join(_PHONE_NUMBERS)})(?!\w)")
# Without its area code, a number looks like a range (800-1200), so it takes a word such as "call" before it.
_LOCAL_NUMBER = re.compile(r"(?i)(\b(?:call|text|tel|ring|number)\b\D{0,12})\d{3,4}[ .-]\d{4}\b")
_SIGN_OF_CONTACT = re.compile(r"[\d@]|://|www\.")  # each of the above has one, and it is far quicker to look for
_STAND_IN = re.compile(r"(?i)\b(?:customer|anonymous|user|buyer|shopper|guest|reviewer)\b")  # "Kindle Customer"
_WORD = re.compile(r"[^\W_]{2,}")
_THIRD_PERSON = ("VBZ", "VBD")  # Penn tags: loves, loved


def anonymous(text: str, authors: Collection[str], subject_words: Collection[str]) -> str:
    """Without addresses, phone numbers, or any part of its authors' names.

    `subject_words` are those of the products' names and features, in lower case. They are never taken for a person.
    """
    if _SIGN_OF_CONTACT.search(text):
        text = _LOCAL_NUMBER.sub(rf"\1{HIDDEN}", _CONTACT.sub(HIDDEN, text))
    for author in authors:
        parts = {part for part in _WORD.findall(author.casefold()) if part in text.casefold() and not part.isdigit()}
        if parts and not _STAND_IN.search(author):
            text = _without_name(text, author, {part for part in parts if part not in subject_words})
    return text


def _without_name(text: str, author: str, parts: set[str]) -> str:
    if len(author.split()) > 1:
        text = re.sub(rf"(?<!\w){re.escape(author.title() if author.islower() else author)}(?!\w)", HIDDEN, text)
    return _WORD.sub(lambda use: HIDDEN if use[0].casefold() in parts and _names_someone(use) else use[0], text)


def _names_someone(use: re.Match[str]) -> bool:
    """A name that is also an ordinary word ("Mark", "Love") counts only where it is written as a name."""
    word, before, after = use[0], use.string[: use.start()].rstrip(), use.string[use.end() :]
    if word.casefold() not in _tags():
        return True
    if not word.istitle():
        return False
    if before.endswith((",", "-", "–", "—", "~", ".", "!")) and not after.strip(" .!"):  # "Thanks, Mark"
        return True
    if before[-1:] in ("", ".", "!", "?"):  # any word has a capital here, but not any is followed as a name is
        following = "".join(after.split()[:1]).strip(",.!:")
        is_noun = _tags()[word.casefold()] == "NN"
        return following == "here" or (is_noun and _tags().get(following) in _THIRD_PERSON)
    return not _is_headline(use.string)


def _is_headline(text: str) -> bool:
    return all(word[0].isupper() for word in _WORD.findall(text) if len(word) > 3) and len(text.split()) > 2


@cache
def _tags() -> dict[str, str]:
    return dict(common_words().iter_rows())
