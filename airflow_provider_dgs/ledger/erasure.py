"""Erase people: revoke their items in every context, and keep them from coming back."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from airflow_provider_dgs.ledger import revocation
from airflow_provider_dgs.ledger.database import Lock, Tx
from airflow_provider_dgs.ledger.store import Store
from airflow_provider_dgs.ledger.subjects import hash_all
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import Actor, Erasure
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.subjects import normal_kind

_SUBJECTS_PER_STEP = 2000


def erase(store: Store, actor: Actor, subjects: Mapping[str, Any]) -> Erasure:
    asked = hash_all(store, subjects)
    if not asked:
        raise InvalidError("There is no subject to erase: every value is empty. Give at least one kind and value.")
    with store.db.write() as tx:
        request = revocation.begin(tx, actor, "erased")
        known = set(tx.column("SELECT kind FROM dgs_subject_kinds"))
    linked: set[str] = set()
    matched = found = 0
    for some in pages(asked, _SUBJECTS_PER_STEP):
        with store.db.write(Lock.EXCLUSIVE) as tx:
            hashes = _suppress(tx, request, some)
            linked |= hashes
            found += tx.value("SELECT count(DISTINCT hash) FROM dgs_subjects WHERE hash IN :some", some=some)
            matched += tx.value("SELECT count(DISTINCT item) FROM dgs_subjects WHERE hash IN :hashes", hashes=hashes)
            tx.run(
                """INSERT INTO dgs_frontier (item, revocation)
                   SELECT DISTINCT item, :request FROM dgs_subjects WHERE hash IN :hashes ON CONFLICT DO NOTHING""",
                request=request,
                hashes=hashes,
            )
    revocation.finish(store.db, actor)
    revoked, retained = revocation.outcome(store.db, request)
    return Erasure(
        id=request,
        subjects=len(asked),
        unmatched_subjects=len(asked) - found,
        linked_subjects=len(linked) - len(asked),
        matched=matched,
        revoked=revoked,
        retained=retained,
        unknown_kinds=sorted({normal_kind(kind) for kind in subjects} - known),
    )


def _suppress(tx: Tx, request: str, asked: list[str]) -> set[str]:
    """Suppress the subjects, and those that name the same person on some item. Returns them all."""
    sql = """SELECT DISTINCT other.hash, own.hash FROM dgs_subjects own JOIN dgs_subjects other ON other.item = own.item
             WHERE own.hash IN :asked AND own.identifies AND other.identifies"""
    pairs = {(one, one) for one in asked} | {(_hex(one), _hex(via)) for one, via in tx.rows(sql, asked=asked)}
    earlier = tx.rows("SELECT hash, via FROM dgs_suppressions WHERE via IN :asked", asked=asked)
    fresh = sorted(pairs - {(_hex(one), _hex(via)) for one, via in earlier})
    tx.load("dgs_suppressions", len(fresh), hash=[p[0] for p in fresh], via=[p[1] for p in fresh], revocation=request)
    return {one for one, _ in pairs}


def _hex(stored: UUID | str) -> str:
    return stored.hex if isinstance(stored, UUID) else stored


def lift(store: Store, subjects: Mapping[str, Any]) -> int:
    """Let the subjects in again, with those that were suppressed through them. Returns how many were lifted."""
    with store.db.write(Lock.EXCLUSIVE) as tx:
        sql = "DELETE FROM dgs_suppressions WHERE hash IN :hashes OR via IN :hashes RETURNING hash"
        touched = set(map(_hex, tx.column(sql, hashes=hash_all(store, subjects))))
        sql = "SELECT count(DISTINCT hash) FROM dgs_suppressions WHERE hash IN :touched"
        return len(touched) - int(tx.value(sql, touched=touched))  # another erasure may still keep some out
