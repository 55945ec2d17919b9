"""The client for asyncio."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator
from typing import TypeVar

import grpc

from brett._attempts import Attempts
from brett._connection import Connection, File
from brett._errors import BrettError, from_grpc
from brett._local_daemon import LocalDaemon
from brett._plans import Plan

R = TypeVar("R")


class AsyncClient(Connection):
    """Client's methods as coroutines and asynchronous generators. Make it inside its event loop."""

    _grpc = grpc.aio

    @classmethod
    @contextlib.asynccontextmanager
    async def local(cls, *arguments: str, program: File = "brett",
                    store: File = "memory") -> AsyncIterator[AsyncClient]:
        """Runs `brett serve` with these arguments for the length of an `async with` block."""
        daemon = LocalDaemon(program, store, arguments)
        try:
            async with cls(await asyncio.to_thread(daemon.await_address)) as client:
                yield client
        finally:
            await asyncio.to_thread(daemon.close)

    async def close(self) -> None:
        """Cancels the calls that are under way."""
        self._closed.set()
        await self._channel.close()

    async def __aenter__(self) -> AsyncClient:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _result(self, rpc: str, plan: Plan[R]) -> R:
        (result,) = [each async for each in self._results(rpc, plan)]
        return result

    async def _results(self, rpc: str, plan: Plan[R]) -> AsyncGenerator[R, None]:
        attempts = Attempts(plan, self._retry_for, self._timeout)
        while (request := plan.next_request()) is not None:
            try:
                async with contextlib.aclosing(
                        self._replies(rpc, request, attempts.timeout())) as replies:
                    async for reply in replies:
                        for result in attempts.take(reply):
                            yield result
                plan.end()
            except BrettError as error:
                for result in attempts.fail(error):
                    yield result
                await asyncio.sleep(attempts.pause)

    async def _replies(self, rpc: str, request: object,
                       timeout: float | None) -> AsyncGenerator[object, None]:
        self._check_open()
        call = self._rpcs[rpc](request, timeout=timeout, metadata=self._metadata)
        try:
            if isinstance(call, grpc.aio.UnaryUnaryCall):
                yield await call
                return
            while (reply := await call.read()) is not grpc.aio.EOF:
                yield reply
        except grpc.RpcError as failure:
            self._check_open()
            raise from_grpc(failure) from None
        finally:
            call.cancel()
