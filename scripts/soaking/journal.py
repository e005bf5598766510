"""What was begun and what was acknowledged, in one order for all processes, in a file that outlives them."""

from __future__ import annotations

import json
import os
import time
from pathlib import Path
from typing import Any

Event = dict[str, Any]


class Journal:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._offset = 0
        path.touch()

    def add(self, kind: str, worker: str, **facts: Any) -> None:
        # One appending write is never interleaved with another. A kill can cut it short, so it starts a new line.
        line = f"\n{json.dumps({'kind': kind, 'worker': worker, 'at': time.time(), **facts})}\n".encode()
        descriptor = os.open(self._path, os.O_WRONLY | os.O_APPEND)
        try:
            if os.write(descriptor, line) != len(line):
                raise SystemExit(f"{self._path} could not be written in full.")
        finally:
            os.close(descriptor)

    def news(self) -> list[Event]:
        """The events since the last call."""
        with self._path.open("rb") as file:
            file.seek(self._offset)
            whole, newline, _ = file.read().rpartition(b"\n")
        self._offset += len(whole) + len(newline)
        events = []
        for line in filter(None, whole.split(b"\n")):
            try:
                events.append(json.loads(line))
            except ValueError:
                continue  # its process died here: before what it announced, or without acknowledging
        return events
