"""The plain star average, for contrast."""

import numpy as np

from worthit.errors import WorthitError
from worthit.score.methods.verdict import Estimate, Method, Part, Verdict
from worthit.score.tally import Indices, Tally

MIDDLE = 3.0


def stars(tally: Tally, chosen: Indices) -> Verdict:
    averages = tally.products["stars"].to_numpy()[chosen]
    if np.isnan(averages).all():
        raise WorthitError(
            "--method stars needs ratings, and these reviews have none. "
            "Name their column with --column rating=NAME, or use --method evidence."
        )

    def parts() -> list[Part]:
        return [Part("The middle of the scale", None, MIDDLE), Part("Its own stars", None, averages - MIDDLE)]

    return Verdict(Estimate(averages), parts, tie_break=tally.products["accounts"].to_numpy()[chosen])


METHOD = Method(
    stars,
    title="Star average",
    meaning="Score is the star average. The text plays no part in it.",
    factor=1,
    decimals=2,
)
