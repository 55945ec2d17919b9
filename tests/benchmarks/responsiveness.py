"""Start-up time, call latency, how fast searches stop, and memory."""

import statistics
import subprocess
import time

from support.api import pb
from support.daemon import Daemon, process_status
from support.gtp import brett_gtp
from support.othello import LONG, moves_of

ENDLESS = {"position": {"moves": LONG}, "limits": {"exact": True}}
MIDGAME = moves_of("f5d6c3d3c4f4f6f3e6e7d7c5b6d8c6c7d2b5a5a6a7g5e3b4c8g6g4c2e8d1")


def seconds_for(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def report(what, times):
    print(f"{what}: median {statistics.median(times) * 1e3:.1f} ms, "
          f"worst {max(times) * 1e3:.1f} ms of {len(times)}")


def first_reply():
    start = time.perf_counter()
    with brett_gtp() as gtp:
        gtp.ask("name")
        return time.perf_counter() - start


def move_with_no_time():
    with brett_gtp() as gtp:
        gtp.ask("time_left b -1 0")
        return seconds_for(lambda: gtp.ask("genmove b"))


def exit_during_analysis():
    with brett_gtp(stderr=subprocess.DEVNULL) as gtp:
        gtp.write("brett-analyze")
        time.sleep(0.1)
        return seconds_for(lambda: (gtp.process.stdin.close(), gtp.process.wait()))


def shutdown_with_open_stream():
    with Daemon() as daemon:
        stream = daemon.AnalyzePosition(**ENDLESS)
        next(stream)
        return seconds_for(lambda: (daemon.process.terminate(), daemon.process.wait()))


def overrun(daemon, moves):
    """A time limit is noticed at the same checkpoints as a cancellation."""
    limits = {"time": {"nanos": 50_000_000}, "exact": True}
    elapsed = daemon.SuggestMove(position={"moves": moves}, limits=limits).elapsed
    return elapsed.ToNanoseconds() / 1e9 - 0.05


def call_latency(daemon):
    health = daemon.channel.unary_unary("/grpc.health.v1.Health/Check")
    calls = {"health check": lambda: health(b"")}
    for name, moves in (("the start", []), ("30 moves in", MIDGAME)):
        request = pb.ListLegalMovesRequest(position={"moves": moves})
        calls[f"ListLegalMoves at {name}"] = (
            lambda request=request: daemon.methods["ListLegalMoves"](request))
    rounds = [{name: seconds_for(call) for name, call in calls.items()} for _ in range(5000)]
    medians = {name: statistics.median(each[name] for each in rounds) for name in calls}
    for name, median in medians.items():
        print(f"{name}: {median * 1e6:.0f} us, {median / medians['health check']:.2f} times")


def main():
    report("first GTP reply", [first_reply() for _ in range(20)])
    report("genmove with no time left", [move_with_no_time() for _ in range(20)])
    report("exit when input ends", [exit_during_analysis() for _ in range(10)])
    report("shutdown with an open stream", [shutdown_with_open_stream() for _ in range(5)])
    with Daemon() as daemon:
        call_latency(daemon)
        report("stopping a search", [overrun(daemon, moves) for moves in (LONG, MIDGAME) * 50])
        calls = [daemon.start("SuggestMove", timeout=0.1, **ENDLESS).exception()
                 for _ in range(100)]
        print(f"answered within a 100 ms deadline: {calls.count(None)} of {len(calls)}")
    with Daemon() as daemon:
        daemon.SuggestMove(limits={"time": {"seconds": 3}, "no_book": True})
        print(f"peak memory, one search: {process_status(daemon.process.pid, 'VmHWM') >> 10} MB")
        for call in [daemon.start("SuggestMove", timeout=5, **ENDLESS) for _ in range(500)]:
            call.exception()
        print(f"peak memory, 500 callers: {process_status(daemon.process.pid, 'VmHWM') >> 10} MB")
        while not any([call.exception() for call in [daemon.start("CreateGame")
                                                     for _ in range(200)]]):
            pass
        print(f"and with a full store: {process_status(daemon.process.pid, 'VmHWM') >> 10} MB")


if __name__ == "__main__":
    main()
