"""Reads records from JSON, JSON Lines, Python literals, XML and blocks of `key: value` lines."""

import ast
import html
import io
import json
import re
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import IO, Any, AnyStr
from xml.parsers.expat import ErrorString, ExpatError

from worthit.errors import WorthitError
from worthit.read import limits
from worthit.read.columns import synonyms
from worthit.read.files.delimited import find_header
from worthit.read.files.parts import FilePart, Record, as_number
from worthit.read.files.sources import NoReviews

# Numbers stay as they were written.
DECODER = json.JSONDecoder(parse_int=str, parse_float=as_number, parse_constant=lambda _: None, strict=False)
GAP = re.compile(r"[\s,`\ufeff\x1e\x1a\0]*")
LENIENT = re.compile(r'("(?:[^"\\]|\\.)*+")|,(?=\s*[\]}])|//[^\n]*|/\*.*?\*/', re.S)  # trailing commas, comments
FIELD = re.compile(r"(?:\x1b\[[\d;]*m)*([\w/ .-]{1,40}):(?:\s(.*))?")  # a terminal may have coloured it
# HTML that was put into XML as it stood is part of a review's text, and is cleaned with it.
REVIEW_MARKUP = re.compile(
    r"(?s)(?P<cdata><!\[CDATA\[.*?(?:\]\]>|\Z))"
    r"|</?(?:br|p|b|i|u|em|strong|li|ul|ol|span)(?=[\s/>])|&(?!(?:amp|lt|gt|quot|apos|#\w+);)"
)
NAMED_FIELDS = ("field", "column", "col", "attribute", "value")

Item = tuple[int, Any, int]  # its place, a value or what is wrong with it, and its size


class Broken(str):
    """Why a record can't be read."""


def too_deep(name: str) -> WorthitError:
    cause = f"is nested past the limit of {limits.NESTING} levels"
    return WorthitError(f"{name} {cause}. Save the reviews as a plain list.")


def _invalid(name: str, line: int, form: str, cause: str) -> str:
    return f"{name}, line {line}: not valid {form} ({cause}). Mend it there, or export it again."


def check_size(name: str, size: int) -> None:
    """Of what can't be streamed."""
    if size >= limits.DOCUMENT_BYTES:
        raise WorthitError(
            f"{name} holds a single document past the limit of {limits.DOCUMENT_BYTES // 10**6} MB. "
            "Split it, or save it as JSON Lines or CSV, which may be of any size."
        )


def read_rest(name: str, stream: IO[AnyStr]) -> AnyStr:
    rest = stream.read(limits.DOCUMENT_BYTES)
    check_size(name, len(rest))
    return rest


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


def _lines(head: str, stream: IO[str]) -> Iterator[tuple[int, str]]:
    """Each with its number."""
    read_line = partial(stream.readline, limits.DOCUMENT_BYTES)
    return enumerate(chain(io.StringIO(head + read_line()), iter(read_line, "")), 1)


def _json_lines(name: str, head: str, stream: IO[str]) -> Iterator[Item]:
    for number, line in _lines(head, stream):
        try:
            yield number, DECODER.decode(line), len(line)
        except ValueError:
            check_size(name, len(line))
            line = line.strip(" \t\n,\ufeff\x1e\x1a\0")
            if line and not line.startswith(("#", "//", "```")):
                value = literal(line)
                yield number, Broken("is not valid JSON") if value is None else value, len(line)


def _json_values(name: str, head: str, stream: IO[str]) -> Iterator[Item]:
    """The items of top-level lists, and any other top-level values, without holding the whole file."""
    more = stream.read(limits.BATCH_BYTES)  # most files end within it, and so are parsed once
    text, ended = head + more, len(more) < limits.BATCH_BYTES
    at, count, lines, in_list = 0, 0, 0, False
    while True:
        at = GAP.match(text, at).end()  # type: ignore[union-attr]
        if text.startswith("]" if in_list else "[", at):
            in_list, at = not in_list, at + 1
            continue
        if at == len(text) and ended and not in_list:
            return
        try:
            value, end = DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cut_short = len(text) - error.pos < 12 or error.msg.startswith("Unterminated")
            if cut_short and not ended:
                lines += text.count("\n", 0, at)
                text, at = text[at:], 0
                check_size(name, len(text))
                more = stream.read(max(limits.BATCH_BYTES, min(4 * len(text), limits.DOCUMENT_BYTES)))
                text, ended = text + more, not more
                continue
            rest = literal(("[" if in_list else "") + text[at:] + read_rest(name, stream))
            if rest is None:
                cause = "it is cut short" if cut_short else error.msg.removesuffix(" at").lower()
                message = _invalid(name, lines + error.lineno, "JSON", cause)
                raise (WorthitError(message) if count else NoReviews(message)) from None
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
    import xmltodict

    text = (head + read_rest(name, stream)).lstrip()
    text = REVIEW_MARKUP.sub(lambda match: match["cdata"] or html.escape(match[0]), text)
    try:
        roots = xmltodict.parse(text, attr_prefix="", cdata_key="", postprocessor=_xml_field, force_list=_is_review)
    except ExpatError as error:
        raise NoReviews(_invalid(name, error.lineno, "XML", ErrorString(error.code))) from None
    except ValueError:
        raise WorthitError(
            f"{name} declares XML entities, which are never expanded. Save it without its DOCTYPE."
        ) from None
    yield from batched(((1, root, len(text)) for root in roots.values()), "record")


def _xml_field(_: object, tag: str, value: Any) -> tuple[str, Any] | None:
    """An element or attribute as a key and a value. <field name="stars">4</field> is the same as <stars>4</stars>."""
    if tag.startswith("xmlns"):
        return None
    tag = tag.rpartition(":")[2]
    if tag.lower() in NAMED_FIELDS and isinstance(value, dict) and value.keys() == {"name", ""}:
        return value["name"], value[""]
    return tag, value


def _is_review(_: object, tag: str, value: Any) -> bool:
    """A list of one review looks like no list."""
    return tag.lower() == "review" and isinstance(value, dict) and "" not in value


def has_blocks(head: str) -> bool:
    first_block = head.strip().split("\n\n")[0]
    fields = [FIELD.fullmatch(line) for line in first_block.split("\n")[:12]]
    known = [field for field in fields if field and synonyms.is_known(field[1])]
    return len(fields) > 1 and all(fields[:2]) and len(known) > len(fields) / 2


def read_blocks(head: str, stream: IO[str]) -> Iterator[FilePart]:
    def items() -> Iterator[Item]:
        record: Record = {}
        key, start = "", 0
        for number, line in chain(_lines(head, stream), [(0, "")]):  # a blank line ends the last record too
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
