"""The commands that rank."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import worthit
from worthit.cli import options as shared
from worthit.cli.console import Output, argument, progress, summarise, tell
from worthit.errors import WorthitError
from worthit.show.export import endings
from worthit.show.export.files import replacing

if TYPE_CHECKING:
    from worthit.api.pipeline import Answer
    from worthit.api.ranking import Ranking

COPIED = "The sample is copied. Try:"
NOT_COPIED = "To try more, copy the sample to a folder:\n  worthit demo --copy sample"
NEXT = """
{opening}
  worthit explain {folder} --product "Lumora"
  worthit findings {folder} --product "Lumora"
  worthit ask "comfortable on a long flight" {folder}
  worthit compare {folder} --product "Halden" --product "Pipit"
  worthit rank {folder} --weight battery=3 --price 0-150
  worthit rank {folder} -o report.html
  worthit serve {folder}
Then point `worthit rank` at your own file or folder of reviews."""


@shared.command
@click.option("--copy", metavar="DIR", type=shared.PATH, help="Also put the sample's two files in this folder.")
@shared.output(endings.RANKING)
@shared.together(shared.top, shared.scoring, shared.selecting, shared.mining)
def demo(copy: Path | None, top: int | None, **options: Any) -> None:
    """Rank a small made-up sample, and show what to try next."""
    output = Output(options, (), endings.RANKING)
    with progress() as report:
        ranking = worthit.demo(progress=report, **options)
    if copy:
        _copy_sample(copy)
    tell("This sample is made up: its brands, products and reviews are all invented.")
    _show(ranking, output, top)
    tell(NEXT.format(opening=COPIED if copy else NOT_COPIED, folder=argument(copy or Path("sample"))))


@shared.command
@shared.files
@shared.output(endings.RANKING)
@shared.together(shared.top, shared.ranking)
def rank(files: tuple[str, ...], top: int | None, **options: Any) -> None:
    """Rank products by what their reviews say.

    FILE is a file of reviews or products, a folder of them, or - for standard input.
    """
    output = Output(options, files, endings.RANKING)
    ranking = _ranked(files, options, "scores" if output.format == "csv" else "picks")
    summarise(ranking.summary)
    _show(ranking, output, top)


@shared.command
@shared.files
@click.option("--product", metavar="P", help="An id, or part of a name. By default, all the products together.")
@click.option("--split", metavar="COLUMN", help="Say for which values of this column a finding is commoner.")
@click.option("--quotes", metavar="N", type=click.IntRange(0), help="Quotes for each finding. A page has them all.")
@click.option(
    "--top", metavar="N", type=click.IntRange(1), help="How many of each side the table lists; 10 by default."
)
@shared.output(endings.RANKING)
@shared.together(shared.selecting, shared.reading, shared.mining)
def findings(
    files: tuple[str, ...], product: str | None, split: str | None, quotes: int | None, top: int | None, **options: Any
) -> None:
    """Say what exactly is good and bad, and how often."""
    output = Output(options, files, endings.RANKING)
    ranking = _ranked(files, options, "findings")
    if quotes is None and output.format != "html":
        quotes = 1 if output.format == "table" else 2
    found = ranking.findings(product, split=split, quotes=quotes)
    summarise(ranking.summary)
    if output.format == "table":
        from worthit.show.terminal.findings import draw_findings

        output.draw(draw_findings(found, top), ranking.corpus.files)
    else:
        from worthit.show.findings_file import findings_bytes

        output.write(findings_bytes(ranking, found, str(output.format)), ranking.corpus.files)


@shared.command
@shared.files
@click.option("--product", metavar="P", help="An id, or part of a name. The only product needs none.")
@click.option("--quotes", metavar="N", type=click.IntRange(0, 20), default=1, help="Quotes on each side of a point.")
@shared.output(endings.ANSWER)
@shared.ranking
def explain(files: tuple[str, ...], product: str | None, quotes: int, **options: Any) -> None:
    """Sum one product up, and take its score apart."""
    output = Output(options, files, endings.ANSWER)
    ranking = _ranked(files, options, "findings")
    why = ranking.explain(product, quotes=quotes)
    from worthit.show.terminal.explanation import draw_explanation

    _answer(ranking, output, asdict(why) if output.format == "json" else draw_explanation(why))


@shared.command
@shared.files
@click.option("--product", "pair", metavar="P", multiple=True, help="An id, or part of a name. Give it twice.")
@click.option("--quotes", metavar="N", type=click.IntRange(0, 20), default=3, help="Quotes in favour of each.")
@shared.output(endings.ANSWER)
@shared.ranking
def compare(files: tuple[str, ...], pair: tuple[str, ...], quotes: int, **options: Any) -> None:
    """Set two products side by side."""
    if len(pair) != 2:
        raise WorthitError(f"compare takes two products, not {len(pair)}: --product P --product Q.")
    output = Output(options, files, endings.ANSWER)
    ranking = _ranked(files, options, "findings")
    both = ranking.compare(*pair, quotes=quotes)
    from worthit.show.terminal.comparison import draw_comparison

    _answer(ranking, output, asdict(both) if output.format == "json" else draw_comparison(both))


@shared.command
@click.argument("text")
@shared.files
@click.option("--quotes", metavar="N", type=click.IntRange(0, 20), default=1, help="Quotes on each side.")
@click.option("--top", metavar="N", type=click.IntRange(1), help="How many products the table lists; 5 by default.")
@shared.output(endings.ANSWER)
@shared.together(shared.selecting, shared.reading, shared.mining)
def ask(text: str, files: tuple[str, ...], quotes: int, top: int | None, **options: Any) -> None:
    """Order the products on a need in your own words.

    TEXT is a wish or a question, in quotes: "good for thick curly hair", "is it loud?".
    """
    from worthit.answer.need import need_of
    from worthit.api.ranking import on_need_alone
    from worthit.mine.needs.wording import checked_need
    from worthit.show.terminal.need import SHOWN, draw_need

    output, text = Output(options, files, endings.ANSWER), checked_need(text, "ask")
    ranking = _ranked(files, options, "need")
    need = need_of(on_need_alone(ranking, text), text, quotes, None if output.format == "json" else top or SHOWN)
    _answer(ranking, output, asdict(need) if output.format == "json" else draw_need(need, top))


@shared.command
@shared.files
@click.option("--experts", metavar="FILE", type=shared.PATH, required=True, help="Their picks, or their scores.")
@shared.output(endings.ANSWER)
@shared.together(shared.selecting, shared.reading, shared.mining)
def evaluate(files: tuple[str, ...], experts: Path, **options: Any) -> None:
    """Measure each method against experts' picks or scores."""
    from worthit.read import read_experts
    from worthit.show.terminal.evaluation import draw_evaluation

    output = Output(options, (*files, experts), endings.ANSWER)
    theirs = {"score": options["columns"].pop("score")} if "score" in options["columns"] else None
    listed = read_experts(experts, columns=theirs, decimal=options["decimal"])
    ranking = _ranked(files, options, "scores")
    results = ranking.evaluate(listed)
    _answer(ranking, output, asdict(results) if output.format == "json" else draw_evaluation(results))


def _ranked(files: tuple[str, ...], options: dict[str, Any], answer: "Answer") -> "Ranking":
    with progress() as report:
        from worthit.api import pipeline

        return pipeline.rank_for(answer, files, progress=report, **options)


def _show(ranking: "Ranking", output: Output, top: int | None) -> None:
    if output.format == "table":
        from worthit.show.terminal.table import draw_ranking

        output.draw(draw_ranking(ranking, top), ranking.corpus.files)
    else:
        from worthit.show.ranking_file import ranking_bytes

        with progress() as report:
            chunks = ranking_bytes(ranking, str(output.format), top, report)
        output.write(chunks, ranking.corpus.files)


def _answer(ranking: "Ranking", output: Output, answer: Any) -> None:
    from worthit.show.export.formats import to_json

    summarise(ranking.summary)
    if output.format == "json":
        output.write([f"{to_json(answer, indent=1)}\n".encode()], ranking.corpus.files)
    else:
        output.draw(answer, ranking.corpus.files)


def _copy_sample(folder: Path) -> None:
    from worthit.api.pipeline import SAMPLE

    copies = {folder / path.name: path.read_bytes() for path in SAMPLE.glob("*.csv")}
    for target, content in copies.items():
        if target.exists() and target.read_bytes() != content:
            raise WorthitError(f"{target} is there already, with other contents. Give --copy another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for target, content in copies.items():
        with replacing(target) as file:
            file.write(content)
