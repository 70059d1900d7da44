"""Scoring: from the mined tables to a ranking.

tally = Tally(reviews, ratings, products, opinions, comparisons, feature_names, as_of)  # once
scores = score(tally, "evidence", weights={"battery": 3}, among=ids, by="value")        # at every change
"""
