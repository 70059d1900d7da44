"""The answer to a need, drawn for the terminal."""

from worthit.answer.need import Need
from worthit.show.terminal.findings import list_findings
from worthit.show.terminal.sheet import QUIET, Sheet

SHOWN = 5  # products


def draw_need(need: Need, top: int | None = None) -> Sheet:
    sheet = Sheet()
    sheet.line((f"“{need.text}”", "bold"))
    sheet.line(need.summary)
    if need.phrases:
        sheet.line(" · ".join(f"“{row['text']}” ({row['reviews']:,})" for row in need.phrases), lead="Taken to mean: ")
    shown = need.products[: top or SHOWN]
    for row in shown:
        sheet.line()
        sheet.line((row["label"], "bold"), lead=f"{row['place'] or '':>2}  ")
        sheet.line(" · ".join(filter(None, (row["shown"]["score"], row["shown"]["counts"]))), lead="    ")
        for quote in row["quotes"]:
            sheet.quote(quote, indent=4)
    if rest := len(need.products) - len(shown):
        sheet.line()
        sheet.line((f"And {rest:,} more. --top N lists them.", QUIET), lead="    ")
    list_findings(sheet, need.findings, top or SHOWN, "--top N lists more.")
    if need.legend:
        sheet.line()
        sheet.line((need.legend, QUIET))
    return sheet
