"""Refusals and failures as one exception."""

from __future__ import annotations

import grpc

from brett import v1

_CODES = {code.value[0]: code.name for code in grpc.StatusCode}
_BUSY_REASONS = ("TOO_MANY_CALLS", "TOO_MANY_SEARCHES", "STORE_BUSY")


class BrettError(Exception):
    """A call that was refused, or that could not be made.

    `code` is the name of a gRPC status, such as "INVALID_ARGUMENT". `reason`, `field`,
    `move_number` and `legal_moves` are those of the API's ErrorDetail. They are empty if it was
    not the daemon that refused.
    """

    def __init__(self, code: str, message: str, detail: v1.ErrorDetail | None = None) -> None:
        super().__init__(code, message)
        detail = detail or v1.ErrorDetail()
        self.code = code
        self.message = message
        self.reason = detail.reason
        self.field = detail.field
        self.move_number = detail.move_number
        self.legal_moves = list(detail.legal_moves)

    def __str__(self) -> str:
        return f"{self.reason or self.code}: {self.message}"

    @classmethod
    def of(cls, error: v1.Error) -> BrettError:
        """Reads the `error` of one result of a batch."""
        return cls(_CODES.get(error.code, "UNKNOWN"), error.message, _detail_of(error))


def _detail_of(error: v1.Error) -> v1.ErrorDetail:
    detail = v1.ErrorDetail()
    for packed in error.details:
        packed.Unpack(detail)
    return detail


def from_grpc(failure: grpc.RpcError) -> BrettError:
    code, message = failure.code().name, failure.details() or ""
    for key, value in failure.trailing_metadata() or ():
        if key == "grpc-status-details-bin":
            return BrettError(code, message, _detail_of(v1.Error.FromString(value)))
    # gRPC has several names for a connection that broke during a call.
    is_loss = code in ("UNKNOWN", "CANCELLED") or (code == "INTERNAL" and "RST_STREAM" in message)
    return BrettError("UNAVAILABLE" if is_loss else code, message)


def will_pass(error: BrettError) -> bool:
    return error.code == "UNAVAILABLE" or error.reason in _BUSY_REASONS
