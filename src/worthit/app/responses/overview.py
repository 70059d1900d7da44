"""What the page draws at once."""

from typing import Literal

from pydantic import Field

from worthit.app.requests import Strict


class PickPhrase(Strict):
    text: str
    feature: str | None = None
    finding: str | None = None
    side: str | None = None


class PickCard(Strict):
    product: str
    titles: list[str]
    why: list[PickPhrase]
    quoted: str = Field(description="The feature whose praise the card quotes.")


class NeedPhrase(Strict):
    text: str
    reviews: int


class NeedMeaning(Strict):
    name: str = Field(description="Its feature's.")
    about: str
    positive: int
    negative: int
    phrases: list[NeedPhrase] = Field(description="The commonest that matched.")


class Scored(Strict):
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


class Note(Strict):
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
    features: list[Note]
    flags: list[Note]


class ProductRow(Scored):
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


class FeatureColumn(Strict):
    name: str
    heading: str = Field(description="Its name in a table that also has the price itself.")
    importance: float
    average: float | None
    terms: list[str]
    shop: bool = Field(description="It is the shop's part, and not the product's.")
    place: int = Field(description="In an order that no weight or filter changes.")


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


class Labelled(Strict):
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
    sections: dict[str, bool] = Field(description="Whether each has enough in it to be shown.")
    needs: list[NeedMeaning]
    picks: list[PickCard]
    caveat: str
    method: str
    by: str
    banded: bool
    order: str
    weights: dict[str, float]
    scale: Scale
    average: float
    total: int
    unfiltered: int = Field(description="The products that have reviews, whether or not they are ranked.")
    excluded: list[Labelled]
    groups: dict[str, str] = Field(description="The heading of each group of products that are set apart.")
    markets: list[str]
    prices: list[Prices]
    not_charted: str
    flags: dict[str, str]
    features: list[FeatureColumn]
    products: list[ProductRow]
    contests: list[Contest] = Field(description="Each pair once, the winner first.")
    contenders: list[str] = Field(description="The products in any contest, the most compared first.")
    league: list[LeagueRow]
    stand_ins: dict[str, str] = Field(description="For listings of one model, the one that its contests are under.")
    others: list[Labelled] = Field(description="Rivals that aren't among the products, and families of models.")
    reading: str
    notes: list[str]
