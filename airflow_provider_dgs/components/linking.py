"""Make the items stored at the places that a reader reads the parents of what it registers."""

from __future__ import annotations

from collections import defaultdict

import pyarrow as pa

from airflow_provider_dgs.components.workspace import Workspace
from airflow_provider_dgs.ledger import copies, reads, resources
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.reads import Stored
from airflow_provider_dgs.ledger.registration import Draft
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.resources.sql.source import SqlSource


class Linker:
    """Make it before fetching anything. Its reads stay open until ``batch`` is complete."""

    def __init__(self, work: Workspace, source: SqlSource, other_contexts: str | None, batch: str) -> None:
        if other_contexts not in (None, "link", "ignore"):
            raise InvalidError(f'other_contexts must be "link" or "ignore", not {other_contexts!r}.')
        self._work = work
        self._source = source
        self._other_contexts = other_contexts
        with work.db.write() as tx:
            self._require_declared(tx)
            for location in self._tracked_but_unlinked(tx) if source.linked else ():
                work.log.warning(f"derives_from leaves out {location}, so erasing its rows will not reach these items.")
            self.origin = resources.ensure(tx, source.location).id
            known = [resources.ensure(tx, table.location) for table in source.linked]
            self._reads = [(resource.id, reads.begin(tx, resource.id, batch)) for resource in known]
        #: The columns that the source must fetch for linking.
        self.keys = [column for resource in known for column in resource.key]

    def _tracked_but_unlinked(self, tx: Tx) -> list[Location]:
        found = (resources.find(tx, table.location) for table in self._source.unlinked)
        return [resource.location for resource in found if resource and resources.has_copies(tx, resource.id)]

    def _require_declared(self, tx: Tx) -> None:
        if not self._source.declared and (tracked := self._tracked_but_unlinked(tx)):
            raise InvalidError(
                f"This source reads {tracked[0]}, which holds tracked rows, so what it returns must be "
                "erased with them. Use a SqlQuery that selects that table's key, with "
                "derives_from=[SqlTable(...)]. If the result owes nothing to them, say derives_from=[]."
            )

    def link(self, tx: Tx, rows: pa.Table, draft: Draft) -> None:
        """Needs the lineage lock, shared."""
        self._require_declared(tx)  # a table may have been written for the first time since the read began
        parents = list(draft.parents)
        # A row is a retained one only if nothing else went into it.
        retained = set(range(len(rows))) if self._reads and self._source.is_only_linked_rows else set()
        for table, (resource, read) in zip(self._source.linked, self._reads, strict=True):
            if not (key := resources.by_id(tx, resource).key) or not reads.may_find(tx, resource, read):
                retained.clear()
                continue
            places = self._source.places(table, key, rows)
            at: dict[str | None, list[Stored]] = defaultdict(list)
            for each in reads.stored_at(self._work.store, tx, resource, read, {p for p in places if p is not None}):
                if self._counts(each, str(table.location)):
                    at[each.place].append(each)
            for position, place in enumerate(places):
                if found := at.get(place):
                    parents[position] = tuple({*parents[position], *(each.item for each in found)})
            whole = self._wholly_retained(tx, resource, at, self._source.written_columns(table).difference(key))
            retained = {position for position in retained if places[position] in whole}
        draft.parents, draft.retained = parents, retained

    def _wholly_retained(
        self, tx: Tx, resource: int, at: dict[str | None, list[Stored]], columns: frozenset[str]
    ) -> set[str]:
        """The places where retained items, and they alone, account for ``columns``."""
        places = [str(place) for place, found in at.items() if all(each.retained for each in found)]
        ours = {each.item for place in places for each in at[place]}
        covered: dict[str, set[str]] = defaultdict(set)
        for copy in copies.at_places(tx, resource, places) if places else ():
            if copy.item in ours:
                covered[copy.place] |= copy.columns
        return {place for place in places if columns <= covered[place]}

    def _counts(self, stored: Stored, where: str) -> bool:
        own = self._work.actor.context
        if stored.context != own and self._other_contexts is None:
            raise InvalidError(
                f"{where} holds rows written in context {stored.context!r}, and this task is in {own!r}. Give both "
                'DAGs the same dgs.context param, or set other_contexts="link" so that revocation crosses over, '
                'or other_contexts="ignore" to treat the rows as new data.'
            )
        return stored.context == own or self._other_contexts == "link"
