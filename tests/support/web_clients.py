"""Other people's gRPC-Web clients and OpenAPI validators, from tests/web_clients."""

import functools
import os
import subprocess

from support.paths import ROOT

FOLDER = ROOT / "tests/web_clients"
PROGRAMS = FOLDER / "node_modules/.bin"


@functools.cache
def install():
    if subprocess.run(["npm", "ls"], cwd=FOLDER, capture_output=True).returncode != 0:
        subprocess.run(["npm", "ci", "--silent", "--ignore-scripts"], cwd=FOLDER, check=True)


def bundle(folder):
    """Generates stubs from the protos as a user would, and writes page.js there with them."""
    install()
    subprocess.run(["protoc", f"-I{ROOT}/proto", f"--plugin={PROGRAMS}/protoc-gen-es",
                    f"--es_out=target=js:{folder}", *ROOT.glob("proto/brett/v1/*.proto")],
                   check=True)
    subprocess.run([PROGRAMS / "esbuild", FOLDER / "page.js", "--bundle", "--log-level=error",
                    f"--outfile={folder}/page.js"], check=True,
                   env={**os.environ, "NODE_PATH": f"{folder}:{FOLDER}/node_modules"})
