"""The training loop that the models share, and the checkpoints that let a build resume."""

import pickle
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch
from torch import Tensor, nn

from training.muon import Muon

Batch = TypeVar("Batch")
Result = TypeVar("Result")
SAVE_EVERY = 180  # seconds
HAS_BFLOAT16 = torch.cpu._is_avx512_bf16_supported()


def kept(path: Path, make: Callable[[], Result]) -> Result:
    """The result that an earlier run left at `path`. If there is none, it is made and left there."""
    if not path.exists():
        partial = path.with_suffix(".part")
        partial.write_bytes(pickle.dumps(make()))
        partial.replace(path)
    return pickle.loads(path.read_bytes())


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
    """Takes a step for each batch, warming up and then decaying the rate. Resumes from the checkpoint.

    A group of weight matrices with `"muon": True` is stepped by Muon, and the others by AdamW.
    """
    by_adam, by_muon = [g for g in groups if not g.get("muon")], [g for g in groups if g.get("muon")]
    optimizers = [torch.optim.AdamW(by_adam, weight_decay=0.01, betas=(0.9, 0.98), fused=True)]
    optimizers += [Muon(by_muon, weight_decay=0.05)] if by_muon else []
    rates, done = [group["lr"] for group in (*by_adam, *by_muon)], 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        done = state["done"] if "optimizers" in state else len(batches)  # a finished stage keeps none
        for optimizer, saved_state in zip(optimizers, state.get("optimizers", ()), strict=False):
            optimizer.load_state_dict(saved_state)
    model.train()
    saved, recent = time.monotonic(), []
    for step in range(done, len(batches)):
        torch.manual_seed(step)  # so that a resumed run drops out the same units
        share = (step + 1) / (len(batches) + 1)
        for group, rate in zip((g for optimizer in optimizers for g in optimizer.param_groups), rates, strict=True):
            group["lr"] = rate * min(share / 0.05, (1 - share) / 0.95)
        value = loss(batches[step])
        value.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0, foreach=True)
        for optimizer in optimizers:
            optimizer.step()
        model.zero_grad()
        recent.append(value.item())
        is_last = step + 1 == len(batches)
        if is_last or time.monotonic() - saved > SAVE_EVERY:
            state = {"model": model.state_dict(), "done": step + 1}
            state |= {} if is_last else {"optimizers": [optimizer.state_dict() for optimizer in optimizers]}
            torch.save(state, partial := checkpoint.with_suffix(".part"))
            partial.replace(checkpoint)
            print(f"{checkpoint.stem}: {step + 1} of {len(batches)}, loss {sum(recent) / len(recent):.3f}", flush=True)
            saved, recent = time.monotonic(), []
    model.eval()
