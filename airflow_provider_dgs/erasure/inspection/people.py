"""Whom to look for: subjects by their values, the others by their hashes, and the leads that found rows give."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Set
from typing import Any

from airflow_provider_dgs.erasure.purge.subjects import Owners, SubjectList
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.stores.inspecting import FoundRows, Manner, Occurrence


def identifier_in(occurrence: Occurrence) -> Identifier:
    return Identifier(occurrence.kind, occurrence.value)


def grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """Gather the second of each pair under the first, such as identifiers' values under their kinds."""
    found = defaultdict(set)
    for first, second in pairs:
        found[first].add(second)
    return dict(found)


class SoughtPeople:
    """The identifiers of one pass, each with those who want it found, such as requests."""

    def __init__(self, subjects: Mapping[Identifier, Set[str]]) -> None:
        self.subjects = {each: frozenset(owners) for each, owners in subjects.items()}
        #: Identifiers that were found on one row with a subject. They are sought, and never erased.
        self.leads: dict[Identifier, set[str]] = defaultdict(set)

    def sought(self) -> dict[str, set[str]]:
        return grouped([*self.subjects, *self.leads])

    def hashed_kinds(self, possible: Set[str]) -> set[str]:
        """Give the kinds, of all that are possible, in which subjects must be sought by their hashes."""
        return set()

    def recognise(self, kind: str, values: list[Any]) -> None:
        """Take as subjects those of some values, as written, whose hashes are sought."""

    def owners(self, identifier: Identifier) -> Set[str]:
        return self.subjects.get(identifier, frozenset()) | self.leads.get(identifier, set())


class HashedPeople(SoughtPeople):
    """People of whom a ledger has hashes, and some values.

    :param given: Values that the ledger may not have, by their hashes.
    """

    def __init__(self, ledger: Ledger, owners: Owners, given: Mapping[bytes, Identifier] | None = None) -> None:
        super().__init__({})
        self._ledger = ledger
        self._owners = owners
        self._given = dict(given or {})
        #: The subjects whose values this pass has found by their hashes.
        self.learnt: set[Identifier] = set()
        self._are_known = True
        self._look_up()

    def _look_up(self) -> None:
        self._values = self._ledger.identifiers.values_of(self._owners, self._given)
        for one, identifier in self._values.known.items():
            self._add(identifier, self._owners[one])
        self._unknown = SubjectList(self._ledger, {one: self._owners[one] for one in self._values.unknown})

    def _add(self, identifier: Identifier, owners: frozenset[str]) -> None:
        self.subjects[identifier] = self.subjects.get(identifier, frozenset()) | owners

    @property
    def kinds(self) -> set[str]:
        """The kinds that its subjects are known to have."""
        return {each.kind for each in self.subjects}.union(self._values.unknown_kinds or ())

    def without_values(self) -> set[str]:
        """The owners of the subjects that are still known by their hashes alone."""
        return set[str]().union(*(self._owners[one] for one in self._values.unknown))

    def hashed_kinds(self, possible: Set[str]) -> set[str]:
        if not self._are_known:
            self._given |= self._ledger.subjects.by_hash(self.learnt)
            self._look_up()
            self._are_known = True
        return {kind for kind in possible if self._values.lacks(kind)}

    def recognise(self, kind: str, values: list[Any]) -> None:
        for value, owners in self._unknown.matcher(kind).met(values).items():
            identifier = Identifier(kind, value)
            self._are_known &= identifier in self.learnt
            self.learnt.add(identifier)
            self._add(identifier, owners)


class LeadCandidates:
    """Gathers the identifiers that stand beside subjects in fields which were declared to name one person."""

    def __init__(self, people: SoughtPeople) -> None:
        self._people = people
        #: By subject and kind. Two show that the subject is shared, so no more are kept.
        self._beside: dict[tuple[Identifier, str], set[Identifier]] = defaultdict(set)
        #: The new leads, by owner.
        self.adopted: dict[str, set[Identifier]] = defaultdict(set)

    def add(self, found: FoundRows, identifying: Collection[str]) -> None:
        own = [each for each in found.occurrences | found.beside if each.field.casefold() in identifying]
        identifiers = {identifier_in(each) for each in own if each.manner is Manner.WHOLE}
        for subject in identifiers & self._people.subjects.keys():
            for other in (each for each in identifiers if each.kind != subject.kind):
                if len(seen := self._beside[subject, other.kind]) < 2:
                    seen.add(other)

    def adopt(self, ledger: Ledger) -> bool:
        """Seek those of which the ledger knows no link that makes them another's. Returns whether any is new."""
        people, fresh = self._people, False
        sole = {(subject, *others) for (subject, _), others in self._beside.items() if len(others) == 1}
        linked = ledger.subjects.linked({lead for _, lead in sole})
        for subject, lead in (pair for pair in sole if pair[1] not in linked):
            for owner in people.subjects[subject] - people.subjects.get(lead, set()) - people.leads.get(lead, set()):
                people.leads[lead].add(owner)
                self.adopted[owner].add(lead)
                fresh = True
        return fresh
