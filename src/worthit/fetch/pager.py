"""Walks a list page by page, and knows whether it got all of it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from worthit.errors import WorthitError
from worthit.fetch.journal import Journal, Row

PAGE = 100  # the most that either service gives at once
WALKS = 3


@dataclass(frozen=True)
class Page:
    rows: list[Row]
    total: int | None  # in the whole list, if the service says


@dataclass(frozen=True)
class Listing:
    """`page` takes an offset into a list that is sorted by id, so that new items don't move the others."""

    name: str  # its key in the journal, and what messages call it
    page: Callable[[int], Page]


class Pager:
    def __init__(self, service: str, journal: Journal, *, allow_partial: bool = False) -> None:
        self.gaps: list[str] = []
        self._service, self._journal, self._allow_partial = service, journal, allow_partial

    def download(self, listing: Listing, advance: Callable[[], None] = lambda: None) -> None:
        """Puts the whole list in the journal. `advance` is called after each page."""
        if self._journal.is_whole(listing.name):
            return
        for walk in range(WALKS):
            if walk:
                self._journal.forget(listing.name)
            if not (flaw := self._walk(listing, advance)):
                return
        gap = f"{self._service} didn't give all of the {listing.name[:120]}: {flaw}."
        if not self._allow_partial:
            raise WorthitError(f"{gap} Try again later, or add --allow-partial to take what it gives.")
        self.gaps.append(gap)

    def rows(self, listing: Listing) -> list[Row]:
        self.download(listing)
        return list(self._journal.rows(listing.name))

    def _walk(self, listing: Listing, advance: Callable[[], None]) -> str | None:
        """What went wrong, if anything. Pages overlap by one row, which shows that nothing slipped between them."""
        position = self._journal.position(listing.name)
        seen = {row["id"] for row in self._journal.rows(listing.name)}
        while True:
            overlap = min(position, 1)
            page = self._page(listing, position - overlap)
            if overlap and not (page.rows and page.rows[0]["id"] in seen):
                return f"the list broke off or changed after {len(seen):,}"
            fresh = [row for row in page.rows if row["id"] not in seen]
            seen.update(row["id"] for row in fresh)
            position += len(page.rows) - overlap
            ended = len(page.rows) == overlap or (page.total is not None and position >= page.total)
            whole = ended and len(seen) >= (page.total or 0)
            self._journal.add(listing.name, fresh, position, whole=whole)
            advance()
            if whole:
                return None
            if not fresh and len(page.rows) > overlap:
                return f"a page repeated after {len(seen):,}"
            if ended:
                return f"it gave {len(seen):,} of {page.total:,}"

    def _page(self, listing: Listing, offset: int) -> Page:
        try:
            page = listing.page(offset)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise WorthitError(
                f"{self._service} didn't give the {listing.name[:120]} in the documented form "
                f"({type(error).__name__}). Check the address and the source."
            ) from None
        return Page([{name: _storable(value) for name, value in row.items()} for row in page.rows], page.total)


def _storable(value: Any) -> Any:
    """Text loses the halves of emoji that a service has cut in two."""
    return value.encode(errors="ignore").decode() if isinstance(value, str) else value
