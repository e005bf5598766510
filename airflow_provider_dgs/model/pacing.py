"""Keep the lines in which long work logs its progress some seconds apart."""

from __future__ import annotations

import time

LOG_SECONDS = 10


class LogPace:
    def __init__(self) -> None:
        self._logged = time.monotonic()

    def is_due(self) -> bool:
        """Whether it is time for a line. If so, the wait for the next begins."""
        if is_due := (now := time.monotonic()) - self._logged >= LOG_SECONDS:
            self._logged = now
        return is_due
