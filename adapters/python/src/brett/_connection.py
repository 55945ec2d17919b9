"""What the blocking and the asyncio client share: the channel, the token and the timeout."""

from __future__ import annotations

import copy
import math
import os
import re
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import grpc

from brett._api import Api
from brett._errors import BrettError
from brett.v1.game_service_pb2_grpc import GameServiceStub
from brett.v1.rules_service_pb2_grpc import RulesServiceStub
from brett.v1.suggestion_service_pb2_grpc import SuggestionServiceStub

Self = TypeVar("Self", bound="Connection")
File = str | os.PathLike[str]

_OPTIONS: dict[str, int | str] = {
    # Or a proxy named in the environment would capture even 127.0.0.1.
    "grpc.enable_http_proxy": 0,
    # Without tokens, the daemon tells callers apart by their connections.
    "grpc.use_local_subchannel_pool": 1,
    "grpc.max_receive_message_length": -1,
    "grpc.initial_reconnect_backoff_ms": 100,
    "grpc.max_reconnect_backoff_ms": 1000,
    # Despite its name, this is the time that one try at connecting may take.
    "grpc.min_reconnect_backoff_ms": 5000,
    # Pings find a connection that has stalled. Newer releases of gRPC go by the last timeout.
    "grpc.keepalive_time_ms": 5000,
    "grpc.http2.max_pings_without_data": 0,
    "grpc.keepalive_timeout_ms": 10_000,
    "grpc.http2.ping_timeout_ms": 10_000,
}


class Connection(Api):
    _grpc: ClassVar[Any]

    def __init__(self, address: str = "127.0.0.1:6464", *, token: str | None = None,
                 tls: bool = False, ca: File | None = None, cert: File | None = None,
                 key: File | None = None, retry_for: float = 30,
                 options: Mapping[str, int | str] | None = None) -> None:
        """Connects to `brett serve` at HOST:PORT or unix:PATH, when the first call is made.

        `token` is by default $BRETT_TOKEN. `tls` trusts the system's CAs, and `ca` the one in a
        PEM file. `cert` and `key` are files for mutual TLS. A call is tried again for `retry_for`
        seconds after it first fails. `options` are gRPC's channel arguments.
        """
        token = (os.environ.get("BRETT_TOKEN", "") if token is None else token).strip()
        if not re.fullmatch("[!-~]*", token):
            raise ValueError("a token is one word of ASCII: the secret alone, without its name")
        if bool(cert) != bool(key):
            raise ValueError("mutual TLS needs both cert and key")
        arguments = list({**_OPTIONS, **(options or {})}.items())
        if tls or ca or cert:
            pems = [Path(file).read_bytes() if file else None for file in (ca, key, cert)]
            self._channel = self._grpc.secure_channel(
                address, grpc.ssl_channel_credentials(*pems), arguments)
        else:
            self._channel = self._grpc.insecure_channel(address, arguments)
        self.address = address
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()
        self._retry_for = retry_for
        self._timeout = math.inf
        self._closed = threading.Event()
        self._rpcs: dict[str, Any] = {}
        for stub in (RulesServiceStub, SuggestionServiceStub, GameServiceStub):
            self._rpcs |= vars(stub(self._channel))

    def with_timeout(self: Self, seconds: float) -> Self:
        """The same connection, on which each call ends within that time, retries included."""
        limited = copy.copy(self)
        limited._timeout = seconds
        return limited

    def _check_open(self) -> None:
        if self._closed.is_set():
            raise BrettError("CANCELLED", "the client is closed")
