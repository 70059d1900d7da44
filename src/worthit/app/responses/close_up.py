"""What the page asks for later: a product's details and findings, who is ahead, and quotes."""

import datetime
from typing import Literal

from pydantic import Field

from worthit.app.requests import Strict
from worthit.app.responses.overview import Scored


class ShownQuote(Strict):
    words: tuple[str, str, str] = Field(description="The text before the term, the term, and the text after it.")
    product: str
    rating: float | None
    date: datetime.date | None
    caption: str


class ShownQuotes(Strict):
    total: int
    quotes: list[ShownQuote]


class ScorePart(Strict):
    label: str
    feature: str | None
    amount: float


class Step(Strict):
    label: str
    feature: str | None
    start: float
    end: float
    text: str
    total: bool


class Fix(Strict):
    feature: str
    score: float
    rivals: float | None
    complaints: int
    trend: str | None
    text: str = Field(description="What follows the number of complaints.")


class TrendPeriod(Scored):
    period: datetime.date
    label: str
    scored: bool
    text: str
    reviews: int


class Discount(Strict):
    reason: str
    reviews: int


class Verdicts(Strict):
    """Each is `ahead`, `behind`, `tie`, or `unknown` where either product shows no score."""

    overall: str
    features: list[str] = Field(description="In the order of the overview's features.")


class Details(Strict):
    standing: str
    steps: list[Step] = Field(description="The parts as people see them, from where they start to the score.")
    parts: list[ScorePart] = Field(description="The amounts add up to the score.")
    fixes: list[Fix]
    trend: list[TrendPeriod]
    discounted: int
    discounts: list[Discount]


class FindingBar(Strict):
    text: str
    side: Literal["positive", "negative"]
    hazard: bool
    share: float
    others: float | None
    figures: str
    others_figure: str
    notes: list[str]
    counts: list[list[int]] = Field(description="For each way to divide the reviews, its reviews in each group.")


class FindingSection(Strict):
    heading: str
    findings: list[FindingBar]


class ReviewGroup(Strict):
    label: str
    reviews: int


class WayToDivide(Strict):
    column: str | None = Field(description="Null for time.")
    groups: list[ReviewGroup]


class CostlyComplaint(Strict):
    text: str
    why: str


class ProductFindings(Strict):
    summary: str
    legend: str
    sections: list[FindingSection]
    ways: list[WayToDivide]
    fix_first: list[CostlyComplaint]
