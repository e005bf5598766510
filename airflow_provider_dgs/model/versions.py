"""Versions of what people edit, by which a save notices that someone else's came first."""

from __future__ import annotations

import hashlib
import json

from airflow_provider_dgs.model.errors import StaleError

#: The version of what does not exist.
ABSENT = "none"


def version_of(content: object) -> str:
    """Give the version of some JSON content. None stands for what does not exist."""
    if content is None:
        return ABSENT
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def require_version(what: str, expected: str | None, current: str) -> None:
    """Refuse a change that was made to another version. Call it in the transaction that saves the change."""
    if expected in (None, current):
        return
    happened = "was removed since you opened it" if current == ABSENT else "was changed since you opened it"
    raise StaleError(
        f"{what} {'exists already' if expected == ABSENT else happened}, so nothing was changed. "
        "See how it is now, and then try again."
    )
