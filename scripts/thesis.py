"""Regenerate the tables on the thesis's system: interpolation, proposals, comparison."""

import argparse
import itertools
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from torchvision.ops import box_iou

from objdeblur.core.files import read_photo
from objdeblur.core.metrics import psnr
from objdeblur.networks.comparison import comparison_table, contenders, run_trial
from objdeblur.objects.rpn import RPN, survey
from objdeblur.objects.rpn_task import recall
from objdeblur.synthesis.datasets import Options, add_clip, open_set
from objdeblur.synthesis.footage import Clip, Frame, find_clips
from objdeblur.synthesis.interpolation import flow_middle, interpolator
from objdeblur.synthesis.layers import View, blur_view
from objdeblur.synthesis.pairs import Entry, Pair, list_entries
from objdeblur.synthesis.video import average, slow_motion

TABLES = ["interpolation", "proposals", "comparison"]


def eighth_triplet(clip: Clip) -> list[Frame]:
    """The same place in every clip, however it moves there."""
    return list(itertools.islice(clip.frames(), 7, 10))


def interpolation(clips: Sequence[Clip]) -> None:
    rivals = {"average of the two": lambda first, last: (first + last) / 2}
    rivals |= {name: interpolator(name) for name in ("sepconv", "flow")}
    triplets = [[frame.image for frame in eighth_triplet(clip)] for clip in clips]
    scores, seconds = {}, {}
    for name, guess in rivals.items():
        began = time.perf_counter()
        scores[name] = [
            psnr(guess(first, last), middle) for first, middle, last in triplets
        ]
        seconds[name] = (time.perf_counter() - began) / len(clips)
    winners = np.argmax(list(scores.values()), axis=0)
    print(
        f"\n| interpolator | PSNR | best on, of {len(clips)} | seconds |\n|---|---|---|---|"
    )
    for place, (name, own) in enumerate(scores.items()):
        print(
            f"| {name} | {fmean(own):.2f} | {sum(winners == place)} | {seconds[name]:.2f} |"
        )


def proposals(photos: Sequence[Entry], clips: Sequence[Clip]) -> None:
    rpn, cases, hits = RPN.load("rpn"), [], {}
    for seed, entry in enumerate(photos):
        view = View(Frame(read_photo(entry.sharp).pixels).image, entry.labels)
        pair = Pair(
            blur_view(view, np.random.default_rng(seed)), view.image, view.labels
        )
        cases.append((survey(rpn, pair.blurred)[0].boxes, pair.boxes))
    print(
        f"\nRecall of large objects in {len(cases)} blurred photos: {recall(cases):.3f}"
    )
    for clip in clips:
        frames = eighth_triplet(clip)
        if frames[1].labels:
            blurred = average(
                slow_motion([frame.image for frame in frames], flow_middle)
            )
            truth = Pair(blurred, frames[1].image, frames[1].labels).boxes
            best = survey(rpn, blurred)[0].boxes[:3]
            hits[clip.path.name] = bool(box_iou(best, truth).max() >= 0.5)
    missed = [name for name, hit in hits.items() if not hit]
    print(f"Object among the top 3 boxes: {sum(hits.values())} of {len(hits)} videos")
    print("Missed:", *missed)


def video_pairs(clips: Sequence[Clip], folder: Path) -> Iterator[tuple[str, Pair]]:
    """Pairs made as in the thesis, which are kept in a folder for the next time."""
    manifest = open_set(folder, Options(camera="average"))
    for clip in clips:
        video = add_clip(folder, manifest, clip)
        for record in video.pairs:
            sharp, blurred = (
                folder / video.split / k / record.file_name for k in ("sharp", "blur")
            )
            yield clip.name, Entry(sharp, (), blurred).pair(np.random.default_rng(0))


def comparison(photos: Sequence[Entry], clips: Sequence[Clip], folder: Path) -> None:
    rpn, restorers = RPN.load("rpn"), contenders()
    made = (
        (e.sharp.name, e.pair(np.random.default_rng(n))) for n, e in enumerate(photos)
    )
    groups = {
        name: [run_trial(scene, pair, rpn, restorers) for scene, pair in pairs]
        for name, pairs in {"Photos": made, "Video": video_pairs(clips, folder)}.items()
    }
    for name, every in {"All": groups["Photos"] + groups["Video"], **groups}.items():
        trials = [trial for trial in every if trial]
        print(
            f"\n{name}: {len(trials)} pairs of {len({t.scene for t in trials})} scenes",
            end="",
        )
        print(f" ({len(every) - len(trials)} more had no confident box)\n")
        print(comparison_table(trials))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    option = parser.add_argument
    option("--photos", type=Path, required=True, help="sharp photos, never trained on")
    option("--annotations", type=Path, required=True, help="theirs, in COCO's format")
    option("--image-ids", type=Path, help="a file that lists the photos to use")
    option("--videos", type=Path, nargs="+", required=True, help="DAVIS, or any others")
    option("--keep", type=Path, default="runs/comparison", help="for the video pairs")
    option("--only", choices=TABLES, nargs="+", default=TABLES)
    given = parser.parse_args()
    ids = given.image_ids and set(map(int, given.image_ids.read_text().split()))
    photos = list_entries(given.photos, None, given.annotations, ids)
    clips = [clip for source in given.videos for clip in find_clips(source)]
    if "interpolation" in given.only:
        interpolation(clips)
    if "proposals" in given.only:
        proposals(photos, clips)
    if "comparison" in given.only:
        comparison(photos, clips, given.keep)


if __name__ == "__main__":
    main()
