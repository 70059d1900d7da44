import json

from training.data.example import TONES
from training.data.labels import FOLDER, by_digest, clause_examples, digest, find_labelled, whole_example
from training.data.written import labels_of

SENTENCE = "The motor is strong, but the lid leaks."
CLAUSES = [
    {"span": [0, 19], "side": "+", "marks": [[4, 9, "+"]], "point": "strong motor"},
    {"span": [21, 39], "side": "--", "marks": [[29, 32, "-"]], "point": "lid leaks"},
]


def test_labels_find_their_sentence_and_the_rest_are_counted(tmp_path, capsys):
    rows = [{"hash": digest(SENTENCE), "clauses": CLAUSES}, {"hash": digest("Lost."), "clauses": [{"side": "0"}]}]
    (tmp_path / "blenders.jsonl").write_text("\n".join(map(json.dumps, rows)))
    [found] = find_labelled(by_digest(["Bought in May.The motor is strong,  but the lid leaks. Oh well"]), tmp_path)
    assert "1 of 2" in capsys.readouterr().out
    assert [(c.text, c.point) for c in found.clauses] == [
        ("The motor is strong", "strong motor"),
        ("but the lid leaks.", "lid leaks"),
    ]
    assert whole_example(found).labels["tone"] == (TONES.index("~"),)
    assert [e.text[s.start : s.end] for e in clause_examples(found) for s in e.spans] == ["motor", "lid"]


def test_every_stored_label_is_well_formed():
    rows = [json.loads(line) for path in FOLDER.glob("*.jsonl") for line in path.read_text("utf-8").splitlines()]
    clauses = [clause for row in rows for clause in row["clauses"]]
    assert len(clauses) >= 30_000
    assert {clause["side"] for clause in clauses} == set(TONES)
    assert all(labels_of(code) for code in {code for clause in clauses for *_, code in clause.get("marks", ())})
