"""The constants of `evidence`: one set for every category."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # The parts that an ablation turns off.
    one_voice: bool = True
    strength: bool = True
    shrinkage: bool = True
    feature_prior: bool = True
    silence: bool = True
    properties: bool = True
    length: bool = True
    bursts: bool = True
    copies: bool = True
    incentives: bool = True
    comparisons: bool = True

    # A review's voice.
    half_voice: float = 0.3  # the summed strength at which a review counts as half of one
    fault_weight: float = 1.0  # of a fault, against praise of the same strength
    feature_fault_weight: float = 2.5
    silence_weight: float = 0.45
    prior_tails: float = 4.0
    b: float = 1.0
    alpha: float = 0.0

    # Reliability.
    short_review: int = 80  # characters; shorter reviews count less, and may match by chance
    shortest_worth: float = 0.7
    incentive_worth: float = 0.3

    # Bursts.
    burst_reach: int = 2  # days on each side of a review
    usual_reach: int = 60  # days on each side that give the usual pace
    burst_size: int = 5
    burst_pace: float = 3.0  # times the usual
    burst_doubt: tuple[float, float] = (1.5, 2.5)  # standard errors from the other reviews: no discount, full discount

    # What is assumed of a category until its own products say otherwise.
    prior_mean: float = 0.65
    prior_spread: float = 0.1
    prior_products: float = 3.0
    prior_reviews: tuple[float, float] = (2.0, 40.0)  # the least and most that the crowd counts for

    # Comparisons.
    comparison_limit: float = 0.15  # the most that they move a score, in log-odds
    half_comparisons: float = 6.0  # how many unanimous ones reach half of that

    # Below these, people are told that there is too little to go on.
    few_reviews: int = 10
    few_mentions: int = 3
