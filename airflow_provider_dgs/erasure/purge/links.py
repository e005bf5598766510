"""Search the purge targets that have ``identifies`` for the other identifiers of some people."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import partial

from airflow_provider_dgs.erasure.purge.specs import Spec, open_purger
from airflow_provider_dgs.erasure.purge.subjects import SubjectList
from airflow_provider_dgs.ledger.subjects.hashing import evidence_in
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.model.errors import DgsError, RetryableError, safe_to_show
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.runtime.workspace import Workspace


class LinkSearch:
    """Adds the links that it finds to some evidence.

    :param values: Identifiers that the caller has in clear, by their hashes.
    """

    def __init__(
        self, work: Workspace, evidence: LinkEvidence, values: Mapping[bytes, Identifier] | None = None
    ) -> None:
        self._work = work
        self.evidence = evidence
        #: Those, and the identifiers in the rows that were found. The next step can ask the stores for them.
        self.values = dict(values or {})

    def in_target(self, location: Location, spec: Spec, seen: frozenset[str], hashes: Collection[bytes]) -> None:
        """Add the links of those rows of a target that have one of the hashes."""
        identifying = Spec(spec.resource, {kind: spec.subjects[kind] for kind in spec.identifies}, [], spec.sparse)
        if len(identifying.fields) < 2:
            return
        ledger = self._work.ledger
        owners = dict.fromkeys(hashes, frozenset(["linking"]))
        sought = SubjectList(ledger, owners, values=ledger.identifiers.values_of(hashes, self.values))
        with open_purger(self._work, identifying, location, seen) as purger:
            chunks = [
                [ledger.subjects.hash_column(kind, enumerate(values), identifies=True) for kind, values in fields]
                for fields in purger.identifiers(sought.selection(identifying))
            ]
        for columns in chunks:
            evidence_in(columns, self.evidence)
            for column in columns:
                self.values.update(zip(column.hashes, map(partial(Identifier, column.kind), column.texts), strict=True))

    def for_holds(self, placing: Collection[bytes] = ()) -> None:
        """Add what the registered targets know about held people. Fails if one cannot be searched.

        :param placing: The subjects of a hold that is about to be placed. Then only those are searched for.
        """
        with self._work.ledger.reading() as ledger:
            if not (placing or ledger.holds.in_force()):
                return
            targets = [(each, Spec.load(each.spec)) for each in ledger.purges.registered() if each.spec["identifies"]]
        searched: set[bytes] = set()
        failures: dict[Location, DgsError] = {}
        while targets:
            if not (hashes := self._work.ledger.holds.consulted(self.evidence, set(placing)) - searched):
                break
            for target, spec in (each for each in targets if each[0].location not in failures):
                try:
                    self.in_target(target.location, spec, target.seen, hashes)
                except Exception as raised:
                    failures[target.location] = safe_to_show(raised)
            searched |= hashes
        for location, error in failures.items():
            raise RetryableError(
                f"The purge target {location} may know other identifiers of people under a legal hold, but could not "
                f"be searched. Mend or unregister it. {error}"
            )
