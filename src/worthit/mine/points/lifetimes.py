"""How long a product lasted, from what reviewers say: "it died after five months"."""

import polars as pl

_NUMBERS = {
    **dict(zip("one two three four five six seven eight nine ten eleven twelve".split(), range(1, 13), strict=True)),  # noqa: SIM905
    **{"a": 1, "an": 1, "the first": 1, "half a": 0.5, "a couple": 2, "a couple of": 2, "a few": 3, "eighteen": 18},
}
_MONTHS = {"day": 12 / 365, "week": 12 / 52, "month": 1, "mo": 1, "year": 12, "yr": 12}
_NUMBER = rf"\d{{1,3}}(?:\.\d)?|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}"
_TIME = rf"(?P<number>{_NUMBER})(?: ?(?:-|to|or) ?\w+)?[ -]?(?P<unit>{'|'.join(_MONTHS)})s?\b(?P<half> and a half)?"
_ROUGHLY = r"(?:(?:about|around|only|just|almost|nearly|barely|exactly|approximately|less than|over|under|like|me) )*"
_FORMS = (
    rf"\b(?:after|within|in|lasted(?: for)?|(?:worked|had it|had this)(?: \w+)? for) {_ROUGHLY}{_TIME}",
    rf"\b{_TIME} (?:later|after|of use)\b",
    rf"(?:^|\b(?:is|was|only|than) ){_TIME} old\b",  # but not "my 3 year old"
)


def months_given(sentence: pl.Expr) -> pl.Expr:
    """The time that each sentence gives for something to happen, or null. Of a range, it is the start."""
    text = sentence.str.to_lowercase().str.replace_all(" 1/2", ".5", literal=True)
    return pl.coalesce(_months(text.str.extract_groups(form).struct) for form in _FORMS)


def _months(found: pl.expr.struct.ExprStructNameSpace) -> pl.Expr:
    spelled = found["number"].replace_strict({word: float(n) for word, n in _NUMBERS.items()}, default=None)
    number = pl.coalesce(spelled, found["number"].cast(pl.Float64, strict=False)) + found["half"].is_not_null() / 2
    return number * found["unit"].replace_strict({unit: float(n) for unit, n in _MONTHS.items()}, default=None)
