"""The manual and the program name the same things."""

import inspect
import re
import shlex
from pathlib import Path

import click
import pytest

import worthit
from worthit.answer.choices import Choices
from worthit.api.pipeline import SAMPLE
from worthit.cli import cli

ROOT = Path(__file__).parent.parent
COMMANDS, PYTHON = ((ROOT / "docs" / name).read_text("utf-8") for name in ("commands.md", "python.md"))
SECTIONS = dict(re.findall(r"^## (.+)\n((?s:.*?))(?=^## |\Z)", COMMANDS, re.MULTILINE))


def options(command):
    inner = command.commands.values() if isinstance(command, click.Group) else ()
    own = {name for param in command.params for name in param.opts if name.startswith("--")}
    return own.union(*map(options, inner))


def tabled(section):
    """The options that a section's tables define: those in a first column."""
    return set(re.findall(r"--[a-z-]+", " ".join(re.findall(r"^\| (`.*?) \| ", section, re.MULTILINE))))


def test_every_command_has_a_section_and_the_reverse():
    assert {title.split()[1] for title in SECTIONS if title.startswith("worthit ")} == set(cli.commands)


@pytest.mark.parametrize("name", cli.commands)
def test_a_commands_options_are_those_in_its_section_and_the_groups_that_it_links_to(name):
    section = SECTIONS[f"worthit {name}"]
    groups = [text for title, text in SECTIONS.items() if f"(#{title.lower().replace(' ', '-')})" in section]
    assert tabled(section).union(*map(tabled, groups)) == options(cli.commands[name])


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_examples_use_real_commands_and_options(page):
    for example in re.findall(
        r"^(?:\$ )?(?:uv run )?worthit ([a-z]+ .*[^.:\\])$", page.read_text("utf-8"), re.MULTILINE
    ):
        if " -" in example:
            name, *words = shlex.split(example.split(" | ")[0], comments=True)
            assert {word for word in words if word.startswith("--")} <= options(cli.commands[name]) | {"--help"}


def test_the_python_page_names_all_that_is_public():
    members = [name for name, _ in inspect.getmembers(worthit.Ranking) if not name.startswith("_")]
    assert [
        name for name in (*worthit.__all__, *members, *Choices.names()) if not re.search(rf"\b{name}\b", PYTHON)
    ] == []


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("sample").mkdir()
    for path in SAMPLE.glob("*.csv"):
        Path("sample", path.name).write_bytes(path.read_bytes())
    exec("\n".join(re.findall(r"```python\n(.*?)```", PYTHON, re.DOTALL)), {})
    assert Path("report.html").stat().st_size
