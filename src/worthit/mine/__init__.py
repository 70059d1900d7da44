"""Mining: reviews are tagged, batch by batch, and the tags are resolved against the features and the catalogue."""

from worthit.mine.run import mine

__all__ = ["mine"]
