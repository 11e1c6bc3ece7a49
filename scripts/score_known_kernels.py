"""Score od.deconvolve and scikit-image on Levin et al.'s set, given its true kernels.

The folder holds blur/, sharp/ and kernels/; blur/im01_ker03.png has kernels/ker03.npy.
"""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from skimage.restoration import richardson_lucy
from tqdm import tqdm

import objdeblur as od
from objdeblur.core.files import match_photos, read_photo
from objdeblur.core.images import to_tensor
from objdeblur.core.metrics import align, psnr

PEER_ITERATIONS = (20, 30, 40, 50, 60, 70, 80, 100, 150)
BORDER, PADDING = 15, 32


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    scores = defaultdict(list)
    for paths in tqdm(match_photos(folder / "blur", folder / "sharp"), disable=None):
        blurred, sharp = (to_tensor(read_photo(p).pixels)[0].numpy() for p in paths)
        kernel = np.load(folder / "kernels" / f"{paths[0].stem.split('_')[1]}.npy")
        results = {
            "od.deconvolve": od.deconvolve(blurred, od.BlurField(kernel), gamma=1)
        }
        padded = np.pad(blurred, PADDING, "reflect")
        for count in PEER_ITERATIONS:
            peer = richardson_lucy(padded, kernel, count)
            results[f"scikit-image, {count}"] = peer[PADDING:-PADDING, PADDING:-PADDING]
        for name, result in results.items():
            scores[name].append(psnr(*align(result, sharp, BORDER)))
    for name, values in scores.items():
        print(f"{name:20} {fmean(values):.2f} dB")


if __name__ == "__main__":
    main()
