"""The default method."""

from worthit.score.methods.evidence.method import METHOD

__all__ = ["METHOD"]
