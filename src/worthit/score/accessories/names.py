"""The forms of name that hint at an accessory: "... for tablets", "tablet stand", or a kind that no member is."""

import polars as pl

_CLAUSE = r"[,(|+]|\s[-–/]\s|\b(?:with|w/|in|by|for|fits|compatible|including|includes)\b"
_SERVES = r"\b(?:for|fits|compatible)\b"
_SPARE = r"\b(?:replacement|spare|accessory|refill)\b"
FAMILIAR = 0.75  # the share of a name's words that members use too, for it to be like theirs
RARE_NAMES, RARE_SHARE = 3, 0.02  # a word is rare in no more names than this number, or this share of them
FOREIGN_WORDS = 3  # that no member's name has; one or two may be a model's
PLAIN_WORDS = 5  # a longer name ends in specifications
MODEL_LETTERS = 3  # a word no longer than this is a model's


def with_heads(products: pl.DataFrame) -> pl.DataFrame:
    """Adds the name's first clause as `opening`, and the last word of that as `head`.

    That is where English puts the kind of thing: "microwave turntable motor, white".
    """
    return (
        products.with_columns(pl.col("name").str.to_lowercase())
        .with_columns(opening=pl.col("name").str.replace(rf"(?:{_CLAUSE}).*", ""))
        .with_columns(head=_words(pl.col("opening")).list.last())
    )


def with_name_forms(products: pl.DataFrame, noun: str, common_nouns: pl.Series) -> pl.DataFrame:
    """Adds a column for each form. The examples are from a category whose `noun` is "kettle"."""
    name, opening, head = pl.col("name"), pl.col("opening"), pl.col("head")
    the_noun = rf"{pl.escape_regex(noun)}s?\b"
    products = products.with_columns(
        has_noun=name.str.contains(the_noun),
        head_is_noun=head.str.contains(the_noun).fill_null(False),  # "Acme Steel Kettle, 2 litres"
        plain=(_words(opening).list.len() <= PLAIN_WORDS) & (head.str.len_chars() > MODEL_LETTERS),
        after_noun=_words(opening.str.extract(rf".*{the_noun}(.*)")),  # "filter", in "Acme kettle filter"
        # "Wool Cosy for Electric Kettles"
        serves=~opening.str.contains(the_noun) & name.str.contains(rf"{_SERVES}(?:\s+\S+){{0,3}}\s+\w*{the_noun}"),
        # "Replacement base", but not "Travel Replacement Kettle" or "Meal Replacement"
        spare=opening.str.contains(_SPARE) & ~head.str.contains(f"{the_noun}|{_SPARE}"),
    )
    members = products.filter(pl.col("has_noun") | (pl.col("noun") > 0))
    uses = members.select(_words(name).list.unique().explode(empty_as_null=False)).to_series().value_counts()
    familiar = _words(opening).list.slice(1).list.eval(pl.element().is_in(uses.to_series().implode()))  # but the brand
    unfamiliar = (familiar.list.mean() < FAMILIAR) & (familiar.list.count_matches(False) >= FOREIGN_WORDS)
    foreign = ~head.is_in(members["head"].drop_nulls().implode()) & unfamiliar
    # After the noun, a word of many names ("unlocked") or another noun for it ("tablet computer") names no part.
    rare = uses.filter(pl.col("count") <= max(RARE_NAMES, members.height * RARE_SHARE)).to_series()
    rare = rare.filter(~rare.is_in(common_nouns.implode()))
    most_have_noun = pl.col("has_noun").mean() >= 0.5
    return products.with_columns(
        pl.col("after_noun").list.eval(pl.element().filter(pl.element().is_in(rare.implode()))),
        unlike_members=~pl.col("has_noun") & foreign & most_have_noun,  # "Acme Lemon Descaling Powder"
        # Where most names are of this form, they are the category: a file of phone cases.
        **{form: pl.col(form) & (pl.col(form).mean() < 0.5) for form in ("serves", "spare")},
    )


def _words(name: pl.Expr) -> pl.Expr:
    """Without model codes, and without a plural's s."""
    every = name.str.extract_all(r"[\w-]+")
    return every.list.eval(pl.element().str.extract(r"^([a-z][a-z-]+?)s?$").drop_nulls())
