"""What the API takes. No field names a path: the app reads only what it was given."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from worthit.score.methods.registry import METHODS

Price = Annotated[float, Field(ge=0)] | None


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Reading(Strict):
    """As `--column`, `--dates`, `--decimal`, `--scale` and `--no-merge`."""

    columns: dict[str, str] | None = Field(
        default=None, description="Our name for a column, or `FILE:name` in one file: the file's, or '' for none."
    )
    dates: Literal["day-first", "month-first", "year-first"] | None = None
    decimal: Literal["point", "comma"] | None = None
    scale: float | None = Field(default=None, gt=0)
    merge: bool = True


class Edit(Strict):
    """Renames a feature. Another feature's name merges the two, and null drops it."""

    feature: str
    to: str | None


class View(Strict):
    """The options of `worthit rank`. A method that scores no features ignores their weights and order."""

    method: str = Field(default="evidence", json_schema_extra={"enum": [*METHODS]})
    weights: dict[str, float] = {}
    by: str = "score"
    price: tuple[Price, Price] | None = None
    bands: bool = False
    match: list[str] = []
    exclude: list[str] = []
    keep: list[str] = []
    min_reviews: int = Field(default=1, ge=0, le=10**9)
    group: Literal["brand"] | None = None
    since: str | None = None
    as_of: str | None = None
    needs: tuple[str, ...] = Field(default=(), max_length=20, description="As `--need`. They are added first.")
    edits: tuple[Edit, ...] = Field(default=(), max_length=100, description="Made in order, before the other options.")

    def filters_only(self) -> "View":
        """What decides which reviews count. Findings rest on nothing else, so they outlast the other choices."""
        return View(**self.model_dump(include={"price", "match", "exclude", "min_reviews", "group", "since", "as_of"}))


class Topic(Strict):
    product: str
    kind: Literal["all", "verdict", "feature", "finding", "point", "rival", "period", "discount"] = "all"
    name: str = Field(
        default="", description="The feature, finding, rival's id, period's first day or reason for a discount."
    )
    side: Literal["positive", "negative", "better", "worse", "equal", "opening"] | None = None


class AskStudy(Strict):
    source: str = Field(description="An upload's id, `demo`, or `given` for the files on the command line.")
    options: Reading = Reading()


class AskView(Strict):
    view: View = View()


class AskFirstRows(Strict):
    file: str = Field(description="Its name among the study's files.")


class AskOverview(AskView):
    brief: bool = Field(default=False, description="Is quicker, as the picks' reasons stop before their findings.")


class AskDownload(AskView):
    product: str | None = Field(default=None, description="Whose findings; all the products' if it is null.")


class AskEdit(AskView):
    edit: Edit


class AskProduct(AskView):
    product: str


class AskVerdicts(AskView):
    first: str
    second: str


class AskQuotes(AskView):
    topic: Topic
    start: int = Field(default=0, ge=0, le=10**9)
    count: int = Field(default=8, ge=1, le=100)
