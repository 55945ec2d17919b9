"""What each kind of call sends, and how it goes on after a break. Nothing here does any I/O."""

from __future__ import annotations

import uuid
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from google.protobuf.empty_pb2 import Empty

from brett import v1
from brett._errors import BrettError, will_pass

R = TypeVar("R")
Q = TypeVar("Q", v1.SuggestMoveRequest, v1.ApplyMovesRequest)

# A daemon takes requests of up to 4 MiB, and 4,096 games in one BatchApplyMoves.
_BATCH_BYTES = 3 << 20
_BATCH_LENGTH = 4096


class Plan(Generic[R]):
    """Sends one request until it has been answered in full."""

    is_watch = False
    # Whether silence is a fault. A search may rightly take any time.
    is_prompt = False

    def __init__(self, request: Any) -> None:
        self.request = request
        self.is_done = False

    def next_request(self) -> Any | None:
        """What the next attempt sends; None once nothing is left."""
        return None if self.is_done else self.request

    def take(self, reply: Any) -> Sequence[R]:
        """What is new to the caller in a reply. It may raise, to have the attempt fail."""
        return [reply]

    def end(self) -> None:
        """An attempt has ended well."""
        self.is_done = True

    def mend(self, error: BrettError) -> Sequence[R] | None:
        """The results, if any, that a failed attempt amounts to; None if it is a failure."""
        return None


class Prompt(Plan[R]):
    """A call that reads, or whose repeat changes nothing more."""

    is_prompt = True


class Change(Prompt[R]):
    """The daemon acts only once on a request_id."""

    def __init__(self, request: Any) -> None:
        super().__init__(request)
        request.request_id = request.request_id or uuid.uuid4().hex


class Deletion(Prompt[Empty]):
    may_have_acted = False

    def mend(self, error: BrettError) -> Sequence[Empty] | None:
        if error.code == "NOT_FOUND" and self.may_have_acted:
            self.end()
            return [Empty()]
        self.may_have_acted |= error.code == "UNAVAILABLE"
        return None


def _check_not_cut_short(response: v1.SuggestMoveResponse) -> None:
    if response.stop_reason == v1.STOP_REASON_SHUTDOWN:
        raise BrettError("UNAVAILABLE", "the daemon is stopping", v1.ErrorDetail(reason="STOPPING"))


class Search(Plan[v1.SuggestMoveResponse]):
    """A search that begins again stays quiet until it is as deep as it was."""

    depth = 0

    def take(self, reply: v1.SuggestMoveResponse) -> Sequence[v1.SuggestMoveResponse]:
        _check_not_cut_short(reply)
        self.is_done = reply.final
        if reply.depth < self.depth and not reply.final:
            return []
        self.depth = reply.depth
        return [reply]


class Review(Plan[v1.ReviewGameResponse]):
    number = 0

    def take(self, reply: v1.ReviewGameResponse) -> Sequence[v1.ReviewGameResponse]:
        self.is_done = reply.HasField("summary")
        if not self.is_done and reply.move.number <= self.number:
            return []
        self.number = reply.move.number
        return [reply]


class GameWatch(Plan[v1.Game]):
    is_watch = True
    latest = (0, "")

    def take(self, reply: v1.Game) -> Sequence[v1.Game]:
        before, self.latest = self.latest, (reply.round_number, reply.etag)
        return [] if self.latest == before else [reply]


class GamesWatch(Plan[v1.WatchGamesResponse]):
    is_watch = True

    def take(self, reply: v1.WatchGamesResponse) -> Sequence[v1.WatchGamesResponse]:
        self.request.resume_token = reply.resume_token
        return [reply]

    def mend(self, error: BrettError) -> Sequence[v1.WatchGamesResponse] | None:
        # Beginning again misses no game, but it would miss removals.
        if error.code != "OUT_OF_RANGE" or self.request.with_removals:
            return None
        was_resuming, self.request.resume_token = bool(self.request.resume_token), ""
        return [] if was_resuming else None


class Batch(Plan[R], Generic[Q, R]):
    """Draws requests as they are needed, and keeps each until it is answered."""

    def __init__(self, kind: type[Q], requests: Iterable[Q | Mapping[str, Any]]) -> None:
        super().__init__(None)
        self.source: Iterable[tuple[int, Q]] = enumerate(
            _copy(kind, request) for request in requests)
        self.unanswered: dict[int, Q] = {}
        self.sent: list[int] = []

    def next_part(self) -> list[Q]:
        """What is unanswered and then new requests, as many as one call can hold."""
        size = sum(request.ByteSize() for request in self.unanswered.values())
        if size < _BATCH_BYTES and len(self.unanswered) < _BATCH_LENGTH:
            for index, request in self.source:
                self.unanswered[index] = request
                size += request.ByteSize()
                if size >= _BATCH_BYTES or len(self.unanswered) == _BATCH_LENGTH:
                    break
        self.sent = list(self.unanswered)
        if size > _BATCH_BYTES and len(self.sent) > 1:
            self.sent.pop()
        return [self.unanswered[index] for index in self.sent]


def _copy(kind: type[Q], request: Q | Mapping[str, Any]) -> Q:
    """The caller may fill one message anew for each request."""
    if isinstance(request, Mapping):
        return kind(**request)
    copy = kind()
    copy.CopyFrom(request)
    return copy


class SuggestionBatch(Batch[v1.SuggestMoveRequest, v1.BatchSuggestMovesResponse]):
    setback: BrettError | None = None

    def next_request(self) -> v1.BatchSuggestMovesRequest | None:
        self.setback = None
        part = self.next_part()
        return v1.BatchSuggestMovesRequest(requests=part) if part else None

    def take(self, reply: v1.BatchSuggestMovesResponse) -> Sequence[v1.BatchSuggestMovesResponse]:
        _check_not_cut_short(reply.response)
        if reply.HasField("error") and will_pass(error := BrettError.of(reply.error)):
            self.setback = error
            return []
        reply.index = self.sent[reply.index]
        del self.unanswered[reply.index]
        return [reply]

    def end(self) -> None:
        if self.setback:
            raise self.setback


class ReplayBatch(Batch[v1.ApplyMovesRequest, v1.ApplyMovesResult]):
    def next_request(self) -> v1.BatchApplyMovesRequest | None:
        part = self.next_part()
        return v1.BatchApplyMovesRequest(requests=part, allow_partial=True) if part else None

    def take(self, reply: v1.BatchApplyMovesResponse) -> Sequence[v1.ApplyMovesResult]:
        for index in self.sent[:len(reply.results)]:
            del self.unanswered[index]
        return list(reply.results)
