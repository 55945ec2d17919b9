"""The client for threads."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Generator, Iterator
from typing import TypeVar

import grpc

from brett._attempts import Attempts
from brett._connection import Connection, File
from brett._errors import BrettError, from_grpc
from brett._local_daemon import LocalDaemon
from brett._plans import Plan

R = TypeVar("R")


class Client(Connection):
    """Has each method of the API in snake_case, with the request's fields as keywords.

    Streams and batches are generators. Any number of threads may share a client.
    """

    _grpc = grpc

    @classmethod
    @contextlib.contextmanager
    def local(cls, *arguments: str, program: File = "brett",
              store: File = "memory") -> Iterator[Client]:
        """Runs `brett serve` with these arguments for the length of a `with` block."""
        with contextlib.closing(LocalDaemon(program, store, arguments)) as daemon:
            with cls(daemon.await_address()) as client:
                yield client

    def close(self) -> None:
        """Ends the calls that are under way, in any thread, with CANCELLED."""
        self._closed.set()
        self._channel.close()

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _result(self, rpc: str, plan: Plan[R]) -> R:
        (result,) = self._results(rpc, plan)
        return result

    def _results(self, rpc: str, plan: Plan[R]) -> Generator[R, None, None]:
        attempts = Attempts(plan, self._retry_for, self._timeout)
        while (request := plan.next_request()) is not None:
            try:
                with contextlib.closing(self._replies(rpc, request, attempts.timeout())) as replies:
                    for reply in replies:
                        yield from attempts.take(reply)
                plan.end()
            except BrettError as error:
                yield from attempts.fail(error)
                if attempts.pause:
                    self._pause(attempts.pause)

    def _pause(self, seconds: float) -> None:
        """gRPC takes many seconds to reconnect unless a call is waiting for the connection."""
        end = time.monotonic() + seconds
        self._check_open()
        with contextlib.suppress(grpc.RpcError):
            self._channel.unary_unary("/grpc.health.v1.Health/Check")(
                b"", timeout=seconds, wait_for_ready=True)
        self._closed.wait(end - time.monotonic())

    def _replies(self, rpc: str, request: object,
                 timeout: float | None) -> Generator[object, None, None]:
        self._check_open()
        method = self._rpcs[rpc]
        try:
            call = method(request, timeout=timeout, metadata=self._metadata)
            if isinstance(method, grpc.UnaryUnaryMultiCallable):
                yield call
                return
            try:
                yield from call
            finally:
                call.cancel()
        except grpc.RpcError as failure:
            self._check_open()
            raise from_grpc(failure) from None
