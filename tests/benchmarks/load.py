"""Suggestions under load beside a bare health check and through the gateway, hints under endless
analyses, and memory. Arguments name the measures to take; with none, all are taken."""

import statistics
import sys
import time

import grpc

from benchmarks.driver import GRPC_WEB, HEALTH, JSON, call, drive
from support.daemon import Client, Daemon, cpu_seconds, process_status
from support.hosted import code_of
from support.othello import END8_GAME, LONG
from support.web import Web

ENDLESS = {"position": {"moves": LONG}, "limits": {"exact": True}}


def hints_as(content_type):
    return [call("SuggestionService/SuggestMove", content_type=content_type, limits={"level": "3"},
                 position={"moves": END8_GAME[:length]}) for length in range(len(END8_GAME) + 1)]


HINTS = hints_as(None)


def throughput(daemon):
    for callers in (1, 16, 256):
        rounds = [{**drive(daemon, 2, [[HEALTH]] * callers), **drive(daemon, 2, [HINTS] * callers)}
                  for _ in range(3)]
        health, rate, p99 = [statistics.median(getattr(each[label], figure) for each in rounds)
                             for label, figure in [("health", "rate"), ("SuggestMove", "rate"),
                                                   ("SuggestMove", "p99")]]
        print(f"{callers} callers: {rate:.0f} suggestions a second, p99 {p99:.2f} ms; "
              f"{rate / health:.2f} of {health:.0f} health checks", flush=True)


def gateway(daemon):
    """The ways take turns, so that a busy spell of the machine falls on all alike."""
    def take_round(callers, content_type, servers):
        before = sum(cpu_seconds(each.process.pid) for each in servers)
        result = drive(servers[0], 2, [hints_as(content_type)] * callers, content_type)
        seconds = sum(cpu_seconds(each.process.pid) for each in servers) - before
        return result["SuggestMove"].rate, 1e6 * seconds / result["SuggestMove"].count

    with Web() as own, Web("--server", daemon.address, store=None) as relay:
        ways = {"gRPC": (None, [daemon]), "JSON": (JSON, [own]), "gRPC-Web": (GRPC_WEB, [own]),
                "JSON, --server": (JSON, [relay, daemon]),
                "gRPC-Web, --server": (GRPC_WEB, [relay, daemon])}
        for callers in (1, 16, 256):
            rounds = [{name: take_round(callers, *way) for name, way in ways.items()}
                      for _ in range(3)]
            for name in ways:
                rate, cpu = map(statistics.median, zip(*(each[name] for each in rounds)))
                ratio = statistics.median(each[name][0] / each["gRPC"][0] for each in rounds)
                print(f"{callers} callers, {name}: {rate:.0f} suggestions a second, {ratio:.2f} of "
                      f"gRPC's; {cpu:.0f} µs of the servers' CPU for each", flush=True)


def hints_under_analyses(daemon):
    """Several connections, since one may not take every place."""
    analyses = []
    for client in [Client(daemon.address) for _ in range(4)]:
        for _ in range(32):
            try:
                next(stream := client.AnalyzePosition(timeout=None, **ENDLESS))
                analyses.append(stream)
            except grpc.RpcError:
                break
    hints = drive(daemon, 10, [HINTS])["SuggestMove"]
    print(f"a hint beside {len(analyses)} endless analyses: median {hints.median:.1f} ms, "
          f"p99 {hints.p99:.1f} ms of {hints.count}", flush=True)
    for stream in analyses:
        stream.cancel()


def refusals(daemon):
    for what, position in [("5 MiB", {"start": "x" * (5 << 20)}),
                           ("a million moves", {"moves": ["f5"] * 1_000_000})]:
        request = call("SuggestionService/SuggestMove", position=position).split()[2]
        request = bytes.fromhex(request)
        send = daemon.channel.unary_unary("/brett.v1.SuggestionService/SuggestMove")
        start = time.perf_counter()
        code = code_of(send, request=request)
        print(f"{what}: {code} in {(time.perf_counter() - start) * 1e3:.0f} ms")


def memory(daemon):
    total = 0
    while total < 1_000_000:
        scripts = []
        for caller in range(16):
            name = {"name": f"games/{total}-{caller}"}
            scripts.append([call("GameService/CreateGame", game_id=name["name"][6:]), *HINTS,
                            call("GameService/ApplyMove", move="f5", **name),
                            *[call("RulesService/ListLegalMoves", game_name=name["name"])] * 20,
                            call("GameService/DeleteGame", **name)])
        total += sum(result.count for result in drive(daemon, 12, scripts).values())
        print(f"after {total} calls: {process_status(daemon.process.pid, 'VmRSS') / 1024:.1f} MB",
              flush=True)


def main():
    measures = {each.__name__: each
                for each in (throughput, gateway, hints_under_analyses, refusals, memory)}
    for measure in [measures[name] for name in sys.argv[1:] or measures]:
        with Daemon() as daemon:
            measure(daemon)


if __name__ == "__main__":
    main()
