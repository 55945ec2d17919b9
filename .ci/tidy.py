"""Runs clang-tidy on every translation unit that has changed since it last passed.

A unit is usually a whole library, as in the build.

usage: tidy.py BUILD_FOLDER CACHE_FOLDER
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-16"
CompileCommand = dict[str, str]


@functools.cache
def direct_inputs(file: Path) -> set[Path]:
    """The project's files that `file` includes or imports. A proto stands for its headers."""
    names = re.findall(r'^(?:#include|import) "([^"]+)"', file.read_text(), re.MULTILINE)
    protos = [ROOT / "proto" / re.sub(r"(\.grpc)?\.pb\.h$", ".proto", name) for name in names]
    return {path for path in [ROOT / name for name in names] + protos if path.is_file()}


def fingerprint(command: CompileCommand, version: bytes) -> str:
    source = Path(command["file"])
    inputs = {source}
    while more := set().union(*map(direct_inputs, inputs)) - inputs:
        inputs |= more
    digest = hashlib.sha256(version + command["command"].replace(str(ROOT), "").encode())
    for path in sorted(inputs | {ROOT / ".clang-tidy"}):
        digest.update(path.read_bytes().replace(bytes(ROOT), b""))
    return digest.hexdigest()


def passes(build: Path, command: CompileCommand, stamp: Path) -> bool:
    result = subprocess.run([TIDY, "--quiet", "--extra-arg=-Wno-unknown-warning-option",
                             "--extra-arg=-Wthread-safety", "-p", build, command["file"]],
                            capture_output=True, text=True)
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build, cache = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
    cache.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY, "--version"]).splitlines()[0]
    commands = [command for command in json.loads((build / "compile_commands.json").read_text())
                if build / "proto" not in Path(command["file"]).parents
                and not command["file"].endswith("page_files.cc")]
    stamps = [(command, cache / fingerprint(command, version)) for command in commands]
    due = [(command, stamp) for command, stamp in stamps if not stamp.exists()]
    print(f"{len(due)} of {len(commands)} units to check", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda job: passes(build, *job), due))) else 1


if __name__ == "__main__":
    sys.exit(main())
