"""The whole build, in miniature: a toy encoder, and our own written examples as the reviews."""

import csv
import gzip
import json
import re

import pytest

pytest.importorskip("torch", reason='needs pip install ".[training]"')

from transformers import BertConfig, BertModel, BertTokenizer

import worthit
from training.data.example import TONES
from training.data.labels import digest
from training.data.material import gather
from training.data.written import written_examples
from training.tagger.build import Encoders, Sizes, build_tagger
from worthit.mine.tag.neural import FILE

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # so few held-out examples leave some figures empty

SIZES = Sizes(100, 200, 100, 200, 150, 20, 40, 100, passes=1)


def write_lines(path, rows):
    path.parent.mkdir(exist_ok=True, parents=True)
    with (gzip.open if path.suffix == ".gz" else open)(path, "wt", encoding="utf-8") as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


@pytest.fixture
def sources(tmp_path):
    """Reviews of two categories, half of them labelled; a line of each public set; and an encoder."""
    examples = [e for e in written_examples() if e.group == "opinions-appliances"]
    for category, part in (("kettles", examples[:150]), ("garden", examples[150:])):
        sides = {e.text: TONES[e.labels["tone"][0]] for e in part}
        with (tmp_path / f"{category}.csv").open("w", newline="", encoding="utf-8") as file:
            rows = (("p" * bool(n % 9), text, 5 if "+" in side else 1) for n, (text, side) in enumerate(sides.items()))
            csv.writer(file).writerows([("product_id", "text", "rating"), *rows])
        labels = ({"hash": digest(text), "clauses": [{"side": side}]} for text, side in list(sides.items())[::2])
        write_lines(tmp_path / "labels" / f"{category}.jsonl", labels)
    row = {"text": "The lid is flimsy.", "opinions": [{"term": "lid", "polarity": "negative"}], "comparative": False}
    for name in ("hu-liu-2004", "ding-2008", "mams", "roast-phones", "jindal-liu-2006"):
        write_lines(tmp_path / "public" / f"{name}.jsonl", [row])
    write_lines(tmp_path / "public" / "pros-cons.jsonl.gz", [row])
    (tmp_path / "public" / "dmaste").mkdir()
    (tmp_path / "public" / "dmaste" / "home.txt").write_text("The lid is flimsy .####[([1], [3], 'NEG')]####home")

    words = sorted({word for e in examples for word in re.findall(r"\w+|\S", e.text.lower())})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    BertTokenizer(vocab={piece: n for n, piece in enumerate(pieces)}).save_pretrained(tmp_path / "encoder")
    shape = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 2, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=len(pieces), **shape)).save_pretrained(tmp_path / "encoder")
    return tmp_path


def build(sources, out):
    work = sources / "work"
    work.mkdir(exist_ok=True)
    reviews = [sources / "kettles.csv", sources / "garden.csv"]
    material = gather(sources / "public", reviews, [], [], work, labels=sources / "labels")
    material.written = material.written[::40]
    build_tagger(material, Encoders(*[str(sources / "encoder")] * 2), SIZES, work, out / FILE)
    return material


def test_the_build_makes_a_model_that_mines_and_resumes_to_the_same_one(sources, capsys):
    material = build(sources, sources / "first")
    assert "garden" not in set(material.sentences["source"])
    assert len(material.labelled) > 70  # half of the kettles, though some rows name no product
    assert {sentence.category for sentence in material.held_labelled} == {"garden"}
    assert re.search(r"found the text of \d+ of \d+.*teacher, real.*student, real", capsys.readouterr().out, re.S)
    assert worthit.demo(model=sources / "first").products.height == worthit.demo().products.height

    (sources / "work" / "student-settled.pt").unlink()
    build(sources, sources / "again")
    assert set(re.findall(r"(\S+): \d+ of \d+, loss", capsys.readouterr().out)) == {"student-settled"}
    assert (sources / "again" / FILE).read_bytes() == (sources / "first" / FILE).read_bytes()
