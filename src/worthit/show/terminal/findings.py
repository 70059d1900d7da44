"""Findings, drawn for the terminal."""

from worthit.answer.findings.findings import Finding, Findings, sections
from worthit.answer.findings.wording import share_text
from worthit.show.terminal.sheet import BAD, GOOD, NOTE, QUIET, Sheet

SHOWN = 10  # of each side


def draw_findings(found: Findings, top: int | None = None) -> Sheet:
    sheet = Sheet()
    sheet.line((found.label, "bold"))
    sheet.line(found.summary)
    list_findings(sheet, found.findings, top or SHOWN, "--top N lists more.")
    if found.findings:
        sheet.line()
        sheet.line((found.legend, QUIET))
    return sheet


def list_findings(sheet: Sheet, findings: list[Finding], top: int, hint: str) -> None:
    """`hint` says how to see those past the `top` of each side. Every hazard is listed."""
    width = max((len(f"{finding.reviews:,}") for finding in findings), default=0)
    for heading, listed in sections(findings).items():
        sheet.heading(heading)
        shown = listed if listed[0].hazard else listed[:top]
        for finding in shown:
            _finding(sheet, finding, width)
        if rest := len(listed) - len(shown):
            sheet.line((f"And {rest:,} more. {hint}", QUIET), lead="  ")


def _finding(sheet: Sheet, finding: Finding, width: int) -> None:
    lead = f"  {finding.reviews:>{width},} {share_text(finding.share):>4}  "
    others = "" if finding.others is None else f"  others {share_text(finding.others)}"
    sheet.line((finding.text, GOOD if finding.side == "praise" else BAD), (others, QUIET), lead=lead)
    if finding.notes:
        sheet.line((" · ".join(finding.notes), NOTE), lead=" " * len(lead))
    for quote in finding.quotes:
        sheet.quote(quote, indent=len(lead) - 2, signed=False)
