"""A kind of store, and the abilities that it may have.

A kind is one class, which subclasses each ability that it has, and one line in ``registry``. It keeps no state: its
methods open a resource, from the *description* that a DAG gave or from the ledger's *record*, as one of the objects
in ``base``. ``tracking``, ``purging`` and ``inspecting`` have three more abilities.

``described`` is always of a type that the kind is registered for.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

import pyarrow as pa

from airflow_provider_dgs.model.descriptions import Connections, Description
from airflow_provider_dgs.model.entities import Entity, printable
from airflow_provider_dgs.model.errors import DgsError, InvalidError, hiding_values
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.records.tables import types_in
from airflow_provider_dgs.stores.base import Eraser, Examiner, Finder, Snapshot, Source, Target, TargetShape

#: How many rows show a dataset's fields, where nothing else does, and how many are counted at a time.
_DESCRIBED_ROWS, _COUNTED_ROWS = 1000, 100_000


class Censor(Protocol):
    """Keeps the people whom a certificate is about out of the names on it."""

    def masked(self, text: str) -> str:
        """The text without the subjects that it mentions."""

    def may_mention(self, text: str) -> bool:
        """Whether a subject is in the text, if only by chance."""


class MissingRight(NamedTuple):
    """A right that a connection lacks."""

    what: str
    #: The statement that gives it.
    grant: str


class StoreKind(ABC):
    """What every kind answers for: where its resources are, and what they are called."""

    #: Whether its resources are the tables of a database, which may refer to one another.
    in_database = False
    #: Whether a write or a removal takes a place whole, so that copies never share one column by column.
    whole_records = True
    #: Whether the store may choose the keys, so that the ledger can have a copy without knowing its place.
    assigns_keys = False
    #: The type of its Airflow connections, if its databases are not SQL's and a connection's id can stand for one.
    conn_type: str | None = None

    @abstractmethod
    def locate(self, connections: Connections, described: Any) -> Location:
        """Identify a whole resource. It must exist, or a misspelt name would stand for nothing."""

    def relocate(
        self, connections: Connections, old: RecordedResource, conn_id: str, to: str | None
    ) -> RecordedResource:
        """Say where a resource is if ``conn_id`` leads to it now, under the name ``to`` if that is given."""
        raise InvalidError(f"{old.location} cannot be rebound. Point its connection back.")

    def locate_database(self, connections: Connections, conn_id: str) -> tuple[Location, str]:
        """Give the database that a connection of its ``conn_type`` leads to, and the server's address."""
        raise NotImplementedError

    def contains(self, outer: Location, inner: Location) -> bool:
        """Whether ``inner`` is ``outer`` or a part of it. Both are of this kind."""
        return outer == inner

    def folder_of(self, location: Location) -> Location | None:
        """Give the folder that has all of a resource's files, if its location tells."""
        return None

    def may_read(self, source: Location, resource: Location) -> bool:
        """Whether a source, whose name may be a pattern, can give a resource's rows."""
        return source == resource

    def require_apart(self, location: Location, others: Sequence[Location]) -> None:  # noqa: B027
        """Refuse a resource if one of its places might also be a place in one of the others."""

    def missing_rights(
        self, connections: Connections, conn_id: str, location: Location, *, deletes: bool, is_written: bool
    ) -> list[MissingRight]:
        """List the rights that a connection lacks for clearing a resource, if the store can tell beforehand."""
        return []

    def unreached_history(self, location: Location) -> str | None:
        """Say what may keep a resource's deleted rows readable, if no deletion or inspection here can reach that.

        Certificates make an exception of it. It is a phrase such as "its oplog keeps each document as it was written".
        """
        return None

    def label(self, location: Location, censor: Censor) -> str:
        """Name a resource on a certificate."""
        return censor.masked(str(location))

    def entity(self, location: Location) -> Entity:
        """Name a resource in the catalog. The catalog itself names those that are ``in_database``."""
        return Entity([("service", printable(str(location), 1000))])

    def may_name_schemas(self, location: Location) -> bool:
        """Whether a dot in the name that a user gives a table of this database can set a schema apart."""
        return True

    def lineage_name(self, location: Location, address: Callable[[], tuple[str, int | None] | None]) -> tuple[str, str]:
        """Give a resource's OpenLineage namespace and name. ``address`` finds its connection's host and port."""
        return location.kind, location.name


class SampledRows(NamedTuple):
    """Some of the rows that detection judges."""

    rows: pa.Table
    #: Whether the newest rows have all been given before these, so that a reader may stop here.
    is_spare: bool = False


class Storage(NamedTuple):
    """How a dataset is stored, for an engine that checks it."""

    #: Whether all values are stored as text, so that their types must be inferred.
    is_untyped: bool = False
    #: If the dataset is exactly these local Parquet files, which an engine can read by itself.
    parquet_files: Sequence[str] | None = None


class WholeFile(NamedTuple):
    """One file, for the quality rules that look at no rows. Its name may be personal."""

    url: str
    #: Its path from the folder that was listed.
    name: str
    size: int
    #: In seconds since 1970.
    modified: float
    #: Reads the file, and gives its digest in hex by one of ``hashlib``'s algorithms.
    checksum: Callable[[str], str]


class Read(StoreKind):
    """Its rows can be read: by a reader, and by quality rules and detection."""

    @abstractmethod
    def open_source(
        self, connections: Connections, described: Any, wanted: Sequence[str]
    ) -> AbstractContextManager[Source]:
        """Open a resource for reading. ``wanted`` are the fields that the task names."""

    def narrowed(self, connections: Connections, described: Any, field: str) -> Any:
        """Describe a resource so that only one field is fetched, in any letter case, where that saves work."""
        return described

    def tables(self, connections: Connections, described: Any, size: int) -> Generator[pa.Table, None, None]:
        """Yield all rows, ``size`` at a time, without tracking them."""
        with self.open_source(connections, described, ()) as source:
            yield from map(source.payload, source.fetch((), {}, size))

    def sample(self, connections: Connections, described: Any, rows: int, size: int) -> Iterator[SampledRows]:
        """Yield rows for detection, the newest first. If those cannot be told, yield all and not just ``rows``."""
        yield from map(SampledRows, self.tables(connections, described, size))

    def storage(self, connections: Connections, described: Any) -> Storage:
        """Say how a dataset is stored, where that lets quality rules read it better than ``tables``."""
        return Storage()

    def whole_files(
        self, connections: Connections, described: Any, url: str | None, *, only_read: bool
    ) -> Sequence[WholeFile] | None:
        """List a dataset's files, or those at a URL inside it. Returns None if it is no files, or lacks the URL.

        :param only_read: Leave out the files that reading it would, such as those of another format.
        """
        return None


class Narrowing(NamedTuple):
    """Whether a description leaves out some of its dataset's rows, and some of its columns."""

    rows: bool = False
    columns: bool = False


class Extent(NamedTuple):
    rows: int
    #: Without indexes. None where the store does not tell.
    bytes: int | None = None


class Crawl(NamedTuple):
    """What the crawler asks for."""

    #: Patterns of the names to leave out.
    exclude: Sequence[str]
    count_rows: bool
    #: To be called with each schema of a database that is listed, as a site named ``*``, and all its tables' names.
    on_listed: Callable[[Site, Sequence[str]], None]


class Describe(Read):
    """Its resources are datasets in the catalog. Every method has a default that needs only reading."""

    def narrowing(self, described: Any) -> Narrowing:
        return Narrowing()

    def describe(self, connections: Connections, described: Any) -> Schema:
        """Give a dataset's site and fields. By default they are the fields of its first rows."""
        fields: dict[str, str | None] = {}
        count = 0
        with closing(self.tables(connections, described, _DESCRIBED_ROWS)) as tables:
            for table in tables:
                fields |= {name: fields.get(name) or kind for name, kind in types_in(table.schema).items()}
                if (count := count + len(table)) >= _DESCRIBED_ROWS:
                    break
        return Schema(Site(self.locate(connections, described), described.conn_id), fields)

    def crawl(self, connections: Connections, described: Any, crawl: Crawl) -> Iterator[Schema | DgsError]:
        """Describe each dataset that a description stands for, expanding any ``*``. By default it stands for one.

        An error that is yielded concerns one dataset, and one that is raised ends the description's crawl.
        """
        with hiding_values():
            schema = self.describe(connections, described)
            counted = {"rows": str(self.extent(connections, described).rows)} if crawl.count_rows else {}
        yield replace(schema, properties={**schema.properties, **counted})

    def extent(self, connections: Connections, described: Any) -> Extent:
        """Count a dataset's rows and, if the store tells them, its bytes."""
        return Extent(sum(map(len, self.tables(connections, described, _COUNTED_ROWS))))

    def description_of(self, entity: Entity, conn_id: str | None) -> Description | None:
        """Describe all that is under an entity of the catalog, if it is this kind's and its name is enough."""
        return None

    def description_at(self, site: Site) -> Description | None:
        """Describe a dataset that a crawl has found, if its site is enough."""
        return None


class Query(StoreKind):
    """It can run SQL over its datasets, so that their rows need not leave it."""

    @abstractmethod
    def open_snapshot(
        self, connections: Connections, datasets: Mapping[str, Any]
    ) -> AbstractContextManager[Snapshot | None]:
        """Open one view of some whole datasets, which are given by alias. It is None if these cannot have one."""


class TargetColumns(NamedTuple):
    """What a description says about the columns to write."""

    #: In the author's order.
    key: Sequence[str]
    #: None for all.
    chosen: Sequence[str] | None = None
    #: The column that receives the item's id.
    id_column: str | None = None

    @classmethod
    def of(cls, described: Any, name: str) -> TargetColumns:
        """Read a description's ``key``, ``columns`` and ``dgs_id_column``. Refuses a target that has no key."""
        if not (key := described.key or ([described.dgs_id_column] if described.dgs_id_column else None)):
            raise InvalidError(f"The target {name!r} needs key= or dgs_id_column=, or its rows could not be deleted.")
        return cls(key, described.columns, described.dgs_id_column)


class Write(StoreKind):
    """A writer can put tracked rows in it. Such a kind must be able to :class:`Delete` them."""

    #: Whether its targets heed ``TargetShape.adds_columns``.
    adds_columns = False

    def target_columns(self, described: Any) -> TargetColumns:
        """Give a target's key and columns, without looking at the store. Refuses a target that has no key."""
        if not described.key:
            raise InvalidError("The target needs key=, or its records could not be deleted.")
        return TargetColumns(described.key)

    @abstractmethod
    def open_target(
        self, connections: Connections, described: Any, shape: TargetShape
    ) -> AbstractContextManager[Target]:
        """Open a resource for writing. This checks all that can be, and changes nothing."""


class Find(StoreKind):
    """It can tell which of some places have a row. That serves the doctor, rebinding and forgetting."""

    @abstractmethod
    def examine(self, connections: Connections, resource: RecordedResource) -> AbstractContextManager[Finder]:
        """Open a written resource to look into it. Fails unless it is the very one that was written."""

    def most_direct(self, connections: Connections, location: Location) -> Connections:
        """Give connections that reach a location even if its own has been changed, where there is such a way."""
        return connections


class Examine(Find):
    """It can also list its places and show what they have. That serves rechecks and the keeping of held rows."""

    #: Whether a write can destroy rows at other places than its own. See ``Examiner.places_at_risk``.
    writes_risk_other_places = False

    @abstractmethod
    def examine(self, connections: Connections, resource: RecordedResource) -> AbstractContextManager[Examiner]: ...


class Delete(StoreKind):
    """Maintenance can remove its tracked rows by key, with nothing but the ledger's record."""

    @abstractmethod
    def open_erasers(
        self, connections: Connections, conn_id: str
    ) -> AbstractContextManager[Callable[[RecordedResource], Eraser]]:
        """Connect, and give a function that opens that connection's resources for deletion.

        The function fails unless a resource is the very one that was written.
        """
