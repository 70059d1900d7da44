import os

import pytest

from worthit import WorthitError
from worthit.show.export.files import replacing


@pytest.mark.parametrize("stop", [KeyboardInterrupt, WorthitError])
def test_a_write_that_stops_leaves_the_old_file_and_nothing_else(tmp_path, stop):
    (path := tmp_path / "out.csv").write_text("old")
    with pytest.raises(stop), replacing(path) as file:
        file.write(b"half")
        raise stop
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("out.csv", "old")]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX links and modes")
def test_a_link_and_a_private_mode_survive(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with replacing(link) as file:
        file.write(b"new")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o600


def test_a_failed_run_leaves_the_output_as_it_was(run, shop, tmp_path):
    (out := tmp_path / "out.json").write_text("old")
    run("rank", *shop.args, "--weight", "zoom=1", "-o", out, ok=False)
    assert out.read_text() == "old"


@pytest.mark.parametrize("name", ["reviews", "products", "opinions"])
def test_no_input_is_overwritten_under_any_name(run, shop, tmp_path, name):
    before = (path := getattr(shop, name)).read_bytes()
    (alias := tmp_path / "alias.csv").hardlink_to(path)
    assert "one of the inputs" in run("rank", *shop.args, "-o", alias, ok=False).stderr
    assert path.read_bytes() == alias.read_bytes() == before


@pytest.mark.parametrize("name", ["reviews", "products"])
def test_no_file_in_an_input_folder_is_overwritten(run, shop, name):
    shop.opinions.unlink()
    before = (path := getattr(shop, name)).read_bytes()
    assert "one of the inputs" in run("products", path.parent, "-o", path, ok=False).stderr
    assert path.read_bytes() == before


def test_a_place_that_cannot_be_written_is_refused_before_reading(run, tmp_path):
    assert "no folder" in run("rank", "missing.csv", "-o", tmp_path / "no/out.csv", ok=False).stderr
    assert "is a folder" in run("rank", "missing.csv", "-o", tmp_path, ok=False).stderr
