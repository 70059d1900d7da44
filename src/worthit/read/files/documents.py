"""Reads records from JSON, JSON Lines, Python literals, XML and blocks of `key: value` lines."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from html.entities import html5
from itertools import chain
from typing import IO, Any
from xml.parsers import expat

from worthit.errors import WorthitError
from worthit.read import limits
from worthit.read.columns import synonyms
from worthit.read.files.delimited import find_header
from worthit.read.files.parts import FilePart, Record
from worthit.read.files.sources import NoReviews

# Numbers stay as they were written. A trailing zero keeps 12.999 from looking like thousands.
DECODER = json.JSONDecoder(
    parse_int=str, parse_float=lambda s: s + "0" if s[-4:-3] == "." else s, parse_constant=lambda _: None, strict=False
)
GAP = re.compile(r"[\s,`\ufeff\x1e\x1a\0]*")
LENIENT = re.compile(r'("(?:[^"\\]|\\.)*+")|,(?=\s*[\]}])|//[^\n]*|/\*.*?\*/', re.S)  # trailing commas, comments
FIELD = re.compile(r"([\w/ .-]{1,40}):(?: (.*))?")

Item = tuple[int, Any, int]  # its place, a value or what is wrong with it, and its size


class Broken(str):
    """Why a record can't be read."""


def too_deep(name: str) -> WorthitError:
    return WorthitError(
        f"{name} is nested past the limit of {limits.NESTING} levels. Save the reviews as a plain list."
    )


def _too_large(name: str) -> WorthitError:
    return WorthitError(
        f"{name} holds a single document past the limit of {limits.DOCUMENT_BYTES // 10**6} MB. "
        "Split it, or save it as JSON Lines or CSV, which may be of any size."
    )


def _whole(name: str, head: str, stream: IO[str]) -> str:
    text = head + stream.read(limits.DOCUMENT_BYTES)
    if len(text) >= limits.DOCUMENT_BYTES:
        raise _too_large(name)
    return text


def batched(items: Iterator[Item], unit: str) -> Iterator[FilePart]:
    records: list[Record] = []
    places: list[int] = []
    part = FilePart(records, places, unit, 0)
    for place, value, size in items:
        if type(value) is dict:
            records.append(value)
            places.append(place)
        elif type(value) is list and all(type(item) is dict for item in value):  # a page of records
            records += value
            places += [place] * len(value)
        else:
            part.bad.append((place, value if isinstance(value, Broken) else "is not a record"))
        part.size += size
        if part.size > limits.BATCH_BYTES:
            yield part
            records, places = [], []
            part = FilePart(records, places, unit, 0)
    yield part


def read_json(name: str, head: str, stream: IO[str]) -> Iterator[FilePart]:
    lines = [line for line in head.split("\n", 50)[:50] if line.strip()]
    whole = sum(line.startswith("{") and line.rstrip(" ,").endswith("}") for line in lines)
    is_list = head.lstrip().startswith("[")
    try:
        if not is_list and len(lines) > 1 and whole >= len(lines) / 2:
            yield from batched(_json_lines(name, head, stream), "line")
        else:
            yield from batched(_named(_json_values(name, head, stream)), "record")
    except RecursionError:
        raise too_deep(name) from None


def literal(text: str) -> Any:
    """JSON as people edit it, or as Python prints it. Nothing is run."""
    if not re.match(r"[\s\[{]*u?'", text):
        try:
            return DECODER.decode(LENIENT.sub(lambda match: match[1] or "", text))
        except ValueError:
            pass
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text.strip()) if len(text) < limits.LINE_CHARS else None
    except (ValueError, SyntaxError, TypeError, MemoryError):
        return None


def _json_lines(name: str, head: str, stream: IO[str]) -> Iterator[Item]:
    first = (head + stream.readline(limits.DOCUMENT_BYTES)).removesuffix("\n").split("\n")
    rest = iter(lambda: stream.readline(limits.DOCUMENT_BYTES), "")
    for number, line in enumerate(chain(first, rest), 1):
        try:
            yield number, DECODER.decode(line), len(line)
        except ValueError:
            if len(line) >= limits.DOCUMENT_BYTES:
                raise _too_large(name) from None
            if (line := line.strip(" \t\n,\ufeff\x1e\x1a\0")) and not line.startswith(("#", "//", "```")):
                value = literal(line)
                yield number, Broken("is not valid JSON") if value is None else value, len(line)


def _json_values(name: str, text: str, stream: IO[str]) -> Iterator[Item]:
    """The items of top-level lists, and any other top-level values, without holding the whole file."""
    at = count = lines = 0
    inside = ended = False
    while True:
        at = GAP.match(text, at).end()  # type: ignore[union-attr]
        if text.startswith("]" if inside else "[", at):
            inside, at = not inside, at + 1
            continue
        if at == len(text) and ended and not inside:
            return
        try:
            value, end = DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cut_short = len(text) - error.pos < 12 or error.msg.startswith("Unterminated")
            if cut_short and not ended:
                if len(text) - at >= limits.DOCUMENT_BYTES:
                    raise _too_large(name) from None
                more = stream.read(max(limits.BATCH_BYTES, min(4 * (len(text) - at), limits.DOCUMENT_BYTES)))
                lines += text.count("\n", 0, at)
                text, at, ended = text[at:] + more, 0, not more
                continue
            rest = literal(_whole(name, "[" * inside + text[at:], stream))
            if rest is None:
                cause = "it is cut short" if cut_short else error.msg.removesuffix(" at").lower()
                raise (WorthitError if count else NoReviews)(
                    f"{name}, line {lines + error.lineno}: not valid JSON ({cause}). Mend it there, or export it again."
                ) from None
            for value in rest if isinstance(rest, list) else [rest]:
                count += 1
                yield count, value, 1000
            return
        count += 1
        yield count, value, end - at
        at = end


def _named(items: Iterator[Item]) -> Iterator[Item]:
    """Turns rows that are lists under a header, or bare strings, into records."""
    header = None
    for place, value, size in items:
        if type(value) is list and value and not isinstance(value[0], dict | list):
            if header is None:
                skip, header = find_header([[str(cell) for cell in value]])
                if skip:
                    continue
            value = dict(zip(header, value, strict=False))
        elif type(value) is str and (place == 1 or header == []):
            header, value = [], {"column 1": value}
        yield place, value, size


def read_xml(name: str, head: str, stream: IO[str]) -> Iterator[FilePart]:
    text = _whole(name, head, stream).lstrip()
    stack: list[tuple[Record, list[str]]] = [({}, [])]

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > limits.NESTING:
            raise too_deep(name)
        stack.append(({k.rpartition(":")[2]: v for k, v in attributes.items() if not k.startswith("xmlns")}, []))

    def end(tag: str) -> None:
        node, pieces = stack.pop()
        tag, own = tag.rpartition(":")[2], "".join(pieces)
        if tag in synonyms.INLINE_TAGS:
            stack[-1][1].append(f"\n{own}" if tag in ("br", "p", "li") else own)
            return
        if node.keys() == {"name"} and own.strip() and tag.lower() in ("field", "column", "col", "attribute", "value"):
            tag = node.pop("name")
        value: Any = {**node, "": own.strip()} if node and own.strip() else node or own.strip()
        parent = stack[-1][0]
        if tag in parent:
            parent[tag] = parent[tag] if isinstance(parent[tag], list) else [parent[tag]]
            parent[tag].append(value)
        else:  # a list of one review looks like no list
            parent[tag] = [value] if tag.lower() == "review" and node and not own.strip() else value

    def refuse(*_: object) -> None:
        raise WorthitError(f"{name} declares XML entities, which are never expanded. Save it without its DOCTYPE.")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.UseForeignDTD(True)  # so that &nbsp; is handed over, not fatal; nothing is fetched
    parser.StartElementHandler, parser.EndElementHandler, parser.EntityDeclHandler = start, end, refuse
    parser.CharacterDataHandler = lambda data: stack[-1][1].append(data)
    parser.SkippedEntityHandler = lambda entity, _: stack[-1][1].append(html5.get(f"{entity};", ""))
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise NoReviews(
            f"{name}, line {error.lineno}: not valid XML ({cause}). Mend it there, or export it again."
        ) from None
    yield from batched(((1, root, len(text)) for root in stack[0][0].values()), "record")


def has_blocks(head: str) -> bool:
    fields = [FIELD.fullmatch(line) for line in head.strip().split("\n\n")[0].split("\n")[:12]]
    return (
        len(fields) > 1
        and all(fields[:2])
        and sum(bool(f and synonyms.is_known(f[1])) for f in fields) > len(fields) / 2
    )


def read_blocks(head: str, stream: IO[str]) -> Iterator[FilePart]:
    def items() -> Iterator[Item]:
        record: Record = {}
        key, start = "", 0
        lines = chain((head + stream.readline()).removesuffix("\n").split("\n"), stream, [""])
        for number, line in enumerate(lines, 1):
            if match := FIELD.fullmatch(line.rstrip()):
                key, start = match[1], start if record else number
                record[key] = match[2] or ""
            elif line.strip() and record:
                record[key] += "\n" + line.rstrip()
            elif line.strip():
                yield number, Broken("belongs to no record"), len(line)
            elif record:
                yield start, record, sum(map(len, record.values()))
                record = {}

    return batched(items(), "line")
