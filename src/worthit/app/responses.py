"""What the API gives. These models only describe it for OpenAPI; a test holds the real answers to them."""

import datetime
from typing import Literal

from pydantic import Field

from worthit.app.requests import Reading, Strict, View


class Problem(Strict):
    detail: str


class Upload(Strict):
    source: str


class Layout(Strict):
    files: list[str]
    columns: dict[str, str] = Field(description="Our name for a column: the files'.")
    headers: list[str]


class Study(Strict):
    id: str
    source: str
    options: Reading
    state: Literal["working", "ready", "failed"] = "working"
    stage: str
    done: int
    total: int | None
    problem: str | None = None
    layouts: tuple[Layout, ...] = ()
    notes: tuple[str, ...] = ()


class Start(Strict):
    run: str = Field(description="Every study's id starts with this, until the app is restarted.")
    study: Study | None = Field(description="The files on the command line, if there were any.")
    view: View = Field(description="The options on the command line.")
    blank: View
    upload_limit: int


class Quote(Strict):
    words: tuple[str, str, str] = Field(description="The text before the term, the term, and the text after it.")
    product: str
    rating: float | None
    date: datetime.date | None
    caption: str


class Quotes(Strict):
    total: int
    quotes: list[Quote]


class Phrase(Strict):
    text: str
    feature: str | None = None
    finding: str | None = None
    side: str | None = None


class Pick(Strict):
    product: str
    titles: list[str]
    why: list[Phrase]
    quoted: str = Field(description="The feature whose praise the card quotes.")


class Estimate(Strict):
    score: float | None
    low: float | None
    high: float | None


class Cells(Strict):
    """Each list follows the order of the overview's features."""

    score: list[float | None]
    low: list[float | None]
    high: list[float | None]
    positive: list[int]
    negative: list[int]
    few: list[bool]
    scored: list[bool] = Field(description="Whether people are shown the score, and not only the counts.")
    lead: list[float] = Field(description="From -1 to 1: how far it is better than the other products.")
    text: list[str] = Field(description="The score as it is shown, or the counts.")
    interval: list[str]
    versus: list[str] = Field(description="The lead in words, where it is clear.")


class Remark(Strict):
    text: str
    tone: Literal["good", "bad", "warn", "plain"]
    feature: str | None = None


class Shown(Strict):
    """A product's figures as people see them."""

    score: str = Field(description="The score, or the reviews for and against.")
    interval: str
    text: str
    place: str
    price: str
    band: str
    stars: str
    reviews: str
    value: str
    features: list[Remark]
    flags: list[Remark]


class Product(Estimate):
    id: str
    rank: int
    place: int | None = Field(description="The rank, unless it is set apart.")
    apart: str | None = Field(description="The key of its group, if it is set apart.")
    scored: bool = Field(description="Whether people are shown the score.")
    shown: Shown
    label: str
    name: str | None
    named: bool
    brand: str | None
    band: str | None
    price: float | None
    cost: str = Field(description="The price as it is shown.")
    market: str | None = Field(description="The currency that the price is compared in.")
    value: float | None
    reviews: int
    stars: float | None
    flags: list[str]
    best: str | None
    worst: str | None
    features: Cells | None


class Feature(Strict):
    name: str
    importance: float
    average: float | None
    terms: list[str]


class Contest(Strict):
    product: str
    rival: str
    wins: int
    losses: int
    ties: int


class LeagueCell(Strict):
    wins: int
    losses: int
    ties: int
    lead: float


class LeagueRow(Strict):
    product: str
    cells: list[LeagueCell | None] = Field(description="Against each row's product, or null if they never met.")


class Prices(Strict):
    market: str
    products: list[str] = Field(description="Those that have a price and a score, the cheapest first.")
    frontier: list[str]


class Rival(Strict):
    id: str
    label: str


class Scale(Strict):
    factor: int
    decimals: int
    meaning: str


class Overview(Strict):
    title: str
    basis: str
    legend: str
    picks: list[Pick]
    caveat: str
    method: str
    by: str
    banded: bool
    order: str
    weights: dict[str, float]
    scale: Scale
    average: float
    total: int
    groups: dict[str, str] = Field(description="The heading of each group of products that are set apart.")
    markets: list[str]
    prices: list[Prices]
    not_charted: str
    flags: dict[str, str]
    features: list[Feature]
    products: list[Product]
    contests: list[Contest] = Field(description="Each pair once, the winner first.")
    contenders: list[str] = Field(description="The products in any contest, the most compared first.")
    league: list[LeagueRow]
    stand_ins: dict[str, str] = Field(description="For listings of one model, the one that its contests are under.")
    others: list[Rival] = Field(description="Rivals that aren't among the products, and families of models.")
    reading: str
    notes: list[str]


class Part(Strict):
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


class OtherComplaint(Strict):
    term: str
    complaints: int


class Period(Estimate):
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
    parts: list[Part] = Field(description="The amounts add up to the score.")
    fixes: list[Fix]
    strays: list[OtherComplaint]
    trend: list[Period]
    discounted: int
    discounts: list[Discount]
