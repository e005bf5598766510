"""Fetch a person's whole rows from a purge target. The statement that finds a row also reads it, so they agree."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain

from airflow_provider_dgs.model.ties import KeyReference
from airflow_provider_dgs.stores.purging import FoundRow, PackageFullError, PurgeScope
from airflow_provider_dgs.stores.selection import Selection
from airflow_provider_dgs.stores.sql.candidates import FieldSearch
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.examine import ROW, with_whole_rows
from airflow_provider_dgs.stores.sql.signatures import RowGroup, SignedRows
from airflow_provider_dgs.stores.sql.tables import Table
from airflow_provider_dgs.stores.sql.tied_rows import Claims, KeyOwners, TiedRows


class WholeRows(SignedRows):
    """Each of its groups is one row, with that row's JSON as the only one of its ``others``."""

    _room = 0

    def groups(self, *conditions: Expression, lock: bool = False) -> Iterator[list[RowGroup]]:
        for row in self._each(*conditions):
            yield [self._counted(row)]

    def _each(self, *conditions: Expression) -> Iterator[RowGroup]:
        for texts, content in with_whole_rows(self.database, self._texts().where(*conditions)):
            self._note_read(1)
            yield self._grouped([texts])[0]._replace(others=[content])

    def _counted(self, row: RowGroup) -> RowGroup:
        self._room -= len(row.others[0])
        if self._room < 0:
            raise PackageFullError
        return row

    def _candidates(
        self, searches: Sequence[FieldSearch], *, with_spared: bool = False, is_scan: bool = False
    ) -> Iterator[list[RowGroup]]:
        self.database.begin_full_read()
        if (where := self._where(searches, with_spared)) is None:
            return
        for row in self._each(*where):
            for search, ids in zip(searches, row.ids, strict=True):
                search.see([ids])
            if SignedRows._by_identifiers(self, [row]):
                yield [self._counted(row)]

    def fetch(self, seen: frozenset[str], max_bytes: int) -> Iterator[FoundRow]:
        self.clause, self._room = self.clause.alias(ROW), max_bytes  # type: ignore[assignment]
        self.discover(seen)
        searches = self._new_searches(refuses=True)
        yield from chain.from_iterable(map(self._found, self._candidates(searches, is_scan=True)))
        for search in searches:
            search.require_match()
        self.database.connection.rollback()

    def _found(self, rows: list[RowGroup]) -> Iterator[FoundRow]:
        for row in rows:
            fields = zip(self.identifiers, row.ids, strict=True)
            yield FoundRow(row.others[0], [(field.kind, one) for field, ids in fields for one in ids])


class _WholeTiedRows(TiedRows, WholeRows):
    """It also follows each reference that only mentions a row."""

    def _is_cleared(self, reference: KeyReference) -> bool:
        return bool(self._scope.relatives.having[reference.key])

    def _found(self, rows: list[RowGroup]) -> Iterator[FoundRow]:
        mentioned, owners = [Claims() for _ in rows], self.claims(rows)
        for reference in filter(self._is_cleared, self._ties.references):
            values = [self.value(row, reference.columns) for row in rows]
            behind = self._owners.claims(reference.key, set(filter(None, values)), self._scope)
            for n, value in enumerate(values):
                referred = behind.get(value or (), Claims())
                if not (reference.rank is None and _is_among(owners[n], referred)):
                    mentioned[n] |= referred
        wanted = self._verdicts_on([*owners, *mentioned])
        for row, own, others in zip(rows, owners, mentioned, strict=True):
            if own in wanted or others in wanted:  # a collation may have brought in more
                yield FoundRow(row.others[0], list(chain(*own)), list(chain(*others)))


def _is_among(owners: Claims, several: Claims) -> bool:
    """Whether a row's person has what it refers to in common with others, as a household has its postal address."""
    return len(several) > 1 and any(own and own <= each for own in owners for each in several)


def rows_of(database: SqlDatabase, table: Table, scope: PurgeScope, people: Selection, owners: KeyOwners) -> WholeRows:
    if scope.ties:
        return _WholeTiedRows(database, table, scope, people, owners)
    return WholeRows(database, table, scope, people)
