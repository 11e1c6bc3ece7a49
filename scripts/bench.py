"""Time objdeblur side by side with deepinv and scikit-image, against its targets."""

import argparse
import itertools
from collections import deque
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
import torch.nn.functional as F
from deepinv.optim import MLEM, PoissonLikelihood
from deepinv.physics import SpaceVaryingBlur
from skimage.restoration import richardson_lucy
from torch import Tensor
from workloads import SEED, best_times, mosaic, photograph, run

import objdeblur as od
from objdeblur.blur.deconvolution import default_tv
from objdeblur.core.images import to_tensor
from objdeblur.core.inference import choose_device
from objdeblur.core.metrics import align, psnr
from objdeblur.synthesis.psf import shake

COUNT, SIDE, STEPS = 25, 33, 30
# deepinv transforms the whole padded image, so its time depends on the size's factors.
SIZES = (720, 1280), (714, 1290), (736, 1248)


def report(job: str, ours: float, peer: str, theirs: float, target: str) -> None:
    ratio = (
        f"{theirs / ours:.1f}x faster"
        if "most" not in target
        else f"{ours / theirs:.2f}x"
    )
    print(
        f"| {job} | {ours:.3g} s | {peer} {theirs:.3g} s | {ratio} | {target} |",
        flush=True,
    )


def fields(size: tuple[int, int], device: torch.device) -> dict[str, od.BlurField]:
    rng = np.random.default_rng(SEED)
    shakes = torch.stack([shake(rng.uniform(8, 30), rng, SIDE) for _ in range(COUNT)])
    everywhere = torch.rand(COUNT, *size)
    objects = F.interpolate(torch.eye(COUNT).view(1, COUNT, 5, 5), size)[0]
    cases = {
        "all active everywhere": (shakes, everywhere),
        "one kernel for each object": (shakes, objects),
        "dense kernels": (torch.rand_like(shakes), everywhere),
    }
    return {
        name: od.BlurField(k.to(device), w).normalised()
        for name, (k, w) in cases.items()
    }


def deepinv_blur(field: od.BlurField) -> SpaceVaryingBlur:
    return SpaceVaryingBlur(
        filters=field.kernels[None, None],
        multipliers=field.weights[None, None],
        padding="reflect",
        mask_first=False,
        use_fft=True,
        device=field.kernels.device,
    )


def compare_operators(name: str, field: od.BlurField, target: int) -> None:
    ours, theirs = od.PatchOperator(field), deepinv_blur(field)
    image = torch.rand(3, *field.weights.shape[1:], device=field.kernels.device)
    jobs = (
        lambda: ours.adjoint(ours.apply(image)),
        lambda: theirs.A_adjoint(theirs.A(image[None]))[0],
    )
    torch.testing.assert_close(jobs[0](), jobs[1](), atol=1e-4, rtol=0)
    fast, slow = best_times(*jobs, repeats=5)
    report(f"apply + adjoint, {name}", fast, "deepinv", slow, f"{target}x")


def all_steps(blurred: Tensor, field: od.BlurField) -> Callable[[], object]:
    """Every step of `od.deconvolve`, planning included, with no early stop."""

    def job() -> None:
        steps = od.PatchOperator(field).steps(blurred, 2.2, default_tv(blurred), True)
        deque(itertools.islice(steps, STEPS), maxlen=0)

    job()
    return job


def compare_with_mlem(field: od.BlurField) -> None:
    blurred = field.apply(mosaic(*field.weights.shape[1:]).to(field.kernels)).clamp(
        1e-3, 1
    )
    (fast,) = best_times(all_steps(blurred, field), repeats=5)
    mlem = MLEM(data_fidelity=PoissonLikelihood(), max_iter=STEPS)
    (slow,) = best_times(partial(mlem, blurred[None], deepinv_blur(field)), repeats=1)
    report(f"{STEPS} RL steps, object field", fast, "deepinv MLEM", slow, "20x")


def compare_with_scikit_image(device: torch.device) -> None:
    sharp, field = mosaic(720, 1280), od.BlurField(shake(24, SEED, SIDE))
    photo, still = photograph(sharp, field), photograph(sharp, od.BlurField(shake(0)))
    blurred, kernel = to_tensor(photo), field.kernels[0].numpy()
    gain = psnr(*align(od.deblur(photo, device=device), sharp)) - psnr(
        *align(photo, sharp)
    )
    peer, steps, known, blind, idle = best_times(
        lambda: [
            richardson_lucy(p, kernel, STEPS, filter_epsilon=1e-6)
            for p in blurred.numpy()
        ],
        all_steps(blurred.to(device), field),
        partial(od.deconvolve, photo, field, STEPS, device=device),
        partial(od.deblur, photo, device=device),
        partial(od.deblur, still, device=device),
        repeats=5,
    )
    report(f"{STEPS} RL steps, one kernel", steps, "scikit-image", peer, "4x")
    report(
        "the same by `od.deconvolve`, 8 bits in and out",
        known,
        "scikit-image",
        peer,
        "4x",
    )
    report(
        f"`od.deblur`, gaining {gain:.1f} dB",
        blind,
        "scikit-image",
        peer,
        "at most 1.75x",
    )
    report("`od.deblur`, sharp photo", idle, "blurred", blind, "at most 0.5x")


def compare_single_pass(device: torch.device) -> None:
    from objdeblur.patches.single_pass import patch_by_patch, single_pass

    image, routes = mosaic(720, 1280).to(device), torch.randint(3, (23, 40))
    chains = [[], *([shake(20, n, 25), shake(5, n, 7)] for n in (1, 2))]
    jobs = [
        partial(way, image, routes, chains) for way in (single_pass, patch_by_patch)
    ]
    torch.testing.assert_close(jobs[0](), jobs[1](), atol=1e-3, rtol=0)  # cuDNN rounds
    fast, slow = best_times(*jobs, repeats=5)
    report("the single pass", fast, "patch by patch", slow, "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cpu", type=choose_device)
    device = parser.parse_args().device
    on_gpu = device.type == "cuda"
    torch.manual_seed(SEED)
    print(
        torch.cuda.get_device_name(device)
        if on_gpu
        else f"{torch.get_num_threads()} threads"
    )
    print("\n| job | objdeblur | against | ratio | target |\n|---|---|---|---|---|")
    for size in SIZES:
        cases = fields(size, device).items()
        for (name, field), target in zip(cases, (8, 30, 4), strict=True):
            compare_operators(
                f"{size[1]}x{size[0]}, {name}", field, 10 if on_gpu else target
            )
    compare_with_mlem(fields(SIZES[-1], device)["one kernel for each object"])
    compare_with_scikit_image(device)
    if on_gpu:
        compare_single_pass(device)
    (seconds,) = best_times(partial(run, "--help"), repeats=3)
    print(f"| `objdeblur --help` | {seconds:.2f} s | | | 0.3 s |")


if __name__ == "__main__":
    main()
