import json

import polars as pl

from training.data.reserved import Reserved


def test_a_sentence_of_a_test_set_is_known_in_any_spelling_or_inside_another(tmp_path):
    (tmp_path / "clauses.jsonl").write_text(json.dumps({"text": "the handle came off in my hand on day two"}))
    (tmp_path / "reviews.json").write_text(json.dumps({"reviews": [{"title": "So loud", "text": "Sad. Very sad."}]}))
    sentences = [
        "Nice, but THE handle came off in my hand on day two!",
        "so loud!",
        "Very sad",
        "So loud at night",
        "👎",
    ]
    assert Reserved([tmp_path]).overlap(pl.Series(sentences)).to_list() == [True, True, True, False, False]
