import numpy as np
import pytest

from worthit.mine.tag.encoding import Sizes, decode, encode
from worthit.mine.tag.record import Tags


@pytest.mark.parametrize("seed", range(5))
def test_each_reviews_record_decodes_alone_and_with_the_rest(seed):
    rng = np.random.default_rng(seed)
    sizes = Sizes(rng.integers(1, 4, 6), rng.integers(4, 30, 6))
    tags = Tags(*(rng.integers(0, 2**16, counts.sum(), np.uint16) for counts in (sizes.words, sizes.sentences)))
    records = encode(tags, sizes)
    whole, last = decode(records, sizes), decode(records[-1:], sizes.of(np.arange(6) == 5))
    assert (whole.words.tolist(), whole.sentences.tolist()) == (tags.words.tolist(), tags.sentences.tolist())
    assert last.words.tolist() == tags.words[-sizes.words[-1] :].tolist()
    assert last.sentences.tolist() == tags.sentences[-sizes.sentences[-1] :].tolist()
