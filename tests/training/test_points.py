from training.data.points import written_points


def test_questions_are_dealt_out_and_a_kind_gives_the_side(tmp_path):
    blocks = "! sparks | is it safe | no fires\nit arcs\nblue flash\nspat sparks\n\n0\nbought in May\n"
    (tmp_path / "toasters.txt").write_text(blocks)
    clauses = [sentence.clauses[0] for sentence in written_points(tmp_path)]
    assert [(clause.text, clause.side, clause.point, clause.ask, clause.hazard) for clause in clauses] == [
        ("it arcs", "-", "sparks", "is it safe", True),
        ("blue flash", "-", "sparks", "no fires", True),
        ("spat sparks", "-", "sparks", "is it safe", True),
        ("bought in May", "0", None, None, False),
    ]


def test_every_written_file_is_read():
    assert len({sentence.category for sentence in written_points()}) == 110
