"""Write held rows to a ZIP file: a CSV and a JSON file for each dataset, and whole files as they are."""

from __future__ import annotations

import csv
import hashlib
import io
import json
import posixpath
import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any, NamedTuple
from zipfile import ZipFile

from airflow_provider_dgs.model.places import StoredRow
from airflow_provider_dgs.model.spreadsheets import inert
from airflow_provider_dgs.records import json_rows

_OWN_COLUMNS = ("dgs_state", "dgs_kept_at", "dgs_items")


class Entry(NamedTuple):
    row: StoredRow
    #: "in_place", "old_version", "kept" or "staged".
    state: str
    items: Sequence[int] = ()
    kept_at: str | None = None


class Archive:
    def __init__(self, zipped: ZipFile) -> None:
        self._zip = zipped
        self._files = 0
        #: What the manifest says of each dataset.
        self.datasets: list[dict[str, Any]] = []

    def add(self, name: str, entries: Iterable[Entry]) -> None:
        """Add a dataset, unless it has no entry."""
        stem = f"{len(self.datasets) + 1}-{_safe(name)}"
        counts, columns = Counter[str](), dict[str, None]()
        with tempfile.TemporaryFile() as spool:  # it has no name, and a CSV file's header needs every row's fields
            for entry in entries:
                row = self._add_file(entry.row) if entry.row.is_file else json_rows.parse(entry.row.content)
                counts[entry.state] += 1
                columns.update(dict.fromkeys(row))
                line = {"state": entry.state, "kept_at": entry.kept_at, "items": entry.items, "row": row}
                spool.write(json_rows.encode(json_rows.spell(line)) + b"\n")
            if counts:
                self._add_json(f"{stem}.json", spool)
                self._add_csv(f"{stem}.csv", spool, list(columns))
                self.datasets.append({"name": name, "files": [f"{stem}.csv", f"{stem}.json"], "rows": dict(counts)})

    def _add_file(self, file: StoredRow) -> dict[str, Any]:
        self._files += 1
        self._zip.writestr(member := f"files/{self._files}-{_safe(posixpath.basename(file.place))}", file.content)
        digest = hashlib.sha256(file.content).hexdigest()
        return {"name": file.place, "file": member, "bytes": len(file.content), "sha256": digest}

    def _add_json(self, member: str, spool: IO[bytes]) -> None:
        with self._zip.open(member, "w", force_zip64=True) as stream:
            for number, line in enumerate(_lines(spool)):
                stream.write((b",\n" if number else b"[\n") + line.rstrip())
            stream.write(b"\n]\n")

    def _add_csv(self, member: str, spool: IO[bytes], columns: list[str]) -> None:
        stream = self._zip.open(member, "w", force_zip64=True)
        # Without a byte order mark, Excel does not take a CSV file for UTF-8.
        with io.TextIOWrapper(stream, "utf-8-sig", errors="backslashreplace", newline="") as text:
            writer = csv.writer(text)
            writer.writerow(map(_cell, (*_OWN_COLUMNS, *columns)))
            for line in map(json_rows.parse, _lines(spool)):
                own = line["state"], line["kept_at"], " ".join(line["items"])
                writer.writerow(map(_cell, (*own, *map(line["row"].get, columns))))

    def add_manifest(self, manifest: dict[str, Any]) -> None:
        self._zip.writestr("manifest.json", json.dumps(manifest, indent=2) + "\n")


def _lines(spool: IO[bytes]) -> Iterator[bytes]:
    spool.seek(0)
    yield from spool


def _cell(value: Any) -> str:
    if value is None or isinstance(value, json_rows.Verbatim):  # a negative number is no formula
        return value or ""
    return inert(value if isinstance(value, str) else json_rows.spell(value)).replace("\0", "\\u0000")


def _safe(name: str) -> str:
    """The end of a name, in characters that mean nothing to a file system."""
    return re.sub(r"[^A-Za-z0-9._-]+", "_", name)[-80:].strip("._") or "data"
