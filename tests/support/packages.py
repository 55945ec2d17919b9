"""The client packages, built from a copy of their sources and installed as a user would."""

import re
import shutil
import subprocess
import sys

from support.paths import ROOT

BUILT = shutil.ignore_patterns("node_modules", "dist", "build", "*.egg-info", "*_pb2*", "*_pb.ts",
                               "*.tgz", "__pycache__")


def run(*command, **options):
    result = subprocess.run(command, text=True, capture_output=True, timeout=600, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def copy_of(source, folder):
    for part in ("proto", source):
        shutil.copytree(ROOT / part, folder / part, symlinks=True, ignore=BUILT)
    return folder / source


def install_python(folder):
    """Gives the Python of a new environment. The wheel is built from the source distribution."""
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder / "dist",
        copy_of("adapters/python", folder / "checkout"), cwd=folder)
    shutil.rmtree(folder / "checkout")
    run(sys.executable, "-m", "venv", "--system-site-packages", folder / "venv")
    run(folder / "venv/bin/pip", "install", "--no-index", *folder.glob("dist/*.whl"))
    return folder / "venv/bin/python"


def install_typescript(npm, folder):
    """Gives a project that depends on the package. The compiler stays in `folder`/checkout."""
    source = copy_of("adapters/typescript", folder / "checkout")
    quietly = ["--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"]
    run(npm, "ci", *quietly, cwd=source)
    run(npm, "pack", "--pack-destination", folder, cwd=source)
    project = folder / "project"
    project.mkdir()
    (project / "package.json").write_text('{"private": true, "type": "module"}')
    run(npm, "install", *quietly, *folder.glob("*.tgz"), cwd=project)
    return project


def examples(language):
    """Each program in docs/clients.md, with the output that its comments show after "Prints: "."""
    blocks = re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/clients.md").read_text(), re.S)
    return [(block, re.findall(r"(?:#|//) Prints: (.*)", block)) for block in blocks]
