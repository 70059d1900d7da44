"""A method is one file and one line: added to a copy of the package, it is on the command line and in the app."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import worthit

TOY = """
from worthit.score.methods.verdict import Estimate, Method, Part, Verdict


def longest_name(tally, chosen):
    letters = tally.products["name"].str.len_chars().to_numpy()[chosen].astype(float)
    return Verdict(Estimate(letters), lambda: [Part("Nothing", None, 0.0), Part("Its letters", None, letters)])


METHOD = Method(longest_name, title="Longest name", meaning="Score is the length of the name.", factor=1)
"""


@pytest.fixture
def start(tmp_path):
    package = shutil.copytree(Path(worthit.__file__).parent, tmp_path / "copy" / "worthit")
    methods = package / "score" / "methods"
    (methods / "toy.py").write_text(TOY)
    registry = methods / "registry.py"
    registry.write_text(registry.read_text().replace("METHODS = [", 'METHODS = ["toy", '))
    options = {"env": os.environ | {"PYTHONPATH": str(package.parent)}, "encoding": "utf-8"}
    return lambda *args, **more: subprocess.Popen([sys.executable, "-m", "worthit", *args], **options, **more)


def test_a_new_method_is_on_the_command_line(start, shop):
    def printed(*args):
        return start(*args, stdout=subprocess.PIPE).communicate()[0]

    assert "toy|evidence" in printed("rank", "--help")
    best = json.loads(printed("rank", *shop.args, "--method", "toy", "--format", "json"))["products"][0]
    assert (best["name"], best["score"]) == ("Aster Rapid 100", 15)
    why = printed("explain", *shop.args, "--method", "toy", "--product", "k1")
    assert re.search(r"Its letters +\+15", why) and "Score is the length of the name." in why


def test_a_new_method_is_in_the_app(start, shop, visit):
    with start("serve", *shop.args, "--port", "0", "--no-open", stderr=subprocess.PIPE) as app:
        try:
            tab = visit(next(found[0] for line in app.stderr if (found := re.search(r"http://\S+", line))))
            expect(tab.locator("#product-name")).not_to_be_empty()
            tab.get_by_label("Method").select_option(label="Longest name")
            expect(tab.locator(".ranking .score .cited")).to_have_text(["15", "13", "13", "13"])
            expect(tab.get_by_role("slider", name="Lid")).to_be_disabled()
            tab.close()
        finally:
            app.terminate()
