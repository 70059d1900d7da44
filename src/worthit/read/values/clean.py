"""Makes review text plain, and works out what later stages need to know of it without reading it again."""

import html
import string
from html.entities import html5

import polars as pl

from worthit.read.files.parts import JOIN
from worthit.wording import CONTROLS

BLOCK = "br|p|div|li|ul|ol|tr|table|h[1-6]|hr|blockquote"
INLINE = "a|b|i|u|s|em|strong|span|font|img|sup|sub|small|big|td|th|tbody|input|video|source|iframe|center|code|pre|svg"
ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:\\*"[^<>]*?"|'[^<>]*?'|[^\s<>]+)[^<>]*)?\s*/?"""
# Only real tags go, so that "<3", "a < b" and "<sarcasm>" stay.
MARKUP = {
    r"(?s)^<!--\s*function .*Length:: \d+:\d\d Mins": "",  # the player's script before an old Amazon video review
    r"(?is)<!--.*?-->|<script\b[^<>]*>.*?</script>|<style\b[^<>]*>.*?</style>|\[\[VIDEOID:\w+\]\]": "",
    r"^The media could not be loaded\.|READ MORE$": "",  # words of the page, which scrapers take along
    r"([.…!?\n]) *Read more$": "${1}",
    "â€[™˜]": "’",  # UTF-8 that was once opened as Windows-1252
    "â€[“”]": "–",
    r"â€[œ\x9d]": '"',
    "â€¦": "…",
    r"[\x0b\x0c\x85]": "\n",
    rf"\x1b\[[0-9;]*m|[\u200b\ufeff]|[{CONTROLS}--{JOIN}]": "",
    r"[\xa0\u202f]": " ",
    rf"(?i)[ \t]*</?(?:{BLOCK}){ATTRIBUTES}>[ \t]*|\r\n?|{JOIN}": "\n",
    rf"(?i)</?(?:{INLINE}){ATTRIBUTES}>": "",
    r"\n{3,}": "\n\n",
}
ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});"
DIRTY = rf"<[a-zA-Z/!]|{ENTITY}|{CONTROLS}|[\r\xa0\u202f\u200b\ufeff]|â€|^The media could|(?:READ MORE|Read more)$"
NO_COMMENT = r"(?i)^(?:no (?:negative|positive)|nothing|none|n/?a|-+)\.?$"

LOWER = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())
UNWORDED = bytes(code for code in range(1, 128) if not chr(code).isalnum())

# A quick look at the squeezed text picks the few reviews that are worth the careful one.
INCENTIVE_HINT = (
    "inexchange|inreturnfor|honestreview|unbiased|honestopinion|forfree|freeofcharge|freeproduct|freesample"
)
INCENTIVE_HINT += "|complimentary|partofapromotion|vineprogram|amazonvine|vinevoice|reviewpurposes|atadiscount|atnocost"
INCENTIVE_HINT += "|forreview|incentivi"
REVIEW = r"(?:(?:my|an?|our|this|the) )?(?:(?:honest|unbiased|fair|candid|truthful|objective|and|product),? )*"
GOT = r"(?:received?|got|given|sent|provided|supplied|offered|gifted|purchased|bought)"
FREE = r"(?:free|discount(?:ed)?|complimentary|no cost|no charge|reduced (?:price|cost|rate)|sample)"
WRITING = r"(?:(?:writing|giving|providing|leaving) )?"
TO_WRITE = r"(?:for|to (?:give|write|provide|test and))"
INCENTIVE = "|".join(
    [
        rf"in (?:exchange|return) (?:for|of) {WRITING}{REVIEW}(?:review|opinion|feedback|evaluation)",
        rf"\b{GOT}\b.*\b{FREE}\b[^,;]*\b{TO_WRITE} {REVIEW}(?:review|evaluation|testing)\b",
        rf"\b(?:(?:was|were|been) (?:given|sent)|sen[dt] me|received|provided|supplied)\b[^,;]*\bfor {REVIEW}review\b",
        rf"\b(?:(?:{GOT}|ordered)\b[^,;]*\b(?:through|from|via|part of)|courtesy of) (?:the )?(?:amazon\S* )?vine\b",
        r"collected as part of a promotion|vine (?:customer )?review of free product|\[incentivi[sz]ed",
    ]
).replace(r"\b", r"(?-u:\b)")  # a Unicode boundary would cost the fast matcher
NEGATION = r"not|never|nor|neither|without|unlike|no one|nobody|no (?:\w+ )?(?:discount|compensation|product|payment)"
SOMEONE_ELSE = "others|reviewers|people|those"
DENIED = rf"(?:(?-u:\b)(?:{NEGATION}|{SOMEONE_ELSE}) |n['’]t )[^,;]*(?:{INCENTIVE})"


def plain(texts: pl.Series) -> pl.Series:
    """Without markup, entities or control codes. Cleaning it again changes nothing."""
    for _ in range(4):  # scrapers escape what was already escaped
        dirty = texts.str.contains(DIRTY).arg_true()
        if dirty.is_empty():
            break
        before = rows = texts.gather(dirty)
        entities = rows.str.extract_all(ENTITY).explode().drop_nulls().unique().to_list()
        if entities:
            meant = [
                html.unescape(entity) if entity[1] == "#" or entity[1:] in html5 else entity for entity in entities
            ]
            rows = rows.str.replace_many(entities, meant)
        for pattern, replacement in MARKUP.items():
            rows = rows.str.replace_all(pattern, replacement)
        rows = rows.str.strip_chars()
        if rows.equals(before):
            break
        texts = texts.clone().scatter(dirty, rows)
    return texts


def squeezed(texts: pl.Series) -> pl.Series:
    """Without case, spaces or punctuation. Bytes are translated ten times as fast as a pattern replaces them."""
    if texts.is_empty():
        return texts
    wide = (texts.str.len_bytes() != texts.str.len_chars()).arg_true()
    if len(wide):
        texts = texts.clone().scatter(
            wide, texts.gather(wide).str.to_lowercase().str.replace_all(r"[\W&&[^\x00-\x7f]]+", "")
        )
    joined: bytes = texts.str.join("\0").cast(pl.Binary).item()
    return pl.Series([joined.translate(LOWER, UNWORDED)]).cast(pl.String).str.split("\0").explode(empty_as_null=False)


def declares_incentive(texts: pl.Series, wording: pl.Series) -> pl.Series:
    found = wording.str.contains(INCENTIVE_HINT)
    if found.any():
        at = found.arg_true()
        sentence = pl.element()
        sentences = texts.gather(at).str.to_lowercase().str.replace_all(r"\b(?:but|however|though)\b", ".")
        sentences = sentences.str.extract_all(r"[^.!?\n]+")
        declared = sentences.list.filter(sentence.str.contains(INCENTIVE))
        found = found.scatter(at, declared.list.filter(~sentence.str.contains(DENIED)).list.len() > 0)
    return found
