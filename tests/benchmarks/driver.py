"""Runs scripts of calls through load_driver."""

import struct
import subprocess
from collections import namedtuple

from google.protobuf.json_format import MessageToJson

from support.api import pb
from support.paths import BUILD

Result = namedtuple("Result", "count rate median p99")
HEALTH = "health /grpc.health.v1.Health/Check"
JSON, GRPC_WEB = "application/json", "application/grpc-web+proto"


def call(method, label=None, content_type=None, **fields):
    """One line of a script. `method` is "Service/Method"."""
    name = method.partition("/")[2]
    message = getattr(pb, name + "Request")(**fields)
    request = message.SerializeToString()
    if content_type == JSON:
        request = MessageToJson(message, indent=None).encode()
    elif content_type == GRPC_WEB:
        request = struct.pack(">BI", 0, len(request)) + request
    return f"{label or name} /brett.v1.{method} {request.hex()}"


def drive(server, seconds, scripts, content_type=None):
    """A Result for each label, with times in ms. There is a caller for each script."""
    text = "".join(f"{caller} {line}\n" for caller, script in enumerate(scripts) for line in script)
    command = [BUILD / "tests/load_driver", server.address, str(seconds)]
    output = subprocess.check_output(command + [content_type] * bool(content_type), input=text,
                                     text=True)
    results = {}
    for label, *numbers in map(str.split, output.splitlines()):
        count, failures, time, median, p99 = map(float, numbers)
        assert not failures, f"{failures:.0f} of {count:.0f} {label} calls failed"
        results[label] = Result(int(count), count / time, 1e3 * median, 1e3 * p99)
    return results
