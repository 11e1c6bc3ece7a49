"""Regenerate the default pipeline's figures that `objdeblur evaluate` does not give."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median

import numpy as np
import torch
from scipy.stats import mannwhitneyu
from torch import Tensor

import objdeblur as od
from objdeblur.blur.field import stretch
from objdeblur.blur.kernel_task import Truth, compare_with_single, mixed_scene
from objdeblur.blur.motion import STILL, random_motion
from objdeblur.blur.refiner import Refiner
from objdeblur.blur.scenes import BlurredScene, render
from objdeblur.core.files import find_photos, match_photos, read_photo
from objdeblur.core.images import to_linear, to_tensor
from objdeblur.core.metrics import align, psnr
from objdeblur.inspection import ablations
from objdeblur.reading import Readers
from objdeblur.scales import read_blur
from objdeblur.synthesis.camera import Camera
from objdeblur.synthesis.layers import View, cut_layers
from objdeblur.synthesis.pairs import Entry, list_entries

TABLES = ["ablation", "sharp", "maps", "objects", "kernels"]
BORDERS = {"kohler": 80, "levin": 15, "gopro": 16}


def load(path: Path) -> Tensor:
    return to_tensor(read_photo(path).pixels)


def ablation(sets: Path) -> None:
    readers, refiner, columns = Readers.load(), Refiner.load("refiner"), []
    for name, border in BORDERS.items():
        scores: dict[str, list[float]] = {}
        for paths in match_photos(sets / name / "blur", sets / name / "sharp"):
            blurred, sharp = map(load, paths)
            for row, image in ablations(refiner, read_blur(readers, blurred)).items():
                result = image[:, : sharp.shape[1], : sharp.shape[2]]
                result = result.mean(0) if len(blurred) == 1 else result
                scores.setdefault(row, []).append(psnr(*align(result, sharp, border)))
        columns.append(scores)
    print("\n| |", " | ".join(BORDERS), "|\n|---|---|---|---|")
    for row in columns[0]:
        print(f"| {row} |", " | ".join(f"{fmean(c[row]):.2f}" for c in columns), "|")


def sharp_photos(sets: Path, photos: list[Entry]) -> None:
    groups = {name: find_photos(sets / name / "sharp") for name in BORDERS}
    for name, paths in (groups | {"photos": [e.sharp for e in photos]}).items():
        different = {path.read_bytes(): path for path in paths}.values()
        pixels = (read_photo(path).pixels for path in different)
        scores = sorted(psnr(od.deblur(photo), photo) for photo in pixels)
        print(
            f"Sharp, {name}: of {len(scores)}, {scores.count(np.inf)} unchanged and",
            f"{sum(s < 40 for s in scores)} under 40 dB; the worst {scores[0]:.1f}",
        )


def maps(folder: Path) -> None:
    areas = []
    for paths in match_photos(folder / "blur", folder / "mask"):
        photo, mask = map(load, paths)
        found = stretch(od.estimate_blur(photo).blur_map()[None], photo.shape[1:])[0]
        blurred, sharp = (found[(mask[0] > 0.5) == side].double() for side in (1, 0))
        areas.append(mannwhitneyu(blurred, sharp).statistic / len(blurred) / len(sharp))
    print(f"Blur map's ROC AUC: mean {fmean(areas):.3f}, least {min(areas):.3f}")


def movers(photos: list[Entry]) -> Iterator[BlurredScene]:
    """Each photo whose largest outlined object is sizeable, with that object moving."""
    for seed, entry in enumerate(photos):
        sharp, rng = load(entry.sharp).expand(3, -1, -1), np.random.default_rng(seed)
        sharp = sharp[:, : sharp.shape[1] // 4 * 4, : sharp.shape[2] // 4 * 4]
        masks = View(sharp, entry.labels).masks(1)
        if masks and 0.05 < masks[0].mean() < 0.7:
            motions = [STILL, random_motion(rng.uniform(8, 25), False, rng)]
            light, shares = render(cut_layers(to_linear(sharp), masks), motions)
            blurred = Camera(shot_noise=0.005).capture(light, rng)
            yield BlurredScene(blurred, sharp, 2.2, motions, shares)


def objects(photos: list[Entry]) -> None:
    gains, kept = [], []
    for scene in movers(photos):
        blurred, sharp, share = scene.blurred, scene.sharp, scene.masks[1]
        restored, inside = od.deblur(blurred), share > 0.5
        gains.append(psnr(restored, sharp, inside) - psnr(blurred, sharp, inside))
        kept.append(psnr(restored, blurred, share < 1e-3))
    print(
        f"{len(gains)} moving objects gain {fmean(gains):.2f} dB (least {min(gains):.2f}).",
        f"Backgrounds: median {median(kept):.1f} dB, least {min(kept):.1f},",
        f"{sum(score >= 45 for score in kept)} at 45 or more",
    )


def kernels(photos: list[Entry]) -> None:
    net, rng = Readers.load().basis, np.random.default_rng(0)
    mixed = [Truth.of(mixed_scene(entry, rng), 33) for entry in photos]
    groups = {
        "moving objects": [Truth.of(scene, 33) for scene in movers(photos)],
        "random, partly sharp": [t for t in mixed if t.moving.mean() < 0.95],
        "random, all moving": [t for t in mixed if t.moving.mean() >= 0.95],
    }
    for name, truths in groups.items():
        own, single = np.transpose([compare_with_single(net, t) for t in truths])
        print(
            f"Squared kernel error, {name}: two heads {own.mean():.3f}, best single",
            f"kernel {single.mean():.3f}; smaller on {sum(own < single)} of {len(own)}",
        )


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("--sets", type=Path, required=True, help="holds kohler, levin, gopro, cuhk")
    option("--photos", type=Path, required=True, help="sharp photos, never trained on")
    option("--annotations", type=Path, required=True, help="theirs, in COCO's format")
    option("--only", choices=TABLES, nargs="+", default=TABLES)
    given = parser.parse_args()
    photos = list_entries(given.photos, None, given.annotations)
    if "ablation" in given.only:
        ablation(given.sets)
    if "sharp" in given.only:
        sharp_photos(given.sets, photos)
    if "maps" in given.only:
        maps(given.sets / "cuhk")
    if "objects" in given.only:
        objects(photos)
    if "kernels" in given.only:
        kernels(photos)


if __name__ == "__main__":
    main()
