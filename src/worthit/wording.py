"""Small pieces of English that several stages share."""

import re

# Characters that command a terminal, or turn the text around them backwards. Tabs and line ends aren't among them.
CONTROLS = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"
# A title that states the rating and nothing else: "Five Stars".
ONLY_STARS = r"(?i)^\W*(?:one|two|three|four|five|[1-5](?:\.\d)?)(?: out of (?:5|five))?[ -]stars?\W*$"
_SEQUENCES = re.compile(rf"\x1b\[[0-9;?]*[A-Za-z]|{CONTROLS}")


def inert(text: str) -> str:
    """Text that a terminal will only print."""
    return _SEQUENCES.sub("", text).replace("\r", " ")


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the later letters as they are."""
    return text[:1].upper() + text[1:]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shorten(text: str, width: int) -> str:
    """One line of at most `width` characters, cut between words where that loses little."""
    text = " ".join(text.split())
    if len(text) <= width:
        return text
    space = text.rfind(" ", 0, width)
    return text[: space if space > width * 0.75 else width - 1].rstrip(" ,;:-(") + "…"
