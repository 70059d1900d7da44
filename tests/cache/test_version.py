import pytest

from worthit.cache import version


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.setattr(version, "PACKAGE", tmp_path)
    (tmp_path / "mine" / "__pycache__").mkdir(parents=True)
    (tmp_path / "mine" / "run.py").write_bytes(b"A = 1\nB = 2\n")
    (tmp_path / "tagger.onnx").write_bytes(b"\0\n")
    return tmp_path


@pytest.mark.parametrize(
    ("name", "content", "changes"),
    [
        ("mine/run.py", b"A = 1\nB = 3\n", True),
        ("mine/words.toml", b"", True),
        ("tagger.onnx", b"\0\r\n", True),
        ("mine/run.py", b"A = 1\r\nB = 2\r\n", False),
        ("mine/__pycache__/run.pyc", b"", False),
    ],
)
def test_it_follows_the_code_and_the_models(package, name, content, changes):
    before = version.version.__wrapped__()
    (package / name).write_bytes(content)
    assert (version.version.__wrapped__() != before) == changes


def test_it_follows_the_libraries(package, monkeypatch):
    before = version.version.__wrapped__()
    (package / "site" / "ftfy-99.0.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend(package / "site")
    assert version.version.__wrapped__() != before
