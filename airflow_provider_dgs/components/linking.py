"""Make the items stored at the places that a reader reads the parents of what it registers."""

from __future__ import annotations

from collections import defaultdict

import pyarrow as pa

from airflow_provider_dgs.components.workspace import Workspace
from airflow_provider_dgs.ledger import reads, resources
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.reads import Stored
from airflow_provider_dgs.ledger.registration import Draft
from airflow_provider_dgs.model.errors import InvalidError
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
            self.origin = resources.ensure(tx, source.location).id
            known = [resources.ensure(tx, table.location) for table in source.linked]
            self._reads = [(resource.id, reads.begin(tx, resource.id, batch)) for resource in known]
        #: The columns that the source must fetch for linking.
        self.keys = [column for resource in known for column in resource.key]

    def _require_declared(self, tx: Tx) -> None:
        for table in () if self._source.declared else self._source.unlinked:
            if (resource := resources.find(tx, table.location)) and resources.has_copies(tx, resource.id):
                raise InvalidError(
                    f"This source reads {table.location}, which holds tracked rows, so what it returns must be "
                    "erased with them. Use a SqlQuery that selects that table's key, with "
                    "derives_from=[SqlTable(...)]. If the result owes nothing to them, say derives_from=[]."
                )

    def link(self, tx: Tx, rows: pa.Table, draft: Draft) -> None:
        """Needs the lineage lock, shared."""
        self._require_declared(tx)  # a table may have been written for the first time since the read began
        stored: dict[int, list[Stored]] = defaultdict(list)
        covered: dict[int, int] = defaultdict(int)
        for table, (resource, read) in zip(self._source.linked, self._reads, strict=True):
            if not (key := resources.by_id(tx, resource).key) or not reads.may_find(tx, resource, read):
                continue
            places = self._source.places(table, key, rows)
            at = defaultdict(list)
            for each in reads.stored_at(self._work.store, tx, resource, read, {p for p in places if p is not None}):
                if self._counts(each, str(table.location)):
                    at[each.place].append(each)
            for position, place in enumerate(places):
                if place is not None and place in at:
                    stored[position] += at[place]
                    covered[position] += 1
        parents = list(draft.parents)
        for position, found in stored.items():
            parents[position] = tuple({*parents[position], *(each.item for each in found)})
        draft.parents = parents
        if not self._source.unlinked:  # a row is a retained one only if nothing else went into it
            whole = (position for position, tables in covered.items() if tables == len(self._reads))
            draft.retained = {position for position in whole if all(each.retained for each in stored[position])}

    def _counts(self, stored: Stored, where: str) -> bool:
        own = self._work.actor.context
        if stored.context != own and self._other_contexts is None:
            raise InvalidError(
                f"{where} holds rows written in context {stored.context!r}, and this task is in {own!r}. Give both "
                'DAGs the same dgs.context param, or set other_contexts="link" so that revocation crosses over, '
                'or other_contexts="ignore" to treat the rows as new data.'
            )
        return stored.context == own or self._other_contexts == "link"
