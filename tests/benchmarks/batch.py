"""100,000 suggestions at depth 6 beside another caller's hints.

usage: python3 -m benchmarks.batch [COUNT]
"""

import os
import random
import statistics
import sys
import threading
import time

from support.api import pb
from support.daemon import Client, Daemon, cpu_seconds, process_status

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


def ask_for_hints(client, times, is_done):
    while not is_done.wait(0.05):
        start = time.perf_counter()
        client.SuggestMove(position={"moves": ["f5"]}, limits={"level": "3"})
        times.append((time.perf_counter() - start) * 1e3)


def main():
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    slots = len(os.sched_getaffinity(0))
    with Daemon() as daemon:
        requests = [{"position": {"start": text}, "limits": {"depth": 6}}
                    for text in random_positions(daemon, count)]
        calls = [pb.BatchSuggestMovesRequest(requests=requests[first:first + PER_CALL])
                 .SerializeToString() for first in range(0, count, PER_CALL)]
        # The reader shares the CPUs, so it does no more than it must.
        reader = Client(daemon.address, [("SingleThreadedUnaryStream", 1)])
        send = reader.channel.unary_stream("/brett.v1.SuggestionService/BatchSuggestMoves")
        pid, replies, megabytes, hints, is_done = daemon.process.pid, [], [], [], threading.Event()
        hinter = threading.Thread(target=ask_for_hints, args=(daemon, hints, is_done))
        hinter.start()
        start, own_start, daemon_start = time.perf_counter(), time.process_time(), cpu_seconds(pid)
        for call in calls:
            for reply in send(call):
                replies.append(reply)
                if len(replies) % (count // 5) == count // 10:
                    megabytes.append(process_status(pid, "VmRSS") >> 10)
        seconds = time.perf_counter() - start
        reading, serving = time.process_time() - own_start, cpu_seconds(pid) - daemon_start
        is_done.set()
        hinter.join()

    results = [pb.BatchSuggestMovesResponse.FromString(reply) for reply in replies]
    searching = sum(result.response.cpu_time.ToNanoseconds() for result in results) / 1e9
    print(f"{len(results)} results, {sum(result.HasField('error') for result in results)} refused, "
          f"in {seconds:.1f} s: {searching / slots / seconds:.0%} of the engine's own rate")
    print(f"CPU: {searching:.1f} s of search, {serving:.1f} s in the daemon, "
          f"{reading:.1f} s in the reader")
    print(f"memory on the way: {megabytes} MB")
    print(f"{len(hints)} hints: p99 {statistics.quantiles(hints, n=100)[-1]:.1f} ms")


if __name__ == "__main__":
    main()
