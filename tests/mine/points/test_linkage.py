import numpy as np
import pytest

from worthit.mine.meaning.vectors import unit
from worthit.mine.points.linkage import centroid_linkage


@pytest.mark.parametrize("seed", range(5))
def test_planted_clusters_are_recovered_whatever_their_size(seed):
    rng = np.random.default_rng(seed)
    planted = rng.permutation(np.repeat(np.arange(5), [60, 20, 5, 2, 1]))
    vectors = unit(np.eye(64)[planted] + rng.normal(scale=0.05, size=(len(planted), 64)))
    found = centroid_linkage(vectors, 0.6)
    assert ((found[:, None] == found) == (planted[:, None] == planted)).all()


def test_none_or_one():
    assert [centroid_linkage(np.ones((count, 1), np.float32), 0.5).tolist() for count in (0, 1)] == [[], [0]]
