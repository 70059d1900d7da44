import bz2
import csv
import gzip
import io
import json
import sys
import zipfile
from datetime import date

import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from worthit.errors import WorthitError
from worthit.read import decode, read, read_experts

CSV = 'product_id,text,rating\n007,"Café “crème”, 7"" wide\nand tall",4.5\n008,Fine,2\n'
EXPECTED = [("007", 'Café “crème”, 7" wide\nand tall', 4.5), ("008", "Fine", 2)]
RECORDS = [dict(zip(("product_id", "text", "rating"), row, strict=True)) for row in EXPECTED]


def brief(found):
    return [(r["product_id"], r["text"], r["rating"]) for r in found]


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def saved(method):
    out = io.BytesIO()
    getattr(pl.DataFrame(RECORDS), method)(out)
    return out.getvalue()


FORMS = {
    "plain": CSV,
    "bom": CSV.encode("utf-8-sig"),
    "utf-16": CSV.encode("utf-16"),
    "windows": CSV.replace("\n", "\r\n").encode("cp1252"),
    "mac roman": CSV.replace("\n", "\r").encode("mac-roman"),
    "old mac": CSV.replace("\n", "\r"),
    "semicolons": 'sep=;\nProduct ID;TEXT;Rating\n007;"Café “crème”, 7"" wide\nand tall";4,5\n008;Fine;2',
    "title and empty rows": "Reviews export,,\n\n" + CSV.replace("\n008", "\n,,\n\n008") + ",,\n",
    "joined files": CSV.replace("\n008", "\nproduct_id,text,rating\n008"),
    "backslashes": CSV.replace('""', '\\"'),
    "no-break spaces and wide digits": CSV.replace(" ", "\xa0").replace("4.5", "４.５"),
    "pasted from a chat": f"```json\n{json.dumps(RECORDS, indent=1)}\n```\n",
    "gzip": gzip.compress(CSV.encode()),
    "bzip2": bz2.compress(CSV.encode()),
    "bzip2 at its fastest": bz2.compress(CSV.encode(), 1),
    "zip": zipped({"a/r.csv": CSV, "README.txt": "All of our reviews are in here.", "__MACOSX/._r.csv": "x"}),
    "json": json.dumps(RECORDS),
    "json with a trailing comma": json.dumps(RECORDS, indent=1)[:-2] + ",\n]",
    "json objects in a row": "".join(json.dumps(record, indent=1) for record in RECORDS),
    "jsonl": "\r\n\r\n".join(map(json.dumps, RECORDS)).encode("utf-16"),
    "parquet": saved("write_parquet"),
    "workbook": saved("write_excel"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_file_reads_alike_however_it_was_saved(form, write, rows):
    assert brief(rows(write("reviews", FORMS[form]))) == EXPECTED


@pytest.mark.parametrize("make", [list, pl.DataFrame, pl.LazyFrame, pd.DataFrame])
def test_frames_and_records(make, rows):
    found = rows(make([record | {"date": date(2024, 2, 1), "verified": True} for record in RECORDS]))
    assert brief(found) == EXPECTED
    assert (found[0]["date"], found[0]["verified"]) == (date(2024, 2, 1), True)


def test_standard_input(rows, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FORMS["gzip"])))
    assert brief(rows("-")) == EXPECTED


def test_html_in_xml_is_part_of_the_text(write, rows):
    row = '<row><field name="sku">a</field><text>Tea &amp; <b>milk</b>&nbsp;& more<br>Fine</text></row>'
    assert brief(rows(write("r.xml", f"<rows>{row * 2}</rows>"))) == [("a", "Tea & milk & more\nFine", None)] * 2


def test_blocks_that_were_copied_from_a_page_or_a_terminal(write, rows):
    content = "sku: a\nstars:\t4\ntext:\xa0Fine\n\nsku: b\nstars: 2\n\x1b[1mtext: Loud\x1b[0m"
    assert brief(rows(write("r.txt", content))) == [("a", "Fine", 4), ("b", "Loud", 2)]


def test_quotes_in_tab_separated_files_need_not_be_quoting(write, rows):
    texts = ['"Best" ever', '"Never closed', 'It is 7"', "Plain"]
    found = rows(write("r.tsv", "sku\ttext\tstars\n" + "".join(f"a\t{text}\t5\n" for text in texts)))
    assert [r["text"] for r in found] == texts


@pytest.mark.parametrize("separator", ",;")
def test_a_stray_quote_and_a_later_inch_mark_swallow_no_rows(separator, write, rows):
    content = 'sku,stars,text\nk,4,"Sturdy lid\nm,2,It leaks.\nn,5,Fits a shelf of 9"\nk,3,"Well, so so\nBut, then"\n'
    found = rows(write("r.csv", content.replace(",", separator)))
    assert [r["product_id"] for r in found] == ["k", "m", "n", "k"]


def test_a_line_of_prose_with_as_many_commas_as_a_row_stays_in_its_cell(write, rows):
    assert len(rows(write("r.csv", 'sku,stars,text\nk1,4,"Sturdy.\nMP3, style, price"\n'))) == 1


def test_short_rows_lack_their_last_cells_or_hold_a_line_break(write, rows):
    found = rows(write("r.csv", "sku,text,stars\na,No stars\nb,Nor here\nc,Broken\n\nin three,4\n"))
    assert brief(found) == [("a", "No stars", None), ("b", "Nor here", None), ("c", "Broken\n\nin three", 4)]


def test_odd_names_and_cells_are_harmless(write, rows):
    assert brief(rows(write("r.csv", "sku,*,^.*$,text\na,1,2,10\n"))) == [("a", "10", None)]
    frame = pd.DataFrame({"sku": [7.0, 8.0], "text": "Fine", "helpful": [pd.Series([3, 4]).to_numpy(), []]})
    assert [(r["product_id"], r["helpful_votes"]) for r in rows(frame)] == [("7", 3), ("8", None)]


def test_a_folder_notes_its_strays_and_names_products_after_files(write, rows, tmp_path):
    write("brio.csv.gz", gzip.compress(b"text\nGood, and cheap\n"))
    write("more/tarn.txt", "review\nBad\n")
    write("listing.json", {"Reviews": [], "ProductInfo": {"ProductID": "x", "Name": "Rival"}})
    for name, content in {"README.md": "These are the reviews.\nWe got them today.", "a.png": bytes(range(30))}.items():
        write(name, content)
    assert brief(rows(tmp_path)) == [("brio", "Good, and cheap", None), ("tarn", "Bad", None)]
    corpus = read([tmp_path])
    assert corpus.products["product_id"].to_list() == ["brio", "tarn", "x"]
    assert ["README.md" in corpus.notes[0], "a.png" in corpus.notes[1]] == [True, True]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ('sku,text,stars\na,"One\ntwo",5\nb,Too, many, cells,4\nc,Three,3\n', 4),
        ('sku,text,stars\na,One,5\nb,"Never, closed,4\nc,"Three",3\n', 3),
        ('{"sku": "a", "text": "One"}\n{"sku": "b", "te\n{"sku": "c", "text": "Three"}\n', 2),
        ('sku,text\na,"One\ntwo"\n,Whose is this\nc,Three\n', 4),
        (f"sku,text\na,One\nb,{'long ' * 30_000}\nc,Three\n", 3),
    ],
    ids=["cells", "quote", "json", "no product", "too long"],
)
def test_one_bad_row_is_counted_and_located(content, line, write):
    corpus = read([write("r.txt", content)])
    assert (corpus.rows, sum(corpus.skipped.values())) == (3, 1)
    assert corpus.reviews["product_id"].to_list() == ["a", "c"]
    assert f"r.txt, line {line}: skipped" in corpus.notes[0]


BAD = {
    "is empty": " \n",
    "has no rows": "sku,text\n",
    "binary": bytes(range(256)),
    "--column text=NAME": "a,b\n1,2\n",
    "no row has review text": "sku,text\na,\n",
    "cut short": gzip.compress(CSV.encode() * 50)[:-12],
    "line 3: not valid JSON": '[\n{"text": "a"},\n{"text": b}\n]',
    "line 2: not valid XML": "<a>\n<c></a>",
    "entities": '<!DOCTYPE a [<!ENTITY e "x">]><a><review><text>&e;</text></review></a>',
    "not valid JSON": "{'text': str(1)}",
    "nested past the limit": '{"a":' * 100 + "1" + "}" * 100,
    "is nested past": "[" * 100_000,
    "can't be unpacked": FORMS["zip"][:60],
    "damaged": FORMS["parquet"][:-20],
}


@pytest.mark.parametrize("message", BAD)
def test_a_bad_file_is_named_with_the_cause(message, write):
    with pytest.raises(WorthitError, match=f"reviews.dat.*{message}"):
        read([write("reviews.dat", BAD[message])])


def test_a_missing_file(tmp_path):
    with pytest.raises(WorthitError, match="gone: no such file"):
        read([tmp_path / "gone"])


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"r.csv": data})])
def test_a_file_that_unpacks_too_far_is_refused(pack, write, monkeypatch):
    monkeypatch.setattr("worthit.read.limits.UNPACKED_ALLOWANCE", 100_000)
    with pytest.raises(WorthitError, match="unpacks to over"):
        read([write("r", pack(b"sku,text\n" + b"a,b\n" * 500_000))])


@pytest.mark.parametrize("kind", ["csv", "json", "jsonl"])
def test_batches_may_end_anywhere(kind, write, rows, monkeypatch):
    monkeypatch.setattr("worthit.read.limits.BATCH_BYTES", 9973)
    frame = pl.DataFrame({"sku": "a", "text": [f'Said "{i}",\nthen\nmore' + " é" * (i % 50) for i in range(1500)]})
    content = getattr(frame, {"csv": "write_csv", "json": "write_json", "jsonl": "write_ndjson"}[kind])()
    assert [r["text"] for r in rows(write("r", content))] == frame["text"].to_list()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text('ab ,;|\t"\n\\é', max_size=12), min_size=1, max_size=5), st.sampled_from(",;\t|"))
def test_whatever_a_csv_writer_writes_is_read(tmp_path_factory, texts, separator):
    texts = [f"x{text}y" for text in texts]
    path = tmp_path_factory.getbasetemp() / "written.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        table = [("review_id", "text", "product_id"), *((f"r{i}", text, "p") for i, text in enumerate(texts))]
        csv.writer(file, delimiter=separator).writerows(table)
    corpus = read([path])
    assert corpus.texts.get(corpus.reviews["review"])["text"].to_list() == texts


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "mac-roman", "utf-16-le"])
def test_the_first_letter_beyond_ascii_may_come_late(encoding, write, rows):
    last = "I don’t like it – the “quiet” mode isn’t."
    content = "text\n" + "".join(f"It was fine on day {day}.\n" for day in range(4000)) + last
    assert rows(write("r.csv", content.encode(encoding)))[-1]["text"] == last


@pytest.mark.parametrize("between", [0, 4000])
def test_a_row_from_windows_in_a_utf8_file(between, write, rows, monkeypatch):
    monkeypatch.setattr("worthit.read.files.sources.BUFFER_BYTES", 9973)
    first, last = "The “café” is fine.", "I don’t like it – naïve."
    content = f"text\n{first}\n" + "".join(f"It was fine on day {day}.\n" for day in range(between))
    found = rows(write("r.csv", content.encode() + last.encode("cp1252")))
    assert (found[0]["text"], found[-1]["text"]) == (first, last)


def test_utf8_is_told_at_the_end_of_a_long_line():
    assert decode(("Good lid. " * 30_000 + "It isn’t “quiet”.").encode()).endswith("It isn’t “quiet”.")


def test_a_small_file_is_decoded():
    assert {decode("é\r\n€".encode(code)) for code in ("utf-8", "utf-8-sig", "utf-16", "cp1252")} == {"é\n€"}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("product_id;score\n01;8,5\n02;7\n", [("01", 8.5), ("02", 7)]),
        ("product_id,score\na,4.667\nb,0.125\n", [("a", 4.667), ("b", 0.125)]),
        ("product_id\nb\na\n", [("a", None), ("b", None)]),
        ("B01\nB02\n", [("B01", None), ("B02", None)]),
        ("Name,Rank\nBrio,1\nTarn,2\n", [("Brio", -1), ("Tarn", -2)]),
        ("Brio,9\nTarn,7.5\n", [("Brio", 9), ("Tarn", 7.5)]),
        (
            "name,score\nBrio,9/10\nTarn,4/5\nVale,30%\nWold,★★½\n",
            [("Brio", 4.5), ("Tarn", 4), ("Vale", 1.5), ("Wold", 2.5)],
        ),
        ("name,score\nBrio,9\nTarn,#DIV/0!\n", [("Brio", 9), ("Tarn", None)]),
        ("#,product\n1,Brio\n2,Tarn\n3,Vale\n", [("Brio", None), ("Tarn", None), ("Vale", None)]),
        ('["a", "b"]', [("a", None), ("b", None)]),
    ],
)
def test_experts(content, expected, write):
    assert read_experts(write("experts", content)).rows() == expected


@pytest.mark.parametrize("content", ["name,grade\nBrio,A\nTarn,C\n", "name,verdict\nBrio,82\nTarn,61\n"])
def test_experts_scores_never_pass_for_a_list_of_picks(content, write):
    path = write("experts", content)
    with pytest.raises(WorthitError, match="--column score= for a list of picks"):
        read_experts(path)
    assert read_experts(path, columns={"score": ""}).rows() == [("Brio", None), ("Tarn", None)]


def test_a_title_row_as_wide_as_the_header_is_passed_over(rows, write):
    [row] = rows(write("r.csv", "Shop export,Spring,Final\nproduct_id,text,rating\na,Good,5\n"))
    assert (row["product_id"], row["text"], row["rating"]) == ("a", "Good", 5)


def test_too_many_columns_are_refused(write, monkeypatch):
    monkeypatch.setattr("worthit.read.limits.COLUMNS", 2)
    with pytest.raises(WorthitError, match=r"r\.csv has 3 columns, past the limit of 2\. Remove"):
        read(write("r.csv", "product_id,text,rating\na,Good,5\n"))
