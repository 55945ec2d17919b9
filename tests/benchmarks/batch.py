"""100,000 suggestions at depth 6 beside another caller's hints.

usage: python3 -m benchmarks.batch [COUNT]
"""

import io
import os
import random
import statistics
import struct
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait

from support.api import pb
from support.daemon import Daemon, cpu_seconds, process_status

PER_CALL = 50_000  # Which fit in 4 MiB.


def random_positions(daemon, count):
    """From the first 50 moves of random games, as text."""
    chance, texts = random.Random(1), []
    while len(texts) < count:
        games = [[] for _ in range(200)]
        for _ in range(50):
            asked = [{"position": {"moves": moves}, "limits": {"level": "random"},
                      "seed": chance.getrandbits(60)} for moves in games]
            for result in daemon.BatchSuggestMoves(requests=asked):
                games[result.index] += [each.move for each in result.response.candidates]
        for moves in games:
            steps = daemon.ApplyMoves(moves=moves, all_states=True).steps
            texts += [step.state.text for step in steps if step.state.player]
    return texts[:count]


def send_batches(address, bodies):
    """Gives the replies as they travel. The reader shares the CPUs, and curl is frugal."""
    return [subprocess.run(
        ["curl", "-sSf", "--http2-prior-knowledge", "--noproxy", "*", "--data-binary", "@-",
         "-H", "content-type: application/grpc", "-H", "te: trailers",
         f"http://{address}/brett.v1.SuggestionService/BatchSuggestMoves"],
        input=struct.pack(">BI", 0, len(body)) + body, capture_output=True, check=True).stdout
        for body in bodies]


def results_in(frames):
    stream = io.BytesIO(frames)
    while head := stream.read(5):
        yield pb.BatchSuggestMovesResponse.FromString(stream.read(struct.unpack(">BI", head)[1]))


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    slots = len(os.sched_getaffinity(0))
    with Daemon() as daemon, ThreadPoolExecutor() as pool:
        requests = [{"position": {"start": text}, "limits": {"depth": 6}}
                    for text in random_positions(daemon, count)]
        bodies = [pb.BatchSuggestMovesRequest(requests=requests[first:first + PER_CALL])
                  .SerializeToString() for first in range(0, count, PER_CALL)]
        pid, megabytes, hints = daemon.process.pid, [], []
        start, cpu_start = time.perf_counter(), cpu_seconds(pid)
        batches = pool.submit(send_batches, daemon.address, bodies)
        while not wait([batches], 0.05).done:
            asked = time.perf_counter()
            daemon.SuggestMove(position={"moves": ["f5"]}, limits={"level": "3"})
            hints.append((time.perf_counter() - asked) * 1e3)
            megabytes.append(process_status(pid, "VmRSS") >> 10)
        seconds, serving = time.perf_counter() - start, cpu_seconds(pid) - cpu_start

    results = [result for frames in batches.result() for result in results_in(frames)]
    searching = sum(result.response.cpu_time.ToNanoseconds() for result in results) / 1e9
    print(f"{len(results)} results, {sum(result.HasField('error') for result in results)} refused, "
          f"in {seconds:.1f} s: {searching / slots / seconds:.0%} of the engine's own rate")
    print(f"CPU: {searching:.1f} s of search, of {serving:.1f} s in the daemon")
    print(f"memory on the way: {megabytes[10::len(megabytes) // 6]} MB")
    print(f"{len(hints)} hints: p99 {statistics.quantiles(hints, n=100)[-1]:.1f} ms")


if __name__ == "__main__":
    main()
