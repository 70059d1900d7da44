from training.data.doubted import doubted_example, find_doubted
from training.data.example import WORD_HEADS, label_masks
from training.data.labels import FOLDER, by_digest, digest
from worthit.mine.tag.record import Stance


def test_a_complaint_rules_out_praise_for_every_word_and_a_mark_settles_its_own(tmp_path):
    (tmp_path / "sides.tsv").write_text(f"{digest('The lid leaks')}\t-\t?\t4 7 -\n{digest('Lost')}\t0\t?\n")
    [example] = find_doubted(by_digest(["The lid leaks"]), tmp_path)
    the, lid, _ = label_masks([example])[0][:, list(WORD_HEADS).index("stance")]
    assert lid == 1 << Stance.NEGATIVE
    assert the & 1 << Stance.NONE and not the & 1 << Stance.POSITIVE
    assert "degree" not in example.labels


def test_every_stored_label_is_well_formed():
    rows = [line.split("\t") for path in FOLDER.glob("*.tsv") for line in path.read_text("utf-8").splitlines()]
    assert rows and all(span.start < span.end for _, *row in rows for span in doubted_example("", *row).spans)
