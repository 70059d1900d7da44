"""A ranking in whichever format is asked for. Jinja and Rich are imported only for the formats that need them."""

from collections.abc import Iterable
from pathlib import Path

from worthit.answer.ranked import Ranked
from worthit.show.export.endings import RANKING
from worthit.show.export.files import format_of, replacing
from worthit.show.export.json_and_csv import ranking_csv, ranking_json
from worthit.tables import Progress, no_progress


def ranking_bytes(
    ranking: Ranked, format: str, top: int | None = None, progress: Progress = no_progress
) -> Iterable[bytes]:
    """The ranking as `table`, `json`, `csv` or `html`."""
    if format == "json":
        return ranking_json(ranking, top)
    if format == "csv":
        return ranking_csv(ranking, top)
    if format == "html":
        from worthit.show.page.render import report

        return [report(ranking, progress).encode()]
    from worthit.show.terminal.table import draw_ranking

    return [draw_ranking(ranking, top).plain().encode()]


def save_ranking(ranking: Ranked, path: Path, top: int | None = None) -> None:
    format = format_of(path, RANKING)
    with replacing(path, ranking.corpus.files) as file:
        file.writelines(ranking_bytes(ranking, format, top))
