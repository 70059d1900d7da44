"""Agreement with experts, drawn for the terminal."""

from worthit.answer.evaluation import Evaluation, agreement
from worthit.answer.figures import NONE, Row, percent
from worthit.show.terminal.sheet import NOTE, QUIET, Line, Sheet
from worthit.wording import shorten


def draw_evaluation(evaluation: Evaluation) -> Sheet:
    sheet, rows = Sheet(), evaluation.rankings
    sheet.line(("Agreement with the experts", "bold"))
    sheet.line()
    header = ("Ranked by", ">Products", ">Top 10%", ">Top 20%", "Spearman (90% interval)")
    sheet.table(header, [_line(row) for row in rows])
    _bands(sheet, rows)
    if unknown := evaluation.unknown:
        sheet.line()
        listed = shorten(", ".join(unknown), 200)
        sheet.line(
            (f"Left out {len(unknown):,} of the experts' products, which fit no one product here: {listed}", NOTE)
        )
    sheet.line()
    meaning = (
        "Top 10% is the share of a ranking's top tenth that the experts also pick, averaged over price bands. "
        "Spearman is 1 for the experts' own order, and 0 for no relation."
    )
    sheet.line((meaning, QUIET))
    return sheet


def _line(row: Row) -> Line:
    name = row["ranking"].replace("_", " ")
    return Line([name, f"{row['products']:,}", percent(row["top10"]), percent(row["top20"]), agreement(row)])


def _bands(sheet: Sheet, rows: list[Row]) -> None:
    bands: dict[str, dict[str, str]] = {}
    for row in rows:
        for band in row["bands"] or ():
            cell = f"{percent(band['top10'])} / {percent(band['top20'])}"
            bands.setdefault(band["band"] or "no price", {})[row["ranking"]] = cell
    if len(bands) > 1:
        names = [row["ranking"] for row in rows]
        sheet.heading("In each price band, top 10% / top 20%")
        cells = [Line([band, *(found.get(name, NONE) for name in names)]) for band, found in bands.items()]
        sheet.table(["Band", *(f">{name.replace('_', ' ')}" for name in names)], cells)
