"""A service's tree of categories."""

from collections.abc import Iterable
from difflib import get_close_matches
from urllib.parse import unquote

from worthit.errors import WorthitError
from worthit.fetch.journal import Row


class Categories:
    def __init__(self, service: str, rows: Iterable[Row]) -> None:
        self._service, self._rows = service, {row["id"]: row for row in rows}

    def under(self, wanted: str) -> list[str]:
        """The ids of a category, given by id, name or slug, and of all those below it."""
        top = wanted if wanted in self._rows else self._named(wanted)
        return [category for category in self._rows if top in self._path(category)]

    def names(self, categories: Iterable[str]) -> list[str]:
        """Every level of every path, from the top."""
        names = (self._rows[level]["name"] for category in categories for level in self._path(category))
        return list(dict.fromkeys(filter(None, names)))

    def _path(self, category: str) -> list[str]:
        path: list[str] = []
        while category in self._rows and category not in path:
            path.insert(0, category)
            category = self._rows[category]["parent"]
        return path

    def _named(self, wanted: str) -> str:
        folded = wanted.strip().casefold()
        names = {category: (row["name"] or "").casefold() for category, row in self._rows.items()}
        # WordPress percent-encodes a slug's letters beyond ASCII, and a browser shows them either way.
        slugs = {category: unquote(row["slug"]).casefold() for category, row in self._rows.items() if row["slug"]}
        found = [key for key in self._rows if folded == names[key] or unquote(folded).casefold() == slugs.get(key)]
        if len(found) == 1:
            return str(found[0])
        near = get_close_matches(folded, set(names.values()), 8, cutoff=0.5)
        choices = found or [category for name in near for category in names if names[category] == name] or list(names)
        listed = "; ".join(f"{' > '.join(self.names([category]))} (id {category})" for category in choices[:10])
        if found:
            raise WorthitError(f"{self._service} has several categories called {wanted!r}. Give one's id: {listed}.")
        way_out = f"It has: {listed}{'; …' if len(choices) > 10 else '.'}" if choices else "Leave out --category."
        raise WorthitError(f"{self._service} has no category {wanted!r}. {way_out}")
