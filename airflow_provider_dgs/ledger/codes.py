"""How statuses are stored, and conditions on an item ``i`` that several queries share."""

from __future__ import annotations

from airflow_provider_dgs.model.items import Status

# STORED is never written: it follows from having a confirmed copy.
REGISTERED, RECEIVED, STORED, REVOKED, DELETED, RETAINED = range(1, 7)
STATUSES = {
    REGISTERED: Status.REGISTERED,
    RECEIVED: Status.RECEIVED,
    STORED: Status.STORED,
    REVOKED: Status.REVOKED,
    DELETED: Status.DELETED,
    RETAINED: Status.RETAINED,
}

LIVE = f"i.status NOT IN ({REVOKED}, {DELETED})"
HAS_COPY = "EXISTS (SELECT 1 FROM dgs_copies c WHERE c.item = i.id)"
HAS_PAYLOAD = "EXISTS (SELECT 1 FROM dgs_chunks k WHERE k.id = i.chunk)"
CURRENT = f"""CASE WHEN i.status IN ({REGISTERED}, {RECEIVED}) AND EXISTS (
    SELECT 1 FROM dgs_copies c JOIN dgs_writes w ON w.id = c.write_id WHERE c.item = i.id AND w.state = 'confirmed'
) THEN {STORED} ELSE i.status END"""


def in_context(context: str | None) -> str:
    """True for items of the context given as ``:context``, or for all."""
    return "TRUE" if context is None else "i.scope IN (SELECT id FROM dgs_scopes WHERE context = :context)"
