from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from worthit.score.insight.shares import Timeline, commoner_segments, is_commoner

START, QUARTER = date(2024, 1, 1), 91


def dated(days, length=200):
    dates = [START + timedelta(int(day)) for day in days]
    return pl.DataFrame({"date": dates, "length": length}).with_row_index("review")


@pytest.mark.parametrize("background", [0, 0.005])
def test_a_new_fault_in_a_twentieth_of_the_last_quarter_is_dated_within_a_month(background):
    rng, near = np.random.default_rng(0), 0
    for _ in range(40):
        days = np.concatenate([rng.integers(0, 3 * QUARTER, 3000), rng.integers(3 * QUARTER, 4 * QUARTER, 1000)])
        reviews = dated(days)
        hit = rng.random(len(days)) < np.where(days >= 3 * QUARTER, 0.05, background)
        change = Timeline(reviews).change(reviews["review"].filter(hit), findings=60)
        near += change is not None and abs((change.date - START).days - 3 * QUARTER) <= 30
    assert near == 40


def test_with_shuffled_dates_and_segments_few_products_report_anything():
    rng, products, alarms = np.random.default_rng(0), 120, 0
    for _ in range(products):
        count = int(rng.choice([60, 300, 1000]))
        reviews, shares = dated(rng.integers(0, 1000, count)), 0.3 / np.arange(1, 21)
        point, review = np.nonzero(rng.random((len(shares), count)) < shares[:, None])
        made = pl.DataFrame({"point": point, "review": review.astype(np.uint32)})
        segments = reviews.select("review", value=rng.zipf(1.5, count).clip(max=12))
        timeline = Timeline(reviews)
        changes = [timeline.change(rows["review"], len(shares)) for rows in made.partition_by("point")]
        alarms += any(changes) or not commoner_segments(segments, made).is_empty()
    assert alarms <= 0.05 * products


def test_a_share_that_only_follows_the_length_of_reviews_has_not_changed():
    days = np.arange(2000)
    hit = days % np.where(days < 1000, 4, 12) == 0
    steady, shortened = dated(days), dated(days, np.where(days < 1000, 600, 200))
    assert Timeline(steady).change(steady["review"].filter(hit), 1).before == pytest.approx(0.25, abs=0.01)
    assert Timeline(shortened).change(shortened["review"].filter(hit), 1) is None


def test_reviews_of_one_day_or_of_none_give_no_change():
    reviews = dated([0] * 100)
    for table in (reviews, reviews.with_columns(date=pl.lit(None, pl.Date))):
        assert Timeline(table).change(reviews["review"][:50], 1) is None


def test_commoner_needs_a_sure_and_a_large_difference():
    cases = np.array([(30, 100, 5, 100), (6, 100, 3, 100), (5500, 10_000, 5000, 10_000), (5, 100, 30, 100)])
    assert is_commoner(*cases.T, tests=10).tolist() == [True, False, False, False]
