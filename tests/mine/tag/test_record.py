from hashlib import sha256

import polars as pl

from worthit.mine.tag.lexicon import LexiconTagger
from worthit.mine.tag.record import REVISION
from worthit.mine.tag.vocabulary import FIXED_ROWS, Speller
from worthit.mine.text.sentences import split_sentences, split_words

REVIEW = (
    "This kettle isn't too bad, but the lid fell apart.It's far better than my old KB-90!! TERIBLE handle...\n"
    "Pros: as quiet as a mouse 👍\nCons: stopped boiling after 3.5 weeks (Mr. Lee's did too)"
)


def test_code_that_gives_other_tags_has_another_revision():
    """If this fails, raise REVISION, or users' caches will give tags that the code no longer would."""
    review = pl.DataFrame({"review": [0], "title": ["Two stars"], "text": [REVIEW]})
    sentences = split_sentences(review).select(split_words(pl.col("text"))).to_series()
    tags, spelled = (
        LexiconTagger().tag(sentences),
        Speller([*FIXED_ROWS, "the", ".", "terrible", "boil"]).spell(sentences),
    )
    results = repr([part.tolist() for part in (tags.words, tags.sentences, *spelled)])
    assert (REVISION, sha256(results.encode()).hexdigest()[:12]) == (3, "c0b5af034b12")
