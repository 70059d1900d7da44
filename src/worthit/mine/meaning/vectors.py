"""Vectors of meaning, which are compared by their cosine."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]


def unit(vectors: Vector) -> Vector:
    lengths = np.sqrt(np.einsum("...d,...d->...", vectors, vectors))  # three times as fast as `np.linalg.norm`
    return np.asarray(vectors / np.maximum(lengths, 1e-9)[..., None])
