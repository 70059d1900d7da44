"""The clauses that the table learns from, labelled or not, as tables."""

from collections.abc import Callable, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np
import polars as pl

from training.data.labels import Labelled
from worthit.mine.meaning.clauses import split_clauses, split_phrases

HAZARDS = Path(__file__).with_name("hazards.txt")
WRITTEN_REPEATS, REAL_REPEATS = 8, 1  # of each of those, and of each labelled hazard
SHORT = 60  # characters
CARRIES, IDLE = 0.45, 0.15  # cosines of a phrase with its clause's point: it makes the point, or has no part in it
SENTENCES = 2700  # of each category
SHORTEST, LONGEST = 15, 200  # characters
# Points that name nothing a maker could act on. They count as general verdicts.
_PEOPLE = "recipient|family|wife|husband|mom|mother|son|daughter|friends?|everyone|grand\\w+"
_VAGUE = (
    r"^(?:app )?works(?: well| great| fine| perfectly| as expected| as intended| poorly)?$",
    rf"^(?:no issues|trouble-free|meets (?:my )?needs|(?:{_PEOPLE}) (?:love|like|enjoy)\w* it)$",
    r"^does (?:the|its) job$",
    r"^(?:works )?(?:better|worse|not as good) (?:than|as) ",
    r"while it (?:worked|lasted)|^(?:not )?as expected$|expectations$|hype|^overrated$",
    r"^(?:general|nothing special|useful|useful app|helpful|unremarkable|mediocre)$|^no problems",
    r"^(?:feels like )?(?:a )?scam$|^(?:many|frequent|constant) (?:problems|issues)$|^worked well at first$",
    r"^(?:annoying|difficult|pointless|unusable|waste of time)$|^best (?:in|of) ",
)


def labelled_clauses(sentences: Sequence[Labelled]) -> pl.DataFrame:
    """`category`, `text`, `point` and `ask`, and each trait as 0, 1, or null where the label doesn't say."""
    rows = [
        (sentence.category, clause.text, clause.tone, clause.whose, clause.point, clause.ask, clause.hazard)
        for sentence in sentences
        for clause in sentence.clauses
    ]
    names = ["category", "text", "tone", "whose", "point", "ask", "hazard"]
    tone, is_specific = pl.col("tone"), ~pl.col("point").str.contains("|".join(_VAGUE))
    is_full = pl.col("category") != "whole-sentences"  # those have only their sides
    return pl.DataFrame(rows, names, orient="row", infer_schema_length=None).select(
        *("category", "text", "point", "ask"),
        praise=pl.when(tone != "~").then(tone.str.starts_with("+")).cast(pl.Float32),
        complaint=pl.when(tone != "~").then(tone.str.starts_with("-")).cast(pl.Float32),
        specific=pl.when(is_full | (tone == "0")).then(is_specific.fill_null(False)).cast(pl.Float32),
        shop=pl.when(is_full).then(pl.col("whose") == "seller").cast(pl.Float32),
        hazard=pl.when(is_full).then("hazard").cast(pl.Float32),
    )


def sampled_clauses(sentences: pl.DataFrame) -> pl.Series:
    """They are drawn by their hash, so that more reviews or labels change few of them."""
    fitting = sentences.filter(
        pl.col("text").str.len_chars().is_between(SHORTEST, LONGEST), pl.col("source") != "public"
    )
    fitting = fitting.sort("source").unique("text", keep="first")
    drawn = fitting.with_columns(hash=pl.Series([crc32(text.encode()) for text in fitting["text"]])).sort(
        "hash", "text"
    )
    return split_clauses(drawn.group_by("source").head(SENTENCES))["text"]


def common_wordings(labelled: pl.DataFrame) -> pl.DataFrame:
    """Each specific point's wording as a `title`, with the `polarity` of most of its `labels`."""
    lean = (pl.col("praise") - pl.col("complaint")).sum().sign().cast(pl.Int8)
    points = labelled.filter(pl.col("specific") == 1).group_by(title="point").agg(polarity=lean, labels=pl.len())
    return points.filter(pl.col("polarity") != 0, pl.col("title").str.contains(r"^[a-z][a-z' -]+$")).sort("title")


def hazard_examples(labelled: pl.DataFrame) -> pl.DataFrame:
    """Reports of hazards are rare, so each is given many times, within other words. So is what only sounds like one."""
    lines = [line for line in HAZARDS.read_text("utf-8").splitlines() if not line.startswith("#")]
    line, length = pl.col("line"), pl.col("text").str.len_chars()
    written = pl.DataFrame({"line": lines}).select(
        text=line.str.strip_prefix("! "), hazard=line.str.starts_with("!").cast(pl.Float32)
    )
    real = labelled.filter(pl.col("hazard") == 1, length < SHORT).select("text", "hazard")
    repeated = pl.concat([written] * WRITTEN_REPEATS + [real] * REAL_REPEATS)
    harmless = labelled.filter(pl.col("hazard") == 0, pl.col("praise") == 0, length < SHORT)["text"]
    around = harmless.sample(len(repeated), with_replacement=True, seed=0)
    return pl.concat([written, written, repeated.with_columns(text=around + " " + pl.col("text"))])


def bare_terms(sentences: Sequence[Labelled]) -> pl.DataFrame:
    """A part or a name alone makes no point and reports no hazard, though it stands in clauses that do."""
    points = {clause.point for sentence in sentences for clause in sentence.clauses}
    marks = ((s.text[start:end], code) for s in sentences for clause in s.clauses for start, end, code in clause.marks)
    terms = sorted({words.lower() for words, code in marks if len(code.lstrip("*")) == 1} - points)
    texts = [f"the {term}" if place % 2 else term for place, term in enumerate(terms)]
    return pl.DataFrame({"text": texts}).with_columns(specific=pl.lit(0, pl.Float32), hazard=pl.lit(0, pl.Float32))


def labelled_phrases(labelled: pl.DataFrame, encode: Callable[[pl.Series], np.ndarray]) -> pl.DataFrame:
    """A clause's labels go to its phrase that is nearest its point. Its phrases that are far from it make none."""
    phrases = split_phrases(labelled.drop_nulls("specific").with_row_index("row")).filter(pl.len().over("row") > 1)
    cosine = (encode(phrases["text"]) * encode(phrases["point"].fill_null(""))).sum(axis=1)
    phrases, near = phrases.with_columns(near=cosine), pl.col("near")
    carrying = phrases.filter(near == near.max().over("row"), near > CARRIES, specific=1).select(labelled.columns)
    idle = phrases.filter((pl.col("specific") == 0) | (near < IDLE)).select("text", specific=pl.lit(0, pl.Float32))
    return pl.concat([carrying, idle], how="diagonal")
