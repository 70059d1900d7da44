"""The training loop that teacher and student share."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

Batch = TypeVar("Batch")
SAVE_EVERY = 180  # seconds
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def low_precision() -> torch.autocast:
    """bfloat16 doubles the speed on processors that have it, and is far slower on the rest."""
    return torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16)


def batches_by_length(lengths: Sequence[int], tokens: int, rng: random.Random) -> list[list[int]]:
    """Shuffled batches of about `tokens` tokens, each of one length, so that nothing is padded."""
    same = defaultdict(list)
    for i, length in enumerate(lengths):
        same[length].append(i)
    batches = []
    for length, members in same.items():
        rng.shuffle(members)
        count = -(-len(members) * length // tokens)
        batches += [members[i::count] for i in range(min(count, len(members)))]
    rng.shuffle(batches)
    return batches


def fit(
    model: nn.Module, groups: list[dict], batches: Sequence[Batch], loss: Callable[[Batch], Tensor], checkpoint: Path
) -> None:
    """Takes a step for each batch, warming up and then decaying the rate. Resumes from the checkpoint."""
    optimizer = torch.optim.AdamW(groups, weight_decay=0.01, betas=(0.9, 0.98), fused=True)
    rates, done = [group["lr"] for group in groups], 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimizer.load_state_dict(state["optimizer"])
        done = state["done"]
    model.train()
    saved, recent = time.monotonic(), []
    for step in range(done, len(batches)):
        torch.manual_seed(step)  # so that a resumed run drops out the same units
        share = (step + 1) / (len(batches) + 1)
        for group, rate in zip(optimizer.param_groups, rates, strict=True):
            group["lr"] = rate * min(share / 0.05, (1 - share) / 0.95)
        value = loss(batches[step])
        value.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        recent.append(value.item())
        if step + 1 == len(batches) or time.monotonic() - saved > SAVE_EVERY:
            partial = checkpoint.with_suffix(".part")
            torch.save({"model": model.state_dict(), "optimizer": optimizer.state_dict(), "done": step + 1}, partial)
            partial.replace(checkpoint)
            print(f"{checkpoint.stem}: {step + 1} of {len(batches)}, loss {sum(recent) / len(recent):.3f}", flush=True)
            saved, recent = time.monotonic(), []
    model.eval()
