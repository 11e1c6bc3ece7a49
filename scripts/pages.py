"""Turn one notebook, with its stored outputs, into a page of Markdown."""

import base64
import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from export import directives

UNSHOWN = {"default_exp", "export", "exporti", "hide"}


def fenced(text: str, kind: str) -> str:
    return f"````{kind}\n{text.rstrip()}\n````"


def output_text(output: Any, alt: str | None, file: Path) -> str:
    """One output. A picture is written to `file`, and described by its captions."""
    data = output.get("data", {})
    for kind in "jpeg", "png":
        if picture := data.get(f"image/{kind}"):
            file = file.with_suffix(f".{kind}")
            file.write_bytes(base64.b64decode(picture))
            words = html.escape(" ".join((alt or data["text/plain"]).split()))
            return fenced(f'<p><img src="{file.name}" alt="{words}"></p>', "{=html}")
    if "text/html" in data:
        return fenced(data["text/html"], "{=html}")
    if "text/markdown" in data:
        return str(data["text/markdown"])
    return fenced(output.get("text") or data["text/plain"], "{.output}")


def code_text(cell: Any, marks: dict[str, str], stem: Path) -> Iterator[str]:
    source = re.sub(r"^#\|.*\n", "", cell.source, flags=re.MULTILINE)
    if source.startswith("interact("):
        names = ", ".join(
            f"`{n}`" for n in re.findall(r"[(,]\s*(\w+)=(?=[(\[Fl])", source)
        )
        yield f"[In JupyterLab you can change {names} here.]{{.widget-note}}"
        return
    yield fenced(source, "python")
    for n, output in enumerate(cell.outputs):
        yield output_text(output, marks.get("fig-alt"), Path(f"{stem}-{n}"))


def page_text(notebook: Path, page: Path) -> str:
    """A notebook's taught cells. Pictures are written beside the page."""
    parts: list[str] = []
    for n, cell in enumerate(nbformat.read(notebook, as_version=4).cells):
        marks = directives(cell.source)
        if cell.cell_type == "markdown":
            parts.append(cell.source)
        elif not marks.keys() & UNSHOWN:
            code = list(code_text(cell, marks, page.with_name(f"{page.stem}-{n}")))
            if "code-fold" in marks and parts[-1].endswith("</details>"):
                parts[-1] = parts[-1].removesuffix(
                    "</details>"
                )  # the answer's code joins it
                code.append("</details>")
            elif "code-fold" in marks:
                code[0] = f"<details><summary>Code</summary>\n\n{code[0]}\n\n</details>"
            parts += code
    return "\n\n".join(parts) + "\n"
