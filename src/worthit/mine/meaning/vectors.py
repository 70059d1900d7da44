"""Vectors of meaning, which are compared by their cosine."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]


def unit(vectors: Vector) -> Vector:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))
