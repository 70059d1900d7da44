import csv
import io
import json

import polars as pl

from worthit.show.export import formats, json_and_csv


def test_csv_cells_are_never_formulas_and_numbers_stay_numbers():
    table = pl.DataFrame(
        {"=name": ["=A1", "+1", "-x", "@x", "\x1b=x", "'=x", "a=b"], "n": -1.5, "ids": [["-a", "b"]] * 7}
    )
    header, *rows = csv.reader(io.StringIO(b"".join(formats.table_bytes([table[:3], table[3:]], "csv")).decode()))
    assert header == ["'=name", "n", "ids"]
    assert [row[0] for row in rows] == ["'=A1", "'+1", "'-x", "'@x", "'=x", "''=x", "a=b"]
    assert rows[0][1:] == ["-1.5", "'-a|b"]


def test_json_written_in_slices_is_the_whole_ranking(shop, monkeypatch):
    ranking = shop.rank()
    whole = ranking.to_dict()
    monkeypatch.setattr(json_and_csv, "SLICE", 3)
    assert json.loads(b"".join(json_and_csv.ranking_json(ranking))) == whole


def test_the_papers_methods_give_their_workings(shop):
    belief, graph = (shop.rank(method=method).to_dict() for method in ("belief", "graph"))
    assert belief["products"][0]["low"] is None and "mass_unsure" in belief["products"][0]
    assert "positive_sentences" in graph["products"][0] and "edges" in graph


def test_top_counts_within_each_band(shop):
    products = shop.rank(bands=True).to_dict(top=1)["products"]
    assert len({product["band"] for product in products}) == len(products) > 1
