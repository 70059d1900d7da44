import pytest

COMMANDS = {"products": "mine.csv", "features": "mine.toml"}


@pytest.mark.parametrize("command", COMMANDS)
def test_typed_work_survives_a_rerun(run, shop, tmp_path, command):
    path = tmp_path / COMMANDS[command]
    args = (command, *(shop.args if command == "features" else [shop.reviews]), "-o", path)
    run(*args)
    written = path.read_text()
    path.write_text(edited := written.replace("k1,", "k1,Typed name", 1).replace("[lid]", "[cover]"))
    assert edited != written
    assert f"add --{command} {path}" in run(*args, ok=False).stderr
    assert path.read_text() == edited
    run(*args, "--force")
    assert path.read_text() == written


def test_a_file_that_was_not_edited_is_brought_up_to_date(run, shop, tmp_path):
    path = tmp_path / "mine.csv"
    run("products", shop.reviews, "-o", path)
    run("products", shop.reviews, shop.products, "-o", path)
    assert "Aster Rapid 100" in path.read_text()


def test_a_file_is_still_known_as_unedited_once_the_cache_is_cleared(run, shop, tmp_path):
    path = tmp_path / "mine.csv"
    run("products", shop.reviews, "-o", path)
    run("cache", "--clear")
    run("products", shop.reviews, shop.products, "-o", path)
    assert "Aster Rapid 100" in path.read_text()
