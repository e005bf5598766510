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

#: The scope of items that were deleted through the dataItems view. Users no longer see them, but cascades pass
#: through them to their surviving descendants until pruning takes them.
PURGED = 0
#: In place of a copy's doubt: it is settled that its row is to go.
DECIDED = "decided"


def exists(source: str) -> str:
    """``EXISTS``, as one index look-up for each outer row.

    PostgreSQL plans a real EXISTS as a join, and with stale or skewed statistics may scan a whole index for each row.
    """
    return f"((SELECT 1 FROM {source} LIMIT 1) IS NOT NULL)"


KNOWN = f"i.scope <> {PURGED}"
LIVE = f"i.status NOT IN ({REVOKED}, {DELETED})"
HAS_COPY = exists("dgs_copies c WHERE c.item = i.id")
#: A load overwrote its row under a legal hold. The first test is made once, and spares most ledgers the second.
HAS_KEPT_VERSION = f"({exists('dgs_kept_items')} AND {exists('dgs_kept_items kept WHERE kept.item = i.id')})"
HAS_PAYLOAD = """(i.scrubbed IS NULL AND coalesce(
    (SELECT k.first_item <= i.id FROM dgs_chunks k WHERE k.last_item >= i.id ORDER BY k.last_item LIMIT 1), FALSE))"""
#: An open tracked run may have copied it before it left a source, or may put it back into its target.
MAY_BE_COPIED = exists(
    """dgs_tombstones t WHERE t.item = i.id AND (
           SELECT substr(x.name, 1, length(r.prefix)) = substr(r.prefix, 1, length(x.name))
           FROM dgs_run_reads r, dgs_resources x WHERE r.read_id = t.read_id AND x.id = t.resource)"""
)
_IS_STORED = exists(
    "dgs_copies c WHERE c.item = i.id AND (SELECT state FROM dgs_writes WHERE id = c.write_id) = 'confirmed'"
)
CURRENT = f"CASE WHEN i.status IN ({REGISTERED}, {RECEIVED}) AND {_IS_STORED} THEN {STORED} ELSE i.status END"


def in_context(context: str | None) -> str:
    """True for items of the context given as ``:context``, or for all. Purged items are every context's to clear."""
    if context is None:
        return "TRUE"
    return f"(i.scope = {PURGED} OR i.scope IN (SELECT id FROM dgs_scopes WHERE context = :context))"
