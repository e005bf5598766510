"""Find the other identifiers of erased and held people in untracked rows, before any such row is deleted."""

from __future__ import annotations

from collections.abc import Collection

from airflow_provider_dgs.erasure.purge.specs import Spec, open_purger
from airflow_provider_dgs.erasure.purge.subjects import SubjectList
from airflow_provider_dgs.ledger.subjects.hashing import evidence_in
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.model.errors import DgsError, RetryableError, safe_to_show
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.workspace import Workspace


def search(
    work: Workspace, location: Location, spec: Spec, seen: frozenset[str], hashes: Collection[bytes], into: LinkEvidence
) -> None:
    """Add to some evidence the links of those rows of a target that have one of the hashes."""
    identifying = Spec(spec.resource, {kind: spec.subjects[kind] for kind in spec.identifies}, [], spec.sparse)
    if len(identifying.fields) < 2:
        return
    sought = SubjectList(work.ledger, dict.fromkeys(hashes, frozenset(["linking"])))
    with open_purger(work, identifying, location, seen) as purger:
        chunks = [
            [work.ledger.subjects.hash_column(kind, enumerate(values), identifies=True) for kind, values in fields]
            for fields in purger.identifiers(sought.selection(identifying))
        ]
    for columns in chunks:
        evidence_in(columns, into)


def search_for_holds(work: Workspace, evidence: LinkEvidence, placing: Collection[bytes] = ()) -> None:
    """Add to some evidence what the registered targets know about held people. Fails if one cannot be searched.

    :param placing: The subjects of a hold that is about to be placed. Then only those are searched for.
    """
    with work.ledger.reading() as ledger:
        if not (placing or ledger.holds.in_force()):
            return
        targets = [(each, Spec.load(each.spec)) for each in ledger.purges.registered() if each.spec["identifies"]]
    searched: set[bytes] = set()
    failures: dict[Location, DgsError] = {}
    while targets:
        if not (hashes := work.ledger.holds.consulted(evidence, set(placing)) - searched):
            break
        for target, spec in (each for each in targets if each[0].location not in failures):
            try:
                search(work, target.location, spec, target.seen, hashes, evidence)
            except Exception as raised:
                failures[target.location] = safe_to_show(raised)
        searched |= hashes
    for location, error in failures.items():
        raise RetryableError(
            f"The purge target {location} may know other identifiers of people under a legal hold, but could not be "
            f"searched. Mend or unregister it. {error}"
        )
