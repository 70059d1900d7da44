import json

import pytest

from worthit.mine.features.file import dump_features
from worthit.tables import Feature


@pytest.fixture
def mined(run, write_csv, tmp_path):
    """Mines texts through the command line, as reviews of the first of `products`, and gives a line for each."""

    def mine(*texts, features=None, products=None, flags=()):
        own = next(iter(products or ["p"]))
        rows = [{"review_id": f"r{i}", "product_id": own, "text": text} for i, text in enumerate(texts)]
        args = [write_csv("reviews.csv", rows), *flags]
        if products:
            args += [
                "--products",
                write_csv("products.csv", [{"product_id": k, "name": v} for k, v in products.items()]),
            ]
        if features:
            listed = [f if isinstance(f, Feature) else Feature(f, (f,)) for f in features]
            (tmp_path / "features.toml").write_text(dump_features(listed))
            args += ["--features", tmp_path / "features.toml"]
        lines = {line["review_id"]: line for line in map(json.loads, run("mine", *args).stdout.splitlines())}
        return [lines[row["review_id"]] for row in rows]

    return mine
