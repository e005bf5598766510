"""Give new items their place in the lineage."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger import history, tasks
from airflow_provider_dgs.ledger.database import Lock, Tx
from airflow_provider_dgs.ledger.holds import coverage
from airflow_provider_dgs.ledger.items import lineage, transitions
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.part import command
from airflow_provider_dgs.ledger.requests import reach
from airflow_provider_dgs.ledger.subjects import hashing, learning
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.ledger.subjects.hashing import SubjectColumn
from airflow_provider_dgs.ledger.subjects.index import SubjectEntries
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor, Status
from airflow_provider_dgs.model.parents import Parents


@dataclass
class NewItems:
    """New items, by their positions."""

    parents: Parents
    subjects: Sequence[SubjectColumn] = ()
    expires_at: list[float | None] | None = None
    #: Positions of the items whose time is up already, and of those to retain.
    expired: Collection[int] = ()
    retained: Collection[int] = field(default_factory=set)
    #: Whether maintenance may retire them once nothing is left of them. Items made through the hook stay.
    spendable: bool = False
    #: The resource that they were read from.
    resource: int | None = None
    #: The custodian that handed them over. They are then RECEIVED.
    received_from: str | None = None
    #: The parents that may be wrong, as an item's position, its parent, and whether that is one of rivals.
    doubtful_parents: Sequence[tuple[int, int, bool]] = ()
    #: Whether the payloads of those that are born revoked are staged all the same.
    stages_revoked: bool = False


@dataclass(frozen=True)
class Birth:
    #: The items that were born REVOKED, and those of them that carry a suppressed subject.
    revoked: IdSet
    suppressed: IdSet


class ItemRegistration(Items):
    """The items, and the way in for new ones."""

    @command(Lock.SHARED)
    @fault_point("items.register")
    def register(self, tx: Tx, actor: Actor, ids: range, draft: NewItems) -> Birth:
        """Register new items. The lineage lock keeps a cascade from passing a parent between our look and commit."""
        children, parents = draft.parents.edges(ids)
        everyone = IdSet(parents)
        under_marked = _under_marked(tx, children, parents, everyone)
        subjects = _add_subjects(tx, ids, draft.subjects)
        gained = learning.learn(tx, hashing.evidence_in(draft.subjects))
        suppressed = reach.suppressed_among(tx, subjects, gained) if len(subjects) else set()
        coverage.inherit(tx, ids, draft.parents, subjects)
        expired = {ids[position] for position in draft.expired} - suppressed
        marked = under_marked | suppressed | expired
        retained = {ids[position] for position in draft.retained}
        revoked = marked - retained
        status = Status.RECEIVED if draft.received_from else Status.REGISTERED
        transitions.insert(
            tx,
            ids,
            tasks.scope_of(tx, actor),
            children,
            parents,
            is_received=bool(draft.received_from),
            marked=marked,
            retained=retained,
            expires_at=draft.expires_at,
            spendable=draft.spendable,
            stages_revoked=draft.stages_revoked,
        )
        lineage.record_doubtful_parents(tx, ids, draft.doubtful_parents)

        origin = {"resource": draft.resource, "from_custodian": draft.received_from}
        if everyone:
            encoded = history.encode_parents(ids[0], draft.parents)
            origin |= {"parents": encoded, "first_parent": everyone.first, "last_parent": everyone.last}
        history.record_own(tx, actor, IdSet(ids), status, Action[status.name], **origin)
        history.record(tx, actor, IdSet(retained), Status.RETAINED, Action.RETAINED)
        causes = {
            Action.SUPPRESSED: suppressed,
            Action.EXPIRED: expired,
            Action.INHERITED: under_marked - suppressed - expired,
        }
        for cause, own in causes.items():
            history.record(tx, actor, IdSet(revoked & own), Status.REVOKED, cause)
        return Birth(IdSet(revoked), IdSet(revoked & suppressed))

    @command(Lock.SHARED)
    def add_links(self, tx: Tx, subjects: Sequence[SubjectColumn]) -> None:
        """Take in the links on rows that get no items. Pruning keeps those that lead to other items."""
        learning.learn(tx, evidence := hashing.evidence_in(subjects))
        subject_links.review(tx, evidence.hashes())


def _under_marked(tx: Tx, children: NDArray[np.int64], parents: NDArray[np.int64], everyone: IdSet) -> set[int]:
    """The new items that have a marked parent. It fails if a parent is unknown."""
    if not everyone or not Items(tx).lacking(everyone, Is.KNOWN, Is.UNMARKED):
        return set()
    Items(tx).require_known(everyone, "parent")
    return set(children[Items(tx).having(everyone, Is.MARKED).has(parents)].tolist())


def _add_subjects(tx: Tx, ids: range, columns: Sequence[SubjectColumn]) -> SubjectEntries:
    for kind in sorted({column.kind for column in columns}):
        tx.run("INSERT INTO dgs_subject_kinds (kind) VALUES (:kind) ON CONFLICT DO NOTHING", kind=kind)
    if len(subjects := subject_index.joined(column.of(ids) for column in columns)):
        subject_index.add(tx, subjects)
    return subjects
