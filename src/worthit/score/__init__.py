"""Scoring: from the mined tables to a ranking.

tally = Tally(reviews, ratings, products, opinions, comparisons, feature_names, as_of)  # once
scores = score(tally, "evidence", weights={"battery": 3}, among=ids, by="value")        # at every change
"""

from worthit.score.bands import price_bands
from worthit.score.evaluate import evaluate
from worthit.score.flags import FLAGS
from worthit.score.insight import chance_ahead, discounts, fixes, parts, rivals, stray_complaints, trend
from worthit.score.order import METHODS, Scores, score
from worthit.score.settings import Settings
from worthit.score.tally import Tally

__all__ = [
    "FLAGS", "METHODS", "Scores", "Settings", "Tally", "chance_ahead", "discounts", "evaluate", "fixes", "parts",
    "price_bands", "rivals", "score", "stray_complaints", "trend",
]  # fmt: skip
