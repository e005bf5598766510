"""What found rows mean for each request: a finding that needs a person, or rows that were meant to stay."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from airflow_provider_dgs.erasure.inspection.fields import FieldKnowledge
from airflow_provider_dgs.erasure.inspection.people import HashedPeople, identifier_in
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.ledger.copies.lookup import items_of
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.holds.queries import HoldIds
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.purges import RegisteredTarget
from airflow_provider_dgs.ledger.reappearances import RemovedCopies
from airflow_provider_dgs.ledger.requests.findings import Seen, SeenCount
from airflow_provider_dgs.ledger.requests.progress import AwaitingInspection
from airflow_provider_dgs.model.field_names import is_role
from airflow_provider_dgs.model.findings import BLANKED, DOUBTFUL, HELD, KEPT, LEAD, OPEN, RETAINED, SOURCE, WHOLE
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.subjects import is_session_kind
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.inspecting import (
    FoundRows,
    KnownFields,
    Manner,
    Occurrence,
    Relation,
    SearchPlan,
    words_of,
)
from airflow_provider_dgs.stores.registry import contains

_REFRESHED = "It is a materialized view, so a purge refreshes it. Other rows change too, as its sources have changed."


def is_purgeable(seen: Seen) -> bool:
    """Whether a finding is open, and a purge by its field would take its rows."""
    return seen.state == OPEN and seen.manner in (WHOLE, DOUBTFUL)


def purges_by(target: RegisteredTarget, name: str, kind: str) -> bool:
    """Whether a purge target is searched for a kind of identifier in a field."""
    return name.casefold() in (each.casefold() for each in target.spec["subjects"].get(kind, ()))


@dataclass
class _AtPlace:
    """What the ledger knows of the row at one place."""

    #: The columns of retained copies, with the key. None stands for the whole record.
    retained: set[str] | None = field(default_factory=set)
    #: If the row was blanked, the columns that must have no identifier: the blanked ones, and those written since.
    cleared: set[str] | None = None
    holds: HoldIds = field(default_factory=set)

    def state_of(self, name: str) -> str | None:
        columns = {name, name.partition(".")[0]}
        if self.retained is None or columns & self.retained:
            return RETAINED
        return BLANKED if self.cleared is not None and not columns & self.cleared else None


class _Page:
    """What the ledger knows about some found rows of one relation."""

    def __init__(self, ledger: Ledger, rows: Sequence[FoundRows]) -> None:
        self._ledger = ledger
        self._rows = rows
        identifiers = {identifier_in(each) for row in rows for each in row.occurrences | row.beside}
        self.hashes = {identifier: one for one, identifier in ledger.subjects.by_hash(identifiers).items()}
        self.linked = ledger.subjects.linked({identifier_in(each) for row in rows for each in row.beside})
        self.areas = ledger.holds.areas()
        self.held = ledger.holds.of_subjects(set(self.hashes.values())) if ledger.holds.in_force() else {}
        self.places: dict[str | None, _AtPlace] = defaultdict(_AtPlace)

    def add_copies(self, resource: RecordedResource, removed: RemovedCopies) -> None:
        ledger, places = self._ledger, sorted({row.place for row in self._rows if row.place is not None})
        for place, earlier in removed.at(places).items():
            if blank := earlier[0].group.removal.blank:
                self.places[place].cleared = {name for name, _ in blank}
        copies = ledger.copies.at_places(resource.id, places)
        retained, holds = ledger.items.having(items_of(copies), Is.RETAINED), ledger.holds.of_copies(items_of(copies))
        for copy in copies:
            own = self.places[copy.place]
            own.holds |= holds.get((copy.item, resource.id, copy.place), set())
            if own.cleared is not None:
                own.cleared |= copy.columns
            if copy.item in retained and own.retained is not None:
                is_whole = registry.kind_of(resource).whole_records
                own.retained = None if is_whole else own.retained.union(copy.columns, resource.key)

    def holds_on(self, row: FoundRows, location: Location) -> HoldIds:
        """The holds that keep a row. As in a purge, one on any person in it is enough."""
        on_people = (self.held.get(self.hashes[identifier_in(each)], ()) for each in row.occurrences | row.beside)
        return self.areas.over(row.file or location).union(self.places[row.place].holds, *on_people)


class Verdicts:
    """Counts found rows by request, field and state."""

    def __init__(
        self,
        ledger: Ledger,
        requests: Mapping[str, AwaitingInspection],
        people: HashedPeople,
        knowledge: FieldKnowledge,
    ) -> None:
        self._ledger = ledger
        self._requests = requests
        self._people = people
        self._knowledge = knowledge
        self._targets = {each.location: each for each in ledger.purges.registered()}
        #: By request, all the hashes that it has met, shared ones too.
        self._own: dict[str, set[bytes]] = {}
        self._seen: dict[Location, dict[Seen, SeenCount]] = defaultdict(dict)

    @property
    def seen(self) -> dict[Seen, SeenCount]:
        return {seen: count for own in self._seen.values() for seen, count in own.items()}

    @cached_property
    def _backups(self) -> list[Location]:
        targets = {each.id: each for each in self._ledger.purges.every()}
        made = ((targets[each.target], each.place) for each in self._ledger.purges.backups())
        return [Spec.load(target.spec).store.backup_location(target.location, place) for target, place in made]

    @cached_property
    def _with_versions(self) -> Mapping[int, RecordedResource]:
        return self._ledger.resources.by_ids({n for each in self._requests.values() for n in each.awaits_versions_in})

    @cached_property
    def _kinds(self) -> dict[str, set[str]]:
        """By request, the kinds of which it is known to have subjects."""
        found = {request: set(each.kinds) for request, each in self._requests.items()}
        for identifier, owners in self._people.subjects.items():
            for request in owners:
                found[request].add(identifier.kind)
        return found

    def take(self, store: Location, relation: Relation, plan: SearchPlan, rows: Iterator[FoundRows]) -> None:
        """Count the found rows of one relation, in place of any earlier count."""
        counted, resource, removed = defaultdict[Seen, SeenCount](SeenCount), plan.written, None
        purgeable = Counter[str]()
        try:
            for some in _pages_until_failure(rows):
                with self._ledger.reading() as ledger:
                    page = _Page(ledger, some)
                    if resource:
                        removed = ledger.reappearances.removed_from(resource) if removed is None else removed
                        page.add_copies(resource, removed)
                for row in some:
                    self._count(store, relation.location, plan.known, row, page, counted, purgeable)
            self._seen.pop(relation.location, None)
        finally:  # what was found stays found, even if the rest cannot be read
            for seen, count in counted.items():
                count.described = registry.dump(relation.described)
                count.detail = _REFRESHED if relation.is_refreshed and seen.manner in (WHOLE, DOUBTFUL) else ""
                self._seen[relation.location][self._with_purge_result(seen, purgeable[seen.request])] = count

    def _count(
        self,
        store: Location,
        location: Location,
        fields: KnownFields,
        row: FoundRows,
        page: _Page,
        counted: dict[Seen, SeenCount],
        purgeable: Counter[str],
    ) -> None:
        holds, found = page.holds_on(row, location), set[Seen]()
        is_source = self._knowledge.is_source(row.file or location)
        for occurrence in row.occurrences:
            state = SOURCE if is_source else page.places[row.place].state_of(occurrence.field)
            for request in self._people.owners(identifier_in(occurrence)):
                if not self._is_awaited(request, row, location):
                    manner = self._manner(request, occurrence, fields, row, page)
                    found.add(
                        Seen(
                            request,
                            str(store),
                            location,
                            occurrence.shown_field,
                            occurrence.kind,
                            manner,
                            state or (HELD if holds else OPEN),
                        )
                    )
        # A lead says nothing new about a row that has the person's own identifier.
        known = {each.request for each in found if each.manner in (WHOLE, DOUBTFUL)}
        for seen in (each for each in found if each.manner != LEAD or each.request not in known):
            counted[seen].rows += row.rows
            counted[seen].holds |= holds if seen.state == HELD else set()
        purgeable.update(dict.fromkeys({each.request for each in found if self.target_for(each)}, row.rows))

    def _is_awaited(self, request: str, row: FoundRows, location: Location) -> bool:
        """Whether rows are in a backup or in old versions for which the request waits. It is inspected again later."""
        own = self._requests[request]
        if row.is_old and any(self._with_versions[each].location == location for each in own.awaits_versions_in):
            return True
        return own.awaits_backups and any(contains(each, row.file or location) for each in self._backups)

    def _manner(self, request: str, occurrence: Occurrence, fields: KnownFields, row: FoundRows, page: _Page) -> str:
        if request not in self._people.subjects.get(identifier_in(occurrence), ()):
            return LEAD
        if occurrence.manner is not Manner.WHOLE:
            return str(occurrence.manner.value)
        is_in_doubt = self._says_little(request, occurrence, fields, row) or self._may_be_anothers(request, row, page)
        return DOUBTFUL if is_in_doubt else WHOLE

    def _says_little(self, request: str, occurrence: Occurrence, fields: KnownFields, row: FoundRows) -> bool:
        """Whether a field does not make a row the person's: it names a role, or is only a guess that nothing backs."""
        if (name := occurrence.field.casefold()) in fields.unsure:
            others = (each for each in row.occurrences if each.field.casefold() not in fields.unsure)
            return not any(request in self._people.subjects.get(identifier_in(each), ()) for each in others)
        return name not in fields.own and is_role(words_of(occurrence.field))

    def _may_be_anothers(self, request: str, row: FoundRows, page: _Page) -> bool:
        """Whether a row also has an identifier that is known to be someone else's, or differs from the person's."""
        whole = (identifier_in(each) for each in row.occurrences | row.beside if each.manner is Manner.WHOLE)
        others = [each for each in whole if not (is_session_kind(each.kind) or request in self._people.owners(each))]
        if not (others := [each for each in others if each in page.linked or each.kind in self._kinds[request]]):
            return False
        if request not in self._own:
            self._own[request] = self._ledger.requests.subjects(request, lifted=True)
        return any(page.hashes[each] not in self._own[request] for each in others)

    def target_for(self, seen: Seen) -> RegisteredTarget | None:
        """Give the purge target that should have taken some rows, if they are open and there is one."""
        target = self._targets.get(seen.location)
        return target if target and is_purgeable(seen) and purges_by(target, seen.field, seen.kind) else None

    def _with_purge_result(self, seen: Seen, rows: int) -> Seen:
        """Excuse rows in a purge target, if they are no more than its purge has said that it left."""
        if target := self.target_for(seen):
            for part in (each for each in self._requests[seen.request].purges if each.target == target.id):
                if rows <= part.rows_spared + part.rows_kept_by_policy:
                    return seen._replace(state=HELD if part.rows_spared else KEPT)
                is_cleared = seen.field.partition(".")[0].casefold() in map(str.casefold, target.spec.get("blank", ()))
                if rows <= part.rows_spared + part.rows_kept_by_policy + part.rows_blank and not is_cleared:
                    return seen._replace(state=BLANKED)
        return seen


def _pages_until_failure(rows: Iterator[FoundRows]) -> Iterator[list[FoundRows]]:
    """Yield pages of rows. If their source fails, the rows that came before are yielded first."""
    failure: list[Exception] = []

    def guarded() -> Iterator[FoundRows]:
        try:
            yield from rows
        except Exception as error:
            failure.append(error)

    yield from pages(guarded(), STEP)
    if failure:
        raise failure[0]
