"""The commands that show one stage's work, in a form that can be edited and passed back."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from worthit.cli import options as shared
from worthit.cli.console import Output, progress, summarise
from worthit.show.export import endings

if TYPE_CHECKING:
    from worthit.api.study import Study
    from worthit.tables import Corpus

_force = click.option("--force", is_flag=True, help="Replace the output file even if it was edited.")


@shared.command
@shared.files
@click.option(
    "--wordnet", metavar="DIR", type=shared.PATH, help="Add each feature's opinion words, grown through WordNet."
)
@shared.together(shared.out, _force, shared.reading, shared.mining)
def features(files: tuple[str, ...], wordnet: Path | None, force: bool, **options: Any) -> None:
    """Print the features found, as TOML to edit.

    Pass the edited file back with --features.
    """
    from worthit.cli.editable import write_editable
    from worthit.mine.features.file import dump_features

    output = Output(options, files)
    study = _studied(files, options)
    found = study.features_to_write
    if wordnet:
        from worthit.mine.tag.wordnet import with_opinion_words

        found[: len(study.mined.features)] = with_opinion_words(study.corpus, study.mined, wordnet)
    write_editable(output, dump_features(found).encode(), study.corpus.files, "--features", force)


@shared.command
@shared.files
@shared.together(shared.output(endings.PRODUCTS), _force, shared.reading)
def products(files: tuple[str, ...], force: bool, **options: Any) -> None:
    """Print the products as understood, as CSV to edit.

    Add prices and aliases, or merge products by giving them one parent_id. Pass the file back with --products.
    """
    from worthit.api.pipeline import catalogue
    from worthit.cli.editable import write_editable
    from worthit.show.export.formats import table_bytes

    output = Output(options, files, endings.PRODUCTS)
    corpus = _gathered(files, options | {"need_reviews": False})
    content = b"".join(table_bytes([catalogue(corpus)], str(output.format)))
    write_editable(output, content, corpus.files, "--products", force)


@shared.command
@shared.files
@shared.together(shared.output(endings.REVIEWS), shared.reading)
def read(files: tuple[str, ...], **options: Any) -> None:
    """Print the reviews as understood, as JSON Lines."""
    from worthit.show.export.formats import table_bytes
    from worthit.show.export.understood import review_batches

    output = Output(options, files, endings.REVIEWS)
    corpus = _gathered(files, options)
    output.write(table_bytes(review_batches(corpus), str(output.format)), corpus.files)


@shared.command
@shared.files
@click.option("--as-of", metavar="DATE", help="The day that ages count from, in `reliability`.")
@shared.together(shared.out, shared.reading, shared.mining)
def mine(files: tuple[str, ...], as_of: str | None, **options: Any) -> None:
    """Print each review's opinions and comparisons, as JSON Lines.

    Pass them, or another model's in the same format, back with --opinions.
    """
    from worthit.answer.choices import Choices
    from worthit.mine.opinions_file import write_lines

    options["format"] = "jsonl"
    output = Output(options, files)
    day = Choices.of(as_of=as_of).as_of
    study = _studied(files, options)
    lines = write_lines(study.corpus, study.mined, study.reliability(day))
    output.write(map(str.encode, lines), study.corpus.files)


@shared.command
@click.option("--clear", is_flag=True, help="Remove what was read and mined. That costs only time.")
def cache(clear: bool) -> None:
    """Show or clear the cache of what was read and mined."""
    from worthit.cache.folder import MIB, cache_folder, cache_limit, cache_size, clear_cache

    size = cache_size()
    if clear:
        clear_cache()
        click.echo(f"Cleared {(size - cache_size()) / MIB:,.1f} MiB from {cache_folder()}")
    else:
        click.echo(f"{cache_folder()}\n{size / MIB:,.1f} MiB used, of at most {cache_limit() / MIB:,.0f} MiB")


def _gathered(files: tuple[str, ...], options: dict[str, Any]) -> "Corpus":
    from worthit.answer.summary import summary_of
    from worthit.api.pipeline import gather

    with progress() as report:
        corpus = gather(files, progress=report, **options)
    summarise(summary_of(corpus))
    return corpus


def _studied(files: tuple[str, ...], options: dict[str, Any]) -> "Study":
    from worthit.answer.summary import summary_of, unlinked_rivals
    from worthit.api.pipeline import study

    with progress() as report:
        studied = study(files, progress=report, **options)
    dataset = studied.dataset()
    unlinked = unlinked_rivals(dataset.comparisons, studied.corpus.products)
    summarise(summary_of(studied.corpus, dataset.reviewed, dataset.skipped, unlinked))
    return studied
