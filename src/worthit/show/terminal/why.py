"""An explanation and a comparison, drawn for the terminal."""

from itertools import accumulate, pairwise
from typing import Any

from worthit.answer.explanation import LISTED, Comparison, Explanation
from worthit.answer.figures import money, odds, percent, points, scored, stars
from worthit.score.flags import FLAGS
from worthit.score.methods.registry import method_named
from worthit.show.terminal.sheet import BAD, GOOD, NOTE, QUIET, Piece, Row, Sheet
from worthit.wording import count, shorten

BAR = 20  # characters


def draw_explanation(why: Explanation) -> Sheet:
    sheet = Sheet()
    for section in (_standing, _parts, _features, _words, _rivals, _fixes, _trend, _discounts):
        section(sheet, why)
    sheet.line()
    brackets = " In brackets is where a score lies with 90% chance." if why.product["low"] is not None else ""
    sheet.line((method_named(why.method).meaning + brackets, QUIET))
    return sheet


def draw_comparison(both: Comparison) -> Sheet:
    sheet, method = Sheet(), both.method
    pair = {"A": both.first, "B": both.second}
    letters = {product["product_id"]: letter for letter, product in pair.items()}
    for letter, product in pair.items():
        sheet.line((product["label"], "bold"), lead=(f"{letter}  ", "bold"))
        if product["flags"]:
            sheet.line((" · ".join(FLAGS[flag] for flag in product["flags"]), NOTE), lead="   ")
    sheet.line()
    scoreless = None in (both.first["score"], both.second["score"])
    if scoreless:
        sheet.line(("They can't be ordered: it takes a score for each.", "bold"))
    elif both.ahead is None:
        chance = "" if both.chance is None else f" The chance that A is really ahead is {odds(both.chance)}."
        sheet.line(("It's a tie.", "bold"), chance)
    else:
        chance = (
            ""
            if both.chance is None
            else f" The chance that it is really the better: {odds(max(both.chance, 1 - both.chance))}."
        )
        sheet.line((f"{letters[both.ahead]} is ahead.", "bold"), chance)

    def leader(ahead: str | None) -> Piece:
        return ("tie", QUIET) if ahead is None else (letters[ahead], "bold")

    sides = pair.values()
    rows = [Row(["Score", *(scored(product, method) for product in sides), "" if scoreless else leader(both.ahead)])]
    if any(product["price"] is not None for product in sides):
        rows.append(Row(["Price", *(money(product["price"], product["currency"]) for product in sides), ""]))
    if any(product["stars"] is not None for product in sides):
        rows.append(Row(["Stars", *(stars(product["stars"]) for product in sides), ""]))
    rows.append(Row(["Reviews", *(f"{product['reviews']:,}" for product in sides), ""]))
    for row in both.features:
        ours, theirs = row["first"], row["second"]
        if not (ours["few"] and theirs["few"]):
            verdict = "" if ours["few"] or theirs["few"] or ours["score"] is None else leader(row["ahead"])
            rows.append(Row([row["feature"], _cell(ours, method), _cell(theirs, method), verdict]))
    sheet.line()
    sheet.table(["", ">A", ">B", "Ahead"], rows)
    sheet.heading("People who tried both")
    if not both.quotes:
        sheet.line("No review of one compares it with the other.", lead="  ")
    verdicts = {"better": ("for A", both.wins), "worse": ("for B", both.losses), "equal": ("for neither", both.ties)}
    for side, (verdict, reviews) in verdicts.items():
        quotes = [quote for quote in both.quotes if quote.side == side]
        if reviews:
            sheet.line(f"{count(reviews, 'review')} {verdict}", lead="  ")
            for quote in quotes:
                sheet.quote(quote, source=f"review of {letters[quote.product_id]}", signed=False)
    return sheet


def _cell(feature: dict[str, Any], method: str) -> Piece:
    if feature["few"]:
        return scored(feature, method), QUIET
    if feature["score"] is None:
        return f"{feature['positive']:,} for, {feature['negative']:,} against"
    return scored(feature, method)


def _standing(sheet: Sheet, why: Explanation) -> None:
    product = why.product
    sheet.line((product["label"], "bold"), (f"  {product['product_id']}" if product["name"] else "", QUIET))
    facts = [f"#{product['rank']:,} of {why.among:,}", f"score {scored(product, why.method)}"]
    facts += [money(product["price"], product["currency"])] if product["price"] is not None else []
    facts += [f"{stars(product['stars'])} stars"] if product["stars"] is not None else []
    sheet.line(" · ".join([*facts, count(product["reviews"], "review")]))
    for flag in why.flags:
        sheet.line((flag[0].upper() + flag[1:] + ".", NOTE))
    for other in why.neighbours:
        above = other["score"] is not None and (product["score"] is None or other["score"] > product["score"])
        relation = "Tied with" if other["tie"] else "Scores below" if above else "Scores above"
        chance = "" if other["chance"] is None else f" (chance of being ahead: {odds(other['chance'])})"
        sheet.line(f"{relation} #{other['rank']:,} {shorten(other['label'], 30)}", (chance, QUIET))


def _parts(sheet: Sheet, why: Explanation) -> None:
    if len(why.parts) < 2 or any(part["amount"] is None for part in why.parts):
        return
    factor, decimals = method_named(why.method).factor, max(method_named(why.method).decimals, 1)
    # Rounding the running total, and not each part, keeps the printed parts adding up.
    totals = [round(total * factor, decimals) for total in accumulate(part["amount"] for part in why.parts)]
    steps = [after - before for before, after in pairwise(totals)]
    largest = max(map(abs, steps)) or 1
    rows = [Row([why.parts[0]["label"], f"{totals[0]:.{decimals}f}", ""])]
    for part, step in zip(why.parts[1:], steps, strict=True):
        if step:
            bar = ("+" if step > 0 else "−") * round(BAR * abs(step) / largest)
            rows.append(Row([part["label"], f"{step:+.{decimals}f}", (bar, GOOD if step > 0 else BAD)]))
    sheet.heading("How the score adds up")
    sheet.table(["", ">", ""], [*rows, Row([("Score", "bold"), (f"{totals[-1]:.{decimals}f}", "bold"), ""])])


def _features(sheet: Sheet, why: Explanation) -> None:
    if not why.features:
        return
    sheet.heading("Features, the most important first")
    rows = []
    for row in why.features:
        if not row["few"]:
            low, high, average = row["low"], row["high"], row["average"]
            clear = low is not None and average is not None
            verdict: Piece = (
                ("better", GOOD) if clear and low > average else ("worse", BAD) if clear and high < average else ""
            )
            figures = [
                scored(row, why.method),
                points(average, why.method),
                f"{row['positive']:,}",
                f"{row['negative']:,}",
            ]
            rows.append(Row([row["feature"], percent(row["importance"]), *figures, verdict]))
    if rows:
        sheet.table(["", ">Matters", ">Score", ">Category", ">Praise", ">Complain", ""], rows)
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
    if not why.rivals:
        return
    sheet.heading("Against rivals")
    for rival in why.rivals[:LISTED]:
        record = f"won {rival['wins']:,}, lost {rival['losses']:,}" + (
            f", tied {rival['ties']:,}" if rival["ties"] else ""
        )
        style = GOOD if rival["wins"] > rival["losses"] else BAD if rival["wins"] < rival["losses"] else ""
        sheet.line(f"{shorten(rival['label'], 48)}: ", (record, style), lead="  ")
        for quote in rival["quotes"]:
            sheet.quote(
                quote, indent=4, source="" if quote.product_id == why.product["product_id"] else "the rival's review"
            )
    if rest := why.rivals[LISTED:]:
        wins, losses = (sum(rival[key] for rival in rest) for key in ("wins", "losses"))
        sheet.line(f"{count(len(rest), 'other')}: won {wins:,}, lost {losses:,}", lead="  ")


def _fixes(sheet: Sheet, why: Explanation) -> None:
    if why.fixes:
        sheet.heading("What its maker should fix first")
        scale = "evidence" if why.features[0]["score"] is None else why.method
        rows = [
            Row(
                [
                    fix["feature"],
                    *(points(fix[key], scale) for key in ("score", "rivals")),
                    f"{fix['complaints']:,}",
                    fix["trend"] or "",
                ]
            )
            for fix in why.fixes[:3]
        ]
        trended = any(fix["trend"] for fix in why.fixes[:3])
        sheet.table(["", ">Score", ">Rivals", ">Complaints", "Trend" if trended else ""], rows)
    if why.stray_complaints:
        sheet.heading("Frequent complaints that fit no feature")
    for stray in why.stray_complaints:
        sheet.line(f"{stray['term']}: {count(stray['complaints'], 'review')}", lead="  ")
        for quote in stray["quotes"]:
            sheet.quote(quote, indent=4)


def _trend(sheet: Sheet, why: Explanation) -> None:
    if len(why.trend) > 1:
        sheet.heading("Over time")
        rows = [Row([f"{row['period']:%b %Y}", scored(row, "evidence"), f"{row['reviews']:,}"]) for row in why.trend]
        sheet.table(["From", ">Opinion", ">Reviews"], rows)


def _discounts(sheet: Sheet, why: Explanation) -> None:
    if why.discounted:
        sheet.heading(f"Reviews that count for less: {why.discounted:,} of {why.product['reviews']:,}")
    for discount in why.discounts:
        sheet.line(f"{discount['reviews']:,} discounted, because {discount['reason']}", lead="  ")
        for quote in discount["quotes"]:
            sheet.quote(quote, signed=False)
