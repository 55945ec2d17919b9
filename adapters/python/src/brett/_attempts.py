"""When a call is tried again, and when it is given up."""

from __future__ import annotations

import logging
import math
import random
import time
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from brett._errors import BrettError, will_pass
from brett._plans import Plan

R = TypeVar("R")

_LOG = logging.getLogger("brett")
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 2.0
_WARNING_INTERVAL = 30.0
# Behind a proxy, pings do not reach the daemon. It reports a store that hangs after 13 s.
_PROMPT_SECONDS = 20.0


class Attempts(Generic[R]):
    """Carries out a plan, for a loop that does the calling and the waiting."""

    def __init__(self, plan: Plan[R], retry_for: float, timeout: float) -> None:
        self.plan = plan
        self.retry_for = math.inf if plan.is_watch and retry_for > 0 else retry_for
        self.deadline = time.monotonic() + timeout
        self.next_warning = -math.inf
        self.note_progress()

    def note_progress(self) -> None:
        self.give_up_time = math.inf
        self.pause = 0.0

    def timeout(self) -> float | None:
        """For the attempt that begins now."""
        seconds = self.deadline - time.monotonic()
        self.is_timeout_ours = self.plan.is_prompt and seconds > _PROMPT_SECONDS
        if self.is_timeout_ours:
            return _PROMPT_SECONDS
        return seconds if seconds < math.inf else None

    def take(self, reply: Any) -> Sequence[R]:
        results = self.plan.take(reply)
        if results:
            self.note_progress()
        return results

    def fail(self, error: BrettError) -> Sequence[R]:
        """Raises the error, unless another attempt can help; that one is due after `pause`."""
        if error.code == "DEADLINE_EXCEEDED" and self.is_timeout_ours:
            error = BrettError("UNAVAILABLE", "the daemon did not answer in time")
        results = [] if self.plan.is_done else self.plan.mend(error)
        if results is not None:
            self.pause = 0
            return results
        now = time.monotonic()
        self.give_up_time = min(self.give_up_time, now + self.retry_for, self.deadline)
        longer = min(max(2 * self.pause, _FIRST_PAUSE), _LONGEST_PAUSE)
        self.pause = longer * random.uniform(0.75, 1)
        if not will_pass(error) or now + self.pause >= self.give_up_time:
            raise error from None
        if error.code == "UNAVAILABLE" and now >= self.next_warning:
            self.next_warning = now + _WARNING_INTERVAL
            _LOG.warning("Brett is unavailable, trying again: %s", error.message)
        return []
