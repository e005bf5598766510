"""Purge materialized views. No row can be deleted from one, so it is refreshed once its sources have lost the rows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.matching import Label, Matcher
from airflow_provider_dgs.stores.purging import (
    CommitRefusedError,
    FoundRow,
    Matches,
    Purged,
    Purger,
    PurgeScope,
    PurgeTerms,
    Staged,
)
from airflow_provider_dgs.stores.selection import RowTally, Selection
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS, SqlDatabase
from airflow_provider_dgs.stores.sql.identifier_fields import declared
from airflow_provider_dgs.stores.sql.purge import Neighbours, TablePurger, purging
from airflow_provider_dgs.stores.sql.signatures import KEPT, SPARED, SignedRows, TableScan


class _WouldLoseHeldRowsError(Exception):
    """Rolls a refresh back."""


def open_relation(database: SqlDatabase, neighbours: Neighbours, scope: PurgeScope) -> Purger:
    """Open a table or a materialized view for purging."""
    purger = TablePurger(database, neighbours, scope)
    return _ViewPurger(database, neighbours, scope) if purger.table.is_materialized else purger


class _ViewPurger(TablePurger):
    """A materialized view is searched as a table is, and refreshed at most once. The next search is its read-back."""

    #: The rows that were to go, by label, before it was refreshed.
    before_refresh: Counter[Label] | None = None

    @cached_property
    def _sources(self) -> set[Location]:
        with purging(self.database, self.location):
            return self.database.sources_of(self.table)

    def sources(self) -> set[Location]:
        return self._sources

    def require_fields(self, fields: Sequence[tuple[str, str]]) -> None:
        """Also refuse now what a scan would, so that a job under ``*`` can leave the view out."""
        for each in declared(self.database, self.table, fields):
            if each.steps is None and each.column.kind in ("integer", "decimal"):  # as in ``count(email) AS email``
                Matcher(each.kind, list).require_type(pa.int64(), each.where)
        with purging(self.database, self.location):
            if not self.database.may_read(self.table):
                self.require_rights()

    def require_rights(self) -> None:
        if lacking := self.database.missing_rights(self.table, (), is_written=False):
            raise InvalidError(" ".join(f"{each.what} Have an administrator run: {each.grant}" for each in lacking))

    def _is_populated(self) -> bool:
        with purging(self.database, self.location):
            return self.database.is_populated(self.table)

    def identifiers(self, selection: Selection) -> Iterator[list[tuple[str, list[Any]]]]:
        return super().identifiers(selection) if self._is_populated() else iter(())

    def rows(self, selection: Selection, max_bytes: int) -> Iterator[FoundRow]:
        return super().rows(selection, max_bytes) if self._is_populated() else iter(())

    @contextmanager
    def find(self, ref: str, selection: Selection, terms: PurgeTerms) -> Iterator[Matches]:
        is_populated = self._is_populated()
        with purging(self.database, self.location):
            rows, scan = self._rows(selection), TableScan()
            if is_populated:
                self._seen |= rows.discover(self._seen)
                scan = rows.scan(check_types=self.before_refresh is None)
        # The rows through which its own are found have gone from its sources by now, so finding none proves nothing.
        is_blind = is_populated and bool(self.scope.ties.owners) and not self.scope.is_kept
        matches = _ViewMatches(self, rows, scan, terms, is_blind=is_blind)
        matches.seen = self._seen
        yield matches


class _ViewMatches(Matches):
    """What one scan of a materialized view found. If the scan ``is_blind``, the view is refreshed in any case."""

    def __init__(
        self, purger: _ViewPurger, rows: SignedRows, scan: TableScan, terms: PurgeTerms, *, is_blind: bool
    ) -> None:
        self._is_blind = is_blind
        self.affected = scan.tally.removed.keys()
        self._purger = purger
        self._database = purger.database
        self._view = purger.table
        self._clause = purger.table.clause()
        self._rows = rows
        self._scan = scan
        self._terms = terms

    def remove(self, tied: Sequence[Any] = ()) -> list[Purged]:
        found, before = self._scan.tally, self._purger.before_refresh
        if self._terms.preview:
            found.rows_removed = found.removed.total()
            return [Purged(found)]
        if before is not None or (not self._is_blind and all(map(self._terms.is_too_early, found.removed))):
            gone = (before or Counter()) - found.removed
            return [Purged(replace(found, removed=gone, rows_removed=gone.total()), recomputed=found.removed)]
        try:
            with purging(self._database, self._view.location):
                self._purger.require_rights()
                self._refresh(self._staying())
        except _WouldLoseHeldRowsError:
            if self._is_blind:
                raise CommitRefusedError(
                    f"{self._view.location} was not refreshed, because it would lose or change rows under a legal "
                    "hold. It may still have erased people's rows. Each later run tries again."
                ) from None
            return [Purged(RowTally(spared=found.spared + found.removed, kept=found.kept))]
        self._purger.before_refresh = found.removed
        return [Purged(is_verified=False, has_more=True)]

    def _staying(self) -> dict[str, set[Any]]:
        """Find the signatures of the rows that a legal hold spares, and of those that the purge policy keeps."""
        found = {SPARED: set[Any](), KEPT: set[Any]()}
        if self._scan.tally.kept or self._rows.may_have_spared(self._scan):
            for group, verdict in chain.from_iterable(self._rows.verdicts(with_spared=True)):
                if verdict.fate in found:
                    found[verdict.fate].add(group.signature)
        return found

    @fault_point("purge.sql.refresh")
    def _refresh(self, staying: dict[str, set[Any]]) -> None:
        """Refresh the view, and commit that if each row which must stay is still there as it was."""
        database = self._database
        with self._terms.guard() as guard, database.transaction(self._view, seconds=LOCK_SECONDS):
            rows, going = self._counts()
            before = {fate: self._digests(signatures) for fate, signatures in staying.items()}
            database.refresh(self._view)
            if before[SPARED] - self._digests(staying[SPARED]):
                raise _WouldLoseHeldRowsError
            if before[KEPT] - self._digests(staying[KEPT]):
                raise CommitRefusedError(
                    f"{self._view.location} was not refreshed, because it would lose or change rows that its purge "
                    "policy keeps. Keep them in its sources too, or purge it without that policy."
                )
            rows_after, left = self._counts()
            removed = max(going - left, 0)
            self._terms.approve(
                Staged(str(self._view.location), rows, removed, rows_after, left, False, refreshed=True)
            )
            guard.fence()

    def _counts(self) -> tuple[int, int]:
        """Count all rows, and those that are to go."""
        is_going = self._rows.among(self._clause, self._scan.going)
        return self._database.count(self._clause), self._database.count(self._clause, is_going)

    def _digests(self, signatures: set[Any]) -> Counter[Any]:
        """Count the rows with some signatures by a digest of all their values."""
        if not signatures:
            return Counter()
        digest = self._database.digest(list(self._clause.c))
        assert digest is not None
        query = sa.select(digest).where(self._rows.among(self._clause, signatures))
        with self._database.row_by_row(query) as result:
            return Counter(result.scalars())
