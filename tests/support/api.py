"""The API's Python modules, made afresh from the protos as any user would make them."""

import atexit
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from types import SimpleNamespace

from support.paths import ROOT

_folder = tempfile.mkdtemp(prefix="brett-api-")
atexit.register(shutil.rmtree, _folder)
# The client goes with them, since both are the package `brett`.
shutil.copytree(ROOT / "adapters/python/src", _folder, dirs_exist_ok=True)
_protos = sorted((ROOT / "proto/brett/v1").glob("*.proto"))
subprocess.run(["protoc", f"-I{ROOT}/proto", f"--python_out={_folder}", f"--grpc_out={_folder}",
                f"--plugin=protoc-gen-grpc={shutil.which('grpc_python_plugin')}", *_protos],
               check=True)
sys.path.insert(0, _folder)

# Every message, enum value and stub, by its plain name.
pb = SimpleNamespace()
for _proto in _protos:
    for _suffix in ("_pb2", "_pb2_grpc"):
        vars(pb).update(vars(import_module(f"brett.v1.{_proto.stem}{_suffix}")))
