"""Runs the examples in the docs."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from support.paths import BUILD, ROOT

# A `console` block is a test: each "$ " line is run, together with the indented ones that follow.
# The lines below those must come in its output.
EXAMPLES = [pytest.param(block, id=f"{page.stem}-{number}")
            for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
            for number, block in enumerate(re.findall(r"```console\n(.*?)```", page.read_text(),
                                                      re.S), 1)]


@pytest.mark.parametrize("block", EXAMPLES)
def test_example(block, brett, daemon, web, program, tmp_path):
    if "grpcurl" in block:
        program("grpcurl")
    for folder in ("proto", "docs/examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    path = f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    block = block.replace("127.0.0.1:6464", daemon.address).replace("127.0.0.1:6465", web.address)
    for example in block.split("$ ")[1:]:
        command, *expected = re.sub(r"\\?\n    ", " ", example).splitlines()
        command = command.replace("./run ", "brett ")
        output = brett(command, program=["bash", "-c"], cwd=tmp_path,
                       env={**os.environ, "PATH": path}).stdout
        rest = output
        for line in expected:
            # "..." stands for anything.
            pattern = ".*".join(map(re.escape, line.strip().split("...")))
            found = re.search(pattern, rest)
            assert found, f"{command} printed no {line}, but:\n{output}"
            rest = rest[found.end():]


def test_links_lead_somewhere():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
