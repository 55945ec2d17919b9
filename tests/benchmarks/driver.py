"""Runs scripts of calls through load_driver."""

import subprocess
from collections import namedtuple

from support.api import pb
from support.paths import BUILD

Result = namedtuple("Result", "count rate median p99")
HEALTH = "health /grpc.health.v1.Health/Check"


def call(method, label=None, **fields):
    """One line of a script. `method` is "Service/Method"."""
    name = method.partition("/")[2]
    request = getattr(pb, name + "Request")(**fields).SerializeToString()
    return f"{label or name} /brett.v1.{method} {request.hex()}"


def drive(daemon, seconds, scripts):
    """A Result for each label, with times in ms. There is a caller for each script."""
    text = "".join(f"{caller} {line}\n" for caller, script in enumerate(scripts) for line in script)
    output = subprocess.check_output([BUILD / "tests/load_driver", daemon.address, str(seconds)],
                                     input=text, text=True)
    results = {}
    for label, *numbers in map(str.split, output.splitlines()):
        count, failures, time, median, p99 = map(float, numbers)
        assert not failures, f"{failures:.0f} of {count:.0f} {label} calls failed"
        results[label] = Result(int(count), count / time, 1e3 * median, 1e3 * p99)
    return results
