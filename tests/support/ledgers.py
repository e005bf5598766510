"""Short ways to fill a ledger and to look behind it."""

import itertools
from datetime import datetime, timezone
from pathlib import Path

import pyarrow as pa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from airflow_provider_dgs import NewItem, SqlTable
from airflow_provider_dgs.erasure import maintenance

PAST = datetime(2001, 1, 1, tzinfo=timezone.utc)
FUTURE = datetime(2201, 1, 1, tzinfo=timezone.utc)
#: A prune delay that has always passed. Zero would mean the default.
AT_ONCE = 1e-6

_tables = itertools.count()


def new(ledger, *parents, **fields):
    (item,) = ledger.register([NewItem(parents=parents, **fields)])
    return item


def chain(ledger, length, *parents):
    """Items that each derive from the one before."""
    ids = [new(ledger, *parents)]
    while len(ids) < length:
        ids.append(new(ledger, ids[-1]))
    return ids


def states(ledger, *ids):
    """The items' statuses in order, with None for those that the ledger does not know."""
    found = ledger.statuses(ids)
    return [found.get(item) for item in ids]


def story(ledger, item):
    return [(event.status, event.action) for event in ledger.history([item])]


def people(rig, *names, **options):
    """Read a row (id, name) for each name, with ids from 1 and the name as a subject. Returns the handle."""
    table = f"people_{next(_tables)}"
    values = ", ".join(f"({number}, '{name}')" for number, name in enumerate(names, 1))
    # A source of its own kind would cost every test one more database.
    rig.warehouse.run(f"CREATE TABLE {table} (id int PRIMARY KEY, name text)", f"INSERT INTO {table} VALUES {values}")
    return rig.read(SqlTable("warehouse", table), subjects={"name": "name"}, **options)


def stored(rig, *names, table="out", context="crm", **options):
    """Read people and write them to a table. Returns their ids."""
    handle = people(rig, *names, context=context, **options)
    rig.write(handle, table, context=context)
    return rig.ids(handle)


def same(item):
    return item


def age_deletions(rig, seconds):
    rig.sql("UPDATE dgs_item_states SET deleted_at = deleted_at - :seconds", seconds=seconds)


def retire(rig, context=None):
    """Maintenance after the staging hours, but before any prune delay. Returns how many items were spent."""
    rig.expire_staging()
    return maintenance.prune(rig.work("prune"), context, 3600)["spent"]


def table_names(rig):
    if rig.ledger_database.kind == "sqlite":
        return [name for (name,) in rig.sql("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return [name for (name,) in rig.sql("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")]


def ledger_text(rig):
    """Every row of every table of the ledger."""
    return repr([rig.sql(f"SELECT * FROM {name}") for name in table_names(rig)])


def staged_bytes(rig):
    """All that the ledger's secret opens in staging, down to the unused parts of Arrow buffers."""
    found = b""
    sql = "SELECT k.data, b.url, k.batch, k.object, k.object_key FROM dgs_chunks k JOIN dgs_batches b ON b.id = k.batch"
    for data, url, batch, name, key in rig.sql(sql):
        data, key = (each and rig.core.keyring.sealer.unseal(each) for each in (data, key))
        if name is not None:
            data = AESGCM(key).decrypt(bytes(12), Path(url, batch, name).read_bytes(), None)
        if data is not None:
            for column in pa.ipc.open_stream(data).read_all().columns:
                for array in column.chunks:
                    parts = [array, array.dictionary] if pa.types.is_dictionary(array.type) else [array]
                    found += b"".join(each.to_pybytes() for part in parts for each in part.buffers() if each)
    return found


def files_under(folder):
    return sorted(path for path in Path(folder).rglob("*") if path.is_file())


def ledger_bytes(database):
    """All that a dump or a backup of a ledger has: every value of every table, and its files."""
    if database.kind == "sqlite":
        tables = database.column("sqlite_master WHERE type = 'table'", "name")
        file = Path(database.url.database)
        files = [each.read_bytes() for each in file.parent.glob(f"{file.name}*") if each.is_file()]
    else:
        tables = database.column(
            "pg_tables WHERE schemaname = 'datagovernancesystem'", "schemaname || '.' || tablename"
        )
        own = "pg_class WHERE relnamespace IN ('datagovernancesystem'::regnamespace, 'pg_toast'::regnamespace)"
        sql = f"SELECT pg_read_binary_file(pg_relation_filepath(oid)) FROM {own} AND relkind IN ('r', 't')"
        files = [data for (data,) in database.run("CHECKPOINT", sql)]
    with database.engine().connect() as connection:
        values = [
            value for name in tables for row in connection.exec_driver_sql(f"SELECT * FROM {name}") for value in row
        ]
    return b"\n".join([*files, *(each if isinstance(each, bytes) else str(each).encode() for each in values)])
