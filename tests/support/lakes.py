"""Untracked files in a folder or a bucket, and the purger's engine on them."""

import csv
import io
import json
from contextlib import contextmanager, nullcontext
from dataclasses import asdict
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import orc
from upath import UPath

from airflow_provider_dgs.erasure.purge.policies import CommitPolicy, require_commit
from airflow_provider_dgs.stores.files.backups import FileBackup
from airflow_provider_dgs.stores.files.purge import FilePurger
from airflow_provider_dgs.stores.matching import ValueMatcher
from airflow_provider_dgs.stores.purging import BackupTerms, PurgeScope, PurgeTerms
from airflow_provider_dgs.stores.selection import RowTally, Selection

FORMATS = ["parquet", "orc", "csv", "jsonl"]


def guests(*ids):
    """Each has a name that shows in the bytes of every format."""
    return [{"guest": id, "name": f"name-{id}-"} for id in ids]


def encode(format, rows, **options):
    """`rows` is a table, or a list of dicts."""
    if format == "jsonl":
        return "".join(json.dumps(row) + "\n" for row in rows).encode()
    if format == "csv":
        writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
        return text.getvalue().encode()
    table, out = rows if isinstance(rows, pa.Table) else pa.Table.from_pylist(rows), pa.BufferOutputStream()
    if format == "orc":
        orc.write_table(table, out, **options)
    else:
        pq.write_table(table, out, **{"compression": "none", **options})
    return out.getvalue().to_pybytes()


def decode(data):
    if data.startswith(b"PAR1"):
        return pq.ParquetFile(io.BytesIO(data)).read().to_pylist()
    if data.startswith(b"ORC"):
        return orc.ORCFile(io.BytesIO(data)).read().to_pylist()
    if data.startswith(b"{"):
        return [json.loads(line) for line in data.splitlines()]
    return list(csv.DictReader(io.StringIO(data.decode(), newline="")))


def selecting(ids, kind="guest", **options):
    return ids if isinstance(ids, Selection) else Selection(ValueMatcher(kind, ids), **options)


def terms(commit=None, guard=nullcontext, **options):
    """`guard` is given what was last approved."""
    approved = []

    def approve(staged):
        require_commit(commit or CommitPolicy(), staged)
        approved.append(staged)

    @contextmanager
    def guarding():
        with guard(approved[-1]):
            yield SimpleNamespace(fence=lambda: None)

    return PurgeTerms(approve, guarding, **options)


def backups_in(folder, record):
    return BackupTerms(folder, lambda place: record(FileBackup.at(place)), forget=None)


class Dataset:
    """Drives the purger of files as a task would, with no ledger."""

    def __init__(self, connections, files, field, secret, sparse=False):
        fields = [("guest", name) for name in ([field] if isinstance(field, str) else field)]
        self.purger = FilePurger(connections, PurgeScope(files, None, fields, sparse, secret=secret))
        self.partitions = self.purger.parts

    def purge(self, ref, selection, **options):
        with self.purger.find(ref, selection, terms(**options)) as matches:
            return matches.remove()[0]

    def restore(self, backup, selection, **options):
        return self.purger.restore(asdict(backup), selection, terms(**options))


class Lake:
    """The dataset is the folder `events`."""

    def __init__(self, area):
        self.area = area
        self.recorded = []
        self.storage = area.bucket.options if area.conn_id else {}

    def path(self, url, conn_id=None):
        return UPath(url, **self.storage)

    def put(self, name, rows, format=None, **options):
        data = rows if isinstance(rows, (bytes, str)) else encode(format or name.rpartition(".")[2], rows, **options)
        self.area.put(f"events/{name}", data)

    def get(self, name):
        return self.area.get(f"events/{name}")

    def names(self):
        return [name.removeprefix("events/") for name in self.area.names() if name.startswith("events/")]

    def rows(self):
        """As a reader of the dataset sees them."""
        visible = (name for name in self.names() if not any(step[0] in "._" for step in name.split("/")))
        return [row for name in visible if not name.endswith("$") for row in decode(self.get(name))]

    def ids(self):
        return sorted(int(row["name"].split("-")[1]) for row in self.rows())

    def snapshot(self):
        return sorted(self.area.everything())

    def dataset(self, field="guest", at="events", sparse=False, **options):
        return Dataset(self, self.area.files(at, **options), field, b"secret", sparse=sparse)

    def backups(self, at="backups"):
        return backups_in(self.area.files(at), self.recorded.append)

    def results(self, ids, dataset=None, **options):
        dataset, selection = dataset or self.dataset(), selecting(ids)
        return [dataset.purge(partition.ref, selection, **options) for partition in dataset.partitions()]

    def purge(self, ids, dataset=None, **options):
        """All partitions' tally."""
        return RowTally.of(result.tally for result in self.results(ids, dataset, **options))
