"""Bytes into text."""

import codecs
import io

# What programs save English in. Given more to choose from, a few bytes are often taken for another alphabet's.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac-roman")


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """A byte that doesn't fit its file was added on Windows, as when a row is pasted in."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("worthit-windows", _as_windows)


def text_stream(stream: io.BufferedReader) -> io.TextIOWrapper:
    """With plain line ends."""
    return io.TextIOWrapper(stream, _encoding(stream.peek()), errors="worthit-windows")


def _encoding(head: bytes) -> str:
    # chardet is slow to load, and would rule UTF-8 out for one stray byte, so it is asked only where there is doubt.
    has_utf8 = not head.decode(errors="ignore").isascii()
    if b"\0" not in head and (head.isascii() or has_utf8):
        return "utf-8-sig"
    import chardet

    sample = b"".join(line for line in io.BytesIO(head) if not line.isascii() or b"\0" in line)
    return chardet.detect(sample, include_encodings=ENCODINGS, no_match_encoding="utf-8")["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    """The text of a small file, however it was saved."""
    return text_stream(io.BufferedReader(io.BytesIO(data), len(data) + 1)).read()
