"""Adds the modules that protoc makes from the protos to the package."""

import shutil
import subprocess
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithStubs(build_py):
    def run(self) -> None:
        plugin = shutil.which("grpc_python_plugin")
        if not plugin or not shutil.which("protoc"):
            raise SystemExit("The build needs protoc and grpc_python_plugin on the PATH. "
                             "In Debian: apt-get install protobuf-compiler-grpc libprotobuf-dev")
        super().run()
        outputs = [f"--{kind}_out={self.build_lib}" for kind in ("python", "pyi", "grpc")]
        subprocess.run(["protoc", "-Iproto", f"--plugin=protoc-gen-grpc={plugin}", *outputs,
                        *sorted(Path("proto/brett/v1").glob("*.proto"))], check=True)


setup(cmdclass={"build_py": BuildWithStubs})
