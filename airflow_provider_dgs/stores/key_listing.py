"""The keys of an open source, by which a reader tells the rows that have left it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.keys import places_of


class KeyListing:
    """Spells and lists the keys of a source whose fields have no declared types.

    :param scan: Yields all rows as they are now, so many at a time and without any filter. They may have only the
        fields that were asked for. None for a source that can be read only once.
    """

    #: Whether the source's ``fetch`` may leave out rows that it has.
    is_filtered = False
    #: What decides how the key's fields are spelled, if anything does but their values.
    types: Sequence[str | None] = ()

    def __init__(
        self,
        key: Sequence[str] | None,
        conn_id: str | None = None,
        scan: Callable[[int], Iterator[pa.Table]] | None = None,
    ) -> None:
        if not key:
            raise InvalidError(
                "detect_deletes and deleted_field need a source with key=, which names the fields that identify a row. "
                "Give a function source=External(name, key=...). In place of a SqlQuery, read a table or a view as a "
                "SqlTable, with where= if you need it."
            )
        self.fields = sorted(key)
        #: Another connection may see other rows.
        self.conn_id = conn_id
        self._scan = scan
        self.can_scan = scan is not None

    def places(self, rows: pa.Table) -> Sequence[str | None]:
        """Spell the key of each fetched or scanned row. It is None for a row that has none."""
        if not set(self.fields).issubset(rows.column_names):
            return [None] * len(rows)
        return places_of([rows[name] for name in self.fields])

    def scan(self, size: int) -> Iterator[pa.Table]:
        """List the source again, if it ``can_scan``."""
        assert self._scan is not None
        return self._scan(size)

    def written(self) -> int:
        """Give a position in the server's log that is past all that has been fetched, or 0 if there is none."""
        return 0

    def replayed(self) -> int | None:
        """If the server is a standby, give the position up to which it has its primary's changes."""
        return None
