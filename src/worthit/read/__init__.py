"""Turns the files that people have into reviews and products."""

from worthit.read.corpus import read
from worthit.read.experts import read_experts
from worthit.read.files.sources import decode, text_stream

__all__ = ["decode", "read", "read_experts", "text_stream"]
