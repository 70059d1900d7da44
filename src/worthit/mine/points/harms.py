"""Hazards: complaints that name a harm, and that the meaning table takes for a report of one.

Neither is enough alone. The words pass "burns through ink", and the table passes "the Fire is slow".
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray

HAZARD = 0.3  # the least chance, by the table
NO_HARM = -1
_PART = "plastic|cord|plug|wir(?:es?|ing)|cable|socket|outlet|casing|housing|charger|battery|nozzle|handle|element"
_BODY = "me|myself|skin|hands?|fingers?|fingertips?|thumb|face|scalp|neck|ears?|legs?|arms?|lips?|eyes?|foot|feet"
_WHOSE = "(?:(?:my|his|her|your|their|the) )?"
# Each kind of harm is one finding, so that a report each of sparks, smoke and fire is not lost as three points.
# A complaint is of the first kind that it names.
HARMS = {
    "injury": {
        "burns": rf"(?:burn(?:s|t|ed|ing)?|scald\w*|blister\w*) {_WHOSE}(?:{_BODY})|(?:chemical|degree) burns?"
        rf"|(?:{_BODY}) .*burn\w*|burning sensation|(?:caus\w+|left|sores \S+|redness and) burn\w*"
        r"|it burn(?:s|ed)(?:\W*$| and| when)|^burns",
        "cuts": rf"(?:cuts?|sliced|gashed) {_WHOSE}(?:{_BODY})|left a cut|bled|drew blood|shards?|broken glass",
        "choking": r"chok(?:e[ds]?|ing)",
        "injury": r"(?:caus\w+|risk of)(?: \w+){0,2} injur\w+|injured (?:me|myself)|(?:left|caus\w+) (?:bruises|sores)",
    },
    "fire": {
        "fire": r"(?:caught|catch\w*)(?: \w+){0,3} fire|(?:was|itself|lit|set(?: \w+){1,2}) on fire|flames"
        r"|(?:start|caus)\w* a fire|fire (?:hazard|risk)|risk of fire",
        "smoke": r"smoke[ds]?|(?:start\w+|began|was|is) smoking",
        "sparks": r"spark(?:s|ed|ing)?|arc(?:s|ed|ing)",
        "melting": rf"melt\w*.* (?:{_PART})|(?:{_PART}) .*melt\w*",  # ice cream melts too
        "burning": rf"(?:smell\w*|{_PART}) .*burn\w*|burn\w*.* (?:smell\w*|odou?r|marks?|holes?|hair|{_PART})"
        r"|(?:start\w+|began) burning|scorch\w+",  # but not "burned out"
        "explosion": r"explo(?:de[ds]?|ding|sion)|blew up",
        "swollen battery": r"battery .*(?:sw[eo]ll|bulg|balloon)\w*|(?:swollen|bulging) battery",
    },
    "shock": {
        "electric shock": r"(?:a|electric(?:al)?|nasty) shock|(?:shock|zapp)(?:s|ed) me|got shocked|electrocut\w+",
        "exposed wires": r"(?:exposed|bare|frayed) wir\w+|wir(?:es?|ing) .*(?:exposed|sticking out)",
    },
    "illness": {
        "vomiting": r"vomit\w*|(?:thr[eo]w\w*) up|puk(?:e[ds]?|ing)",
        "diarrhea": r"diarrh\w+",
        "food poisoning": r"food poisoning",
        "sickness": r"sick(?:ness)?|ill|nause\w+",
        "rash": r"rash(?:es)?|hives",
        "allergic reaction": r"allergic reactions?|anaphyla\w+",
        "dizziness": r"dizz\w+|fainted|passed out",
        "seizures": r"seizures?",
    },
    "self-harm": {"suicidal thoughts": r"suicidal"},
    "warning": {"called dangerous": r"dangerous|unsafe|hazard(?:s|ous)?"},
}
# An illness may be why the product was bought, as with pet insurance. It is a hazard where enough reviews blame it.
_BLAME = (
    r"(?i)\b(?:(?:ma[dk]es?|making|g[ai]ves?) (?:me|us|him|her|them|my|our)|cause[ds]|poison\w*|side effects?"
    r"|after (?:eat|tak|us)ing)\b"
)
BLAMED = 0.15  # the least share of them
NAMED = 3  # harms in a title

col = pl.col


def kinds_of_harm(complaints: pl.DataFrame) -> NDArray[np.intp]:
    """For rows with `text`, `polarity` and `hazard`: the place in HARMS of what each reports, or NO_HARM."""
    kinds = np.full(len(complaints), NO_HARM)
    suspects = np.flatnonzero((complaints["polarity"].to_numpy() < 0) & (complaints["hazard"].to_numpy() > HAZARD))
    if len(suspects):
        named = (pl.when(_names("|".join(harms.values()))).then(kind) for kind, harms in enumerate(HARMS.values()))
        kinds[suspects] = complaints[suspects].select(pl.coalesce(*named, NO_HARM)).to_series().to_numpy()
    return kinds


def titles_of_harms(matches: pl.DataFrame) -> pl.DataFrame:
    """`point`, `hazard`, and a `title` such as "smoke, melting or sparks". Each match has its kind of `harm`."""
    kinds = list(HARMS.values())
    named: list[pl.Expr] = [
        pl.when(_names(words), harm=kind).then(pl.lit(name))
        for kind in matches["harm"].unique()  # a pattern takes longer to compile than to use
        for name, words in kinds[kind].items()
    ]
    names = pl.concat_list(named or pl.lit(None, pl.String))
    reports = matches.select("point", "review", name=names).explode("name", empty_as_null=False)
    counts = reports.drop_nulls().unique().group_by("point", "name").len().sort("len", "name", descending=True)
    titles = counts.group_by("point").agg(title=col("name").head(NAMED).str.join(", "))
    is_blamed = (col("harm") != list(HARMS).index("illness")) | col("text").str.contains(_BLAME)
    blame = matches.group_by("point", "review").agg(blamed=is_blamed.any())
    hazards = blame.group_by("point").agg(hazard=col("blamed").mean() >= BLAMED)
    return titles.with_columns(col("title").str.replace(r", ([^,]+)$", " or $1")).join(hazards, on="point")


def _names(words: str) -> pl.Expr:
    return col("text").str.contains(rf"(?i)(?-u:\b)(?:{words})(?-u:\b)")
