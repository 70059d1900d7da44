"""The options that commands share. Each is named as the Python API's argument, and goes straight to it."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click
from click import Choice, FloatRange, IntRange

from worthit.score.methods.registry import METHODS

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)
PLAIN = "Options"


class _Option(click.Option):
    def __init__(self, *args: Any, section: str, **settings: Any) -> None:
        super().__init__(*args, **settings)
        self.section = section


class _Command(click.Command):
    """Lists its options in sections, as there are many."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections = defaultdict(list)
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx)):
                sections[getattr(param, "section", PLAIN)].append(record)
        for title, records in sections.items():
            with formatter.section(title):
                formatter.write_dl(records)


def command(function: Callable[..., None]) -> click.Command:
    return click.command(cls=_Command)(function)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _section(title: str) -> Callable[..., Any]:
    def option(usage: str, meaning: str, *name: str, **settings: Any) -> Any:
        """`usage` is the flag and any placeholder. A `name` is the API's, where that isn't the flag's."""
        flag, _, metavar = usage.partition(" ")
        return click.option(flag, *name, cls=_Option, section=title, metavar=metavar or None, help=meaning, **settings)

    return option


def _pairs(ctx: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    """A column's name may hold '=', and so may a feature's, so each is split on the side away from it."""
    pairs = {}
    for item in given:
        name, equals, value = item.rpartition("=") if option.name == "weights" else item.partition("=")
        if not (equals and name.strip()):
            raise click.BadParameter(f"write {item!r} as {option.metavar}.")
        pairs[name.strip()] = value
    return pairs


_plain, _score, _filter, _read, _mine = map(_section, (PLAIN, "Scoring", "Filters", "Reading", "Mining"))

files = click.argument("files", metavar="FILE...", nargs=-1, required=True)
out = click.option("-o", "--output", metavar="PATH", type=PATH, help="Write to this file.")
top = _plain("--top N", "Only the best N. By default the table shows 10, and other formats all.", type=IntRange(1))

scoring = together(
    _score("--method", "How evidence is scored.", type=Choice(METHODS), default="evidence", show_default=True),
    _score(
        "--weight FEATURE=N", "How much a feature matters; overall is 1.", "weights", multiple=True, callback=_pairs
    ),
    _score("--by score|value|FEATURE", "The order. By default, score."),
    _score("--bands", "Rank each price band on its own.", is_flag=True),
)

selecting = together(
    _filter("--price LOW-HIGH", "Only products in this price range, as in 100-200."),
    _filter("--match TEXT", "Only products with this id, or these words in their name.", multiple=True),
    _filter("--exclude TEXT", "Leave out products with this id, or these words in their name.", multiple=True),
    _filter("--keep TEXT", "Rank these products even if they look like accessories.", multiple=True),
    _filter("--min-reviews N", "Only products with this many reviews.", type=IntRange(0)),
    _filter("--group", "Rank brands, pooling each one's products.", type=Choice(["brand"])),
    _filter("--since DATE", "Only reviews from this day on: 2024-03-31, 2024-03 or 2024."),
    _filter("--as-of DATE", "Only reviews up to this day, from which their ages count."),
)

reading = together(
    _read("--products FILE", "A file of products: names, prices, aliases.", multiple=True),
    _read(
        "--column NAME=COLUMN",
        "Which column is which: text=body, or FILE:text=body.",
        "columns",
        multiple=True,
        callback=_pairs,
    ),
    _read(
        "--no-merge",
        "Keep listings apart, unless a --products file merges them.",
        "merge",
        flag_value=False,
        default=True,
    ),
    _read("--category NAME", "Read only the products in this category."),
    _read("--similar", "With --category, add the products that those link to.", is_flag=True),
    _read("--dates", "How to read 03/04/2024.", type=Choice(["day-first", "month-first", "year-first"])),
    _read("--decimal", "The decimal mark in numbers.", type=Choice(["point", "comma"])),
    _read("--scale N", "The best possible rating.", type=FloatRange(0, min_open=True)),
)

mining = together(
    _mine("--miner", "How the text is read.", type=Choice(["neural", "lexicon"]), default="neural", show_default=True),
    _mine("--model DIR", "Another trained model for the neural miner.", type=PATH),
    _mine("--features FILE", "The features to use, as TOML. By default they are found.", type=PATH),
    _mine(
        "--need TEXT", "Something that you want, in your own words: a feature with weight 3.", "needs", multiple=True
    ),
    _mine("--opinions FILE", "Use opinions in the format of `worthit mine` instead of mining.", type=PATH),
    _mine("--jobs N", "Cores to use. By default, all.", type=IntRange(1)),
    _mine("--cluster ADDRESS", "Mine on this Dask scheduler's workers."),
)

ranking = together(scoring, selecting, reading, mining)


def output(endings: Mapping[str, str]) -> Callable[[F], F]:
    formats = list(dict.fromkeys(endings.values()))
    meaning = f"By default it follows the ending of -o, or is {formats[0]}."
    return together(click.option("--format", type=Choice(formats), help=meaning), out)
