"""Vectors of meaning, which are compared by their cosine."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]


def unit(vectors: Vector, out: Vector | None = None) -> Vector:
    """Many vectors are best written `out` over themselves, as fresh memory costs more than the division."""
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))  # three times as fast as `np.linalg.norm`
    return np.asarray(np.divide(vectors, np.maximum(lengths, 1e-9)[..., None], out=out))
