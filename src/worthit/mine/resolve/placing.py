"""Which feature each opinion belongs to. Found features and the user's own take this one path.

No step asks whether two words share a feature, or what a found feature is called. So features can be renamed and
merged afterwards, with the result that they would have given from the start.
"""

from collections.abc import Sequence

import numpy as np
import polars as pl

from worthit.mine.features.implied import CATCH_ALL, implied_owners
from worthit.mine.meaning.encoder import encoder
from worthit.mine.resolve.clauses import clause_text, spellings, with_clauses, words_in
from worthit.mine.tag.batch import Tagged
from worthit.mine.tag.record import IMPLIED, Kind, Stance
from worthit.mine.text.terms import Terms
from worthit.tables import Feature

# Reading every clause would take too long, so only those with one of these are asked whether they are about the shop.
_DELIVERY = ["deliver", "shipp", "arriv", "courier", "postage", "packag"]
_SHOP = 0.5  # the least chance that some words are about the shop

col = pl.col


class Placing:
    """Some features, ready to be applied to batches. `own_terms` are those that count wherever they are used."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.features = tuple(features)
        own = [feature for feature in features if not feature.found or feature.positive or feature.negative]
        self.own_terms = Terms(own) if own else None
        found = [feature for feature in features if feature not in own]
        # Each term stands alone, so that "handled" is one opinion whether or not "handle" and "handling" are merged.
        terms = [(term, feature.name) for feature in found for term in feature.terms]
        exceptions = Feature("", excepted=tuple(phrase for feature in found for phrase in feature.excepted))
        self._found_terms = Terms([exceptions, *(Feature(term, (term,)) for term, _ in terms)])
        self._owners = pl.DataFrame(terms, {"listed": pl.String, "owner": pl.String}, orient="row").unique()
        self._own_names = [feature.name for feature in own]
        self._implied = implied_owners(features)
        words = [(cue.lower(), feature.name) for feature in features for cue in feature.cues or ()]
        cues = [(form, name) for word, name in words if word not in IMPLIED for form in spellings(word)]
        self._cues = pl.DataFrame(cues, {"word": pl.String, "cued": pl.String}, orient="row")

    def by_terms(self, opinions: pl.DataFrame) -> pl.DataFrame:
        """Gives each marked term that has no feature yet the found feature that lists it."""
        listed = self._found_terms.features_of(opinions.filter(col("feature").is_null())["term"])
        owners = listed.group_by(term="phrase").agg(listed=col("feature").min()).join(self._owners, on="listed")
        opinions = opinions.join(owners.drop("listed"), on="term", how="left")
        return opinions.with_columns(feature=pl.coalesce("feature", "owner")).drop("owner")

    def by_clauses(self, opinions: pl.DataFrame, tagged: Tagged) -> pl.DataFrame:
        """Places implied opinions, then those on a delivery, then what is left by the cues in its clause."""
        implied = col("implied").replace_strict(self._implied, default=None, return_dtype=pl.String)
        opinions = self._without_repeats(opinions.with_columns(feature=pl.coalesce("feature", implied)))
        opinions = opinions.with_row_index("opinion")
        features = opinions["feature"].clone()
        if len(delivered := self._delivered(opinions, tagged)):
            features.scatter(delivered, self._implied.get("delivery"))
        cued = self._cued(opinions, tagged)
        return opinions.with_columns(features.scatter(cued["opinion"], cued["cued"])).drop("opinion")

    def _without_repeats(self, opinions: pl.DataFrame) -> pl.DataFrame:
        """An implied opinion is dropped where its sentence already says as much."""
        numbered, is_implied = opinions.with_row_index("opinion"), col("implied").is_not_null()
        subject = pl.when(col("feature").is_in(self._own_names)).then("feature")
        not_alone = numbered.filter(col("row").is_duplicated()).with_columns(subject=subject)
        stated = not_alone.filter(~is_implied, col("term").is_null() | col("feature").is_not_null())
        implied = not_alone.filter(is_implied)
        word = pl.coalesce("subject", pl.when(col("feature").is_not_null()).then("implied"))
        pairs = implied.join(stated, on=["row", "polarity"], suffix="_stated")
        same_words = (col("first") < col("stop_stated")) & (col("first_stated") < col("stop"))
        same_feature = (col("subject") == col("subject_stated")) | (same_words & col("feature_stated").is_not_null())
        both_on_the_whole = col("feature").is_null() & col("feature_stated").is_null()
        kept = np.ones(len(opinions), bool)
        kept[implied.filter(~pl.struct("row", "polarity", word).is_first_distinct())["opinion"]] = False
        kept[pairs.filter(same_feature | both_on_the_whole)["opinion"]] = False
        return opinions.filter(kept)

    def _delivered(self, opinions: pl.DataFrame, tagged: Tagged) -> pl.Series:
        """The opinions whose found term only stands in a remark on the shop, as in "delivered to her door"."""
        marked = opinions.filter(col("term").is_not_null(), ~col("feature").is_in(self._own_names))
        rows = marked.select(col("row").unique())
        rows = rows.with_columns(tagged.sentences["text"].gather(rows["row"])).filter(_on_delivery("text"))
        marked = marked.join(rows, on="row", how="semi")
        marked = with_clauses(marked, tagged)
        marked = marked.with_columns(clause=clause_text(marked, tagged))
        marked = marked.filter(_on_delivery("clause"), ~_on_delivery("term"))
        if marked.is_empty():
            return marked["opinion"]
        shop = encoder().encode(pl.concat([marked["clause"], marked["term"]])).traits["shop"].round(3) >= _SHOP
        return marked["opinion"].filter(shop[: len(marked)] & ~shop[len(marked) :])

    def _cued(self, opinions: pl.DataFrame, tagged: Tagged) -> pl.DataFrame:
        """`opinion`, and the feature that is `cued` first in its clause, for those that no word of theirs places."""
        unplaced = opinions.filter(col("feature").is_null() | (col("implied") == CATCH_ALL))
        kind, stance = tagged.marks["kind"], tagged.marks["stance"]
        may_cue = words_in(tagged, unplaced["row"]) & ((kind == Kind.PLAIN) | (kind == Kind.NAME))
        may_cue &= (stance != Stance.NONE) & (stance != Stance.OTHER)
        at = np.flatnonzero(may_cue)[tagged.words.filter(may_cue).is_in(self._cues["word"].implode()).to_numpy()]
        cues = pl.DataFrame({"at": at, "row": tagged.rows[at], "word": tagged.words.gather(at)})
        cues = cues.join(self._cues, on="word")
        around = with_clauses(unplaced.join(cues, on="row", how="semi"), tagged)
        cued = around.join(cues, on="row").filter(col("at").is_between("since", "until", closed="left"))
        return cued.sort("at", "cued").unique("opinion", keep="first")


def _on_delivery(column: str) -> pl.Expr:
    return col(column).str.contains_any(_DELIVERY, ascii_case_insensitive=True)
