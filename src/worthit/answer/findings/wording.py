"""Findings in words: a summary that can be pasted into a mail, and the notes beside each one."""

from worthit.answer.figures import Row, months
from worthit.mine.points.run import LEAST_REVIEWS
from worthit.wording import count, shorten

SUMMED_UP = 3  # findings of each kind
SEGMENTS = 3  # that a note names
LONGEST_VALUE = 70  # characters of a segment's name
WEEKS_IN_MONTH = 52 / 12


def share_text(share: float | None) -> str:
    """A finding that some reviews make is never 0%."""
    return "" if share is None else "<1%" if 0 < share <= 0.005 else f"{share:.0%}"


def summary_of(findings: list[Row], reviews: int) -> str:
    """It holds only findings and their counts. They come commonest first.

    Titles stand without quotation marks, because most are not a reviewer's own words.
    """
    if not findings:
        return (
            f"There are no findings in {count(reviews, 'review')}: "
            f"a finding needs {LEAST_REVIEWS} reviews that make the same specific point."
        )
    kinds = {
        "Reported hazards": [row for row in findings if row["hazard"]],
        "Most praised": [row for row in findings if row["side"] == "praise"],
        "Commonest complaints": [row for row in findings if row["side"] == "complaint" and not row["hazard"]],
    }
    sentences = [f"From {count(reviews, 'review')}."]
    for opening, rows in kinds.items():
        counts = [(row["text"], row["reviews"]) for row in rows[:SUMMED_UP]]
        items = [f"{text} ({count(number, 'review')}, {share_text(number / reviews)})" for text, number in counts]
        sentences += [f"{opening}: {'; '.join(items)}."] if items else []
    for side in ("praise", "complaint"):
        if not any(row["side"] == side for row in findings):
            sentences.append(f"No {side} is shared by {LEAST_REVIEWS} reviews.")
    return " ".join(sentences)


def legend_of(reviews: int, left_out: int, other_reviews: int, even_split: str | None) -> str:
    """`even_split` is a column that was asked for, and in which no segment stands out."""
    legend = f"Counts are of reviews, and shares are of {reviews:,}."
    legend += f" Left out: {count(left_out, 'review')} in a burst of unverified praise." if left_out else ""
    legend += f" “Others” is the share in {count(other_reviews, 'review')} of other products." if other_reviews else ""
    return legend + (f" No finding differs by {even_split} beyond chance." if even_split else "")


def notes_on(finding: Row, split: str | None) -> list[str]:
    marks = {"commoner": "commoner than in other products", "shop": "about the shop"}
    notes = [note for key, note in marks.items() if finding[key]]
    if finding["after_months"] is not None:
        notes.append(f"typically after {_time(finding['after_months'])}")
    if change := finding["change"]:
        before, after, when = change["before"], change["after"], months(change["date"], change["date"])
        if not before:
            notes.append(f"began in {when}, and is in {share_text(after)} since")
        elif not after:
            notes.append(f"ended in {when}, and was in {share_text(before)} before")
        else:
            notes.append(
                f"{'rose' if after > before else 'fell'} from {share_text(before)} to {share_text(after)} in {when}"
            )
    return notes + segment_notes(finding["segments"], split)


def segment_notes(segments: list[Row], column: str | None) -> list[str]:
    return [
        f"{share_text(row['share'])} where {column} is {shorten(row['value'], LONGEST_VALUE)}, "
        f"against {share_text(row['rest'])}"
        for row in segments[:SEGMENTS]
    ]


def _time(in_months: float) -> str:
    weeks = in_months * WEEKS_IN_MONTH
    if weeks < 0.75:
        return "a few days"
    if in_months < 1:
        return count(round(weeks), "week")
    return count(round(in_months), "month") if in_months < 24 else count(round(in_months / 12), "year")
