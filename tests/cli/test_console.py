import json
import sys
from pathlib import PurePath

import pytest

from worthit.cli.console import argument


@pytest.mark.parametrize(
    ("platform", "path", "typed"),
    [
        ("win32", r"C:\data\sample", r"C:\data\sample"),
        ("win32", r"my reviews\R&D", r'"my reviews\R&D"'),
        ("linux", "my $ample", "'my $ample'"),
    ],
)
def test_a_suggested_path_is_quoted_as_the_shell_needs(monkeypatch, platform, path, typed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        assert argument(PurePath(path)) == typed


@pytest.mark.parametrize(
    "command", [("rank", "--format", "json"), ("explain", "--product", "a", "--format", "json"), ("read",), ("mine",)]
)
def test_json_escapes_what_would_command_a_terminal_and_keeps_its_meaning(run, write_csv, command):
    key = "a\x9b31m\u202eb"
    printed = run(*command, write_csv("r.csv", [{"product_id": key, "text": "The lid is great."}])).stdout
    assert not set(printed) & set("\x9b\u202e")
    assert repr(key) in repr(json.loads(printed))
