import numpy as np
import pytest

from worthit.mine.points.cover import LEAST_GAIN, NOVEL, cover


def test_a_wording_that_adds_nothing_is_not_chosen():
    leaks, drips, loud = [1, 1, 1, 0, 0], [1, 1, 0, 0, 0], [0, 0, 0, 1, 1]
    assert cover(np.array([drips, loud, leaks], np.float32).T, np.ones(5, np.float32)) == [2, 1]


def test_a_large_group_is_not_split_for_a_slightly_better_wording():
    benefits = np.full((1000, 2), 0.3, np.float32)
    benefits[:500, 0] += 0.01
    benefits[500:, 1] += 0.01
    assert len(cover(benefits, np.ones(1000, np.float32))) == 1


@pytest.mark.parametrize("seed", range(5))
def test_it_stops_only_when_no_candidate_would_add_enough(seed):
    rng = np.random.default_rng(seed)
    benefits, weights = rng.random((80, 40), np.float32) ** 12, rng.random(80, np.float32)
    chosen = cover(benefits, weights)
    added = weights @ (benefits - benefits[:, chosen].max(axis=1, keepdims=True)).clip(0)
    assert len(set(chosen)) == len(chosen) > 1
    assert (added < LEAST_GAIN + NOVEL * (weights @ benefits)).all()


@pytest.mark.parametrize("shape", [(0, 3), (3, 0)])
def test_no_items_or_no_candidates(shape):
    assert cover(np.ones(shape, np.float32), np.ones(shape[0], np.float32)) == []
