"""An Iceberg table as a lakehouse table format."""

from __future__ import annotations

import weakref
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone

import numpy as np
import pyarrow as pa
from pyiceberg.exceptions import (
    ForbiddenError,
    NoSuchNamespaceError,
    NoSuchTableError,
    TableAlreadyExistsError,
)
from pyiceberg.manifest import ManifestEntry
from pyiceberg.table import Table

from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import Fence, KeptError, StoreError
from airflow_provider_dgs.stores.iceberg import marks, schemas
from airflow_provider_dgs.stores.iceberg.catalog import asking, open_catalog
from airflow_provider_dgs.stores.iceberg.commits import Commit
from airflow_provider_dgs.stores.iceberg.deletes import is_by_position, is_data, partition_of
from airflow_provider_dgs.stores.iceberg.description import IcebergTable
from airflow_provider_dgs.stores.iceberg.expiry import SnapshotExpiry, delete_files
from airflow_provider_dgs.stores.iceberg.history import Inventory
from airflow_provider_dgs.stores.iceberg.manifests import Manifests
from airflow_provider_dgs.stores.iceberg.new_files import Metrics, Partition, file_record, partitions_of
from airflow_provider_dgs.stores.iceberg.snapshots import (
    Past,
    SnapshotRetention,
    is_untouched_since,
    present_snapshots,
    write_journal,
)
from airflow_provider_dgs.stores.iceberg.state import State
from airflow_provider_dgs.stores.iceberg.storage import TableStorage
from airflow_provider_dgs.stores.lakehouse.table_format import (
    ConflictError,
    DataFile,
    NewFile,
    OpenTable,
    Placement,
    Positions,
    TableHistory,
    TableVersion,
)

_SWEEP = "dgs.sweep"
_TRIES = 8
_LAST_DAY = datetime(9999, 1, 1, tzinfo=timezone.utc).timestamp()


class OpenIcebergTable(OpenTable):
    """Its location has the table's UUID as the server, once the table exists."""

    def __init__(self, connections: Connections, described: IcebergTable) -> None:
        self.conn_id = described.conn_id
        namespace, _, name = described.table.rpartition(".")
        if not (namespace and name):
            raise InvalidError(f"The Iceberg table {described.table!r} needs a namespace, as in 'sales.orders'.")
        self.location = Location("iceberg", "", "", namespace, name)
        self._name = described.table
        self._catalog = open_catalog(connections, self.conn_id)
        weakref.finalize(self, self._catalog.close)
        self._manifests = Manifests()
        self._load()

    def _load(self) -> State | None:
        with asking(self.conn_id, f"load {self.location}"):
            try:
                table = self._catalog.load_table(self._name)
            except (NoSuchTableError, NoSuchNamespaceError):
                return None
        self._require_known(table)
        self._manifests.storage = storage = TableStorage(table, str(self.location))
        self.filesystem, self.folder = storage.filesystem, storage.new_folder
        return State(table, storage, self._manifests, self.conn_id, str(self.location))

    def _require_known(self, table: Table) -> None:
        if self.location.server not in ("", identity := str(table.metadata.table_uuid)):
            raise StoreError(f"{self.location} has just been replaced by another table of that name. Retry.")
        self.location = replace(self.location, server=identity)
        if (version := table.metadata.format_version) > 2:
            raise InvalidError(
                f"{self.location} has format version {version}, which PyIceberg cannot write, so nothing could be "
                "erased from it. Copy it to a table of version 2, or erase from it with its own engine."
            )

    def _state(self) -> State:
        if state := self._load():
            return state
        raise InvalidError(
            f"The catalog of connection {self.conn_id!r} has no table {self._name!r}. Correct the name or, if the "
            "table was renamed, use `dgs resources rebind`. A SQL catalog shows only the tables under its own name, "
            "which is the connection's id or its extra 'name'."
        )

    def exists(self) -> bool:
        return self._load() is not None

    def current(self) -> TableVersion:
        state = self._state()
        metadata = state.metadata
        return TableVersion(
            mark=state.mark,
            schema=pa.schema(schemas.arrow_fields(metadata, state.schema.fields)),
            files=[state.data_file(entry) for entry in state.entries],
            properties=metadata.properties,
            sweep=int(metadata.properties.get(_SWEEP, 0)),
            layout=(metadata.current_schema_id, metadata.default_spec_id, state.storage.new_folder),
            state=state,
        )

    def stored_index(self, wanted: pa.Field, stored: Sequence[pa.Field]) -> int | None:
        return schemas.stored_index(wanted, stored)

    def hidden_rows(self, version: TableVersion, file: DataFile) -> Positions:
        if not is_data(file.entry):
            return np.arange(file.entry.data_file.record_count)
        state: State = version.state
        return state.deletes.hidden(file.entry, state.deletes.applying_to(file.entry))

    def create(self, schema: pa.Schema) -> None:
        columns = pa.schema([(field.name, schemas.nearest_type(field.type)) for field in schema])
        for field in columns:
            schemas.require_type(field, str(self.location))
        with asking(self.conn_id, f"create {self.location}"):
            with suppress(ForbiddenError):  # it may be there
                self._catalog.create_namespace_if_not_exists(self.location.schema)
            with suppress(TableAlreadyExistsError):
                self._catalog.create_table(self._name, columns, properties={"format-version": "2"})
        self._state()

    def require_changeable(self, version: TableVersion, *, adds_rows: bool) -> None:
        self._require_erasable(state := version.state)
        state.deletes.require_no_copied_rows()

    def _require_erasable(self, state: State) -> None:
        if state.metadata.format_version == 1:
            raise InvalidError(
                f"{self.location} has format version 1, whose snapshots are not numbered, so a rollback could go "
                "unnoticed. Set its format-version to 2, which rewrites no data."
            )
        if state.metadata.properties.get("gc.enabled", "true").lower() != "true":
            raise InvalidError(
                f"{self.location} has gc.enabled=false, which forbids deleting its files because other tables may "
                "share them. If none does, set gc.enabled=true."
            )
        if state.storage.bucket.endswith("--table-s3"):
            raise InvalidError(
                f"{self.location} is in Amazon S3 Tables, which lets no client delete files. Keep personal data in a "
                "table in an ordinary bucket, or erase from this one with its own engine."
            )

    def _require_one_name(self, past: Past) -> None:
        """Refuse to delete files that the same table under another name may need."""
        if not (forks := past.forks()):
            return
        table = self._state().table
        urls = table.metadata_location, *(each.metadata_file for each in table.metadata.metadata_log)
        if not (forks := forks - {url.rpartition("/")[2] for url in urls}):
            return  # they were committed meanwhile
        if table.metadata_location != past.location:
            raise ConflictError(f"Someone else has just committed to {self.location}. Retry.")
        raise StoreError(
            f"{self.location} seems to be registered under a second name or in a second catalog, which has committed "
            f"its metadata file {max(forks)}. No file was deleted, since that table may need it. Drop the other entry "
            "without purging it, if there is one. Then delete the metadata files that this table's log lacks, as "
            "remove_orphan_files does."
        )

    def place_rows(self, version: TableVersion, rows: pa.Table) -> Iterator[tuple[Placement, pa.Table]]:
        try:
            columns = [rows[field.name].cast(field.type) for field in version.schema]
        except (pa.ArrowException, ValueError):
            raise InvalidError(
                f"Some items lack a value for a nested field that {self.location} requires. Nothing was written. Fill "
                "that field in a transform."
            ) from None
        with_ids = pa.Table.from_arrays(columns, schema=version.schema)
        return ((self._placement(each), part) for each, part in partitions_of(version.state.metadata, with_ids))

    def place_survivors(self, version: TableVersion, file: DataFile) -> Placement:
        return self._placement(Partition(*partition_of(file.entry)))

    def _placement(self, partition: Partition) -> Placement:
        """Iceberg does not need partitions' values in folders' names, and they can be personal."""
        self.filesystem.make_folder(self.folder, to_stay_empty=False)
        return Placement(self.folder, partition)

    def commit(
        self, base: TableVersion, removed: Sequence[DataFile], added: Sequence[NewFile], *, sweep: int | None = None
    ) -> int:
        state: State = base.state
        if sweep is not None:
            self._require_one_name(Past(state))
        commit, metrics = Commit(state), Metrics(state.metadata)
        records = [
            file_record(
                state.storage.url(new.path), new.size, new.footer.num_rows, new.partition, **metrics.of(new.footer)
            )
            for new in added
        ]
        going = _with_their_position_deletes(state, {file.path for file in removed})
        retired = [entry for entry in going.values() if not is_data(entry)]
        commit.swap(list(going.values()), [*records, *commit.hide_by_position(retired, going)])
        if removed:
            write_journal(state, present_snapshots(state).values())
        if sweep is not None:
            commit.set_property(_SWEEP, str(sweep))
        commit.send()
        if sweep is not None:
            delete_files(state := self._state(), Inventory(state).abandoned(), lambda: None)
        return marks.before(commit.sequence)

    def history(self, version: TableVersion) -> TableHistory:
        return Inventory(version.state).history(SnapshotRetention(version.state, self.keep_history))

    def kept_until(self, mark: int) -> datetime:
        seconds = SnapshotRetention(self._state(), self.keep_history).until(mark)
        return datetime.fromtimestamp(min(seconds, _LAST_DAY), timezone.utc)

    def restored_since(self, mark: int) -> bool:
        return not is_untouched_since(self._state(), mark)

    def rolled_back_since(self, mark: int) -> bool:
        return mark in map(marks.before, Past(self._state()).passed_over())

    def expire(self, mark: int, fence: Fence) -> None:
        for _ in range(_TRIES):
            self._require_erasable(state := self._state())
            expiry = SnapshotExpiry(state, SnapshotRetention(state, self.keep_history), mark)
            with suppress(ConflictError):
                self._require_one_name(expiry.past)
                # After a commit the plan is made anew, so files go only once the catalog is seen not to need them.
                if expiry.commit(fence):
                    continue
                if kept_by := expiry.delete(fence):
                    raise KeptError(
                        f"Old files are still kept by {kept_by}. The ledger no longer has the keys of rows that were "
                        "deleted here, so it cannot tell whether those files have them, and their requests wait."
                    )
                return
        raise ConflictError(f"Others kept committing to {self.location} while its snapshots were expired. Retry.")


def _with_their_position_deletes(state: State, paths: set[str]) -> dict[str, ManifestEntry]:
    """Give some files' entries by URL, and those of the delete files that may name them, partition and all."""
    entries = [entry for entry in state.entries if state.path_of(entry) in paths]
    entries += [
        each for data in filter(is_data, entries) for each in state.deletes.applying_to(data) if is_by_position(each)
    ]
    return {entry.data_file.file_path: entry for entry in entries}
