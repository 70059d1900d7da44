import csv

import pytest


@pytest.fixture(autouse=True, scope="session")
def _private_cache(tmp_path_factory):
    """Fixtures that outlive a test must not touch the user's cache either."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WORTHIT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def cache(tmp_path_factory, monkeypatch):
    """An empty cache folder for each test."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("WORTHIT_CACHE", str(folder))
    return folder


@pytest.fixture
def write_csv(tmp_path):
    """Saves dicts as a CSV file in the test's folder, and returns its path."""

    def write(name, rows):
        path = tmp_path / name
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
            writer.writeheader()
            writer.writerows(rows)
        return path

    return write
