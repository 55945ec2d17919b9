"""Descriptors that give both clients a method, typed by its request's fields."""

from __future__ import annotations

from collections.abc import AsyncGenerator, Callable, Coroutine, Generator, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, ParamSpec, TypeVar, overload

from brett._plans import Plan

if TYPE_CHECKING:
    from brett._asyncio import AsyncClient
    from brett._blocking import Client

P = ParamSpec("P")
R = TypeVar("R")
Q = TypeVar("Q")


class Method:
    plan: Callable[..., Plan[Any]]

    def __set_name__(self, owner: type, name: str) -> None:
        self.rpc = name.title().replace("_", "")

    def bind(self, client: Any, runner: str) -> Any:
        if client is None:
            return self
        run = getattr(client, runner)
        return lambda *arguments, **fields: run(self.rpc, self.plan(*arguments, **fields))


class Unary(Method, Generic[P, R]):
    def __init__(self, request: Callable[P, object], plan: type[Plan[R]]) -> None:
        self.plan = lambda **fields: plan(request(**fields))

    @overload
    def __get__(self, client: Client, owner: type) -> Callable[P, R]: ...

    @overload
    def __get__(self, client: AsyncClient, owner: type) -> Callable[P, Coroutine[Any, Any, R]]: ...

    def __get__(self, client: Any, owner: type) -> Any:
        return self.bind(client, "_result")


class Stream(Method, Generic[P, R]):
    def __init__(self, request: Callable[P, object], plan: type[Plan[R]]) -> None:
        self.plan = lambda **fields: plan(request(**fields))

    @overload
    def __get__(self, client: Client, owner: type) -> Callable[P, Generator[R, None, None]]: ...

    @overload
    def __get__(self, client: AsyncClient, owner: type) -> Callable[P, AsyncGenerator[R, None]]: ...

    def __get__(self, client: Any, owner: type) -> Any:
        return self.bind(client, "_results")


class Many(Method, Generic[Q, R]):
    def __init__(self, request: type[Q], plan: Callable[[type[Q], Any], Plan[R]]) -> None:
        self.plan = lambda requests: plan(request, requests)

    @overload
    def __get__(self, client: Client, owner: type
                ) -> Callable[[Iterable[Q | Mapping[str, Any]]], Generator[R, None, None]]: ...

    @overload
    def __get__(self, client: AsyncClient, owner: type
                ) -> Callable[[Iterable[Q | Mapping[str, Any]]], AsyncGenerator[R, None]]: ...

    def __get__(self, client: Any, owner: type) -> Any:
        return self.bind(client, "_results")
