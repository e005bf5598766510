"""Search the purge targets that have ``identifies`` for the other identifiers of some people."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from airflow_provider_dgs.erasure.purge.specs import Spec, open_purger
from airflow_provider_dgs.erasure.purge.subjects import SubjectList
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects, SubjectColumn, evidence_in
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence
from airflow_provider_dgs.model.errors import DgsError, RetryableError, safe_to_show
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.purging import FormerRows


class LinkingTarget(NamedTuple):
    """A target that has ``identifies``."""

    location: Location
    spec: Spec
    #: The nested fields that rows are known to have had.
    seen: frozenset[str]


def _registered(ledger: Ledger) -> list[LinkingTarget]:
    linking = (each for each in ledger.purges.registered() if each.spec["identifies"])
    return [LinkingTarget(each.location, Spec.load(each.spec), each.seen) for each in linking]


def _by_row(columns: Sequence[SubjectColumn]) -> set[frozenset[Identifier]]:
    rows = defaultdict[int, set[Identifier]](set)
    for column in columns:
        for position, text in zip(column.positions.tolist(), column.texts, strict=True):
            rows[position].add(Identifier(column.kind, text))
    return set(map(frozenset, rows.values()))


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
        #: The identifiers of each found row that is no longer shown. It may have been wrong, so it links nothing.
        self.former: set[frozenset[Identifier]] = set()

    def follow(
        self, targets: Sequence[LinkingTarget], consult: Callable[[], set[bytes]], idle: Collection[Location] = ()
    ) -> dict[Location, DgsError]:
        """Search some targets until they show no more links that matter. Returns why some could not be searched.

        :param consult: Gives the hashes whose links matter, by the evidence so far.
        :param idle: The targets that were searched earlier for the hashes that matter at first.
        """
        consulted, failures = consult() if targets else set(), dict[Location, DgsError]()
        searched = {each.location: set(consulted if each.location in idle else ()) for each in targets}
        while todo := [
            each for each in targets if each.location not in failures and consulted - searched[each.location]
        ]:
            for target in todo:
                try:
                    self._in_target(target, consulted - searched[target.location])
                except Exception as raised:
                    failures[target.location] = safe_to_show(raised)
                searched[target.location] |= consulted
            consulted = consult()
        return failures

    def _in_target(self, target: LinkingTarget, hashes: Collection[bytes]) -> None:
        """Add the links of those rows of a target that have one of the hashes."""
        location, spec, seen = target
        identifying = Spec(spec.resource, {kind: spec.subjects[kind] for kind in spec.identifies}, [], spec.sparse)
        identifying = replace(identifying, blank=spec.blank)  # a blank value would link everyone who has it
        if len(identifying.fields) < 2:
            return
        ledger = self._work.ledger
        owners = dict.fromkeys(hashes, frozenset(["linking"]))
        sought = SubjectList(ledger, owners, values=ledger.identifiers.values_of(hashes, self.values))
        with open_purger(self._work, identifying, location, seen) as purger:
            chunks, hash_column = [], partial(ledger.subjects.hash_column, identifies=True)
            for fields in purger.identifiers(sought.selection(identifying)):
                columns = [hash_column(kind, enumerate(values)) for kind, values in fields]
                if isinstance(fields, FormerRows):
                    self.former |= _by_row(columns)
                else:
                    chunks.append(columns)
        for columns in chunks:
            evidence_in(columns, self.evidence)
            for column in columns:
                self.values.update(zip(column.hashes, map(partial(Identifier, column.kind), column.texts), strict=True))

    def for_people(
        self, targets: Sequence[LinkingTarget], asked: NamedSubjects, *, include_shared: bool
    ) -> dict[Location, DgsError]:
        """Follow the links that a request for some people would. The evidence must be their own."""
        requests = self._work.ledger.requests
        return self.follow(targets, lambda: requests.would_follow(asked, include_shared=include_shared)[1])

    def for_late_rows(self, requests: Collection[str]) -> None:
        """Record what the registered targets say now about some requests' subjects. Fails if one cannot be searched."""
        ledger = self._work.ledger
        failures = self.follow(_registered(ledger), lambda: ledger.requests.foresee(requests, self.evidence, ())[1])
        for location, error in failures.items():
            raise RetryableError(
                f"The purge target {location} may have given an erased id to someone new, but could not be searched. "
                f"So late rows with such an id were left. Mend or unregister it. {error}"
            )
        ledger.requests.learn(self._work.actor, self.evidence, ())

    def for_holds(self, placing: Collection[bytes] = ()) -> None:
        """Add what the registered targets know about held people. Fails if one cannot be searched.

        :param placing: The subjects of a hold that is about to be placed. Then only those are searched for.
        """
        with self._work.ledger.reading() as ledger:
            if not (placing or ledger.holds.in_force()):
                return
            targets = _registered(ledger)
        failures = self.follow(targets, lambda: self._work.ledger.holds.consulted(self.evidence, set(placing)))
        for location, error in failures.items():
            raise RetryableError(
                f"The purge target {location} may know other identifiers of people under a legal hold, but could not "
                f"be searched. Mend or unregister it. {error}"
            )
