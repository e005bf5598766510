"""Values that a driver cannot take as they are."""

from __future__ import annotations

from datetime import date, time
from typing import Any

from airflow_provider_dgs.records.json_values import dump_exactly, is_json


def json_text(value: Any) -> str:
    """Text that is JSON already stays as it is."""
    return value if isinstance(value, str) and is_json(value) else dump_exactly(value, _as_text)


def _as_text(value: Any) -> Any:
    if isinstance(value, (set, frozenset)):
        return list(value)
    if isinstance(value, (date, time)):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)
