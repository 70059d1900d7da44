"""Makes review text plain."""

import string
from collections.abc import Callable
from functools import partial
from urllib.parse import unquote

import polars as pl

from worthit.read.files.parts import JOIN
from worthit.wording import CONTROLS

Mend = Callable[[pl.Series], pl.Series]

ESCAPES = 4  # scrapers escape what was already escaped, but not more often than this

# UTF-8 that was once opened as Windows-1252 or Mac Roman: "cafÃ©", "donâ€™t", "don‚Äôt".
MOJIBAKE = r"[Â-ô‚√¬\uf8ff][^\x00-\x7f]|[ÂÃ] "
ENTITY = r"&#?[0-9a-zA-Z]{1,24};"
# What is left where a program printed a string as source code: "it\u2019s", "it\xe2\x80\x99s", "Good.\nBut".
BACKSLASHED = r"\\u[0-9a-fA-F]{4}|\\x[c-f][0-9a-f]\\x[89ab]|[.!?] ?(?:\\r)?\\n"
# Punctuation or UTF-8 as a web address holds it: "oven %2d white", "tea%20pot". "100%accurate" and "%29 more" aren't.
PERCENT_ESCAPE = r"(?i-u:[a-z]%2[0-9][a-z%]|[a-z ]%(?:[23][a-f]|[ce][0-9a-f]%[89ab]))"
COMBINING = r"[\u0300-\u036f]"  # an accent that is stored apart from its letter
UNSEEN = "script, style, [hidden], [style*='display:none'], [style*='display: none']"

BLOCKS = "p|div|li|ul|ol|dl|dt|dd|tr|table|h[1-6]|hr|blockquote|section|article|header|footer|figure|details|summary"
INLINES = (
    "a|b|i|u|s|q|em|strong|span|font|img|sup|sub|small|big|td|th|tbody|thead|input|video|source|iframe|center|code|pre"
    "|svg|mark|del|ins|strike|abbr|cite|time|tt|kbd|wbr|nobr|button|label|figcaption|script|style|template|html|body"
)
ATTRIBUTES = r"""(?:\s+(?:hidden|[\w:-]+\s*=\s*(?:\\*"[^<>]*?"|'[^<>]*?'|[^\s<>]+))[^<>]*)?\s*/?"""
IN_TAG = rf"(?is:/?(?:{BLOCKS}|{INLINES}|path|o:p){ATTRIBUTES}>|!--.*?-->)"
TAG = f"<{IN_TAG}"
ELEMENTS = rf"(?s)^\[{TAG}.*>\]$"  # a scraper printed its list of them: "[<p>Good</p>, <p>Cheap</p>]"
BLOCK_TAG = rf"(?i)[ \t]*(</?(?:{BLOCKS}){ATTRIBUTES}>)[ \t]*"
LINE_BREAK = rf"(?i)[ \t]*</?br{ATTRIBUTES}>[ \t]*|\r\n?|[\x0b\x0c\x85{JOIN}]"

# Steam's markup. Only a text that closes a tag has any, so "[i]t was" stays.
BBCODE_BLOCKS, BBCODE_INLINES = "h[1-6]|o?list|quote|code|table|tr|hr", "b|i|u|s|strike|spoiler|noparse|url|td|th"
BBCODE_END = rf"(?i)\[/(?:{BBCODE_BLOCKS}|{BBCODE_INLINES})\]"
BBCODE_BLOCK = rf"(?i)[ \t]*\[(?:/?(?:{BBCODE_BLOCKS})(?:=[^\]]*)?|\*)\][ \t]*"
BBCODE_INLINE = rf"(?i)\[/?(?:{BBCODE_INLINES})(?:=[^\]]*)?\]"

VIDEO_PLAYER = r"(?s)^<!--\s*function .*Length:: \d+:\d\d Mins"  # its script, before an old Amazon video review
PAGE_WORDS = r"^The media could not be loaded\.|^Video Player is loading\.$|READ MORE$|\[\[VIDEOID:\w+\]\]"
# The button under a text that a page has cut short or opened. "More" alone could be the writer's, but for the dots.
MORE_BUTTON = r"([.…!?\n]) *(?:Read|See|Show|View) (?i:more|less|full review)$|(…|\.\.\.|\n) *More$"
# Where a whole card or page was saved, the button ends the review. After dots, its full text may follow instead.
REST_OF_PAGE = r"(?s)READ MORE [A-Z][a-z].*|([^.][.!?]) *(?:Read|See|Show|View) more\n.*"
MARKDOWN_LINK = r"""!\[[^\[\]]*\]\([^\s()]+\)|\[([^\[\]]+)\]\((?:https?:|www\.|/)(?:[^\s()]|\(\S*?\))*(?: "[^"]*")?\)"""
# Windows and Mac Roman each show the other's apostrophe as a letter: "donÕt", "donít".
CONTRACTED = r"(?i:[a-z]+n|i|it|he|she|we|you|they|that|there|what)"
APOSTROPHE = rf"\b({CONTRACTED})í(t|m|ve|re|ll|d)\b|\b((?i:it|he|she|that|there|what))í(s)\b|([a-z]|\bI)Õ([a-z])"
DEBRIS = {
    PAGE_WORDS: "",
    REST_OF_PAGE: "${1}",
    MORE_BUTTON: "${1}${2}",
    MARKDOWN_LINK: "${1}",
    r"""(?s)^b'(.*)'$|^b"(.*)"$""": "${1}${2}",  # Python's bytes
    rf"\x1b\[[0-9;]*m|[\u200b\ufeff]|{CONTROLS}": "",
    r"[\xa0\u202f]": " ",
    r"\n{3,}": "\n\n",
}
# A quick look for all of the above picks the few texts that need any work.
DIRTY = (
    rf"<[a-zA-Z/!]|\[/|\[\[V|\]\(|{ENTITY}|{BACKSLASHED}|{PERCENT_ESCAPE}|{MOJIBAKE}|{CONTROLS}"
    r"""|[\r\xa0\u202f\u200b\ufeffÕí]|^b['"]|^The media could|^Video Player"""
    r"""|(?i-u:more|less|full review)$|READ MORE|more\n"""
)

LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
UNWORDED = bytes(code for code in range(1, 128) if not chr(code).isalnum())
WIDE_UNWORDED = r"[\W&&[^\x00-\x7f]]+"


def plain(texts: pl.Series, rounds: int = ESCAPES) -> pl.Series:
    """Without mojibake, markup or control codes. Other text is left as it is, and cleaning again changes nothing."""

    def cleaned(dirty: pl.Series) -> pl.Series:
        once = _one_round(dirty)
        return _only(once, once != dirty, partial(plain, rounds=rounds - 1)) if rounds > 1 else once

    return _where(texts, DIRTY, cleaned)


def _one_round(texts: pl.Series) -> pl.Series:
    texts = _where(texts, BACKSLASHED, _without_backslashes)
    texts = _where(texts, PERCENT_ESCAPE, _unquoted)
    texts = _where(texts, MOJIBAKE, _unmangled)
    texts = _where(texts, "[Õí]", lambda found: found.str.replace_all(APOSTROPHE, "${1}${3}${5}’${2}${4}${6}"))
    texts = _where(texts, ENTITY, _unescaped)
    texts = _where(texts, ELEMENTS, lambda found: found.str.strip_chars("[]").str.replace_all(">, <", ">\n<"))
    texts = _where(texts.str.replace(VIDEO_PLAYER, "").str.replace_all(LINE_BREAK, "\n"), TAG, _without_html)
    texts = _where(texts, BBCODE_END, _without_bbcode)
    text = pl.first()
    for pattern, replacement in DEBRIS.items():
        text = text.str.replace_all(pattern, replacement)
    return texts.to_frame().select(text.str.strip_chars()).to_series()


def _where(texts: pl.Series, pattern: str, mend: Mend) -> pl.Series:
    return _only(texts, texts.str.contains(pattern), mend)


def _only(texts: pl.Series, chosen: pl.Series, mend: Mend) -> pl.Series:
    """Mends the chosen texts, so that a library is loaded and run only where it is needed."""
    places = chosen.arg_true()
    return texts.clone().scatter(places, mend(texts.gather(places))) if len(places) else texts


def _unmangled(texts: pl.Series) -> pl.Series:
    from ftfy import fix_encoding

    return pl.Series([fix_encoding(text) for text in texts])


def _without_backslashes(texts: pl.Series) -> pl.Series:
    from ftfy import fixes  # not from `ftfy.fixes`: that can deadlock with a thread that is importing `ftfy`

    def decoded(text: str) -> str:
        try:
            return fixes.fix_surrogates(fixes.decode_escapes(text))
        except UnicodeError:  # it holds a backslash of its own, as in "C:\xbox"
            return text

    return pl.Series([decoded(text) for text in texts])


def _unquoted(texts: pl.Series) -> pl.Series:
    return pl.Series([text if "://" in text else unquote(text) for text in texts])  # an address keeps its escapes


def _unescaped(texts: pl.Series) -> pl.Series:
    from ftfy import fixes

    return pl.Series([fixes.unescape_html(text) for text in texts])


def _without_html(texts: pl.Series) -> pl.Series:
    from selectolax.lexbor import LexborHTMLParser

    def visible(html: str) -> str:
        page = LexborHTMLParser(f"<body>{html}")
        for unseen in reversed(page.css(UNSEEN)):  # the inner ones first
            unseen.decompose()
        return page.text()

    # All but real tags is escaped, so that "<3", "a<b" and "<sarcasm>" stay.
    html = texts.str.replace_all(BLOCK_TAG, "\n${1}").str.replace_many(["&", "<"], ["&amp;", "&lt;"])
    html = html.str.replace_all(f"&lt;({IN_TAG})", "<${1}")
    return pl.Series([visible(text) for text in html])


def _without_bbcode(texts: pl.Series) -> pl.Series:
    return texts.str.replace_all(BBCODE_BLOCK, "\n").str.replace_all(BBCODE_INLINE, "")


def composed(cells: pl.Series) -> pl.Series:
    """With each accent joined to its letter."""
    return _only(cells, _not_ascii(cells), lambda wide: _where(wide, COMBINING, lambda text: text.str.normalize("NFC")))


def _not_ascii(texts: pl.Series) -> pl.Series:
    """Counting characters is many times as quick as looking for a pattern."""
    return texts.str.len_bytes() != texts.str.len_chars()


def squeezed(texts: pl.Series) -> pl.Series:
    """Without case, spaces or punctuation. Bytes are translated ten times as fast as a pattern replaces them."""
    texts = _only(texts, _not_ascii(texts), lambda wide: wide.str.to_lowercase().str.replace_all(WIDE_UNWORDED, ""))
    found = [text.translate(LOWER, UNWORDED) for text in texts.cast(pl.Binary).to_list()]
    return pl.Series(found, dtype=pl.Binary).cast(pl.String)
