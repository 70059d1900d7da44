"""The command that downloads reviews."""

from pathlib import Path
from typing import Any

import click

from worthit.cli import options as shared
from worthit.cli.console import argument, progress, tell
from worthit.show.export import endings
from worthit.wording import count


@click.command()
@click.argument("source", type=click.Choice(["woocommerce", "bazaarvoice"], case_sensitive=False), metavar="SOURCE")
@click.argument("address", required=False)
@click.option("--category", metavar="NAME", help="A category's name or id. By default, every product.")
@click.option("--similar", is_flag=True, help="With --category, add the products that the shop relates to those.")
@click.option("--allow-partial", is_flag=True, help="Write the file even if a list comes up short.")
@shared.output(endings.REVIEWS)
def fetch(output: Path | None, **options: Any) -> None:
    """Download a category's products and reviews.

    \b
    worthit fetch woocommerce https://shop.example --category kettles -o kettles.csv
    BAZAARVOICE_PASSKEY=... worthit fetch bazaarvoice --category kettles -o kettles.csv

    If it stops, run the same command again and it goes on from there.
    """
    if output is None or output == Path("-"):
        raise click.UsageError("Name the file to write, as in -o reviews.csv.")
    from worthit.fetch import fetch_reviews

    with progress() as report:
        fetched = fetch_reviews(output=output, progress=report, **options)
    for note in fetched.notes:
        tell(note)
    tell(f"Wrote {count(fetched.reviews, 'review')} of {count(fetched.products, 'product')} to {output}.")
    tell(f"Next: worthit rank {argument(output)}")
