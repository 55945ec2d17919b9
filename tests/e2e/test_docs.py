"""Runs the examples in the docs, which show real output.

After a change that alters it, run these tests with BRETT_REWRITE=1 and read the diff.
"""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from support.paths import BUILD, ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# In a `console` block, a command is a "$ " line and the lines that go on from a backslash.
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n", re.M)
EXAMPLES = [pytest.param(page, block, id=f"{page.stem}-{number}") for page in PAGES
            for number, block in enumerate(re.findall(r"```console\n(.*?)```", page.read_text(),
                                                      re.S), 1)]
VARYING = [
    r"\d{4}-\d\d-\d\d[T ][\d:.]+Z?",  # Dates.
    r"\d+(\.\d+)? ?m?s\b|(?<=/)\d+\.\d+$|(?<=time )[\d.]+|(?<=^nodestats )[\d. ]+",  # Times.
    r"\b[0-9a-f]{32}\b|(?<=^Game )\w+|(?<=--resume )\w+",  # Random ids.
]


def steady(text):
    """Without what differs from run to run, or in how versions of grpcurl spell a field."""
    text = re.sub("|".join(VARYING), "#", text, flags=re.M)
    return [line.lower().replace("_", "").split() for line in text.strip().splitlines()]


@pytest.mark.parametrize("page, block", EXAMPLES)
def test_example(page, block, brett, daemon, web, program, tmp_path):
    if "grpcurl" in block:
        program("grpcurl")
    for folder in ("proto", "docs/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    real = ""
    for shown in COMMAND.finditer(block):
        command = (shown[1].replace("./run ", "brett ").replace("127.0.0.1:6464", daemon.address)
                   .replace("127.0.0.1:6465", web.address))
        output = brett(command, program=["bash", "-c"], cwd=tmp_path,
                       env={**os.environ, "PATH": path}).stdout
        real += shown[0] + "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())
    if os.environ.get("BRETT_REWRITE") and steady(real) != steady(block):
        page.write_text(page.read_text().replace(block, real))
    else:
        assert steady(real) == steady(block), real


def test_links_lead_somewhere():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name} links to {file}"
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M) if anchor else [""]
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{page.name} links to {file}#{anchor}"
