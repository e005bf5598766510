"""Judge whether an erasure would clear a field: by the copies that the ledger has there, or by a purge target.

It opens no store, so it cannot see rows that others have put into a tracked table. The inspection finds those.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from functools import cache, cached_property
from typing import Literal, NamedTuple

from airflow_provider_dgs.catalog import declarations, settings
from airflow_provider_dgs.catalog.declarations import WRITTEN_AS, FieldKind, path_within
from airflow_provider_dgs.catalog.entries import HAS_DELETER, UNTRACKED_ROWS, Entries
from airflow_provider_dgs.catalog.gaps import GapCause
from airflow_provider_dgs.catalog.names import Names, path_of
from airflow_provider_dgs.catalog.settings import DETECTED
from airflow_provider_dgs.catalog.sources import SourceDatasets
from airflow_provider_dgs.catalog.subject_fields import purged_by, subject_fields, target_entity
from airflow_provider_dgs.ledger.erasability import BareOrigin, CopyGroup
from airflow_provider_dgs.ledger.purges import RegisteredTarget
from airflow_provider_dgs.ledger.requests.records import RecordedRequest
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.schemas import MATERIALIZED
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Delete
from airflow_provider_dgs.stores.ordering import closure

#: Stands for all fields of a dataset that is tagged as a whole.
WHOLE = "*"


class FieldCoverage(NamedTuple):
    #: What clears it, if anything does.
    way: Literal["tracked", "purged"] | None
    causes: frozenset[GapCause] = frozenset()


class Clearance:
    """Judges fields in one snapshot of the ledger. It looks at each resource's copies once."""

    def __init__(self, entries: Entries, naming: Names) -> None:
        self._entries, self._names, self._ledger = entries, naming, entries.ledger
        self._settings = settings.load(entries.tx)
        self._resources = {each.id: each for each in self._ledger.resources.known()}
        self._written = [each for each in self._resources.values() if each.key]
        self._written_at = defaultdict[Entity | None, list[RecordedResource]](list)
        for resource in self._written:
            self._written_at[naming.of(resource.location)].append(resource)
        targets = self._ledger.purges.every()
        self._targets = defaultdict[Entity, list[RegisteredTarget]](list)
        for target in targets:
            # A target does not follow its connection to another database, as the catalog's entries do.
            if naming.of(target.location) or not naming.called(target.spec["resource"].get("conn_id") or ""):
                self._targets[target_entity(naming, target)].append(target)
        #: By dataset, the fields that are known to have identifiers.
        self.subjects = subject_fields(entries, naming, targets)
        self._sources = SourceDatasets(entries, naming, [each.location for each in self._written])
        self._groups = cache(self._ledger.erasability.groups_in)
        self._target_causes = cache(self._causes_of_target)
        self._read_by = cache(self._datasets_read_by)
        self._made_from = cache(self._direct_sources)

    def of(self, dataset: Entity, field: str) -> FieldCoverage:
        """Judge one field, a dotted path into one, or ``WHOLE``."""
        field = field.casefold()
        tracking = self._tracking(dataset, field)
        if tracking is not None and not tracking:
            return FieldCoverage("tracked")
        targets = [target for each in (dataset, *dataset.above) for target in self._targets.get(each, ())]
        purging = [set(self._purging(each, dataset, field)) for each in targets if each.registered_at is not None]
        if not all(purging):
            return FieldCoverage("purged")
        causes = (tracking or set()).union(*purging)
        if targets and not purging:
            causes.add(GapCause.PURGE_UNREGISTERED)
        return FieldCoverage(None, frozenset(causes or [self._why_untouched(dataset)]))

    def _fact(self, entity: Entity, name: str) -> str | None:
        return entry.fact(name) if (entry := self._entries.get(entity)) else None

    def _why_untouched(self, dataset: Entity) -> GapCause:
        if self._fact(dataset, "type") == "view":
            return GapCause.MATERIALIZED_VIEW if self._fact(dataset, MATERIALIZED) else GapCause.UNEXAMINED_VIEW
        return GapCause.SOURCE if self._sources.has_entity(dataset) else GapCause.UNTRACKED

    def _tracking(self, dataset: Entity, field: str) -> set[GapCause] | None:
        """List why the deleter would leave a field. None if no task has written the dataset."""
        if not (resources := self._written_at.get(dataset) or self._around(dataset)):
            return None
        if not (filled := [each for each in resources if self._groups(each.id)]):
            return {GapCause.NO_COPIES}
        causes = {cause for each in filled for cause in self._causes_in(each, dataset, field)}
        untracked = self._fact(dataset, UNTRACKED_ROWS)
        if untracked not in (None, "0") or any(each.id in self._orphaned for each in resources):
            causes.add(GapCause.UNTRACKED_ROWS)
        if untracked is None and any(group.is_linked for each in filled for group in self._groups(each.id)):
            causes.add(GapCause.UNCOUNTED_ROWS)
        if not (all(registry.find(Delete, each) for each in filled) or self._fact(dataset, HAS_DELETER)):
            causes.add(GapCause.NO_DELETER)
        if not causes and self._is_passed_over(dataset, field, self._written_subjects(dataset)):
            causes.add(GapCause.NOT_A_SUBJECT)
        return causes

    def _around(self, dataset: Entity) -> list[RecordedResource]:
        """Find the written folders, or sets of part files, that a file is in."""
        paths = ((each, path_of(dataset, each.location)) for each in self._written if each.location.is_path)
        return [each for each, path in paths if path and registry.contains(each.location, path)]

    @cached_property
    def _orphaned(self) -> set[int]:
        """The resources in which a purged context has left rows, and that nothing has loaded since."""
        history = self._ledger.history
        return {each.resource for each in history.orphaned() if not history.was_stored_since(each.resource, each.at)}

    def _causes_in(self, resource: RecordedResource, dataset: Entity, field: str) -> Iterator[GapCause]:
        groups = self._groups(resource.id)
        # A column that no copy has, as the key or one that others fill, goes with its row.
        for group in [each for each in groups if _has(each.columns, field)] or groups:
            if group.is_retained:
                yield GapCause.RETAINED
            if group.blank is not None and not _has(group.blank, field):
                yield GapCause.NOT_BLANKED
            if not group.is_keyed:
                yield GapCause.UNACCOUNTED
            yield from self._lack_of_subjects(group, dataset, field)

    def _lack_of_subjects(self, group: CopyGroup, dataset: Entity, field: str) -> Iterator[GapCause]:
        unread = [each for each in group.bare_origins if not each.had_subjects]
        if not group.has_subject and unread:
            yield GapCause.NO_SUBJECTS
        elif not group.has_subject and field not in {each.field for each in self._written_subjects(dataset)}:
            yield GapCause.EMPTY_SUBJECTS  # a subject's own field has nothing to clear in those rows
        elif unread and self._comes_from(dataset, field, set[Entity]().union(*map(self._read_by, unread))):
            yield GapCause.MIXED_INPUTS

    def _written_subjects(self, dataset: Entity) -> set[FieldKind]:
        columns = {path.partition(".")[0] for path, _ in self.subjects.get(dataset, ())}
        columns.update(path for path, _ in self.subjects.get(dataset, ()))
        fields = filter(None, (self._entries.get(dataset.child("field", name)) for name in columns))
        noted = (each for field in fields for each in declarations.kinds_noted(field, [WRITTEN_AS]))
        return {FieldKind(path.casefold(), kind) for path, kind in noted}

    def _is_passed_over(self, dataset: Entity, field: str, searched: Set[FieldKind]) -> bool:
        """Whether a field has identifiers of a kind that is sought only in others, as a recipient beside a sender."""
        kinds = self._kinds(dataset.child("field", field))
        return any(each.kind in kinds and FieldKind(field, each.kind) not in searched for each in searched)

    def _datasets_read_by(self, origin: BareOrigin) -> set[Entity]:
        """Find what a reader read: its resource or, for a query or a function, all that the catalog has it reading."""
        resource = self._resources.get(origin.resource or 0)
        if resource and (named := self._names.of(resource.location)) and self._entries.get(named):
            return {named}
        sql = "SELECT dataset FROM dgs_catalog_uses WHERE access = 'read' AND dag_id = :dag_id AND task_id = :task_id"
        ids = self._entries.tx.column(sql, dag_id=origin.dag_id or "", task_id=origin.task_id or "")
        return {each.entity for each in self._entries.by_ids(set(ids)).values()}

    def _comes_from(self, dataset: Entity, field: str, inputs: Set[Entity]) -> bool:
        """Whether a field has personal data from one of some datasets. Without lineage, it may if they have any."""

        def sources(entity: Entity) -> list[Entity]:
            return [] if dataset_and_field(entity)[0] in inputs else self._made_from(entity)

        own = dataset if field == WHOLE else dataset.child("field", field)
        ends = [each for each in closure(own, sources) if each != own and not sources(each)]
        theirs = [each for each in ends if dataset_and_field(each)[0] in inputs]
        if not ends:
            theirs = [entry.entity for each in inputs for entry in self._entries.fields_of(each)]
        elif len(theirs) == len(ends):
            return True
        # The sides of a join may share a name, such as id, without sharing what it means.
        kinds = self._kinds(own)
        return any(
            self._kinds(each) & kinds if kinds else self._kinds(each) or self._is_tagged(each) for each in theirs
        )

    def _kinds(self, field: Entity) -> set[str]:
        dataset, name = dataset_and_field(field)
        return {kind for path, kind in self.subjects.get(dataset, ()) if path == name.casefold()}

    def _is_tagged(self, field: Entity) -> bool:
        return settings.means_personal(self._settings, self._entries.tags(field)) or bool(self._fact(field, DETECTED))

    def _direct_sources(self, entity: Entity) -> list[Entity]:
        if (entry := self._entries.get(entity)) is None:
            return []
        ids = self._entries.tx.column("SELECT DISTINCT source FROM dgs_catalog_edges WHERE target = :id", id=entry.id)
        return [each.entity for each in self._entries.by_ids(ids).values()]

    def _purging(self, target: RegisteredTarget, dataset: Entity, field: str) -> Iterator[GapCause]:
        """Yield why a registered target's purge would leave a field."""
        yield from self._target_causes(target.id)
        if target.blank and not _has({name.casefold() for name in target.blank.columns}, field):
            yield GapCause.NOT_BLANKED
        if self._is_passed_over(dataset, field, {FieldKind(path.casefold(), kind) for path, kind in purged_by(target)}):
            yield GapCause.NOT_A_SUBJECT
        is_view = self._fact(dataset, "type") == "view"
        if is_view and not all(self.of(*each).way for each in self._behind(dataset, field)):
            yield GapCause.REFILLED

    def _causes_of_target(self, number: int) -> set[GapCause]:
        """List what keeps a target from being purged at all. A legal hold only puts that off."""
        target, causes = self._by_id[number], set[GapCause]()
        said = {"custom": GapCause.PURGE_POLICY, "is_kept": GapCause.PURGE_KEEPS, "gap": GapCause.PURGE_UNREACHED}
        causes.update(cause for name, cause in said.items() if target.spec.get(name))
        at = target.location
        near = (e for e in self._written if registry.contains(at, e.location) or registry.contains(e.location, at))
        if any(self._bars(each, target) for each in near):
            causes.add(GapCause.PURGE_BARRED)
        if self._ledger.purges.tally(number, self._requests)["failures"]:
            causes.add(GapCause.PURGE_FAILING)
        return causes

    def _bars(self, resource: RecordedResource, target: RegisteredTarget) -> bool:
        groups = self._groups(resource.id)
        if target.blank:
            conflict = self._ledger.rounds.conflict_in(resource.id, target.blank)
            return bool(conflict) or any(group.is_retained for group in groups)
        return any(group.is_retained or group.blank is not None for group in groups)

    @cached_property
    def _by_id(self) -> Mapping[int, RegisteredTarget]:
        return {target.id: target for some in self._targets.values() for target in some}

    @cached_property
    def _requests(self) -> list[RecordedRequest]:
        return self._ledger.requests.unlifted()

    def _behind(self, view: Entity, field: str) -> Iterator[tuple[Entity, str]]:
        """Yield the tables' fields from which a view's field is filled."""

        def is_in_view(entity: Entity) -> bool:
            return self._fact(dataset_and_field(entity)[0], "type") == "view"

        start = view if field == WHOLE else view.child("field", field)
        reached = closure(start, lambda each: self._made_from(each) if is_in_view(each) else ())
        return (dataset_and_field(each) for each in reached if not is_in_view(each))


def dataset_and_field(entity: Entity) -> tuple[Entity, str]:
    """Split a field's entity. Anything else stands for all its fields."""
    return (entity.parent, entity.name) if entity.type == "field" and entity.parent else (entity, WHOLE)


def _has(columns: Set[str], field: str) -> bool:
    """Whether a field is one of some columns, or a path into one."""
    return field in columns or any(path_within(field, each) is not None for each in columns)
