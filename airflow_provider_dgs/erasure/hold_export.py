"""Gather all that a legal hold covers: rows that are in place, versions that loads overwrote, and staged rows."""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.erasure.hold_archive import Archive, Entry
from airflow_provider_dgs.ledger.holds.placing import HOLD_CHANGES
from airflow_provider_dgs.ledger.holds.queries import HeldAreas
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import RecordedResource, StoredRow
from airflow_provider_dgs.model.reasons import one_line
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.records.tables import ABSENT, ID, data_fields, id_set_of, ids_of
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Inspect
from airflow_provider_dgs.stores.registry import contains

FORMAT = 1
_MAX_NAME = 500
_SERVICE = "A service's records cannot be fetched. They are still there."
_UNTRACKED = "Only the tables and files that a tracked task wrote are fetched. The rest of it is still there."


def export(work: Workspace, hold: object, stream: IO[bytes], *, who: str) -> dict[str, Any]:
    """Write a hold's data to a stream as a ZIP file, record that in the audit trail, and return the manifest.

    A store that cannot be read does not keep the rest from being exported: the manifest names it under ``failed``.
    """
    who, text = one_line("by", who, _MAX_NAME), str(hold).strip()
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise InvalidError("Give the hold's number, as `dgs holds list` shows it.")
    work.ledger.placements.require_in_force(number := int(text))
    with ZipFile(stream, "w", ZIP_DEFLATED) as zipped:
        gathering = _Gathering(work, number, archive := Archive(zipped))
        gathering.add_resources()
        gathering.add_staging()
        reference = work.ledger.placements.require_in_force(number).reference  # a release would have taken rows away
        rows = sum(sum(each["rows"].values()) for each in archive.datasets)
        detail = {"datasets": len(archive.datasets), "rows": rows}
        work.ledger.audit.record(who, "exported", HOLD_CHANGES, str(number), detail)
        manifest = {
            "dgs_hold_export": FORMAT,
            "ledger": work.ledger.id,
            "hold": number,
            "reference": reference,
            "exported_at": stamp(work.ledger.now()),
            "exported_by": who,
            "datasets": archive.datasets,
            "not_fetched": gathering.not_fetched,
            "failed": gathering.failed,
        }
        archive.add_manifest(manifest)
    return manifest


class _Gathering:
    def __init__(self, work: Workspace, hold: int, archive: Archive) -> None:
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

    def _in_place(self, resource: RecordedResource) -> Iterator[Entry]:
        location = resource.location
        if (kind := registry.find(Inspect, resource)) is None:
            self.not_fetched.append({"name": str(location), "why": _SERVICE})
            return
        items = self._work.ledger.holds.items_by_place(self._hold, resource.id)
        try:
            with kind.inspect(self._work.connections, resource) as stored:
                for row in stored.rows(None if self._areas.meeting(location) else items.keys()):
                    if row.place in items or self._areas.at(location, [row.place]):
                        yield Entry(row, "in_place" if row.is_current else "old_version", items.get(row.place, ()))
        except DgsError as error:
            self.failed.append({"name": str(location), "why": str(error)})

    def _kept(self, resource: RecordedResource) -> Iterator[Entry]:
        for kept in self._work.ledger.placements.versions_kept(self._hold, resource.id):
            yield Entry(kept.row, "kept", kept.items, stamp(kept.at))

    def add_staging(self) -> None:
        by_task = defaultdict(list)
        for dag, task, chunk in self._work.ledger.holds.staged_chunks(self._hold):
            by_task[f"staging:{dag}.{task}"].append(chunk)
        for name, chunks in by_task.items():
            self._archive.add(name, self._staged(name, chunks))

    def _staged(self, name: str, chunks: list[int]) -> Iterator[Entry]:
        """Each reload stages the same rows again, so a row is given once."""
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
            own = [item for item, holds in covered.items() if self._hold in holds]
            table = table.filter(pc.is_in(table[ID], pa.array(own, pa.int64())))
            fields = [*data_fields(table.schema), *{ABSENT}.intersection(table.column_names)]
            for item, content in zip(ids_of(table), json_rows.of_table(table.select(fields)), strict=True):
                if (digest := hashlib.sha256(content).digest()) not in seen:
                    seen.add(digest)
                    yield Entry(StoredRow("", content), "staged", [item])
