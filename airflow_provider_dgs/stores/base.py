"""An open resource: for reading, for writing, for looking into and for deletion.

A *place* is a key as ``join_key`` spells it. No error raised here may show a place or a value.
"""

from __future__ import annotations

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import AbstractContextManager
from datetime import datetime
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError, RetryableError, cannot_be_used, names
from airflow_provider_dgs.model.places import Deleted, Location, Protected, Removal, StoredRow
from airflow_provider_dgs.model.schemas import Schema, Site, Traced
from airflow_provider_dgs.records.tables import ABSENT, concat, is_tracking
from airflow_provider_dgs.stores.key_listing import KeyListing

CHANGED_MEANWHILE = "someone changed its row while it was being deleted"
STILL_THERE = "its data was still there when read back"
SEVERAL_ROWS = "its key matches several rows, and no one knows which is the tracked one. Remove the others"
#: How many stretches of a chunk are read back, and how many rows of each, to learn which columns the store changes.
_STRETCHES, _STRETCH = 25, 8

#: Raises if the task has lost its right to change the resource. Call it just before each change takes effect.
Fence = Callable[[], None]


class StoreError(RetryableError):
    """An outside store failed or refused something."""

    #: Whether it is certain that nothing took effect.
    refused = False


class KeptError(StoreError):
    """An expiry has removed all that it may, and some old files stay. They may have the rows, or may not."""


class UnsearchableError(InvalidError):
    """The resource is there, but it is no longer fit to be searched by key."""


def repeated_keys(location: Location, key: Sequence[str], count: int) -> InvalidError:
    """Make the error for a write that would have to choose among the rows that share a key."""
    return InvalidError(
        f"In {location}, {count:,} values of the key {names(key)} match several rows each. Nothing was changed. "
        "Remove the repeats, or choose a longer key."
    )


def require_unmoved(conn_id: str, known: Location, here: Location) -> None:
    """Refuse a connection that no longer leads to the database, table or collection on record."""
    if here != known:
        raise InvalidError(
            f"Connection {conn_id!r} now leads to {here} (server {here.server}), and not to {known} (server "
            f"{known.server}), which is on record. Point it back. Or use `dgs resources move-server` if the server "
            "changed, and `dgs resources rebind` if the data moved to another database."
        )


class RowsAt(NamedTuple):
    """The rows that a store has at some places."""

    places: list[str]
    #: The columns that were asked for, in the order of ``places``. One that the store lacks is all NULL.
    values: pa.Table
    #: The places whose one row cannot be told, as when several have the key. Removing one fails, and says why.
    unclear: frozenset[str] = frozenset()


#: Given places and columns, it finds their rows, or None if the store cannot be looked into.
Look = Callable[[list[str], Sequence[str]], RowsAt | None]


def rows_at(found: Iterable[tuple[Sequence[str | None], pa.Table]], wanted: Set[str], columns: Sequence[str]) -> RowsAt:
    """Gather the wanted rows of some tables, each given with its places."""
    places: list[str | None] = []
    tables = []
    for own, table in found:
        if chosen := [position for position, place in enumerate(own) if place in wanted]:
            places += (own[position] for position in chosen)
            values = {name: table[name] if name in table.column_names else pa.nulls(len(table)) for name in columns}
            tables.append(pa.table(values).take(chosen) if columns else pa.table({}))
    last = {str(place): position for position, place in enumerate(places)}
    earlier = enumerate(places if len(last) < len(places) else ())
    repeated = frozenset(str(place) for position, place in earlier if last[str(place)] != position)
    if not (tables and columns):
        return RowsAt(list(last), pa.table({name: pa.nulls(0) for name in columns}), repeated)
    return RowsAt(list(last), concat(tables).select(columns).take(list(last.values())), repeated)


class RowOrigin(NamedTuple):
    """Where in one resource some of a table's rows were read from."""

    location: Location
    #: By row position. None is a row that came from there with a key that no writer could have written.
    places: Mapping[int, str | None]
    #: The columns that retained items must account for, if a row is to be retained too.
    columns: frozenset[str] = frozenset()
    #: The positions of rows that have everything stored in the resource.
    whole: Sequence[int] = ()


class Source(ABC):
    """A resource, a query or a function that is open for reading."""

    #: What history names as the origin of the items.
    location: Location
    #: Where its rows may have been stored. A location without a name stands for every resource in its database.
    watched: Sequence[Location] = ()
    #: Resources that it reads too, without a way to tell which of their rows.
    unlinked: Sequence[Location] = ()
    #: The stored functions that it calls, and that may read any resource in its database.
    opaque: Sequence[str] = ()
    #: Whether the author has said what the rows derive from, so that ``unlinked`` is no oversight.
    declared = False
    #: Whether nothing but the watched resources goes into its rows.
    is_only_linked_rows = True
    #: The options of the watched databases' resources that have copies. It is set before ``fetch`` is called.
    written: Mapping[Location, Mapping[str, Any]] = {}
    #: Whether its fields are the linked rows' columns as they are stored. A query's may merely have their names.
    gives_stored_values = True
    #: What filter criteria know its items by, unless the reader says otherwise.
    item_type = "Record"
    #: Whether its rows may be typed by hand or have been through a spreadsheet, which no database has checked.
    may_be_handmade = False
    #: Whether a user's function makes its rows, and so may pass on the fields of an input item.
    is_function = False
    #: False for a function that does not say where it reads.
    is_named = True

    @property
    def datasets(self) -> Sequence[Location]:
        """What the task's account names as read."""
        return [self.location]

    @abstractmethod
    def fetch(self, keys: Sequence[str], item: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        """Yield tables of at most ``size`` rows, which may differ in their columns. An empty one declares fields.

        :param keys: The key columns of the named locations in ``watched``, which ``origins`` will need.
        :param item: The input item that this read is for, if any.
        """

    def trace(self, fields: Mapping[str, str | None]) -> Traced:
        """Tell the catalog where the fields that it has given come from. It uses no connection that ``fetch`` has."""
        return Traced.whole(Schema(Site(self.location), fields), list(fields))

    def key_listing(self, also: Sequence[str], *, sees_all: bool) -> KeyListing:
        """Give its keys, for telling which rows have left it. Refuses a source that has none.

        :param also: The other fields that a scan must give.
        :param sees_all: Whether to refuse if a policy could hide a row.
        """
        return KeyListing(None)

    def files(self, rows: pa.Table) -> list[str] | None:
        """The URL or path of each row's file, if it reads files."""
        return None

    def payload(self, rows: pa.Table) -> pa.Table:
        """Fetched rows without the columns that only ``origins`` needs."""
        return rows.select([name for name in rows.column_names if name == ABSENT or not is_tracking(name)])

    @abstractmethod
    def origins(self, rows: pa.Table, keys: Mapping[Location, Sequence[str]]) -> Iterator[RowOrigin]:
        """Tell at which places of the watched resources some rows were stored.

        It runs in another thread under the lineage lock, so it does no I/O. ``rows`` may join several fetched tables.

        :param keys: Each watched resource that may have tracked rows, with its key columns in sorted order.
        """


class QueryError(InvalidError):
    """The SQL that was given to a snapshot is at fault, rather than the store."""


class Snapshot(ABC):
    """Some datasets that are open for queries. Nothing can be changed through it, and it sees no later change."""

    #: sqlglot's name for the SQL that it takes.
    dialect: str
    #: By alias, a dataset's name in that SQL, and its columns with their SQL types.
    datasets: Mapping[str, tuple[str, Mapping[str, str]]]

    @abstractmethod
    def run(self, sql: str) -> tuple[list[str], Sequence[Sequence[Any]]]:
        """Give a query's columns and rows. After a ``QueryError``, others can still be run."""


class TargetShape(Protocol):
    """What a writer has to write."""

    #: The key columns in sorted order, all columns in the order of writing, and those that are not in the key.
    key: list[str]
    written: list[str]
    rest: list[str]
    #: False for an empty batch that gives no hint of its fields.
    is_known: bool
    #: Whether a table is to get the written columns that it lacks.
    adds_columns: bool

    def spell_as(self, existing: Collection[str]) -> None:
        """Take the spelling of existing columns that differ from written ones only in letter case."""

    def types(self, columns: Sequence[str] | None = None) -> dict[str, pa.DataType]:
        """One type for each written column, or each of some, which may take a look at every row."""

    def leave_out(self, columns: Collection[str]) -> None:
        """Do not write some columns, which are not in the key."""


class TargetChange(Protocol):
    """Some writes and removals, which take effect together as far as the store allows."""

    def remove(self, places: list[str], how: Removal) -> dict[str, str]:
        """Remove rows, which are gone once the change has ended. Returns the places that must stay, with reasons."""

    def write(self, places: list[str], rows: pa.Table) -> None:
        """Insert or overwrite. ``rows`` has the written columns and, if some dicts lacked fields, ``ABSENT``."""


class Target(ABC):
    """A resource that is open for writing. Opening it has checked all that can be, and changed nothing."""

    location: Location
    #: The connection that the deleter is to use, or "" for none.
    conn_id: str
    #: JSON that the ledger keeps for the deleter.
    options: Mapping[str, Any] = {}
    removal = Removal()
    exists = True
    #: The written columns that it lacks, and will get from :meth:`add_columns`.
    new_columns: Sequence[str] = ()
    #: Whether each chunk is a change of its own. Otherwise a task makes one change.
    per_chunk = True
    #: Whether :meth:`respell` depends on what has been written.
    respells = False
    #: The columns, the key apart, that have a value only if someone writes one.
    filled: frozenset[str] = frozenset()
    #: Set before each change, if any legal hold is in force.
    protected: Protected | None = None
    #: Whether :meth:`look` sees what the present change has written, which the store may have converted.
    converts_values = False
    #: Whether it may change some rows and not others, so that a few of them say too little.
    has_triggers = False
    #: How many old rows to remove at a time.
    page_size = 10_000
    #: What has become of the rows that the last change removed or overwrote.
    displaced = Deleted()

    @abstractmethod
    def places(self, rows: pa.Table) -> list[str]:
        """Each row's place. Refuses rows that cannot be written. ``rows`` is as for :meth:`TargetChange.write`."""

    def describe(self, fields: Mapping[str, str | None]) -> Schema:
        """Describe it for the catalog, given the written columns and their types in the batch."""
        return Schema(Site(self.location, self.conn_id or None), fields)

    def comparable(self, rows: pa.Table) -> pa.Table | None:
        """The columns of some rows that :meth:`look` can give back, or None if it gives nothing."""
        return None

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt | None:
        """Fetch rows within a change as ``Examiner.look`` does, or None if the store cannot be looked into."""
        return None

    def read_back_positions(self, count: int) -> Sequence[int]:
        """Choose which of so many written rows to look at, if it ``converts_values``.

        They come in short stretches, so that locking them touches few of a table's pages.
        """
        if self.has_triggers or count <= _STRETCHES * _STRETCH:
            return range(count)
        starts = (number * (count - _STRETCH) // (_STRETCHES - 1) for number in range(_STRETCHES))
        return [start + offset for start in starts for offset in range(_STRETCH)]

    def respell(self, places: list[str]) -> list[str]:
        """The places as the store spells them already, where it takes several spellings for one."""
        return places

    def create(self) -> None:  # noqa: B027 (most stores need nothing)
        """Create a resource that does not exist, after every row has been checked and before any is recorded."""

    def add_columns(self) -> None:
        """Add the ``new_columns``, after every row has been checked and before any is recorded."""
        raise NotImplementedError

    def check_options(self, recorded: Mapping[str, Any], places: Iterable[list[str]]) -> None:  # noqa: B027
        """Refuse if the tracked places, written under the recorded options, might not be found under ``options``."""

    def check_partial_replace(self) -> None:  # noqa: B027
        """Refuse if expanded tasks cannot each remove the others' old rows."""

    def blank_states(self, places: list[str]) -> dict[str, bool]:
        """Map the places that have a row to whether it is blank. Only for a target with ``Blank``, outside a change."""
        raise NotImplementedError

    def count_blank(self) -> tuple[int, int]:
        """Count all rows, and those that are blank. Only for a target with ``Blank``, outside a change."""
        raise NotImplementedError

    def write_blanked(self, places: list[str], rows: pa.Table, *, as_before: Set[str], shared: Set[str]) -> None:
        """Within a change, write rows with blank values in place of theirs, of which none may reach the store.

        :param as_before: The places whose rows are blank already, and keep their random values.
        :param shared: The places where the columns that are not written are other items', and stay.
        """
        raise NotImplementedError

    def other_columns(self) -> frozenset[str]:
        """The columns that a write leaves as they are. Called within a change."""
        return frozenset()

    @abstractmethod
    def change(self, fence: Fence, *, seconds: float) -> AbstractContextManager[TargetChange]:
        """Open a change. What it removes or overwrites is then gone, old versions included, unless ``displaced`` says.

        Nothing may take effect before the first call of ``fence``. ``seconds`` limits waiting for the store's locks.
        """


class Finder(ABC):
    """A written resource that is open for asking which places have a row. Old versions count, as they have the data."""

    #: How many places to ask about at a time.
    page_size = 10_000
    #: False if each question costs a pass over the data.
    finds_by_key = True
    #: What is missing, if the resource is not all there.
    missing_part: str | None = None

    @abstractmethod
    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        """Give those of the places that have a row. ``key_types`` are those of a ``Removal``.

        :param wait: Look as a deleter would: after the writers, and failing if a policy could hide a row.
        """

    def lacking(self, columns: Set[str]) -> Set[str]:
        """Give those of the columns that it lacks, if all its rows have the same columns."""
        return frozenset()

    def count(self) -> int | None:
        """Count its rows, if the store can do that itself."""
        return None


class Examiner(Finder):
    """A written resource that is open for seeing what it has."""

    #: What ``digests`` is to cover now. With none, rows are taken whole.
    columns: tuple[str, ...] = ()
    #: The columns that have a value only if someone writes one, where a row can be written in part.
    unfilled: frozenset[str] = frozenset()

    @abstractmethod
    def places(self) -> Iterator[list[str]]:
        """Yield every place that has a row, maybe more than once, or fail."""

    @abstractmethod
    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        """Fetch some columns of the rows at the places, for comparing with fingerprints. It waits for no writer."""

    @abstractmethod
    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        """Give 64 bits for each of the places that has a row. The ledger stores them, so they never change."""

    @abstractmethod
    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        """Fetch the whole rows at some places or, for None, all. A file over ``max_bytes`` is an error."""

    def filled(self, places: Sequence[str], blank: Sequence[tuple[str, Any]]) -> set[str]:
        """Give the places where one of the columns is neither NULL nor at its blank value."""
        return set()

    def places_at_risk(self) -> Iterator[list[str]]:
        """Yield the places at which a write may destroy something, although it is a write to other places."""
        return iter(())


def shortened(digest: bytes) -> int:
    return int.from_bytes(digest[:8], "little", signed=True)


def digest_of_value(value: object) -> int:
    return shortened(hashlib.blake2b(repr(value).encode(errors="surrogatepass"), digest_size=8).digest())


class Referrer(NamedTuple):
    """A resource whose rows refer to another's, and the columns by which they do."""

    location: Location
    columns: tuple[str, ...]


class Eraser(ABC):
    """A resource that is open for deletion. Opening it has shown that it is the one that was written."""

    #: How many places to give ``erase`` at a time.
    page_size = 10_000
    #: The same resource on the same connection, if it can be examined.
    examiner: Examiner | None = None
    #: The columns, the key apart, that can be set to NULL to open a loop of references.
    nullable: frozenset[str] = frozenset()

    def referrers(self) -> Sequence[Referrer]:
        """List what refers to its rows, and so must be cleared first. It does no I/O."""
        return ()

    def detached_by(self, how: Removal) -> Collection[Location]:
        """List the resources whose rows may stay and lose a value when the store cascades a removal."""
        return ()

    def present(self, places: list[str], how: Removal) -> Collection[str] | None:
        """Give those of the places that have a row, or None if there is no telling. It needs no lock."""
        return set(self.examiner.look(places, ()).places) if self.examiner else None

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt | None:
        """Fetch rows as the examiner does. Where it can, ``erase`` then leaves a row alone if it has changed since."""
        return self.examiner.look(places, columns) if self.examiner else None

    def stop_writes(self, places: list[str], fence: Fence) -> None:  # noqa: B027 (a service has only the lease)
        """Make sure that no write which a writer has given up can still land at the places."""

    @abstractmethod
    def erase_old_versions(self, places: list[str], how: Removal, fence: Fence) -> Deleted:
        """Remove what the places had before their present rows."""

    @abstractmethod
    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> Deleted:
        """Remove the rows at some places, and read back.

        An earlier attempt may have removed them and been killed, so old versions count also if no row is there now.

        :param landed: Whether a write to one of them was confirmed, so that the resource must exist.
        """

    def restored_since(self, mark: str) -> bool:
        """Whether rows may have been brought back from the old versions that a ``Deleted`` spoke of."""
        return False

    def kept_anew(self, mark: str) -> Deleted:
        """Say which later versions may have those rows, if a restore has brought them back and they have gone again."""
        return Deleted()

    def expire_versions(self, mark: str, fence: Fence) -> datetime | None:
        """Remove the old versions that a ``Deleted`` spoke of, and read back. If some must stay, say until when."""
        raise cannot_be_used("This store", "it cannot tell whether its old versions are gone")
