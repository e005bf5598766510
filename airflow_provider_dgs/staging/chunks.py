"""Keep, fetch and rewrite one chunk's payloads.

A chunk is sealed in the ledger, or is in object storage under a key of its own, which is sealed in the ledger. So
nothing opens without the connection's secret, and an object that a crash, a race or bucket versioning leaves behind
does not open at all.

A payload is in exactly one chunk, its *home*, which is all that scrubbing has to rewrite. A batch that passes items on
as they are therefore has *listings*: chunks that name them in order, each with its home, and never another listing.
"""

from __future__ import annotations

import os
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, refuse_newer
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.records.columns import as_tagged
from airflow_provider_dgs.records.tables import ID, common_schema, concat, id_set_of, pack, unpack, without_ids
from airflow_provider_dgs.records.tagged import TAGGED
from airflow_provider_dgs.staging.waits import IS_WAITING

#: Of a batch: Arrow IPC streams with zstd, encrypted with AES-GCM. `dgs db migrate` converts those of format 1.
FORMAT = 2
_NONCE = bytes(12)  # safe, because no key is used twice
_TRIES = 20
#: PostgreSQL takes 1 GB in a field, but returns it in hex, which must fit in 1 GB too. A larger chunk could be
#: neither read nor scrubbed.
_MAX_BYTES = 500 * 10**6
_HOME = "home"


def for_ledger(ledger: Ledger, table: pa.Table) -> bytes:
    if len(data := pack(table)) > _MAX_BYTES:
        raise InvalidError(
            f"An item is too large to be staged in the ledger, which takes {_MAX_BYTES // 10**6} MB after compression. "
            "Split it, or set staging_url."
        )
    return ledger.keyring.sealer.seal(data)


class Chunks:
    """Loads and rewrites the chunks of one ledger, wherever their payloads are."""

    def __init__(self, ledger: Ledger, connections: Connections) -> None:
        self._ledger = ledger
        self._sealer = ledger.keyring.sealer
        self._connections = connections

    def _row(self, chunk: int, via: Ledger) -> Any:
        with via.reading() as ledger:
            sql = f"""SELECT k.*, b.url, b.set_aside, b.format, {IS_WAITING} AS is_waiting
                     FROM dgs_chunks k JOIN dgs_batches b ON b.id = k.batch WHERE k.id = :id"""
            return ledger.tx.row(sql, id=chunk)

    @contextmanager
    def _folder(self, url: str, batch: str) -> Iterator[Any]:
        try:
            yield self._connections.path(url) / batch
        except DgsError:
            raise
        except Exception as error:  # every file system has errors of its own
            raise RetryableError(
                f"Staging under {url!r} failed with {type(error).__name__}: {error}. Check staging_url, then retry."
            ) from None

    @fault_point("staging.contents")
    def _contents(self, row: Any) -> pa.Table | None:
        """Decrypt a chunk's payloads. Return None if its object is not there."""
        refuse_newer("A staged batch", row.format, FORMAT)
        if row.object is None:
            return unpack(self._sealer.unseal(row.data))
        key = self._sealer.unseal(row.object_key)
        with self._folder(row.url, row.batch) as folder:
            try:
                return unpack(AESGCM(key).decrypt(_NONCE, (folder / row.object).read_bytes(), None))
            except (FileNotFoundError, InvalidTag):
                return None

    def _latest(self, chunk: int, via: Ledger) -> tuple[Any, pa.Table | None]:
        """Fetch a chunk's row, or None if it is gone, and its contents, or None if it has none yet."""
        seen = None
        while (row := self._row(chunk, via)) is not None and (row.data or row.object_key):
            if (table := self._contents(row)) is not None:
                return row, table
            if row.version == seen:  # otherwise a rewrite took the object away under us
                raise RetryableError(
                    f"A staged chunk is missing or damaged under {row.url!r}. Every worker must see the same files "
                    "there. If they are lost, clear the task that staged them."
                )
            seen = row.version
        return row, None

    def load(self, chunk: int, via: Ledger) -> pa.Table | None:
        """Load a chunk's payloads, or return None if the chunk has expired."""
        row, table = self._latest(chunk, via)
        return None if row is None or row.set_aside is not None else table

    def contents(self, chunk: int) -> pa.Table | None:
        """Load all that a chunk still has, even if its batch has expired and it stays only for a legal hold."""
        return self._latest(chunk, self._ledger)[1]

    @fault_point("staging.rewrite")
    def rewrite(self, chunk: int, first: pa.Table | None = None) -> None:
        """Leave only the payloads that are live or under a legal hold; in a batch that was set aside, the latter.

        ``first`` fills a chunk that has no contents yet. A batch that waits for a writer with ``Blank`` keeps all.
        """
        for _ in range(_TRIES):
            row, table = self._latest(chunk, self._ledger)
            if row is None:
                return
            table, going = first if table is None else table, IdSet()
            if table is not None and not row.is_waiting:
                with self._ledger.reading() as ledger:
                    going = ledger.items.not_live(id_set_of(table)) if row.set_aside is None else id_set_of(table)
                    going -= ledger.holds.covering(going).keys()
                table = without_ids(table, going)
            # A chunk without contents gets a new version all the same, which makes its maker look again.
            new = self._put(row, table)
            with self._ledger.destroying_payloads() if going else self._ledger.updating() as ledger:
                sql = """UPDATE dgs_chunks SET version = version + 1, data = :data, object = :object, object_key = :key
                         WHERE id = :id AND version = :version"""
                won = not ledger.holds.covering(going) and ledger.tx.run(sql, id=chunk, version=row.version, **new)
            self.remove_object(row, row.object if won else new["object"])
            if won:
                return
        raise RetryableError("A staged chunk keeps being rewritten by other tasks. Retry.")

    def require_absent(self, chunk: int, ids: IdSet) -> IdSet:
        """Read the chunk back. Returns the ids, except those that a legal hold has kept there meanwhile."""
        table = self._latest(chunk, self._ledger)[1]
        if table is None or not (left := ids & id_set_of(table)):
            return ids
        if left - self._ledger.holds.covering(left):
            raise RetryableError("A revoked payload is still in staging after its chunk was rewritten. Retry.")
        return ids - left

    @fault_point("staging.put")
    def _put(self, row: Any, table: pa.Table | None) -> dict[str, Any]:
        if table is None or row.url is None:
            return {"data": None if table is None else self._sealer.seal(pack(table)), "object": None, "key": None}
        name, key = f"{row.id}-{uuid.uuid4().hex}.arrow.aes", os.urandom(32)
        with self._folder(row.url, row.batch) as folder:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(AESGCM(key).encrypt(_NONCE, pack(table), None))
        return {"data": None, "object": name, "key": self._sealer.seal(key)}

    def remove_object(self, row: Any, name: str | None) -> None:
        """Remove one object of a chunk, whose ``row`` has the ``url`` and the ``batch``."""
        if name is not None:
            with self._folder(row.url, row.batch) as folder:
                (folder / name).unlink(missing_ok=True)

    def remove_objects(self, url: str, batch: str) -> None:
        with self._folder(url, batch) as folder:
            if folder.exists():
                folder.fs.rm(folder.path, recursive=True)


def make_listing(ids: pa.ChunkedArray, homes: pa.Array) -> pa.Table:
    return pa.table({ID: ids, _HOME: homes})


def homes_in(listed: pa.Table, ids: pa.ChunkedArray) -> pa.Array:
    return listed[_HOME].take(pc.index_in(ids, listed[ID])).combine_chunks()


def gather_listed(listed: pa.Table, load: Callable[[int], pa.Table]) -> pa.Table:
    """Fetch the listed items' rows, in the listing's order, without those that were scrubbed."""
    homes = (load(home) for home in pc.unique(listed[_HOME]).to_pylist())
    parts = [home.filter(pc.is_in(home[ID], listed[ID])) for home in homes]
    if len(parts) < 2:
        return parts[0] if parts else listed.select([ID])
    mixed = {field.name for field in common_schema(part.schema for part in parts) if field.type == TAGGED}
    rows = concat([_with_tagged(part, mixed) for part in parts if len(part)] or parts)
    return rows.take(pc.index_in(listed[ID], rows[ID]).drop_null())


def _with_tagged(table: pa.Table, names: set[str]) -> pa.Table:
    """Convert in bulk the columns that masking has made mixed, which ``concat`` would convert value by value."""
    columns = zip(table.column_names, table.columns, strict=True)
    return pa.table({name: as_tagged(each.combine_chunks()) if name in names else each for name, each in columns})
