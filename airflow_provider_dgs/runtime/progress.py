"""A task's counts, logged as it goes and when it ends."""

from __future__ import annotations

import time
from typing import Any

_EVERY_SECONDS = 10


class Progress:
    def __init__(self, log: Any, verb: str) -> None:
        self._log = log
        self._verb = verb
        self._logged = time.monotonic()
        self.received = self.passed = self.dropped = self.suppressed = 0

    def __str__(self) -> str:
        return f"{self.received:,} in, {self.passed:,} out, {self.dropped:,} dropped as revoked"

    def add(self, *, received: int = 0, passed: int = 0, dropped: int = 0, suppressed: int = 0) -> None:
        self.received += received
        self.passed += passed
        self.dropped += dropped
        self.suppressed += suppressed
        if time.monotonic() - self._logged >= _EVERY_SECONDS:
            self._logged = time.monotonic()
            self._log.info(f"{self._verb} so far: {self}")

    def expect(self, total: int) -> None:
        """Whatever part of the input never arrived was revoked before this task fetched it."""
        self.add(received=total - self.received, dropped=total - self.received)

    def finish(self, advice: str = "") -> dict[str, int]:
        suppressed = f" ({self.suppressed:,} suppressed after an erasure)" if self.suppressed else ""
        self._log.info(f"{self._verb} done: {self}{suppressed}. {advice if self.dropped else ''}".strip())
        return {"in": self.received, "out": self.passed, "dropped": self.dropped}
