"""The photos and the stopwatch that the benchmarks share."""

import subprocess
import sys
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import objdeblur as od
from objdeblur.core.images import Array, to_bytes, to_linear
from objdeblur.core.samples import sample
from objdeblur.core.settings import load_settings
from objdeblur.synthesis.camera import Camera

SEED = load_settings().seed + 1  # the code was tuned with the seed itself
PROGRAM = Path(sys.executable).with_name("objdeblur")


def best_times(*jobs: Callable[[], object], repeats: int) -> list[float]:
    """Each job's best time in seconds. Jobs take turns, so a busy spell hits all."""

    def seconds(job: Callable[[], object]) -> float:
        wait = torch.cuda.synchronize if torch.cuda.is_available() else lambda: None
        return timeit.timeit(lambda: (job(), wait()), setup=wait, number=1)

    return np.min([[*map(seconds, jobs)] for _ in range(repeats)], axis=0).tolist()


def mosaic(height: int, width: int, seed: int = SEED) -> Tensor:
    """A sharp photo of any size, tiled from random crops of the samples."""
    rng = np.random.default_rng(seed)
    photos = [sample(name) for name in ("astronaut", "coffee", "chelsea", "rocket")]

    def piece() -> Tensor:
        photo = photos[rng.integers(len(photos))]
        y, x = (rng.integers(side - 256) for side in photo.shape[1:])
        return photo[:, y : y + 256, x : x + 256].rot90(int(rng.integers(4)), (1, 2))

    rows = [[piece() for _ in range(0, width, 256)] for _ in range(0, height, 256)]
    return torch.cat([torch.cat(row, 2) for row in rows], 1)[:, :height, :width]


def photograph(sharp: Tensor, field: od.BlurField) -> Array:
    """The 8-bit photo of a scene under a blur."""
    light = od.PatchOperator(field).apply(to_linear(sharp))
    return to_bytes(Camera().capture(light, SEED))


def run(*arguments: str | Path) -> None:
    subprocess.run([PROGRAM, *arguments], check=True, stdout=subprocess.DEVNULL)
