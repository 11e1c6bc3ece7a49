"""Time the patch operator against deepinv, and the pipeline through each interface."""

import argparse
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch
import torch.nn.functional as F
from deepinv.physics import SpaceVaryingBlur
from torch import Tensor

import objdeblur as od
from objdeblur.core.files import Photo, write_photo
from objdeblur.core.images import to_bytes, to_linear
from objdeblur.core.metrics import align, psnr
from objdeblur.core.samples import sample
from objdeblur.core.settings import load_settings
from objdeblur.synthesis.camera import Camera
from objdeblur.synthesis.psf import shake

SIZE, COUNT, SIDE = (720, 1280), 25, 33
SEED = load_settings().seed


def best_times(*jobs: Callable[[], object], repeats: int) -> list[float]:
    """Each job's best time in seconds. Jobs take turns, so a busy spell hits all."""
    rounds = [[timeit.timeit(job, number=1) for job in jobs] for _ in range(repeats)]
    return np.min(rounds, axis=0).tolist()


def fields() -> dict[str, od.BlurField]:
    rng = np.random.default_rng(SEED)
    shakes = torch.stack([shake(rng.uniform(8, 30), rng, SIDE) for _ in range(COUNT)])
    everywhere = torch.rand(COUNT, *SIZE)
    objects = F.interpolate(torch.eye(COUNT).view(1, COUNT, 5, 5), SIZE)[0]
    cases = {
        "shake kernels, all active everywhere": (shakes, everywhere),
        "shake kernels, one for each object": (shakes, objects),
        "dense kernels, all active everywhere": (torch.rand_like(shakes), everywhere),
    }
    return {name: od.BlurField(*case).normalised() for name, case in cases.items()}


def compare_operators(name: str, field: od.BlurField, image: Tensor) -> None:
    ours = od.PatchOperator(field)
    theirs = SpaceVaryingBlur(
        filters=field.kernels[None, None],
        multipliers=field.weights[None, None],
        padding="reflect",
        mask_first=False,
        use_fft=True,
    )
    jobs = (
        lambda: ours.adjoint(ours.apply(image)),
        lambda: theirs.A_adjoint(theirs.A(image[None]))[0],
    )
    torch.testing.assert_close(jobs[0](), jobs[1](), atol=1e-4, rtol=0)
    fast, slow = best_times(*jobs, repeats=5)
    print(f"  {name:38} {fast:6.3f} s   deepinv {slow:6.3f} s   {slow / fast:5.1f}x")


def mosaic(height: int, width: int) -> Tensor:
    """A sharp photo of any size, tiled from random crops of the samples."""
    rng = np.random.default_rng(SEED)
    photos = [sample(name) for name in ("astronaut", "coffee", "chelsea", "rocket")]

    def piece() -> Tensor:
        photo = photos[rng.integers(len(photos))]
        y, x = (rng.integers(side - 256) for side in photo.shape[1:])
        return photo[:, y : y + 256, x : x + 256].rot90(int(rng.integers(4)), (1, 2))

    rows = [[piece() for _ in range(0, width, 256)] for _ in range(0, height, 256)]
    return torch.cat([torch.cat(row, 2) for row in rows], 1)[:, :height, :width]


def run(*arguments: str | Path) -> None:
    program = Path(sys.executable).with_name("objdeblur")
    subprocess.run([program, *arguments], check=True, stdout=subprocess.DEVNULL)


def time_interfaces(
    name: str, sharp: Tensor, field: od.BlurField, folder: Path
) -> None:
    """Print three times, and the blind gain: a photo left as it was is quick too."""
    light = od.PatchOperator(field).apply(to_linear(sharp))
    photo, results = to_bytes(Camera().capture(light, SEED)), []
    write_photo(folder / "photo.jpg", Photo(photo))
    known, blind, command = best_times(
        partial(od.deconvolve, photo, field),
        lambda: results.append(od.deblur(photo)),
        partial(
            run, "restore", folder / "photo.jpg", "-o", folder / "out", "--overwrite"
        ),
        repeats=2 if photo.size < 1e7 else 1,
    )
    gain = psnr(*align(results[0], sharp)) - psnr(*align(photo, sharp))
    print(
        f"  {name:24} {known:12.1f} s {blind:8.1f} s {command:16.1f} s {gain:+7.1f} dB"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--large", action="store_true", help="add 12 MP photos (minutes)"
    )
    large = parser.parse_args().large
    torch.manual_seed(SEED)
    print(f"{torch.get_num_threads()} threads")
    print(f"apply + adjoint, 720p RGB, {COUNT} kernels of {SIDE}x{SIDE}")
    for name, field in fields().items():
        compare_operators(name, field, torch.rand(3, *SIZE))

    print(f"{'':28}od.deconvolve  od.deblur  objdeblur restore  blind gain")
    cases = {
        "256x256, 12 px shake": (256, 256, 12),
        "720p, 25 px shake": (*SIZE, 25),
        "720p, sharp": (*SIZE, 0),
    }
    if large:
        cases |= {f"12 MP, {px} px shake": (3000, 4000, px) for px in (25, 80)}
    with TemporaryDirectory() as folder:
        for name, (height, width, extent) in cases.items():
            field = od.BlurField(shake(extent, SEED))
            time_interfaces(name, mosaic(height, width), field, Path(folder))
    print(f"objdeblur --help: {best_times(partial(run, '--help'), repeats=3)[0]:.2f} s")


if __name__ == "__main__":
    main()
