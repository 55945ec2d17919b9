"""One binary, any CPU, the same search."""

import json
import os
import platform

import pytest

from support.othello import END8
from support.paths import BRETT, LAB, ROOT


def with_simd(name):
    return {**os.environ, "BRETT_SIMD": name}


def test_an_impossible_path_is_refused_with_the_possible_ones(brett):
    assert "runs only: portable" in brett("--version", env=with_simd("mmx"), status=1).stderr


@pytest.mark.release_build
def test_every_path_gives_the_signature_that_is_on_file(brett):
    stated = (ROOT / "tests/data/signature.txt").read_text().strip()
    for path in brett("--version", env=with_simd("?"), status=1).stderr.split("only:")[1].split():
        assert f"({path})" in brett("--version", env=with_simd(path)).stdout
        assert brett("bench", program=[LAB], env=with_simd(path)).stdout.splitlines()[-1] == stated


@pytest.mark.release_build
@pytest.mark.skipif(platform.machine() != "x86_64", reason="emulates older x86 CPUs")
@pytest.mark.parametrize("cpu, path", [
    ("qemu64", "portable"), ("Nehalem", "portable"), ("Haswell", "avx2")])
def test_an_old_cpu_gets_the_same_answers(brett, program, cpu, path):
    emulated = [program("qemu-x86_64"), "-cpu", cpu, BRETT]
    assert f"({path})" in brett("--version", program=emulated).stdout

    def answers(**options):
        output = brett("suggest", "-", "--depth", 8, "--seed", 1, "--json",
                       stdin=f"{END8}\nf5d6".encode(), **options).stdout
        return [(answer["candidates"][0]["score"], answer["nodeCount"])
                for answer in map(json.loads, output.splitlines())]

    native = answers()
    assert answers(program=emulated) == native and native[0][0] == 8
