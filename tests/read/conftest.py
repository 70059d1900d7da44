import json

import pytest

from worthit.read import read


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def rows():
    """Reads, checks the account of the rows, and returns the reviews with their text."""

    def rows(*sources, **options):
        corpus = read(list(sources), **options)
        assert corpus.rows == corpus.reviews.height + sum(corpus.skipped.values())
        texts = corpus.texts.get(corpus.reviews["review"])
        names = corpus.products.select("product_id", "name", "price")
        return corpus.reviews.join(texts, "review").join(names, "product_id").sort("review").to_dicts()

    return rows
