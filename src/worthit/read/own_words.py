"""Leaves out all that isn't the customer's own words: replies, a site's placeholders, spam, and untranslated twins."""

import re
from collections.abc import Mapping

import polars as pl

from worthit.read.columns.tone import ENGLISH
from worthit.read.values import scalars
from worthit.read.values.dates import MONTHS

col = pl.col

# Columns that mark whole rows. Each rule is the reason, then patterns for the key of the name and for the cell.
_STATUS = r"(?:review|comment|moderation|approval)?(?:status|state)|curated|(?:comment)?approv(?:ed|al)|moderation"
_KIND = r"(?:review|comment|record|row|entry|post|message|content|author)?(?:type|kind)"
_ROLE = r"(?:review|comment)?(?:author|sender|speaker|writer|from|postedby|writtenby)?(?:role|type)|sender|postedby"
_SELLING = r"brand|seller|merchant|vendor|manufacturer|retailer|store|shop"
_STAFF = r"owner|admin|staff|manager|management|developer|agent|support|host|moderator|company|official"
_BUYING = r"(?:customer|buyer|shopper|guest)$"
_TRUE = rf"{'|'.join(map(re.escape, scalars.YES))}|\d{{4}}-\d\d-\d\d.*"
MARKS = [
    ("spam", rf"{_STATUS}|{_KIND}", r"(?:marked.(?:as.)?)?spam|fraud\w*"),
    ("spam", r"(?:marked|flagged)?(?:as)?spam(?:flag)?", _TRUE),
    ("deleted", _STATUS, r"deleted|removed|rejected|declined|disapproved|(?:post.)?trash(?:ed)?"),
    ("deleted", r"(?:review)?(?:deleted|removed|rejected)(?:at|on)?", _TRUE),
    ("reply", _KIND, r"(?:\w+.)?(?:reply|response)|answer|seller|merchant|host.to.guest"),
    ("reply", _ROLE, rf"(?:{_SELLING})(?:.(?:{_STAFF}|team|rep\w*))?|customer.(?:support|service|care)"),
    ("reply", rf"(?:{_SELLING}|{_STAFF})?(?:reply|response)|(?:author|from)?(?:{_SELLING})", r"true|yes"),
    ("shop_review", _KIND, r"(?:site|shop|store|seller).?reviews?"),
]
SHOP_ID = r"(?i)^(?:yotpo_site_reviews|judgeme-shop-reviews)$"  # what shops' apps call the shop among its products

_SELLER = r"(?:the\s)?(?:owner|seller|management|manager|developer|business|host|hotel|store|shop|company|merchant)"
# The heading of a reply that was scraped with its review, and all that follows it.
APPENDED_REPLY = rf"""(?isx)(?:
    \b(?:response|reply)\sfrom\sthe\sowner\s?(?:\d+|an?)\s[a-z]+\sago
  | (?:^|\n) \W* (?:(?:response|reply)\sfrom\s(?:{_SELLER}|(?-i:[A-Z])[^\n:]{{1,60}})
                  | {_SELLER}(?:['’]s)?\s(?:response|reply|replied))
    \s?(?: : | \n | [(,–-]?\s?(?:on\s)?(?:\d|an?\s[a-z]+\sago))
  | \s(?-i:Response\sfrom\s[A-Z][^\n]{{1,120}}\sResponded\s)
  | \s(?-i:Response|Reply)\sfrom\s{_SELLER}: | \s(?-i:Owner|Seller|Developer|Management)\s(?:response|reply):
).*"""
# A seller opens by thanking the writer for the review, or by being sorry to hear of it.
_GREETING = r"(?:dear|hi|hello|hey|greetings)\b[^.!,\n]{0,30}[.!,\n]\s*"
_THANKS = r"(?:many )?thanks?(?: you)?(?: so much| very much)? for "
_OPENINGS = [
    _THANKS + r"(?:(?:sharing|leaving|posting) )?your (?:[a-z0-9-]+ ){0,2}(?:feedback|review|rating|comments|words)\b",
    _THANKS + r"taking the time to (?:[a-z]+ ){0,3}(?:review|feedback|share|write)\b",
    _THANKS + r"(?:(?:staying|flying|dining|shopping) with us|choosing us|bringing this to our attention)",
    r"we(?: are|['’]re)(?: [a-z]+)? (?:sorry|glad|delighted|thrilled) (?:to (?:hear|read|learn)\b|(?:that )?your?\b)",
    r"we(?: [a-z]+)? (?:apologi[sz]e for (?:the|any) inconvenience|appreciate your (?:[a-z]+ )?(?:feedback|review))",
]
_TO_A_CUSTOMER = rf"dear (?:valued )?(?:guest|customer|client)[,.!\n]|{_GREETING}(?:so )?sorry to (?:hear|read|learn)\b"
WHOLE_REPLY = rf"(?i)^(?:{_TO_A_CUSTOMER}|(?:{_GREETING})?(?:{'|'.join(_OPENINGS)}))"
_WRITING = r"(?:written |text |textual |review )?(?:comments?|reviews?|text|feedback|content)"
_WRITER = r"(?:this |the )?(?:guest|user|customer|buyer|reviewer|author|member)"
_GIVEN = r"(?:available|provided|given|left)"
_PLACEHOLDERS = [
    r".{0,120}this is an automated (?:posting|message|review)",
    rf"(?:there (?:are|is) |this review has )?no {_WRITING}(?: was| is)?(?: {_GIVEN})?(?: for this [a-z]+)?",
    rf"{_WRITER} (?:did ?n.?t|did not|has ?n.?t|has not|left no)\b.{{0,20}}{_WRITING}.{{0,40}}",
    rf"{_WRITER} (?:only|just) left a rating|rating only",
    rf"(?:this |the )?{_WRITING} (?:has been|was|is) (?:removed|deleted|hidden|withheld|not available)\b.{{0,60}}",
    rf"{_WRITING} (?:not {_GIVEN}|hidden|removed|deleted)",
    r"\w+ (?:people|person) found this (?:review )?helpful",
    r"rating:? [\d.]+ out of \d+(?: stars)?|[\d,]+ (?:reviews|ratings)",
    r"deleted\]|removed\]",
]
PLACEHOLDER = rf"(?i)^\W*(?:{'|'.join(_PLACEHOLDERS)})\W*$"
PROMOTION = r"\[?This review was collected as part of a promotion\.?\]? *"
_WHEN = r"(?:Date of [a-z]+:? ?|(?:Stayed|Visited|Dined|Reviewed|Posted|Written)(?: in| on|:)? )"
_DAY = rf"(?:\d\d? )?(?i:{'|'.join(MONTHS)})[a-z]{{0,6}}(?: \d\d?,)? (?:19|20)\d\d"
_DATELINE = rf"{_WHEN}{_DAY}$|(?:{_WHEN}?{_DAY}\s*)?Unprompted review$"
_BADGE = r"^\W*(?i:Trip Verified|Not Verified|Verified Review)(?: *\| *|  +)"
_SPOILERS = r"^(?:This review may contain spoilers\. *)?(?:I can handle the truth\. *)?"
_HOSTED = r" *Review collected by and hosted on \w+\.com\."
_PROMPT = r"(?m:^[^\n?]{1,80}\?:\n)"  # "How does it fit?:", above the answer
STAMP = rf"{_BADGE}|{_PROMPT}|{PROMOTION}|{_DATELINE}|{_HOSTED}|{_SPOILERS}"  # the site's words
# A form's questions and labels that were scraped with their answers, and what stands for each.
QUESTIONS = {
    r"(?i)^(?:title|headline|summary): *(.*?)\s*[|\n]\s*(?:text|review|body|content|comment): *": "${1}\n",
    r"What do you like best(?: about [^?\n]{1,80})?\?\s*": "\nPros: ",
    r"What do you dislike(?: about [^?\n]{1,80})?\?\s*": "\nCons: ",
    r"What problems [^?\n]{1,120} solving[^?\n]{0,80}\?(?: What benefits have you realized\?)?\s*": "\n\n",
}
# A headline ends in dots or a line break, or runs straight into the text's first capital: "Super badSuper bad."
TEASERS = r"^([^…\n]+[…\n])", r"^([^…\s]+ [^…\n]*?[a-z]\.?)[A-Z]"
TRANSLATED = r"(?s)^(?<before>.*?)\(Translated by Google\)(?<translation>.*?)(?:\(Original\)(?<after>.*))?$"
# What people write under "Cons" when they have none, and under "Pros" likewise: a lead, a denial, and its tail.
_LEAD = r"(?:absolutely|honestly|really|literally|so far|there (?:is|are|was|were)|there['’]s|i have|i had|it has),? "
_DENIAL = (
    r"nothing|none|nil|zero|n/?a|no|nope|not (?:much|a thing|applicable|really)"
    r"|(?:i )?(?:can|could|did|do)(?:n?['’]?t| ?not)(?: really)? (?:think of|find|found|see) any(?:thing)?"
    r"|no (?:[a-z]+ )?(?:complaints?|cons|pros|negatives?|positives?|issues?|problems?|downsides?|dislikes?|comments?)"
)
_TAIL = (
    r"at all|really|much|so far|yet|whatsoever|in particular|special|major|bad|negative|here|for now|comes to mind"
    r"|currently|(?:as of|right) now|(?:as )?such|else|faced|found|(?:about|for|to|with|during) (?:the|this|my) [a-z]+"
    r"|to (?:report|mention|dislike|like|say|note|speak of|complain about)"
    r"|(?:that )?(?:i|we) (?:(?:can |could )?think of|(?:did ?n.?t|did not|don.?t) like|(?:dis)?liked?)"
)
_NOTHING = rf"(?:{_LEAD})*(?:{_DENIAL})(?:,? (?:{_TAIL}))*"
# They may also give the whole thing to the other side: "Cons: Everything was perfect", "Pros: We hated it all".
_ALL = r"everything|all|it all|all of it|(?:the|our|my) (?:whole|entire) [a-z]+"
_VERY = r"(?:(?:was|is|were|are|went|works?|worked|just|very|so|really|quite|pretty|simply|absolutely) )*"
_ALL_IS = rf"(?:{_ALL}|it['’]s all|it (?:was|is)(?: all)?)(?:['’]s)? {_VERY}"
_WRITER_HAS = r"(?:(?:i|we) )?(?:(?:really|just|absolutely) )?"
_GOOD = (
    r"perfect(?:ly)?|great|good|fine|ok(?:ay)?|excellent|amazing|wonderful|fantastic|lovely|superb|awesome|nice|well"
)
_BAD = r"bad|terrible|awful|horrible|poor|dreadful|disappointing"
NOTHING = {
    "cons": rf"(?:{_NOTHING}|{_ALL_IS}(?:{_GOOD})|{_WRITER_HAS}(?:loved?|liked?|enjoyed) (?:{_ALL})(?: about [a-z]+)?)",
    "pros": rf"(?:{_NOTHING}|{_ALL_IS}(?:{_BAD})|{_WRITER_HAS}(?:hated?|disliked?) (?:{_ALL})(?: about [a-z]+)?)",
}
_HEADED = rf"pros ?[:-] *(?:{NOTHING['pros']}[,.! ]*)+|(?:cons|dislikes) ?[:-] *(?:{NOTHING['cons']}[,.! ]*)+"
EMPTY_LIST = rf"(?im)(^|[.!?] +)(?:the )?(?:{_HEADED})(?:[.!]+ *|$)"  # the same, within a text

# A quick look for these picks the few texts that are worth the patterns above. Each is quicker alone than all joined.
CUES = [
    r"(?i-u)re(?:sponse|ply|plied)(?: from| ?[:(,0-9\n-]| on )",
    r"(?i-u)(?:pros|cons|dislikes) ?[:-]",
    r"(?i-u)^(?:title|headline|summary):",
    r" [0-9]{4}$",
    r"\?:|by Google|a promotion|Unprompted review|What do you (?:like best|dislike)|contain spoilers|handle the truth",
]
SHORT_CHARS = 100
OPENING_CUES = ["thank", "dear ", "sorry to", "we are", "we're", "we’re", "apologi", "appreciate", "verified"]
SHORT_CUES = ["review", "comment", "text", "feedback", "content", "automated", "deleted", "removed", "rating", "found"]


def is_mark(key: str) -> bool:
    return any(re.fullmatch(name, key) for _, name, _ in MARKS)


def marked(marks: Mapping[str, str]) -> pl.Expr:
    """The reason to skip each row, by these columns, each with the key of its name."""
    reasons = [
        pl.when(col(column).str.contains(rf"(?i)^\s*(?:{cell})\s*$")).then(pl.lit(reason))
        for reason, name, cell in MARKS
        for column, key in marks.items()
        if re.fullmatch(name, key) or not is_mark(key)  # the user may name any column as the status
    ]
    # An owner or a manager may be the customer, but not in a column that calls others so.
    for role in (col(column).str.to_lowercase() for column, key in marks.items() if re.fullmatch(_ROLE, key)):
        is_staff = role.str.contains(f"^(?:{_STAFF})$") & role.str.contains(_BUYING).any()
        reasons.append(pl.when(is_staff).then(pl.lit("reply")))
    return pl.coalesce(*reasons, pl.lit(None, pl.String))


def headed(side: str) -> pl.Expr:
    """The cell of pros or cons under its heading, unless it says that there are none."""
    cell = col(side).str.replace(rf"(?i)^(?:{NOTHING[side]}\s*(?:[.!,;:)–-]+\s*|$))+", "")
    return pl.when(cell.str.contains(r"\w"), ~cell.str.contains(PLACEHOLDER)).then(f"{side.title()}: " + cell)


def of_customer(texts: pl.Series) -> pl.DataFrame:
    """Each `text` without the words of others, and the `reason` if they were all that it had."""
    text, start = col("text"), col("text").str.head(SHORT_CHARS)
    frame = pl.DataFrame({"text": texts}).with_columns(reason=pl.lit(None, pl.String))
    short = pl.when(text.str.len_bytes() < 2 * SHORT_CHARS).then(text)
    has_cue = pl.any_horizontal(
        start.str.contains_any(OPENING_CUES, ascii_case_insensitive=True),
        short.str.contains_any(SHORT_CUES, ascii_case_insensitive=True),
        *map(text.str.contains, CUES),
    )
    at = frame.select(has_cue).to_series().arg_true()
    if at.is_empty():
        return frame
    rows = frame[at].with_columns(text.str.replace(APPENDED_REPLY, "").str.strip_chars())
    answers = _in_english(text)
    for question, heading in QUESTIONS.items():
        answers = answers.str.replace(question, heading)
    rows = rows.with_columns(only_reply=text == "", text=answers.str.replace_all(STAMP, ""))
    is_reply, is_placeholder = text.str.contains(WHOLE_REPLY) | col("only_reply"), text.str.contains(PLACEHOLDER)
    reason = pl.when(is_reply).then(pl.lit("reply")).when(is_placeholder | (text == "")).then(pl.lit("placeholder"))
    rows = rows.with_columns(reason=reason)
    kept = pl.when(col("reason").is_null()).then(text.str.replace_all(EMPTY_LIST, "${1}").str.strip_chars())
    rows = rows.with_columns(text=kept.otherwise(pl.lit("")))
    return pl.DataFrame([frame[name].scatter(at, rows[name]) for name in frame.columns])


def without_teaser(texts: pl.Series) -> pl.Series:
    """A site makes a headline of a text's first words, and a scraper may put it in front of them."""
    starts = texts.str.head(SHORT_CHARS)
    for pattern in TEASERS:
        at = starts.str.contains(pattern).arg_true()
        text, teaser = texts.gather(at), starts.gather(at).str.extract(pattern)
        rest = text.str.strip_prefix(pl.lit(teaser)).str.strip_chars_start()
        words = pl.lit(teaser.str.strip_chars_end(".… \n"))
        # Words that come a third time are the writer's padding, which would shrink each time that it was read.
        is_padding = rest.str.starts_with(pl.lit(teaser) + words)
        is_repeated = rest.str.starts_with(words) & ~is_padding
        texts = texts.clone().scatter(at.filter(is_repeated), rest.filter(is_repeated))
    return texts


def after_headline(text: pl.Expr) -> pl.Expr:
    """What follows a short first line; null if there is none."""
    parts = text.str.splitn("\n", 2).struct
    return pl.when(parts[0].str.len_bytes() < SHORT_CHARS).then(parts[1].str.strip_chars_start())


def _in_english(text: pl.Expr) -> pl.Expr:
    """Google Maps gives a review twice: translated into the reader's language, and as it was written."""
    twin = text.str.extract_groups(TRANSLATED).struct.field
    translation, original = twin("translation"), pl.coalesce(twin("after"), twin("before"))
    ours, theirs = (part.str.to_lowercase().str.count_matches(ENGLISH) for part in (original, translation))
    return pl.coalesce(pl.when(ours > theirs).then(original).otherwise(translation).str.strip_chars(), text)
