"""Export all that a legal hold covers: rows that are in place, versions that loads overwrote, and staged rows."""

from __future__ import annotations

import hashlib
import json
import posixpath
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.erasure.archives import add_csv, add_json, safe_name
from airflow_provider_dgs.erasure.holds import MAX_NAME, hold_number
from airflow_provider_dgs.ledger.holds.placing import HOLD_CHANGES
from airflow_provider_dgs.ledger.holds.queries import HeldAreas
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.places import RecordedResource, StoredRow
from airflow_provider_dgs.model.text import one_line
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.records.tables import ABSENT, ID, data_fields, id_set_of, ids_of
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Examine
from airflow_provider_dgs.stores.registry import contains

_FORMAT = 1
_SERVICE = "A service's records cannot be fetched. They are still there."
_UNTRACKED = "Only the tables and files that a tracked task wrote are fetched. The rest of it is still there."
_OWN_COLUMNS = ("dgs_state", "dgs_kept_at", "dgs_items")


def export(work: Workspace, hold: object, stream: IO[bytes], *, who: str) -> dict[str, Any]:
    """Write a hold's data to a stream as a ZIP file, record that in the audit trail, and return the manifest.

    A store that cannot be read does not keep the rest from being exported: the manifest names it under ``failed``.
    """
    who, number = one_line("by", who, MAX_NAME), hold_number(str(hold))
    work.ledger.holds.require_in_force(number)
    with ZipFile(stream, "w", ZIP_DEFLATED) as zipped:
        held_rows = _HeldRows(work, number, archive := _Archive(zipped))
        held_rows.add_resources()
        held_rows.add_staging()
        reference = work.ledger.holds.require_in_force(number).reference  # a release would have taken rows away
        rows = sum(sum(each["rows"].values()) for each in archive.datasets)
        detail = {"datasets": len(archive.datasets), "rows": rows}
        work.ledger.audit.record(who, "exported", HOLD_CHANGES, str(number), detail)
        manifest = {
            "dgs_hold_export": _FORMAT,
            "ledger": work.ledger.id,
            "hold": number,
            "reference": reference,
            "exported_at": stamp(work.ledger.now()),
            "exported_by": who,
            "datasets": archive.datasets,
            "not_fetched": held_rows.not_fetched,
            "failed": held_rows.failed,
        }
        zipped.writestr("manifest.json", json.dumps(manifest, indent=2) + "\n")
    return manifest


class _HeldRows:
    """Fetches what one hold covers into an archive, and notes what it could not."""

    def __init__(self, work: Workspace, hold: int, archive: _Archive) -> None:
        self._work = work
        self._hold = hold
        self._archive = archive
        self.not_fetched: list[dict[str, str]] = []
        self.failed: list[dict[str, str]] = []
        self._areas = HeldAreas([each for each in work.ledger.holds.areas().held if each[1] == hold])

    def add_resources(self) -> None:
        with self._work.ledger.reading() as ledger:
            written = [each for each in ledger.resources.known() if each.key]
            stored = {resource for resource, holds in ledger.holds.by_resource().items() if self._hold in holds}
        for resource in written:
            is_held = resource.id in stored or self._areas.meeting(resource.location)
            # The store comes first, so that a row which a load overwrites meanwhile is found among the versions.
            entries = chain(self._in_place(resource) if is_held else (), self._kept(resource))
            self._archive.add(str(resource.location), entries)
        for area, _ in self._areas.held:
            if not any(contains(each.location, area) for each in written):
                self.not_fetched.append({"name": str(area), "why": _UNTRACKED})

    def _in_place(self, resource: RecordedResource) -> Iterator[_ArchiveRow]:
        location = resource.location
        if (kind := registry.find(Examine, resource)) is None:
            self.not_fetched.append({"name": str(location), "why": _SERVICE})
            return
        items = self._work.ledger.copies.held_in(self._hold, resource.id)
        try:
            with kind.examine(self._work.connections, resource) as stored:
                for row in stored.rows(None if self._areas.meeting(location) else items.keys()):
                    if row.place in items or self._areas.at(location, [row.place]):
                        yield _ArchiveRow(
                            row, "in_place" if row.is_current else "old_version", items.get(row.place, ())
                        )
        except DgsError as error:
            self.failed.append({"name": str(location), "why": str(error)})

    def _kept(self, resource: RecordedResource) -> Iterator[_ArchiveRow]:
        for kept in self._work.ledger.holds.versions_kept(self._hold, resource.id):
            yield _ArchiveRow(kept.row, "kept", kept.items, stamp(kept.at))

    def add_staging(self) -> None:
        by_task = defaultdict(list)
        for dag, task, chunk in self._work.ledger.holds.staged_chunks(self._hold):
            by_task[f"staging:{dag}.{task}"].append(chunk)
        for name, chunks in by_task.items():
            self._archive.add(name, self._staged(name, chunks))

    def _staged(self, name: str, chunks: list[int]) -> Iterator[_ArchiveRow]:
        """Yield the held rows of some staged chunks, each once, although each reload stages it again."""
        seen = set()
        for chunk in chunks:
            try:
                table = self._work.staging.chunks.contents(chunk)
            except DgsError as error:
                self.failed.append({"name": name, "why": str(error)})
                continue
            if table is None:
                continue
            covered = self._work.ledger.holds.covering(id_set_of(table))
            held = [item for item, holds in covered.items() if self._hold in holds]
            table = table.filter(pc.is_in(table[ID], pa.array(held, pa.int64())))
            fields = [*data_fields(table.schema), *{ABSENT}.intersection(table.column_names)]
            for item, content in zip(ids_of(table), json_rows.of_table(table.select(fields)), strict=True):
                if (digest := hashlib.sha256(content).digest()) not in seen:
                    seen.add(digest)
                    yield _ArchiveRow(StoredRow("", content), "staged", [item])


class _ArchiveRow(NamedTuple):
    row: StoredRow
    #: "in_place", "old_version", "kept" or "staged".
    state: str
    items: Sequence[int] = ()
    kept_at: str | None = None


class _Archive:
    """Writes held rows to a ZIP file: a CSV and a JSON file for each dataset, and whole files as they are."""

    def __init__(self, zipped: ZipFile) -> None:
        self._zip = zipped
        self._files = 0
        #: What the manifest says of each dataset.
        self.datasets: list[dict[str, Any]] = []

    def add(self, name: str, entries: Iterable[_ArchiveRow]) -> None:
        """Add a dataset, unless it has no entry."""
        stem = f"{len(self.datasets) + 1}-{safe_name(name)}"
        counts, columns = Counter[str](), dict[str, None]()
        with tempfile.TemporaryFile() as spool:  # it has no name, and a CSV file's header needs every row's fields
            for entry in entries:
                row = self._add_file(entry.row) if entry.row.is_file else json_rows.parse(entry.row.content)
                counts[entry.state] += 1
                columns.update(dict.fromkeys(row))
                line = {"state": entry.state, "kept_at": entry.kept_at, "items": entry.items, "row": row}
                spool.write(json_rows.encode(json_rows.spell(line)) + b"\n")
            if counts:
                add_json(self._zip, f"{stem}.json", _lines(spool))
                add_csv(self._zip, f"{stem}.csv", _cells(spool, columns))
                self.datasets.append({"name": name, "files": [f"{stem}.csv", f"{stem}.json"], "rows": dict(counts)})

    def _add_file(self, file: StoredRow) -> dict[str, Any]:
        self._files += 1
        self._zip.writestr(member := f"files/{self._files}-{safe_name(posixpath.basename(file.place))}", file.content)
        digest = hashlib.sha256(file.content).hexdigest()
        return {"name": file.place, "file": member, "bytes": len(file.content), "sha256": digest}


def _lines(spool: IO[bytes]) -> Iterator[bytes]:
    spool.seek(0)
    yield from spool


def _cells(spool: IO[bytes], columns: Iterable[str]) -> Iterator[Sequence[Any]]:
    yield *_OWN_COLUMNS, *columns
    for line in map(json_rows.parse, _lines(spool)):
        yield line["state"], line["kept_at"], " ".join(line["items"]), *map(line["row"].get, columns)
