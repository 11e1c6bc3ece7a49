"""Build the site in _docs/ from the notebooks' stored outputs and the Markdown pages."""

import argparse
import ast
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from pages import fenced, page_text

from objdeblur.cli import make_parser

ROOT = Path(__file__).resolve().parent.parent
NOTEBOOKS, SOURCE, SITE = ROOT / "nbs", ROOT / "_proc", ROOT / "_docs"
NO_QUARTO = """\
The site needs Quarto, which is not on PATH. Install it from https://quarto.org/docs/get-started/
or with `micromamba create -p .quarto -c conda-forge quarto`, and run `make docs` again."""


def find_quarto() -> list[str]:
    if shutil.which("quarto"):
        return ["quarto"]
    if (ROOT / ".quarto/bin/quarto").exists() and shutil.which("micromamba"):
        return ["micromamba", "run", "-p", str(ROOT / ".quarto"), "quarto"]
    sys.exit(NO_QUARTO)


def command_help() -> str:
    os.environ["COLUMNS"] = "80"
    commands = next(a.choices for a in make_parser()._actions if a.dest == "command")
    return "\n\n".join(
        f"### {name}\n\n{fenced(parser.format_help(), '{.output}')}"
        for name, parser in commands.items()
    )


def module_table() -> str:
    """Every module's public names, with the lesson that builds them."""
    rows = []
    for path in (ROOT / "objdeblur").rglob("[!_]*.py"):
        text, module = (
            path.read_text("utf-8"),
            ".".join(path.relative_to(ROOT).with_suffix("").parts[1:]),
        )
        lesson = re.search(r"nbs/(\S+\.ipynb)", text)[1]
        kinds = ast.FunctionDef | ast.ClassDef
        names = [
            f"`{n.name}`"
            for n in ast.parse(text).body
            if isinstance(n, kinds) and n.name[0] != "_"
        ]
        rows.append((lesson, f"| [{module}](../{lesson}) | {', '.join(names)} |"))
    return "\n".join(
        ["| module | names |", "|--|-----|", *(row for _, row in sorted(rows))]
    )


def for_quarto(text: str) -> str:
    """A page with its heading as a title, its generated parts, and links to pages."""
    title, summary, body = re.match(r"# (.+)\n+(?:> (.+)\n)?([\s\S]*)", text).groups()
    for mark, make in {
        "<!-- help -->": command_help,
        "<!-- modules -->": module_table,
    }.items():
        body = body.replace(mark, make()) if mark in body else body
    head = json.dumps({"title": title, "subtitle": summary or ""})
    return f"---\n{head}\n---\n\n" + re.sub(r"\.ipynb(?=[)#])", ".md", body)


def configuration() -> str:
    """_quarto.yml with its patterns spelt out, or Quarto would name their folders too."""

    def listed(match: re.Match[str]) -> str:
        pages = sorted(SOURCE.glob(f"{match[0]}.md"))
        return json.dumps([page.relative_to(SOURCE).as_posix() for page in pages])

    return re.sub(r"\w+/\d?\*", listed, (ROOT / "_quarto.yml").read_text("utf-8"))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    quarto = find_quarto()
    for folder in SOURCE, SITE:
        shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(NOTEBOOKS, SOURCE, ignore=shutil.ignore_patterns(".*", "nbdev.yml"))
    for notebook in SOURCE.rglob("*.ipynb"):
        page = notebook.with_suffix(".md")
        page.write_text(page_text(notebook, page), "utf-8")
        notebook.unlink()
    for page in SOURCE.rglob("*.md"):
        page.write_text(for_quarto(page.read_text("utf-8")), "utf-8")
    (SOURCE / "_quarto.yml").write_text(configuration(), "utf-8")
    subprocess.run(
        [*quarto, "render", "--log-level", "warning"], cwd=SOURCE, check=True
    )
    (SOURCE / "_site").rename(SITE)
    print(f"The site is in {SITE}. Serve it with: python -m http.server -d _docs")


if __name__ == "__main__":
    main()
