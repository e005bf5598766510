"""Give new items their place in the lineage."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import chain

from airflow_provider_dgs.ledger import (
    contexts,
    doubts,
    erasure,
    history,
    learning,
    legal_holds_coverage,
    statuses,
    subject_index,
)
from airflow_provider_dgs.ledger.codes import KNOWN, RECEIVED, REGISTERED, RETAINED, REVOKED
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.subject_index import Subjects
from airflow_provider_dgs.ledger.subjects import SubjectColumn, evidence_in
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.items import Actor, Status


@dataclass
class Draft:
    """New items, a list entry for each. An item's parents have no repeats."""

    parents: Sequence[Sequence[int]]
    subjects: Sequence[SubjectColumn] = ()
    expires_at: list[float | None] | None = None
    #: Positions of the items whose time is up already, and of those to retain.
    expired: Collection[int] = ()
    retained: Collection[int] = field(default_factory=set)
    #: Whether maintenance may retire them once they hold nothing. Items made through the hook stay.
    spendable: bool = False
    #: The resource that they were read from.
    resource: int | None = None
    #: The custodian that handed them over. They are then RECEIVED.
    received_from: str | None = None
    #: The parents that may be wrong, as ``doubts.record_parents`` takes them.
    doubtful_parents: Sequence[tuple[int, int, bool]] = ()


@dataclass(frozen=True)
class Birth:
    #: The items that were born REVOKED, and those of them that carry a suppressed subject.
    revoked: set[int]
    suppressed: set[int]


@fault_point("items.register")
def register(tx: Tx, actor: Actor, ids: range, draft: Draft) -> Birth:
    """Needs the lineage lock, shared, so that no cascade can pass a parent between our look at it and the commit."""
    everyone = set(chain.from_iterable(draft.parents))
    under_marked = _under_marked(tx, ids, draft.parents, everyone)
    subjects = _add_subjects(tx, ids, draft.subjects)
    gained = learning.learn(tx, evidence_in(draft.subjects))
    suppressed = erasure.suppressed_among(tx, subjects, gained) if len(subjects) else set()
    legal_holds_coverage.inherit(tx, ids, draft.parents, subjects)
    expired = {ids[position] for position in draft.expired} - suppressed
    marked = under_marked | suppressed | expired
    retained = {ids[position] for position in draft.retained}
    revoked = marked - retained
    code, status = (RECEIVED, Status.RECEIVED) if draft.received_from else (REGISTERED, Status.REGISTERED)
    only = [parents[0] if len(parents) == 1 else None for parents in draft.parents]
    tx.load(
        "dgs_items",
        len(ids),
        id=ids,
        parent=only if any(only) else None,
        scrubbed=[item in revoked or None for item in ids] if revoked else None,
        expires_at=draft.expires_at,
        revoked_at=[tx.now if item in revoked else None for item in ids] if revoked else None,
        scope=contexts.scope_of(tx, actor),
        status=(
            [RETAINED if item in retained else REVOKED if item in revoked else code for item in ids]
            if retained or revoked
            else code
        ),
        marked=[item in marked for item in ids] if marked else False,
        spendable=draft.spendable,
    )
    several = [(item, parents) for item, parents in zip(ids, draft.parents, strict=True) if len(parents) > 1]
    children = [item for item, parents in several for _ in parents]
    tx.load("dgs_links", len(children), child=children, parent=[one for _, parents in several for one in parents])
    doubts.record_parents(tx, ids, draft.doubtful_parents)

    origin = {"resource": draft.resource, "from_custodian": draft.received_from}
    if everyone:
        lineage = history.encode_parents(ids[0], draft.parents, only)
        origin |= {"parents": lineage, "first_parent": min(everyone), "last_parent": max(everyone)}
    history.record_own(tx, actor, ids, status, status.value.lower(), **origin)
    history.record(tx, actor, retained, Status.RETAINED, "retained")
    history.record(tx, actor, revoked & suppressed, Status.REVOKED, "suppressed")
    history.record(tx, actor, revoked & expired, Status.REVOKED, "expired")
    history.record(tx, actor, revoked - suppressed - expired, Status.REVOKED, "inherited")
    return Birth(revoked, revoked & suppressed)


def inherit_retention(tx: Tx, draft: Draft) -> None:
    """Retain the items whose one parent is retained. Needs the lineage lock, shared, until they are registered."""
    parents = [parent for (parent,) in draft.parents]
    retained = set(tx.column(f"SELECT id FROM dgs_items WHERE id IN :ids AND status = {RETAINED}", ids=set(parents)))
    draft.retained = [position for position, parent in enumerate(parents) if parent in retained] if retained else ()


def _under_marked(tx: Tx, ids: range, parents: Sequence[Sequence[int]], everyone: set[int]) -> set[int]:
    if not everyone or not statuses.failing(tx, everyone, f"{KNOWN} AND NOT marked"):
        return set()
    statuses.require_known(tx, everyone, "parent")
    marked = set(tx.column("SELECT id FROM dgs_items WHERE id IN :ids AND marked", ids=everyone))
    return {item for item, own in zip(ids, parents, strict=True) if not marked.isdisjoint(own)} if marked else set()


def _add_subjects(tx: Tx, ids: range, columns: Sequence[SubjectColumn]) -> Subjects:
    for kind in sorted({column.kind for column in columns}):
        tx.run("INSERT INTO dgs_subject_kinds (kind) VALUES (:kind) ON CONFLICT DO NOTHING", kind=kind)
    if len(subjects := subject_index.joined(column.of(ids) for column in columns)):
        subject_index.add(tx, subjects)
    return subjects
