"""What a file may hold. Rows that are added must keep to it too, or they could not be found again."""

from __future__ import annotations

from airflow_provider_dgs.model.errors import InvalidError

MAX_COLUMNS = 10_000
#: In characters, with the line end.
MAX_RECORD = 8_000_000


def too_long(where: str) -> InvalidError:
    return InvalidError(
        f"{where}: the row is longer than {MAX_RECORD:,} characters. Shorten it, or use format='bytes' for whole files."
    )


def require_narrow(columns: int, where: str) -> None:
    if columns > MAX_COLUMNS:
        raise InvalidError(f"{where} has more than {MAX_COLUMNS:,} columns. Split it, or nest some of them.")
