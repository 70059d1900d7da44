"""The options that commands share. Each is named as the Python API's argument, and goes straight to it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from worthit.choices import METHODS

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(path_type=Path)


def together(*decorators: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


def _pairs(ctx: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    """A column's name may hold '=', and so may a feature's, so each is split on the side away from it."""
    pairs = {}
    for item in given:
        name, equals, value = item.rpartition("=") if option.name == "weights" else item.partition("=")
        if not (equals and name.strip()):
            raise click.BadParameter(f"write {item!r} as {option.metavar}.")
        pairs[name.strip()] = value
    return pairs


files = click.argument("files", metavar="FILE...", nargs=-1, required=True)

reading = together(
    click.option("--products", metavar="FILE", multiple=True, help="A file of products: names, prices, aliases."),
    click.option(
        "--column",
        "columns",
        metavar="NAME=COLUMN",
        multiple=True,
        callback=_pairs,
        help="Say which column is which, as in text=body.",
    ),
    click.option("--category", metavar="NAME", help="Read only the products in this category."),
    click.option("--similar", is_flag=True, help="With --category, add the products that those link to."),
    click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 03/04/2024."),
    click.option("--decimal", type=click.Choice(["point", "comma"]), help="The decimal mark in prices."),
    click.option("--scale", metavar="N", type=click.FloatRange(0, min_open=True), help="The best possible rating."),
)

mining = together(
    click.option(
        "--miner",
        type=click.Choice(["neural", "lexicon"]),
        default="neural",
        show_default=True,
        help="How the text is read.",
    ),
    click.option("--model", metavar="DIR", type=PATH, help="Another trained model for the neural miner."),
    click.option(
        "--features", metavar="FILE", type=PATH, help="The features to use, as TOML. By default they are found."
    ),
    click.option("--opinions", metavar="FILE", type=PATH, help="Use opinions in `mine`'s format instead of mining."),
    click.option("--jobs", metavar="N", type=click.IntRange(1), help="Cores to use. By default, all."),
    click.option("--cluster", metavar="ADDRESS", help="Mine on this Dask scheduler's workers."),
)

as_of = click.option("--as-of", metavar="DATE", help="The day that ages count from; later reviews aren't ranked.")

selecting = together(
    click.option("--price", metavar="LOW-HIGH", help="Only products in this price range, as in 100-200."),
    click.option("--match", metavar="TEXT", multiple=True, help="Only products with this id, or this in their name."),
    click.option(
        "--exclude", metavar="TEXT", multiple=True, help="Leave out products with this id, or this in their name."
    ),
    click.option("--min-reviews", metavar="N", type=click.IntRange(0), help="Only products with this many reviews."),
    click.option("--group", type=click.Choice(["brand"]), help="Rank brands, pooling each one's products."),
    click.option("--since", metavar="DATE", help="Only reviews from this day on: 2024-03-31, 2024-03 or 2024."),
    as_of,
)

scoring = together(
    click.option(
        "--method", type=click.Choice(METHODS), default=METHODS[0], show_default=True, help="How evidence is scored."
    ),
    click.option(
        "--weight",
        "weights",
        metavar="FEATURE=N",
        multiple=True,
        callback=_pairs,
        help="How much a feature matters to you; `overall` is 1.",
    ),
    click.option("--by", metavar="score|value|FEATURE", help="The order. By default, score."),
    click.option("--bands", is_flag=True, help="Rank each price band on its own."),
)

ranking = together(scoring, selecting, reading, mining)

out = click.option("-o", "--output", metavar="PATH", type=PATH, help="Write to this file.")
top = click.option("--top", metavar="N", type=click.IntRange(1), help="Show the best N. The table shows 10 by default.")


def output(endings: Mapping[str, str]) -> Callable[[F], F]:
    formats = list(dict.fromkeys(endings.values()))
    meaning = f"By default it follows the ending of -o, or is {formats[0]}."
    return together(click.option("--format", type=click.Choice(formats), help=meaning), out)
