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
    half_vote: float = 1.2  # the total strength that makes half a vote
    fault_power: float = 0.5  # below 1, the first complaint says more than the tenth
    feature_fault_weight: float = 3.0  # against praise, in a vote on a feature

    # Features.
    silence_weight: float = 0.45  # of unusual praise per review, in what is expected of a feature
    prior_tails: float = 10.0  # degrees of freedom
    unsaid_share: float = 0.25  # of a feature's score that is its product's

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

    # The crowd: what is assumed of a category until its own products say otherwise.
    prior_mean: float = 0.65
    prior_spread: float = 0.1
    prior_products: float = 3.0
    caution: float = 1.2  # times the weight that the fitted variances give the crowd
    prior_reviews: tuple[float, float] = (2.0, 40.0)  # the least and most that the crowd counts for

    # Comparisons.
    comparison_limit: float = 0.25  # the most that they move a score, in standard deviations of the products
    half_comparisons: float = 6.0  # how many unanimous ones reach half of that

    # Below these, people are told that there is too little to go on.
    few_reviews: int = 10
    few_mentions: int = 3
