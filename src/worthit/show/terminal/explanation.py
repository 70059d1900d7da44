"""An explanation, drawn for the terminal."""

from worthit.answer.explanation import steps
from worthit.answer.explanation.explain import RIVALS, Explanation
from worthit.answer.figures import Row, percent
from worthit.answer.listing.features import FIXES
from worthit.show.terminal.findings import list_findings
from worthit.show.terminal.sheet import BAD, GOOD, QUIET, TONES, Line, Sheet
from worthit.wording import capitalised, count

FINDINGS = 6  # of each side
BAR = 20  # characters in the bar of the largest step


def draw_explanation(why: Explanation) -> Sheet:
    sheet = Sheet()
    for section in (_summary, _findings, _fixes, _standing, _features, _words, _rivals, _trend, _discounts, _steps):
        section(sheet, why)
    sheet.line()
    sheet.line((why.legend, QUIET))
    return sheet


def key_figures(product: Row) -> list[str]:
    shown = product["shown"]
    figures = [f"score {shown['text']}" if product["scored"] else shown["text"]]
    figures += [shown["price"]] if product["price"] is not None else []
    figures += [f"{shown['stars']} stars"] if product["stars"] is not None else []
    return [*figures, count(product["reviews"], "review")]


def _summary(sheet: Sheet, why: Explanation) -> None:
    product = why.product
    after_name = f"  {product['product_id']}" if product["name"] else ""
    sheet.line((product["name"] or product["label"], "bold"), (after_name, QUIET))
    sheet.line(why.summary)


def _findings(sheet: Sheet, why: Explanation) -> None:
    list_findings(sheet, why.findings, FINDINGS, "`worthit findings` lists them.")


def _standing(sheet: Sheet, why: Explanation) -> None:
    product = why.product
    sheet.heading("Its score")
    sheet.line(" · ".join(filter(None, [why.standing, *key_figures(product)])))
    for flag in product["shown"]["flags"]:
        sheet.line((f"{capitalised(flag['text'])}.", TONES[flag["tone"]]))
    if product["apart"] == "accessory":
        sheet.line(("--keep NAME ranks it with the others.", QUIET))
    for other in why.neighbours:
        sheet.line(other["text"])


def _steps(sheet: Sheet, why: Explanation) -> None:
    if not why.steps:
        return
    changes = [step["end"] - step["start"] for step in why.steps]
    largest = max(map(abs, changes)) or 1
    lines = []
    for step, change in zip(why.steps, changes, strict=True):
        bar = ("+" if change > 0 else "−") * round(BAR * abs(change) / largest)
        style = "bold" if step["total"] else ""
        lines.append(Line([(step["label"], style), (step["text"], style), (bar, GOOD if change > 0 else BAD)]))
    sheet.heading("How the score adds up")
    sheet.table(["", ">", ""], lines)
    if any(step["feature"] for step in why.steps):
        sheet.line((steps.MEANING, QUIET), lead="  ")


def _features(sheet: Sheet, why: Explanation) -> None:
    if not why.features:
        return
    sheet.heading("Features, the most important first")
    lines = []
    for row in why.features:
        if not row["few"]:
            shown, counts = row["shown"], [f"{row['positive']:,}", f"{row['negative']:,}"]
            score, average = (shown["text"], shown["average"]) if row["scored"] else ("", "")
            versus = row["versus"] or "", GOOD if row["versus"] == "better" else BAD
            lines.append(Line([row["feature"], percent(row["importance"]), *counts, score, average, versus]))
    if lines:
        header = ["", ">Matters", ">For", ">Against", ">Score"]
        if why.standing:  # the only product has none, and no others to be set against
            header += [">Average", "Than others"]
        sheet.table(header, [Line(line.cells[: len(header)]) for line in lines])
    if few := [row["feature"] for row in why.features if row["few"]]:
        sheet.line((f"Too few mentions: {', '.join(few)}.", QUIET), lead="  ")


def _words(sheet: Sheet, why: Explanation) -> None:
    topics = [("overall", why.praise + why.complaints)]
    topics += [(row["feature"], row["praise"] + row["complaints"]) for row in why.features]
    if any(quotes for _, quotes in topics):
        sheet.heading("What reviewers say")
    for name, quotes in topics:
        if quotes:
            sheet.line(name, lead="  ")
        for quote in quotes:
            sheet.quote(quote, indent=4)


def _rivals(sheet: Sheet, why: Explanation) -> None:
    if not why.rivals and not why.families:
        return
    sheet.heading("Against rivals")
    _records(sheet, why.rivals, "other")
    _records(sheet, why.families, "other line")


def _records(sheet: Sheet, rivals: list[Row], noun: str) -> None:
    for rival in rivals[:RIVALS]:
        wins, losses, ties = rival["wins"], rival["losses"], rival["ties"]
        record = f"won {wins:,}, lost {losses:,}" + (f", tied {ties:,}" if ties else "")
        style = "" if wins == losses else GOOD if wins > losses else BAD
        sheet.line(f"{rival['label']}: ", (record, style), lead="  ")
        for quote in rival["quotes"]:
            is_theirs = quote.product_id in rival["listings"]
            sheet.quote(quote, indent=4, source="the rival's review" if is_theirs else "")
    if rest := rivals[RIVALS:]:
        wins, losses = (sum(rival[key] for rival in rest) for key in ("wins", "losses"))
        sheet.line(f"{count(len(rest), noun)}: won {wins:,}, lost {losses:,}", lead="  ")


def _fixes(sheet: Sheet, why: Explanation) -> None:
    if why.fix_first or why.fixes:
        sheet.heading("What its maker should fix first")
    for fix in why.fix_first[:FIXES]:
        sheet.line((fix["text"], "bold"), f": {fix['why']}", lead="  ")
    if why.fix_first and why.fixes:
        sheet.line(("By feature:", QUIET), lead="  ")
    for fix in why.fixes[:FIXES]:
        sheet.line((fix["feature"], "bold"), f": {count(fix['complaints'], 'complaint')}{fix['text']}", lead="  ")


def _trend(sheet: Sheet, why: Explanation) -> None:
    if len(why.trend) > 1:
        sheet.heading("Over time")
        lines = [Line([row["label"], row["text"], f"{row['reviews']:,}"]) for row in why.trend]
        sheet.table(["", ">Opinion", ">Reviews"], lines)


def _discounts(sheet: Sheet, why: Explanation) -> None:
    if why.discounted:
        sheet.heading(f"Reviews that count for less: {why.discounted:,} of {why.product['reviews']:,}")
    for discount in why.discounts:
        sheet.line(f"{discount['reviews']:,} discounted, because {discount['reason']}", lead="  ")
        for quote in discount["quotes"]:
            sheet.quote(quote, signed=False)
