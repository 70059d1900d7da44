"""Two products side by side, drawn for the terminal."""

from itertools import groupby

from worthit.answer.captions import beside_the_facts
from worthit.answer.comparison import Comparison
from worthit.answer.figures import Row
from worthit.answer.findings.wording import share_text
from worthit.show.terminal.sheet import BAD, GOOD, QUIET, TONES, Line, Piece, Sheet
from worthit.wording import count

DIFFERENCES = 12
LEADERS: dict[str, Piece] = {"ahead": ("A", "bold"), "behind": ("B", "bold"), "tie": ("tie", QUIET), "unknown": ""}


def draw_comparison(both: Comparison) -> Sheet:
    sheet, pair = Sheet(), {"A": both.first, "B": both.second}
    for letter, product in pair.items():
        sheet.line((product["label"], "bold"), lead=(f"{letter}  ", "bold"))
        if product["name"] and product["name"] != product["label"]:
            sheet.line((product["name"], QUIET), lead="   ")
        for flag in product["shown"]["flags"]:
            sheet.line((flag["text"], TONES[flag["tone"]]), lead="   ")
    sheet.line()
    sheet.line((both.conclusion, "bold"))
    sheet.line()
    sheet.table(["", ">A", ">B", "Ahead"], _lines(both))
    _differences(sheet, both)
    _tried_both(sheet, both)
    _switches(sheet, both, {product["product_id"]: letter for letter, product in pair.items()})
    return sheet


def _differences(sheet: Sheet, both: Comparison) -> None:
    sheet.heading("What sets them apart")
    if not both.differences:
        sheet.line("No complaint or praise is clearly commoner in one than in the other.", lead="  ")
        return
    lines = []
    for row in both.differences[:DIFFERENCES]:
        against = "!" if row["hazard"] else "−"
        sign, style = ("+", GOOD) if row["side"] == "praise" else (against, BAD)
        shares = [f"{row[which]['reviews']:,} ({share_text(row[which]['share'])})" for which in ("first", "second")]
        lines.append(Line([(f"{sign} {row['text']}", style), *shares]))
    sheet.table(["", ">Reviews of A", ">Reviews of B"], lines)


def _switches(sheet: Sheet, both: Comparison, letters: dict[str, str]) -> None:
    for (left, chosen), rows in groupby(both.switches, lambda row: (letters[row["left"]], letters[row["chosen"]])):
        sheet.heading(f"Why people prefer {chosen} to {left}")
        for row in rows:
            letter, style = (chosen, GOOD) if row["side"] == "praise" else (left, BAD)
            sheet.line((row["text"], style), f" ({count(row['reviews'], 'review')} of {letter})", lead="  ")


def _lines(both: Comparison) -> list[Line]:
    pair = both.first, both.second
    lines = [Line(["Score", *map(_score, pair), LEADERS[both.verdict]])]
    for key in ("price", "stars", "reviews"):
        if any(product[key] is not None for product in pair):
            lines.append(Line([key.title(), *(product["shown"][key] for product in pair), ""]))
    for row in both.features:
        if not (row["first"]["few"] and row["second"]["few"]):
            scores = _score(row["first"]), _score(row["second"])
            lines.append(Line([beside_the_facts(row["feature"]), *scores, LEADERS[row["verdict"]]]))
    return lines


def _score(row: Row) -> Piece:
    return row["shown"]["text"], QUIET if row.get("few") else ""


def _tried_both(sheet: Sheet, both: Comparison) -> None:
    sheet.heading("People who tried both")
    letters = {key: letter for letter, listings in zip("AB", both.listings, strict=True) for key in listings}
    sides = {"better": ("for A", both.wins), "worse": ("for B", both.losses), "equal": ("for neither", both.ties)}
    compared = both.wins + both.losses + both.ties
    if not compared:
        sheet.line("No review of one clearly compares it with the other.", lead="  ")
    for side, (words, reviews) in sides.items():
        if reviews:
            sheet.line(f"{count(reviews, 'review')} {words}", lead="  ")
        for quote in both.quotes:
            if quote.side == side:
                sheet.quote(quote, source=f"review of {letters[quote.product_id]}", signed=False)
    if compared and any(len(listings) > 1 for listings in both.listings):
        sheet.line(("These count every listing of the two models.", QUIET), lead="  ")
    for family in both.families:
        letter = "A" if family["product_id"] == both.first["product_id"] else "B"
        record = f"won {family['wins']:,}, lost {family['losses']:,}, tied {family['ties']:,}"
        sheet.line(f"{letter} against {family['label']}: {record}", lead="  ")
        for quote in family["quotes"]:
            sheet.quote(quote, source=f"review of {letter}", signed=False)
