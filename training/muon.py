"""Muon (Jordan et al. 2024), in 32-bit floats: PyTorch's own uses bfloat16, which most laptops only emulate."""

import torch
from torch import Tensor

MOMENTUM = 0.95
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # the paper's coefficients
ITERATIONS = 4
ADAM_SIZE = 0.2  # the usual size of an entry in Adam's step, so that one rate suits both


def orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with its singular values brought near 1."""
    if len(matrix) > matrix.shape[1]:
        return orthogonalised(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(ITERATIONS):
        gram = matrix @ matrix.T
        matrix = a * matrix + (b * gram + c * gram @ gram) @ matrix
    return matrix


class Muon(torch.optim.Optimizer):
    """Steps as far in a weight matrix's rare directions as in its common ones."""

    def __init__(self, groups: list[dict], weight_decay: float) -> None:
        super().__init__(groups, {"weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weights in group["params"]:
                average = self.state[weights].setdefault("average", torch.zeros_like(weights))
                average.lerp_(weights.grad, 1 - MOMENTUM)
                direction = orthogonalised(weights.grad.lerp(average, MOMENTUM))
                weights.mul_(1 - group["lr"] * group["weight_decay"])
                weights.sub_(direction, alpha=group["lr"] * ADAM_SIZE * max(weights.shape) ** 0.5)
