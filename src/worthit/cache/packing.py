"""Tables and plain data into bytes and back. Unlike a pickle, what comes back can't run code.

The first line is JSON that describes the value, and the tables follow it in Arrow's format.
"""

import io
import json
from dataclasses import fields, is_dataclass
from typing import Any

import polars as pl

from worthit import tables


def pack(value: Any) -> bytes:
    """`value` may nest frames, series, the dataclasses of `tables`, tuples, lists, dicts, text and numbers."""
    frames = io.BytesIO()

    def described(item: Any) -> Any:
        if isinstance(item, pl.DataFrame):
            start = frames.tell()
            # The newer layout of strings would bring along the buffers that they were cut from, with review text.
            item.write_ipc(frames, compression="zstd", compat_level=pl.CompatLevel.oldest())
            return ["frame", start, frames.tell()]
        if isinstance(item, pl.Series):
            return ["series", described(item.to_frame())]
        if is_dataclass(item):
            return [type(item).__name__, *(described(getattr(item, field.name)) for field in fields(item))]
        if isinstance(item, dict):
            return ["dict", *map(described, item.items())]
        if isinstance(item, tuple | list):
            return ["tuple" if isinstance(item, tuple) else "list", *map(described, item)]
        return item

    return json.dumps(described(value)).encode() + b"\n" + frames.getbuffer()


def unpack(packed: bytes) -> Any:
    first_frame = packed.index(b"\n") + 1

    def rebuilt(description: Any) -> Any:
        if not isinstance(description, list):
            return description
        kind, parts = description[0], list(map(rebuilt, description[1:]))
        if kind == "frame":
            return pl.read_ipc(packed[first_frame + parts[0] : first_frame + parts[1]])
        if kind == "series":
            return parts[0].to_series()
        containers = {"dict": dict, "tuple": tuple, "list": list}
        return containers[kind](parts) if kind in containers else getattr(tables, kind)(*parts)

    return rebuilt(json.loads(packed[:first_frame]))
