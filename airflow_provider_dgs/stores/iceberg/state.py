"""A table as its catalog gave it at one moment."""

from __future__ import annotations

from functools import cached_property

from pyiceberg.manifest import FileFormat, ManifestEntry, ManifestFile
from pyiceberg.table import Table

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.iceberg import marks, schemas
from airflow_provider_dgs.stores.iceberg.deletes import Deletes, is_data
from airflow_provider_dgs.stores.iceberg.manifests import Manifests
from airflow_provider_dgs.stores.iceberg.storage import TableStorage
from airflow_provider_dgs.stores.lakehouse.table_format import DataFile

#: The ``hiding`` of a delete file. It counts as a file of hidden rows, since it can have a person's identifier.
_ALL_HIDDEN = "all"


class State:
    def __init__(self, table: Table, storage: TableStorage, manifests: Manifests, conn_id: str, label: str) -> None:
        self.table, self.storage, self.manifests, self.conn_id, self.label = table, storage, manifests, conn_id, label
        self.metadata = table.metadata
        self.head = table.current_snapshot()
        self.last_sequence: int = getattr(self.metadata, "last_sequence_number", 0)  # version 1 has none
        #: What the names of the metadata files that we write begin with.
        self.own_prefix = f"dgs-{self.metadata.table_uuid}-"
        self.specs, self.schema = self.metadata.specs(), self.metadata.schema()

    @cached_property
    def head_manifests(self) -> list[ManifestFile]:
        return self.manifests.listed_in(self.head.manifest_list) if self.head else []

    @cached_property
    def entries(self) -> list[ManifestEntry]:
        """Those of the present snapshot's data files and delete files."""
        return self.manifests.live(self.head_manifests)

    @cached_property
    def deletes(self) -> Deletes:
        return Deletes(self.metadata, self.storage, self.entries, self.label)

    @property
    def mark(self) -> int:
        """The least mark that covers all but the present files."""
        sequence = (self.head and self.head.sequence_number) or 0
        if sequence < self.last_sequence or any(each.deleted_files_count for each in self.head_manifests):
            return marks.through(self.last_sequence)
        return marks.before(sequence)

    def path_of(self, entry: ManifestEntry) -> str:
        return self.storage.path(entry.data_file.file_path)

    def data_file(self, entry: ManifestEntry, *, is_old: bool = False) -> DataFile:
        file = entry.data_file
        if file.file_format != FileFormat.PARQUET or file.key_metadata:
            what = "encrypted" if file.key_metadata else file.file_format.name
            raise InvalidError(
                f"{self.label} has {what} files{' in old snapshots' * is_old}, and only plain Parquet can be searched "
                "and rewritten. Rewrite its data files as that, then expire its snapshots and delete their files."
            )
        by = () if is_old or not is_data(entry) else self.deletes.applying_to(entry)
        hiding = frozenset(each.data_file.file_path for each in by) or None if is_data(entry) else _ALL_HIDDEN
        constants = schemas.identity_values(self.schema, self.specs[file.spec_id], file.partition)
        return DataFile(self.path_of(entry), hiding, file.file_size_in_bytes, constants, entry)
