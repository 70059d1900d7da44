import ast
import re
from pathlib import Path

import pytest

import worthit
from worthit.show.page.messages import for_page


@pytest.mark.parametrize(
    ("message", "in_the_app", "in_a_report"),
    [
        ("--price left out 4 products.", "The price range left out 4 products.", None),
        ("--weight: every weight is 0. Raise one.", "Every weight is 0. Raise one.", None),
        ("--column a.csv:text=my words: a.csv has no such column.", "a.csv has no such column.", None),
        ("--exclude 'a--b' leaves nothing. `worthit products` lists all.", "Leaving out 'a--b' leaves nothing.", None),
        (
            "a.csv: 'n' was taken for the rating. If it isn't, add --column rating=",
            "a.csv: 'n' was taken for the rating. If it isn't, set it under Columns.",
            "a.csv: 'n' was taken for the rating.",
        ),
        (
            "The dates are unclear. Add --dates day-first or --dates month-first.",
            "The dates are unclear. Set it under Columns.",
            "The dates are unclear.",
        ),
    ],
)
def test_options_become_controls(message, in_the_app, in_a_report):
    assert (for_page(message), for_page(message, has_controls=False)) == (in_the_app, in_a_report or in_the_app)


def test_no_message_that_can_reach_the_page_keeps_an_option_or_a_command():
    def text_of(node):
        if isinstance(node, ast.JoinedStr):
            return "".join(part.value if isinstance(part, ast.Constant) else "X" for part in node.values)
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""

    root, messages = Path(worthit.__file__).parent, []
    for path in (
        path for folder in ("read", "mine", "score", "answer", "api") for path in (root / folder).rglob("*.py")
    ):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and re.search(r"Error|NoReviews|note|append", ast.unparse(call.func)):
                messages += [text for text in map(text_of, call.args) if re.search(r"--[a-z]|`worthit", text)]
    assert len(messages) > 40
    assert [shown for shown in map(for_page, messages) if re.search(r"--[a-z]|`worthit", shown)] == []
