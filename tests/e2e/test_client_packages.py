"""The client packages as users get them, and the programs in docs/clients.md."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from support.packages import examples, install_python, run
from support.paths import BUILD, ROOT


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    return install_python(tmp_path_factory.mktemp("python"))


def test_the_packages_have_the_version_of_the_release(python, node_project, brett, tmp_path):
    version = brett("--version").stdout.split()[1]
    asking = "from importlib.metadata import version; print(version('brett'))"
    assert run(python, "-c", asking, cwd=tmp_path).strip() == version
    manifest = node_project / "node_modules/brett/package.json"
    assert json.loads(manifest.read_text())["version"] == version


def test_the_python_examples_run(python, daemon, tmp_path):
    environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}"}
    assert examples("python")
    for program, output in examples("python"):
        program = program.replace("127.0.0.1:6464", daemon.address)
        assert run(python, "-c", program, cwd=tmp_path, env=environment).splitlines() == output
    played = run(python, ROOT / "docs/examples/play_game.py", daemon.address, cwd=tmp_path)
    scores = [line.split(" scores ") for line in played.splitlines()[-2:]]
    assert [colour for colour, _ in scores] == ["black", "white"]
    assert sum(int(score) for _, score in scores) == 64


def faulty_lines(command, folder):
    """The file and line of each error that a type checker finds."""
    output = subprocess.run(command, cwd=folder, text=True, capture_output=True).stdout
    return [line.replace("(", ":").replace(",", ":").split(":")[:2]
            for line in output.splitlines() if ": error" in line]


def test_mypy_passes_the_examples_and_finds_mistakes(python, tmp_path):
    for number, (program, _) in enumerate(examples("python")):
        (tmp_path / f"example{number}.py").write_text(program)
    (tmp_path / "wrong.py").write_text("""import brett
brett.Client().apply_move(name="games/1", mvoe="f5")
brett.Client().apply_move(name="games/1", move=5)
brett.Client().get_game(name="games/1").etag + 1
brett.AsyncClient().get_game(name="games/1").etag
next(brett.Client().batch_suggest_moves([])).tag + 1
""")
    command = [sys.executable, "-m", "mypy", "--strict", "--python-executable", python, "."]
    assert faulty_lines(command, tmp_path) == [["wrong.py", str(line)] for line in range(2, 7)]


def test_tsc_passes_the_examples_and_finds_mistakes_and_they_run(node_project, web, program):
    folder = node_project / "examples"
    folder.mkdir()
    assert examples("ts")
    for number, (text, _) in enumerate(examples("ts")):
        (folder / f"example{number}.ts").write_text(text.replace("127.0.0.1:6465", web.address))
    (folder / "wrong.ts").write_text("""import { connect } from 'brett';
await connect().applyMove({ name: 'games/1', mvoe: 'f5' });
await connect().suggestMove({ limits: { time: 5 } });
(await connect().getGame({ name: 'games/1' })).etga;
for await (const each of connect().batchSuggestMoves([])) each.index.length;
""")
    tsc = node_project.parent / "checkout/adapters/typescript/node_modules/.bin/tsc"
    command = [tsc, "--strict", "--module", "nodenext", "--target", "es2022",
               *sorted(os.listdir(folder))]
    assert faulty_lines(command, folder) == [["wrong.ts", str(line)] for line in range(2, 6)]
    for number, (_, output) in enumerate(examples("ts")):
        assert run(program("node"), folder / f"example{number}.js").splitlines() == output


@pytest.mark.slow
def test_go_code_is_generated_and_makes_a_call(program, daemon, tmp_path):
    module = tmp_path / "src/example.com/club"
    shutil.copytree(ROOT / "docs/examples/go", module)
    program("protoc-gen-go"), program("protoc-gen-go-grpc")
    run(program("buf"), "generate", ROOT / "proto", cwd=module)
    # Debian's Go libraries are found through GOPATH.
    environment = {**os.environ, "GO111MODULE": "off", "GOPATH": f"{tmp_path}:/usr/share/gocode"}
    move = run(program("go"), "run", ".", daemon.address, "f5", "d6", cwd=module, env=environment)
    advice = daemon.SuggestMove(position={"moves": ["f5", "d6"]}, limits={"depth": 8},
                                candidate_count=5)
    assert move.strip() in [each.move for each in advice.candidates]
