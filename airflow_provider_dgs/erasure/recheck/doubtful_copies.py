"""Carry out someone's decision on the copies that a deleter has left, because their rows may be someone else's."""

from __future__ import annotations

from dataclasses import dataclass, field

from airflow_provider_dgs.erasure.recheck.search import DELETE, KEEP, Decision
from airflow_provider_dgs.ledger import copies, doubts, history, legal_holds, patience
from airflow_provider_dgs.ledger.codes import DECIDED
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.runtime.workspace import Workspace


@dataclass
class Decided:
    """What became of one resource's doubtful copies."""

    going: list[RecordedCopy] = field(default_factory=list)
    kept: list[RecordedCopy] = field(default_factory=list)
    open: list[RecordedCopy] = field(default_factory=list)


def decide(work: Workspace, resource: RecordedResource, decision: Decision | None, *, preview: bool) -> Decided:
    """Mark the chosen copies for the deleter, or take them out of the ledger and leave their rows alone."""
    if decision is None or preview:
        with work.db.read() as tx:
            return _sort(tx, resource, decision)
    with work.db.hold(resource.id, patience=patience.DELETER) as hold, hold.write() as tx:
        decided = _sort(tx, resource, decision)
        doubts.record(tx, decided.going, DECIDED)
        ids = {copy.item for copy in decided.going}
        history.record(tx, work.actor, ids, None, DECIDED, resource=resource.id, reason=decision.reason)
        copies.drop(work.ledger, tx, work.actor, decided.kept, copies.DISOWNED, reason=decision.reason)
    return decided


def _sort(tx: Tx, resource: RecordedResource, decision: Decision | None) -> Decided:
    decided, found = Decided(), doubts.in_resource(tx, resource.id)
    held = legal_holds.of_copies(tx, {copy.item for copy in found})
    for copy in sorted(found, key=lambda copy: copy.item):
        action = decision.on_item(copy.item, contested=copy.doubt == doubts.CONTESTED) if decision else None
        if (copy.item, resource.id, copy.place) in held:  # its record is what keeps the row
            action = None
        {DELETE: decided.going, KEEP: decided.kept, None: decided.open}[action].append(copy)
    return decided
