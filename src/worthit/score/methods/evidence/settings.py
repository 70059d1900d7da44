"""Every constant of `evidence`, with its reason, in the order of docs/methods.md. One set serves every category.

"Tuned" means chosen by the figures in docs/ranking-results.md.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    # The parts that an ablation turns off.
    one_vote: bool = True
    strength: bool = True
    shrinkage: bool = True
    feature_prior: bool = True
    silence: bool = True
    properties: bool = True
    length: bool = True
    bursts: bool = True
    rises: bool = True
    accounts: bool = True
    copies: bool = True
    incentives: bool = True
    comparisons: bool = True

    # A review's vote.
    half_vote: float = 1.2  # the total strength that makes half a vote: a little over one strong opinion
    most_praise: float = 1.5  # the praise that adds to a vote's size, since gushing is what a seller buys
    fault_power: float = 0.5  # below 1, so that the first complaint says more than the tenth
    feature_fault_weight: float = 2.0  # reviewers praise a feature in passing, and complain with cause; tuned

    # Reliability.
    purchase_trust: float = 0.5  # of Xu's; sellers buy verified reviews, and many honest ones are unverified
    age_trust: float = 0.2  # of Xu's; products change, but bought reviews are always recent; tuned
    short_review: int = 80  # characters, about a sentence; shorter texts say less, and may match by chance
    shortest_worth: float = 0.7  # of a review with almost no text, which is still a buyer's verdict
    incentive_worth: float = 0.3  # free products draw kinder reviews, though their details are often true

    # Telling one account from several people who share a name.
    namesake_share: float = 0.01  # of a product's reviews, which the commonest first names reach by chance
    namesake_leeway: float = 4.0  # times a name's share of other products' reviews, since stand-ins vary by period
    dissent_reviews: int = 2  # on each side; one person may change their mind, but not back and forth
    dissent_share: float = 0.1  # of the name's reviews, on each side; fewer may have been misread

    # Finding bursts.
    burst_reach: int = 2  # days on each side of a review, so that a campaign over a working week is one burst
    usual_reach: int = 60  # days on each side that give the usual pace, since a product's pace changes as it ages
    burst_size: int = 5  # fewer reviews than this can't be told from friends who bought together
    burst_pace: float = 3.0  # times the usual pace; weekends and promotions give less
    burst_errors: float = 4.0  # Poisson standard errors over the usual count; high, since every day is tested

    # Testing a burst against the product's other reviews.
    burst_doubt: tuple[float, float] = (1.5, 2.5)  # standard errors at which the discount starts, and is full
    vote_deviation: float = 0.35  # about the standard deviation of one product's votes
    unverified_deviation: float = 0.45  # the same, for whether its reviews are verified
    honest_vote_gap: float = 0.12  # honest reviewers differ this much from week to week, however many they are
    honest_unverified_gap: float = 0.25  # the same in the share that is unverified, as when gifts are opened
    launch_days: int = 14  # a product's first buyers are its fans,
    honest_launch_gap: float = 0.22  # so their votes may differ more
    shop_reviews: int = 5  # the shop's unverified share counts as this many reviews, for products with no others

    # Testing a year against all before it.
    rise_months: int = 12  # long enough to hold a slow campaign, and every season
    rise_doubt: tuple[float, float] = (2.2, 3.7)  # as `burst_doubt`, but higher, since every month starts a test
    rise_worth: float = 0.5  # the least that its praise keeps, since the product may have been mended

    # The prior: what is assumed of a category until its own products say otherwise.
    prior_mean: float = 0.65  # most reviews are favourable
    prior_mean_products: float = 0.5  # what that guess counts for, so that two real products outweigh it
    prior_spread: float = 0.1  # the standard deviation between products, in the categories measured
    prior_products: float = 3.0  # what that guess counts for: a variance needs more products than a mean
    usual_noise: float = 0.1  # the variance of one product's votes, in the categories measured
    noise_reviews: float = 10.0  # what that guess counts for, so that a few like votes don't look certain
    caution: float = 1.2  # times the fitted prior weight, since the variances are themselves estimates; tuned
    prior_reviews: tuple[float, float] = (2.0, 40.0)  # bounds on the prior's weight, which few products fit badly
    no_prior: float = 1e-3  # the prior's weight without shrinkage; 0 would leave a product with no votes no score
    pull_error: float = 0.9  # the share of the prior's pull that is in doubt, since the prior is fitted too; tuned

    # Comparisons.
    comparison_limit: float = 0.25  # in standard deviations of the products: enough to settle close calls only
    half_comparisons: float = 6.0  # the unanimous ones that reach half of the limit, since some are misread
    owner_wins: float = 0.6  # reviewers mostly prefer what they bought
    owner_wins_contests: float = 30.0  # what that guess counts for, so that one product's record doesn't set it

    # Features.
    silence_weight: float = 0.45  # of unusual praise per review, in what is expected of a feature; tuned
    expected_range: tuple[float, float] = (0.02, 0.98)  # nothing is expected with certainty
    prior_tails: float = 10.0  # degrees of freedom, so that reviewers can overrule what was expected; tuned
    unsaid_share: float = 0.25  # of a feature's score that is its product's, for reviewers who are silent; tuned
    borrowed_error: float = 1.0  # of what is expected of a feature, in errors of the product's score that it uses
    mention_importance: float = 0.01  # for each mention, so that features differ even where nobody disagrees

    # Holding a feature's score to its counts.
    count_margin: float = 0.2  # from even, for unanimous reviews; more overrules strength and reliability; tuned
    even_reviews: float = 4.0  # evenly split, they soften that margin where there are few
    least_margin: float = 0.01  # so that no score rounds to 50 when its counts take a side
    tie_margin: float = 0.04  # the most that equal counts may lie from even

    # Weights.
    shared_error: float = 0.5  # the correlation between the errors of one product's scores, from the same reviews

    # Too little to go on.
    few_reviews: int = 10  # with fewer, the prior is usually about half of a score or more
    few_mentions: int = 3  # with fewer, one misread sentence can turn a feature round
    enough_products: int = 3  # well-known ones, which make a choice; with fewer, the little-known keep their places
    dwarfed_by: float = 10.0  # unless a well-known one has this many times their reviews
    most_unknown_weight: float = 0.25  # of the user's weights, so that one of three weighted features is enough
