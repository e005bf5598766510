"""Delta Lake as a table format."""

from __future__ import annotations

import json
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timezone
from typing import NamedTuple
from urllib.parse import quote

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.delta import protocol
from airflow_provider_dgs.stores.delta.checkpoints import Action
from airflow_provider_dgs.stores.delta.columns import Columns, new_schema
from airflow_provider_dgs.stores.delta.expiry import LogExpiry
from airflow_provider_dgs.stores.delta.files import data_path, hidden_positions
from airflow_provider_dgs.stores.delta.history import DeltaHistory, Mark
from airflow_provider_dgs.stores.delta.log import DeltaLog, LogFile, LogListing, LogState, now_in_millis, vector_id
from airflow_provider_dgs.stores.files.filesystem import WritableFileSystem, live
from airflow_provider_dgs.stores.files.naming import folder_of, is_hidden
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

KIND = "delta"
#: The application under which the log keeps the number of the last sweep.
_SWEEPER = "airflow-provider-dgs-sweep"
_NO_VALUE = "__HIVE_DEFAULT_PARTITION__"
_ROW = "dgsRow"
#: For so long after a removal, a write that began before it may go on copying the rows.
_LONGEST_WRITE_SECONDS = 3600


class _Loaded(NamedTuple):
    log: LogState
    columns: Columns


class OpenDeltaTable(OpenTable):
    def __init__(self, filesystem: WritableFileSystem, folder: str, conn_id: str) -> None:
        self.filesystem, self.folder, self.conn_id = filesystem, folder, conn_id
        place = filesystem.location(folder.rstrip("/"))
        self.location = Location(KIND, place.server, "", "", place.root + place.name)
        self._log = DeltaLog(filesystem, folder, self.location)
        #: Those of the version that was loaded last.
        self._columns: Columns

    def exists(self) -> bool:
        return self._log.listing().latest >= 0

    def _load(self) -> _Loaded:
        if (listing := self._log.listing()).latest < 0:
            raise NotFoundError(
                f"There is no Delta Lake table at {self.location.name}, which is no proof that its data is gone. Check "
                "the name and the connection, and that this worker has its disk."
            )
        protocol.require_readable(state := self._log.state(listing, listing.latest), self.location)
        self._columns = Columns(state, self.location)
        return _Loaded(state, self._columns)

    def current(self) -> TableVersion:
        state, columns = loaded = self._load()
        rules = {name: value for name, value in state.properties.items() if name.startswith("delta.")}
        return TableVersion(
            self._mark_of(state.listing, state.number),
            columns.schema,
            [self._file(add, columns) for add in state.adds.values()],
            state.properties,
            state.transactions.get(_SWEEPER, {}).get("version", 0),
            json.dumps([state.metadata["id"], [each.name for each in columns.partition], rules], sort_keys=True),
            loaded,
        )

    def _mark_of(self, listing: LogListing, number: int) -> int:
        """Give the mark for all before a version. Its own commit may stay if that is known to name no removed row."""
        commit = listing.commits.get(number)
        is_clean = commit and self._log.is_own(commit) and "remove" not in dict(self._log.actions(commit))
        return Mark(number if is_clean else number + 1).packed

    def _file(self, add: Action, columns: Columns) -> DataFile:
        if (path := data_path(self._log, add)) is None:
            raise InvalidError(
                f"{self.location} has files outside its folder, as a shallow clone does. They may be another table's, "
                "so their rows could not be erased. Make a deep clone, and use that."
            )
        return DataFile(path, vector_id(add), add["size"], columns.constants(add.get("partitionValues") or {}), add)

    def stored_index(self, wanted: pa.Field, stored: Sequence[pa.Field]) -> int | None:
        return self._columns.stored_index(wanted, stored)

    def hidden_rows(self, version: TableVersion, file: DataFile) -> Positions:
        return hidden_positions(self._log, file.entry)

    def create(self, schema: pa.Schema) -> None:
        text, has_local_times = new_schema(schema, self.location)
        entries = self.filesystem.entries(self.folder)
        there = [*filter(self.filesystem.is_folder, entries.folders), *entries.others, *live(entries.versions)]
        if any(name and not is_hidden(name) for name in (path[len(self.folder) :] for path in there)):
            if self.exists():
                return
            raise InvalidError(
                f"{self.location.name} has files and is no Delta Lake table. In a table's folder they would pass for "
                "abandoned ones. Write to an empty folder, or convert this one first."
            )
        needs: Action = {"minReaderVersion": 1, "minWriterVersion": 2}
        if has_local_times:
            needs = {"minReaderVersion": 3, "minWriterVersion": 7}
            needs |= {"readerFeatures": ["timestampNtz"], "writerFeatures": ["timestampNtz"]}
        metadata: Action = {"id": str(uuid.uuid4()), "format": {"provider": "parquet", "options": {}}}
        metadata |= {"schemaString": text, "partitionColumns": [], "createdTime": now_in_millis(), "configuration": {}}
        self.filesystem.check_erasable(self.folder)
        self.filesystem.make_folder(self._log.folder, to_stay_empty=False)
        with suppress(ConflictError):
            self._log.commit(None, "CREATE TABLE", [("protocol", needs), ("metaData", metadata)])

    def require_changeable(self, version: TableVersion, *, adds_rows: bool) -> None:
        protocol.require_changeable(version.state.log, self.location, adds_rows=adds_rows)

    def place_rows(self, version: TableVersion, rows: pa.Table) -> Iterator[tuple[Placement, pa.Table]]:
        columns: Columns = version.state.columns
        if not (names := [field.name for field in columns.partition]):
            yield Placement(self.folder, {}), columns.as_stored(rows)
            return
        numbered = rows.select(names).append_column(_ROW, pa.arange(0, len(rows)))
        for group in numbered.group_by(names, use_threads=False).aggregate([(_ROW, "list")]).to_pylist():
            values = columns.partition_values([group[name] for name in names])
            steps = (f"{quote(name, '')}={quote(text or _NO_VALUE, '')}/" for name, text in values.items())
            folder = self.folder + ("" if columns.are_mapped else "".join(steps))
            yield Placement(folder, values), columns.as_stored(rows.take(group[f"{_ROW}_list"]))

    def place_survivors(self, version: TableVersion, file: DataFile) -> Placement:
        folder = folder_of(file.path) if self.may_have_file(file.path) else self.folder
        return Placement(folder, file.entry.get("partitionValues") or {})

    def commit(
        self, base: TableVersion, removed: Sequence[DataFile], added: Sequence[NewFile], *, sweep: int | None = None
    ) -> int:
        state, columns = base.state
        protocol.require_writable(state, self.location)
        if removed:
            protocol.require_changeable(state, self.location, adds_rows=False)
        now = now_in_millis()
        actions = [("remove", _tombstone(file.entry, now)) for file in removed]
        for new in added:
            add = {"path": quote(new.path[len(self.folder) :], "/="), "partitionValues": new.partition}
            add |= {"size": new.size, "modificationTime": now, "dataChange": True}
            actions.append(("add", {**add, "stats": columns.statistics(new.footer)}))
        if sweep is not None:
            actions.append(("txn", {"appId": _SWEEPER, "version": sweep, "lastUpdated": now}))
        self._log.commit(state, "DELETE" if removed else "WRITE", actions)
        return self._mark_of(self._log.listing(), state.number + 1)

    def history(self, version: TableVersion) -> TableHistory:
        return DeltaHistory(self._log, *version.state).gather()

    def seal(self, mark: int) -> int:
        """Give a mark its time, after committing its version if that is still to come. Time travel will begin there."""
        number, _ = Mark.of(mark)
        if number > self._log.listing().latest and number > (version := self.current()).state.log.number:
            with suppress(ConflictError):
                self.commit(version, (), ())
        return Mark.at(self._log.listing(), number).packed

    def kept_until(self, mark: int) -> datetime:
        state, columns = self._load()
        number, time = Mark.of(mark)
        kept = protocol.retention(state, self.location)
        kept = kept if self.keep_history is None else min(kept, self.keep_history)
        # The version is younger than its mark, or is missing, if the table was made anew.
        since = max(time, state.listing.written_at(number))
        waits = [] if 0 in state.listing.commits else DeltaHistory(self._log, state, columns).forgotten_until()
        return max([datetime.fromtimestamp(since, timezone.utc) + kept, *waits])

    def restored_since(self, mark: int) -> bool:
        """Whether anyone else has added rows, since a restore can also be a plain write of an old version's rows."""
        listing, number = self._log.listing(), Mark.of(mark).number
        if number > listing.latest or Mark.at(listing, number).packed > mark:  # the folder was put back or made anew
            return True
        for commit in map(listing.commits.get, range(number, listing.latest + 1)):
            if commit is None or self._is_restore(commit):
                return True
            adds = (action for kind, action in self._log.actions(commit) if kind == "add")
            if not self._log.is_own(commit) and any(add["dataChange"] for add in adds):
                return True
        return False

    def _is_restore(self, commit: LogFile) -> bool:
        return self._log.commit_info(commit).get("operation") == "RESTORE"

    def rolled_back_since(self, mark: int) -> bool:
        state, (number, time) = self._load().log, Mark.of(mark)
        if number > state.number:  # a table that is older than the mark has come from a backup
            return bool((state.metadata.get("createdTime") or 0) <= time * 1000)
        return any(self._is_restore(commit) for each, commit in state.listing.commits.items() if each >= number)

    def uncommitted_until(self, mark: int) -> datetime | None:
        waits = DeltaHistory(self._log, *self._load()).waits_before(Mark.of(mark).time + _LONGEST_WRITE_SECONDS)
        return max(waits, default=None)

    def expire(self, mark: int, fence: Fence) -> None:
        (state, columns), (number, time) = self._load(), Mark.of(mark)
        protocol.require_writable(state, self.location)
        if number > state.number:  # the table was made anew, and its own versions are not the mark's
            number = max((each for each in state.listing.commits if state.listing.written_at(each) <= time), default=0)
        LogExpiry(self._log, state, columns, number, fence).run()


def _tombstone(add: Action, now: int) -> Action:
    """Make the ``remove`` for a file. It has none of the file's statistics."""
    tombstone = {"path": add["path"], "deletionTimestamp": now, "dataChange": True, "extendedFileMetadata": True}
    tombstone |= {"partitionValues": add.get("partitionValues") or {}, "size": add["size"]}
    if vector := add.get("deletionVector"):
        tombstone["deletionVector"] = {name: value for name, value in vector.items() if value is not None}
    return tombstone
