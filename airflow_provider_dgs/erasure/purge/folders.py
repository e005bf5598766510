"""Purge partitions of files, on the ledger's terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, cast

from airflow_provider_dgs.erasure.purge.files.backups import Backup, Backups
from airflow_provider_dgs.erasure.purge.files.dataset import FileDataset
from airflow_provider_dgs.erasure.purge.files.results import Purged
from airflow_provider_dgs.erasure.purge.passes import TRIES, OvertakenError, Pass, Rows, by_request
from airflow_provider_dgs.erasure.purge.selection import Selection
from airflow_provider_dgs.erasure.purge.specs import Spec, require_same
from airflow_provider_dgs.ledger import purges_rounds
from airflow_provider_dgs.ledger.purges_rounds import CLOSING, Outcome
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.workspace import Workspace


def open_dataset(work: Workspace, spec: Spec, known: Location | None, fields: Sequence[str] = ()) -> FileDataset:
    assert isinstance(spec.resource, Files)
    secret = work.ledger.digests("purge", ["partitions"])[0]
    fields = fields or [name for _, name in spec.fields]
    dataset = FileDataset(work.connections, spec.resource, fields, secret, sparse=spec.sparse)
    require_same(known or dataset.location, dataset.location)
    return dataset


def selection(own: Pass) -> Selection:
    return Selection([own.wanted.matcher(kind) for kind, _ in own.spec.fields], own.policies.purge)


def wanted_rows(counts: Mapping[Hashable, int]) -> Rows:
    """Without those of held subjects whom nobody wants gone."""
    return cast(Rows, Counter({owners: count for owners, count in counts.items() if owners and count}))


def purge(own: Pass) -> None:
    """A partition that fails holds up no other."""
    dataset = None
    for part, ref in own.parts.items():
        try:
            dataset = dataset or open_dataset(own.work, own.spec, own.location)
            if ref == CLOSING or _finish(own, part, _partition(own, dataset, ref)):
                _close(own)
        except Exception as error:
            own.fail(error)
            if dataset is None:
                return


def _finish(own: Pass, part: int, outcome: Outcome) -> bool:
    """Returns whether it was the round's last."""
    if own.round is None:
        return False
    with own.work.db.write() as tx:
        return purges_rounds.finish_part(tx, own.round, part, outcome)


def _close(own: Pass) -> None:
    """Purge the partitions that are new since the plan. If one has gone, its rows may be in any other by now."""
    assert own.round is not None
    with own.work.db.read() as tx:
        total, done = purges_rounds.so_far(tx, own.round), purges_rounds.planned_refs(tx, own.round)
    for _ in range(TRIES):
        if total.missing:
            total, done = Outcome(), set()
        dataset = open_dataset(own.work, own.spec, own.location)
        for ref in (each.ref for each in dataset.partitions() if each.ref not in done):
            total.add(_partition(own, dataset, ref))
        if not total.missing:
            return own.close(total)
    raise OvertakenError(f"The partitions of {own.location} kept moving while it was purged. Retry.")


def _partition(own: Pass, dataset: FileDataset, ref: str) -> Outcome:
    def record(backup: Backup) -> None:
        own.record_backup(asdict(backup))

    backups = Backups(own.spec.backup_folder, record) if own.spec.backup_folder and own.round else None
    options: dict[str, Any] = {"preview": own.round is None, "commit": own.policies.commit, "backups": backups}
    tries = 0
    while not (barred := own.begin()):
        try:
            return _outcome(own, ref, dataset.purge(ref, selection(own), guard=lambda _: own.guard(), **options))
        except OvertakenError:
            if (tries := tries + 1) == TRIES:
                raise
    own.note(barred)
    return barred


def _outcome(own: Pass, ref: str, purged: Purged) -> Outcome:
    spared, kept = wanted_rows(purged.tally.spared), wanted_rows(purged.tally.kept)
    outcome = Outcome(spared=by_request(spared), kept=by_request(kept), hidden=purged.hidden, missing=purged.missing)
    # The top folder is a partition only if it has files, or nothing at all, as a disk that is not mounted has.
    outcome.empty = "." not in ref and not (purged.files or purged.hidden or purged.versions_removed)
    if purged.versions_held:  # which of those that were met they have is not known
        outcome.spared.update({request: 1 for hit in own.wanted.met for request in hit.owners - outcome.spared.keys()})
    own.removed(wanted_rows(purged.tally.removed), purged.tally.rows_removed)
    own.note(outcome, spared=spared.total(), kept=kept.total())
    return outcome
