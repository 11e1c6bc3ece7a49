"""Time every feature through the library and the command line. Linux or macOS."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from workloads import PROGRAM, SEED, best_times, mosaic, photograph

import objdeblur as od
from objdeblur.core.files import Photo, read_photo, write_photo
from objdeblur.core.metrics import align, psnr
from objdeblur.core.samples import sample_path, sample_scene
from objdeblur.core.settings import load_settings
from objdeblur.synthesis.annotations import coco_document, scene_labels
from objdeblur.synthesis.psf import shake

PHOTOS = {  # height, width, and the shake's extent
    "256 px": (256, 256, 9),
    "720p": (720, 1280, 24),
    "12 MP": (3000, 4000, 24),
    "12 MP, 80 px shake": (3000, 4000, 80),
}
METHODS = "auto", "basis", "unet", "unet-rpn", "unet-rpn-sa"
# Started by a small process, since a child's peak memory includes its parent's.
_PEAK = (
    "import resource as r, subprocess as s, sys;"
    "s.run(sys.argv[1:], check=True, stdout=s.DEVNULL);"
    "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
)


def command(*arguments: str | Path, **variables: str) -> str:
    """The time and the peak memory of one run of the program."""
    line, start = (
        [sys.executable, "-c", _PEAK, PROGRAM, *arguments],
        time.perf_counter(),
    )
    peak = int(subprocess.check_output(line, env=os.environ | variables))
    gigabytes = peak / 1e9 * (1 if sys.platform == "darwin" else 1024)
    return f"{time.perf_counter() - start:.1f} s, {gigabytes:.1f} GB"


def time_photo(height: int, width: int, extent: int, folder: Path) -> dict[str, str]:
    sharp, field = mosaic(height, width), od.BlurField(shake(extent, SEED))
    photo, path = photograph(sharp, field), folder / "photo.jpg"
    write_photo(path, Photo(photo))
    jobs = {f"`od.deblur`, {name}": partial(od.deblur, photo, name) for name in METHODS}
    jobs["`od.deconvolve`"] = partial(od.deconvolve, photo, field)
    jobs |= {
        f"`od.{f.__name__}`": partial(f, photo)
        for f in (od.estimate_blur, od.find_objects)
    }
    times = best_times(*jobs.values(), repeats=2 if photo.size < 1e7 else 1)
    cells = {
        name: f"{seconds:.2g} s" for name, seconds in zip(jobs, times, strict=True)
    }
    for name in "restore", "inspect":
        cells[f"`objdeblur {name}`"] = command(
            name, path, "-o", folder / "out", "--overwrite"
        )
    restored, corner = read_photo(folder / "out" / path.name).pixels, slice(1500)
    before, after = (
        psnr(*align(p[corner, corner], sharp[:, corner, corner]))
        for p in (photo, restored)
    )
    return cells | {"gain of `restore`": f"{after - before:.1f} dB"}


def photos(folder: Path) -> None:
    columns = [time_photo(*case, folder) for case in PHOTOS.values()]
    print("\n| |", " | ".join(PHOTOS), "|\n|---|" + "---|" * len(PHOTOS))
    for row in columns[0]:
        print(f"| {row} |", " | ".join(column[row] for column in columns), "|")


def commands(folder: Path) -> None:
    (album := folder / "album").mkdir()
    for n in range(50):
        photo = photograph(mosaic(480, 640, n), od.BlurField(shake(n % 2 * 18, n)))
        write_photo(album / f"{n}.jpg", Photo(photo))
    demo, fresh = ("demo", "-o", folder), {"NUMBA_CACHE_DIR": str(folder / "cache")}
    rows = {
        "`demo`, the first run after installing": command(*demo, **fresh),
        "`demo`, later runs": command(*demo, **fresh),
        "`restore`, 50 photos of 640x480, half of them shaken": command(
            "restore", album, "-o", folder / "a"
        ),
        "`synthesize`, the sample clip": command(
            "synthesize", sample_path("walkers"), "-o", folder / "b"
        ),
        "`synthesize --scenes`, 200 scenes from those photos": command(
            "synthesize", "--scenes", album, "-o", folder / "c"
        ),
    }
    print("\n| command | |\n|---|---|")
    for name, cost in rows.items():
        print(f"| {name} | {cost} |")


def labelled_samples(folder: Path) -> dict[str, Path]:
    """The two sample photos that have boxes, as a recipe's data."""
    folder.mkdir()
    names, file = ("astronaut", "coffee"), folder / "boxes.json"
    images = [
        {"file_name": Path(shutil.copy(sample_path(n), folder)).name} for n in names
    ]
    file.write_text(
        json.dumps(
            coco_document(images, [scene_labels(sample_scene(n)) for n in names])
        )
    )
    return {"data": folder, "annotations": file}


def training(folder: Path) -> None:
    from objdeblur.core.training import train
    from objdeblur.recipes import recipe_task

    print("\n| recipe | steps a second |\n|---|---|")
    keys = {"image_ids": None, "start": None, "steps": None, "minutes": 0.1}
    keys |= labelled_samples(folder / "samples")
    for name in "sepconv", "rpn", "unet", "unet-rpn-sa", "basis", "streaks", "refiner":
        recipe = load_settings().recipes[name].model_copy(update=keys)
        progress = train(recipe_task(recipe), recipe, folder / name, quiet=True)
        print(f"| {name} | {progress.step / progress.seconds:.1f} |", flush=True)


def main() -> None:
    tables = {table.__name__: table for table in (photos, commands, training)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=tables, nargs="+", default=tables)
    with TemporaryDirectory() as folder:
        for name in parser.parse_args().only:
            tables[name](Path(folder))


if __name__ == "__main__":
    main()
