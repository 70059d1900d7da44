"""Which reviews are surely not in English. Any doubt counts as English."""

import polars as pl

_SAMPLE = 240  # characters of each review that are looked at
_FEWEST_WORDS = 6

# Small words that each belong to one side only: "a", "no", "die" and "is" are shared, and so are left out.
_ENGLISH = "the and it this that with for but not my you have are to very they its has when from great good"
_FOREIGN = """
    el la los las que y muy pero para por una es lo del con se mi su más bien bueno buena excelente producto todo
    o não um uma é muito com mas meu foi bom da em produto ótimo le les et est un une très pas je il pour avec des du
    ce qui mais sur au der das und ist nicht ich sehr ein eine mit für auch zu sich aber gut wie auf di che è molto
    per non sono della ho anche het een en van niet ik zijn voor maar heel op de och är att det inte jag på som og er
    ikke jeg til nie jest się bardzo na że w z bir ve çok bu için ama değil yang dan ini tidak sangat saya dengan bagus
    ja ei että mutta și este foarte cu nu az és nagyon nem hogy và là không rất của ang ng mga hai nahi bahut
"""


def _count(words: str) -> pl.Expr:
    return pl.col("words").list.eval(pl.element().is_in(words.split())).list.sum()


def foreign_reviews(texts: pl.DataFrame) -> pl.Series:
    """The keys of those in another script, or with many more of another language's small words than of ours."""
    body = pl.when(pl.col("text") == "").then("title").otherwise("text")
    sample = texts.select("review", text=body.str.head(_SAMPLE))
    text = pl.col("text")
    # Most reviews show that they are English in their first few words, and that is quick to see.
    small = rf"(?-u:\b)(?:{_ENGLISH.replace(' ', '|')})(?-u:\b)"
    doubtful = sample.filter(~text.str.contains(rf"(?s){small}.*?{small}.*?{small}"))
    other_script = text.str.count_matches(r"[\p{L}&&\P{Latin}]") > text.str.count_matches(r"\p{Latin}").clip(1)
    other_words = (pl.col("words").list.len() >= _FEWEST_WORDS) & (_count(_FOREIGN) >= 2 + 2 * _count(_ENGLISH))
    words = text.str.to_lowercase().str.extract_all(r"\p{L}+")
    return doubtful.with_columns(words=words).filter(other_script | other_words)["review"]
