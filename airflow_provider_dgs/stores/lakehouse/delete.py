"""Delete tracked rows from a table."""

from __future__ import annotations

from collections.abc import Collection, Set
from contextlib import closing
from datetime import datetime

from airflow_provider_dgs.model.places import Deleted, Removal
from airflow_provider_dgs.stores.base import CHANGED_MEANWHILE, SEVERAL_ROWS, STILL_THERE, Eraser, Fence
from airflow_provider_dgs.stores.files.filesystem import failing
from airflow_provider_dgs.stores.lakehouse import old_versions
from airflow_provider_dgs.stores.lakehouse.changing import Dropping, FileSwap, sweep
from airflow_provider_dgs.stores.lakehouse.keyed import KeySearch, LakehouseExaminer, Located, positions_of, repeated_in
from airflow_provider_dgs.stores.lakehouse.table_format import TableVersion


class LakehouseEraser(Eraser):
    page_size = LakehouseExaminer.page_size

    def __init__(self, search: KeySearch) -> None:
        self._search = search
        self._table = search.table
        self.examiner: LakehouseExaminer = LakehouseExaminer(search)

    def present(self, places: list[str], how: Removal) -> Collection[str]:
        return self.examiner.present(places)

    def stop_writes(self, places: list[str], fence: Fence) -> None:
        with failing("Deleting from", self._table.location):
            sweep(self._table, fence)

    def erase_old_versions(self, places: list[str], how: Removal, fence: Fence) -> Deleted:
        with failing("Deleting from", self._table.location):
            sweep(self._table, fence)
            return self._remove(set(places), fence, only_hidden=True)

    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> Deleted:
        with failing("Deleting from", self._table.location):
            sweep(self._table, fence)
            return self._remove(set(places), fence, only_hidden=False)

    def restored_since(self, mark: str) -> bool:
        with failing("Reading", self._table.location):
            return self._table.restored_since(int(mark))

    def kept_anew(self, mark: str) -> Deleted:
        with failing("Reading", (table := self._table).location):
            if table.rolled_back_since(int(mark)) and any(table.history(now := table.current())):
                return old_versions.kept_before(table, now.mark)
        return Deleted()

    def expire_versions(self, mark: str, fence: Fence) -> datetime | None:
        with failing("Reading", self._table.location):
            return old_versions.expire(self._table, mark, fence) or self._table.uncommitted_until(int(mark))

    def _remove(self, places: set[str], fence: Fence, *, only_hidden: bool) -> Deleted:
        table, base, failed = self._table, self._table.current(), dict[str, str]()
        seen, self.examiner.seen = self.examiner.seen or base, None

        def going(version: TableVersion) -> Dropping:
            located = self._search.locate(version, places)
            if not only_hidden:
                failed.update(dict.fromkeys(self._changed(seen, version, located, places), CHANGED_MEANWHILE))
                failed.update(dict.fromkeys(repeated_in(located), SEVERAL_ROWS))
            chosen = {
                file: [row for row in rows if row.place not in failed and (row.is_hidden or not only_hidden)]
                for file, rows in located.items()
            }
            return {file: positions_of(rows) for file, rows in chosen.items() if rows}

        table.require_changeable(base, adds_rows=False)
        with closing(FileSwap(table, base)) as swap:
            mark = swap.commit(going, fence)
        located = self._search.locate(now := table.current(), places)
        left = (row.place for rows in located.values() for row in rows if row.is_hidden or not only_hidden)
        # Rows that were not there may have been removed by a killed try, or by someone else, and be in any old version.
        is_kept = mark is not None or any(table.history(now))
        kept = old_versions.kept_before(table, now.mark) if is_kept else Deleted()
        return Deleted(dict.fromkeys(left, STILL_THERE) | failed).then(kept)

    def _changed(self, seen: TableVersion, version: TableVersion, located: Located, places: Set[str]) -> set[str]:
        """Give the places whose rows are not as they were seen. One that was only moved to another file is the same."""
        known = set(seen.files)
        if not (moved := {file: rows for file, rows in located.items() if file not in known}):
            return set()
        before = set(self._search.contents(version, self._search.locate(version, places, seen.files)))
        return {place for place, _ in set(self._search.contents(version, moved)) - before}
