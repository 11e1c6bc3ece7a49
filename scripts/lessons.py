"""Run each lesson alone from top to bottom, then move every widget to both its ends."""

import argparse
import multiprocessing
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from execnb.shell import CaptureShell
from fastcore.nbio import read_nb, write_nb

NOTEBOOKS = Path(__file__).resolve().parent.parent / "nbs"
# Other people's slow imports are done once. Each lesson still gets a new process.
PRELOADED = [
    "torchvision",
    "matplotlib.figure",
    "accelerate",
    "ipywidgets",
    "scipy.signal",
    "pytest",
]


def settings_to_try(widget: Any) -> Iterator[dict[str, Any]]:
    """A widget's arguments, with one control at a time at either of its ends."""
    controls = {control._kwarg: control for control in widget.kwargs_widgets}
    defaults = {name: control.value for name, control in controls.items()}
    for name, control in controls.items():
        ends = (control.min, control.max) if hasattr(control, "min") else ()
        for value in getattr(control, "options", ends):
            yield defaults | {name: value}


def slowest_callback(namespace: dict[str, Any]) -> float:
    slowest = 0.0
    for callback in list(namespace.values()):
        if (
            type(widget := getattr(callback, "__dict__", {}).get("widget")).__name__
            == "interactive"
        ):
            for arguments in settings_to_try(widget):
                start = time.perf_counter()
                callback(**arguments)
                slowest = max(slowest, time.perf_counter() - start)
    return slowest


def run(path: Path, save: bool) -> None:
    os.chdir(path.parent)
    notebook, shell, start = read_nb(path), CaptureShell(path), time.perf_counter()
    try:
        shell.run_all(notebook, exc_stop=True)
    except Exception:
        sys.exit(shell.prettytb(fname=path))
    seconds, slowest = time.perf_counter() - start, slowest_callback(shell.user_ns)
    widgets = f", widgets up to {slowest:.2f} s" if slowest else ""
    print(f"{path.name}: {seconds:.1f} s{widgets}", file=sys.__stdout__, flush=True)
    if save:
        for cell in notebook.cells:
            if cell.cell_type == "code" and "interact(" in cell.source:
                cell.outputs = []  # without a kernel a widget is dead
        write_nb(notebook, path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lessons", nargs="*", type=Path, help="default: all")
    parser.add_argument("--save", action="store_true", help="store their outputs")
    given, failed = parser.parse_args(), []
    every = [NOTEBOOKS / "index.ipynb", *sorted(NOTEBOOKS.glob("[0-9]*/*.ipynb"))]
    context = multiprocessing.get_context(
        "forkserver" if sys.platform == "linux" else "spawn"
    )
    context.set_forkserver_preload(PRELOADED)
    for path in given.lessons or every:
        process = context.Process(target=run, args=(path.resolve(), given.save))
        process.start()
        process.join()
        if process.exitcode:
            failed.append(path.name)
    if failed:
        sys.exit(f"These lessons failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
