"""Uploads, and how far they have been read."""

from typing import Literal

from pydantic import Field

from worthit.app.requests import Reading, Strict, View


class Problem(Strict):
    detail: str


class Upload(Strict):
    source: str


class FileUse(Strict):
    name: str
    use: Literal["reviews", "products", "features", "unread"]


class FileLayout(Strict):
    files: list[str]
    columns: dict[str, str] = Field(description="Our name for a column: the files'.")
    headers: list[str]


class FirstRows(Strict):
    headers: list[str]
    rows: list[list[str]]
    problem: str | None = Field(description="Why it has no rows to show.")


class StudyStatus(Strict):
    id: str
    source: str
    options: Reading
    state: Literal["working", "ready", "failed"] = "working"
    stage: str
    done: int
    total: int | None
    problem: str | None = None
    doubt: str | None = Field(default=None, description="Why the files may hold no reviews, though they were read.")
    files: tuple[FileUse, ...] = ()
    layouts: tuple[FileLayout, ...] = ()
    notes: tuple[str, ...] = ()


class Start(Strict):
    run: str = Field(description="Every study's id starts with this, until the app is restarted.")
    study: StudyStatus | None = Field(description="The files on the command line, if there were any.")
    view: View = Field(description="The options on the command line.")
    blank: View
    upload_limit: int
