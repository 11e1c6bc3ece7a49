"""Remove widgets from the notebooks' stored outputs: without a kernel they are dead."""

from pathlib import Path

import nbformat

NOTEBOOKS = Path(__file__).resolve().parent.parent / "nbs"

for path in NOTEBOOKS.rglob("*.ipynb"):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        if cell.cell_type == "code" and "interact(" in cell.source:
            cell.outputs = []
    nbformat.write(notebook, path)
