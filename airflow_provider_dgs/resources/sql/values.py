"""Values that a driver cannot take as they are."""

from __future__ import annotations

import json
from datetime import date, time
from typing import Any


def json_text(value: Any) -> str:
    """Text that is JSON already stays as it is."""
    if isinstance(value, str):
        try:
            json.loads(value, parse_constant=int)  # NaN is not JSON
        except (ValueError, RecursionError):
            pass
        else:
            return value
    return json.dumps(value, ensure_ascii=False, default=_as_text)


def _as_text(value: Any) -> Any:
    if isinstance(value, (set, frozenset)):
        return list(value)
    if isinstance(value, (date, time)):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)
