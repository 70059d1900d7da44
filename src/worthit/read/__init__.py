"""Turns the files that people have into reviews and products."""

from worthit.read.corpus import read
from worthit.read.experts import read_experts
from worthit.read.files.encodings import decode

__all__ = ["decode", "read", "read_experts"]
