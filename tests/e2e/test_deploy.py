"""What deploy/ makes and holds, outside the checkout."""

import json
import os
import subprocess

import pytest

from support.daemon import Daemon
from support.matches import without_times
from support.othello import END8
from support.paths import BUILD, ROOT

pytestmark = pytest.mark.release_build


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def best_move(daemon):
    return daemon.SuggestMove(position={"start": END8}).candidates[0].move


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", BUILD, "--prefix", folder)
    return folder


@pytest.mark.parametrize("words, offered", [
    ("s", "suggest solve serve"), ("serve --tls-c", "--tls-cert --tls-client-ca"),
    ("match me", "merge"), ("review ga", "")])
def test_the_shell_completes(prefix, words, offered):
    script = (f"source share/bash-completion/completions/brett; COMP_WORDS=(bin/brett {words});"
              'COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _brett; echo "${COMPREPLY[*]}"')
    assert run("bash", "-c", script, cwd=prefix).strip() == offered


def test_the_man_page_has_every_commands_options(prefix):
    page = (prefix / "share/man/man1/brett.1").read_text()
    assert ".SS brett web" in page and r"\-\-max\-rate" in page and "@COMMANDS@" not in page


@pytest.mark.slow
def test_another_cmake_project_links_the_engine_and_the_stubs(prefix, tmp_path, daemon):
    run("cmake", "-S", ROOT / "tests/data/consumer", "-B", tmp_path, "-G", "Ninja",
        f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    assert run(tmp_path / "with_engine", END8) == "a1\n"
    assert run(tmp_path / "with_api", daemon.address, END8) == "a1\n"


@pytest.mark.slow
def test_the_deb_serves_by_its_own_configuration(tmp_path, program):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    [package] = tmp_path.glob("brett_*.deb")
    assert "libgrpc" in run("dpkg-deb", "--field", package, "Depends")
    root = tmp_path / "root"
    run("dpkg-deb", "--extract", package, root)
    config = root / "etc/brett/brett.conf"
    with Daemon("--config", config, program=[root / "usr/bin/brett"]) as daemon:
        assert best_move(daemon) == "a1"
    # An exposure of at most 2.0 on systemd's scale to 10.
    run(program("systemd-analyze"), "security", "--offline=true", "--threshold=20",
        root / "lib/systemd/system/brett.service")


@pytest.mark.slow
def test_a_build_from_a_git_url_installs_and_serves(tmp_path):
    run("git", "clone", f"file://{ROOT}", tmp_path / "brett")
    if os.environ.get("BRETT_WERROR") == "ON":  # The same flags, for the compiler's cache.
        run("cmake", "-B", "build", "-G", "Ninja", "-DBRETT_WERROR=ON", cwd=tmp_path / "brett")
    run(tmp_path / "brett/run", "install", tmp_path / "prefix")
    (tmp_path / "brett").rename(tmp_path / "gone")
    with Daemon(program=[tmp_path / "prefix/bin/brett"]) as daemon:
        assert best_move(daemon) == "a1"


def test_the_slurm_scripts_tasks_merge_to_the_whole_match(brett, match, tmp_path):
    options = ["--engine", "level=2", "--engine", "level=1", "--games", "12"]
    for task in "123":
        environment = {**os.environ, "PATH": f"{BUILD}:{os.environ['PATH']}",
                       "SLURM_ARRAY_TASK_ID": task, "SLURM_ARRAY_TASK_MAX": "3"}
        run(ROOT / "deploy/slurm/array.sh", "match", tmp_path, *options, env=environment)
    merged = json.loads(brett("match", "merge", *tmp_path.glob("shard-*"), "--json").stdout)
    assert without_times(merged) == without_times(match.play(["level=2", "level=1"], 12))
