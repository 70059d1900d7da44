"""A page of terminal text. Everything goes in as plain text, so markup and escape codes in a review do nothing."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.console import Console
from rich.text import Text

from worthit.answer.figures import rating_text
from worthit.answer.quotes.finder import Quote
from worthit.wording import inert

GOOD, BAD, NOTE, QUIET = "green", "red", "yellow", "dim"
TONES = {"good": GOOD, "bad": BAD, "warn": NOTE, "plain": QUIET}
WIDEST = 110
PLAIN_WIDTH = 80  # in a file or a pipe
GAP = 2  # spaces before each column of a table
NARROWEST_COLUMN, NARROWEST_PARAGRAPH = 12, 20
_MEASURER = Console()
_SIGNS = {"positive": ("+", GOOD), "better": ("+", GOOD), "negative": ("−", BAD), "worse": ("−", BAD)}

Piece = str | tuple[str, str]  # text, or text and its style


@dataclass
class Line:
    """One line of a table."""

    cells: Sequence[Piece]
    below: Sequence[Piece] = ()  # remarks, on a line of their own


class Sheet:
    """Collects content, and lays it out once the width is known."""

    def __init__(self) -> None:
        self._blocks: list[Callable[[int], list[Text]]] = []  # each gives its lines for a width

    def line(self, *pieces: Piece, lead: Piece = "") -> None:
        """A paragraph, whose later lines are indented as far as `lead` is wide."""
        self._blocks.append(partial(_paragraph, _text(lead), _text(*pieces)))

    def heading(self, title: str) -> None:
        self.line()
        self.line((title, "bold"))

    def quote(self, quote: Quote, indent: int = 2, source: str = "", signed: bool = True) -> None:
        sign, style = _SIGNS[quote.side] if signed and quote.side in _SIGNS else (" ", "")
        start, end, words = quote.start or 0, quote.end or 0, quote.text
        stars = f"{rating_text(quote.rating)}★" if quote.rating else ""
        tail = ", ".join(filter(None, [source, stars, str(quote.date.year) if quote.date else ""]))
        lead = (f"{' ' * indent}{sign} ", style)
        self.line(
            "“", words[:start], (words[start:end], "bold"), words[end:], "”", (f" {tail}".rstrip(), QUIET), lead=lead
        )

    def table(self, header: Sequence[str], rows: list[Line], flexible: int = 0) -> None:
        """A heading that starts with '>' is set to the right. The `flexible` column narrows to make the rest fit."""
        self._blocks.append(partial(_table, header, rows, flexible))

    def plain(self) -> str:
        return "".join(line.plain.rstrip() + "\n" for line in self._lines(PLAIN_WIDTH))

    def print(self) -> None:
        if not sys.stdout.isatty():
            sys.stdout.write(self.plain())
            return
        console = Console()
        console.print(Text("\n").join(self._lines(min(console.width, WIDEST))), soft_wrap=True)

    def _lines(self, width: int) -> list[Text]:
        return [line for block in self._blocks for line in block(width)]


def _text(*pieces: Piece) -> Text:
    text = Text()
    for piece in pieces:
        words, style = (piece, "") if isinstance(piece, str) else piece
        text.append(inert(words).replace("\n", " ").replace("\t", " "), style)
    return text


def _paragraph(lead: Text, body: Text, width: int) -> list[Text]:
    lines = body.wrap(_MEASURER, max(width - lead.cell_len, NARROWEST_PARAGRAPH))
    return [(Text(" " * lead.cell_len) if place else lead) + line for place, line in enumerate(lines)]


def _table(header: Sequence[str], rows: list[Line], flexible: int, width: int) -> list[Text]:
    grid = [[_text((name.lstrip(">"), QUIET)) for name in header], *([_text(c) for c in row.cells] for row in rows)]
    widths = [max(line[column].cell_len for line in grid) for column in range(len(header))]
    excess = max(sum(widths) + GAP * len(widths) - width, 0)
    widths[flexible] = max(widths[flexible] - excess, min(widths[flexible], NARROWEST_COLUMN))
    margin = sum(size + GAP for size in widths[:flexible]) + GAP  # where the flexible column starts
    indent = Text(" " * (margin + GAP))
    lines = []
    for cells, below in zip(grid, [(), *(row.below for row in rows)], strict=True):
        cells[flexible], *overflow = _two_lines(cells[flexible], widths[flexible])
        line = Text()
        for name, cell, size in zip(header, cells, widths, strict=True):
            cell.align("right" if name.startswith(">") else "left", size)
            line += Text(" " * GAP) + cell
        line.rstrip()
        if line.plain:
            lines.append(line)
        lines += [Text(" " * margin) + rest for rest in overflow]
        for remarks in _packed(below, width - indent.cell_len):
            lines += _paragraph(indent, remarks, width)
    return lines


def _two_lines(cell: Text, width: int) -> list[Text]:
    """Long names differ at their ends, so they get a second line before they are cut."""
    if cell.cell_len <= width:
        return [cell]
    first = cell.wrap(_MEASURER, width)[0]
    left_over = cell.plain[len(first.plain) :].lstrip()
    rest = cell[len(cell.plain) - len(left_over) :]
    rest.truncate(width, overflow="ellipsis")
    return [first, rest]


def _packed(remarks: Sequence[Piece], width: int) -> list[Text]:
    """As many to a line as fit, so that none is split."""
    lines: list[Text] = []
    for remark in map(_text, remarks):
        if lines and (joined := Text(" · ").join([lines[-1], remark])).cell_len <= width:
            lines[-1] = joined
        else:
            lines.append(remark)
    return lines
