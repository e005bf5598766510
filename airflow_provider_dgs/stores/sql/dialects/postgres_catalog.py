"""Read PostgreSQL's catalog."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql.tables import Reference, Table, TableColumn

_KINDS = {
    **dict.fromkeys(("int2", "int4", "int8"), "integer"),
    **dict.fromkeys(("text", "varchar", "name", "citext", "enum"), "text"),
    **{name: name for name in ("uuid", "date", "timestamp", "timestamptz")},
    "bpchar": "padded",
    "numeric": "decimal",
    "bool": "boolean",
    "bytea": "bytes",
}

_RELATION = """
SELECT c.oid, n.nspname AS schema, c.relname AS name, c.relkind AS kind, rn.nspname AS root_schema, r.relname AS root,
       EXISTS (SELECT 1 FROM pg_inherits WHERE inhrelid = c.oid) AS is_heir
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
LEFT JOIN pg_class r ON c.relispartition AND r.oid = pg_partition_root(c.oid)
LEFT JOIN pg_namespace rn ON rn.oid = r.relnamespace
WHERE c.oid = to_regclass(concat_ws('.', quote_ident(:schema), quote_ident(:name)))
  AND c.relkind IN ('r', 'p', 'f', 'v', 'm')"""

_COLUMNS = """
SELECT a.attname AS name, format_type(base.oid, -1) AS sql_type,
       CASE WHEN base.typtype = 'e' THEN 'enum' ELSE base.typname END AS base,
       NOT (a.attnotnull OR t.typnotnull) AS nullable,
       a.atthasdef OR a.attidentity <> '' OR t.typdefault IS NOT NULL AS has_default,
       a.attgenerated <> '' AS is_generated, a.attidentity = 'a' AS is_fixed,
       base.typname <> 'citext' AND coalesce(o.collisdeterministic, TRUE) AS exact,
       EXISTS (SELECT 1 FROM pg_index i
               WHERE i.indrelid = a.attrelid AND i.indkey[0] = a.attnum AND i.indpred IS NULL) AS indexed
FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
JOIN pg_type base ON base.oid = (
    WITH RECURSIVE under AS (SELECT t.oid, t.typbasetype UNION ALL
                             SELECT d.oid, d.typbasetype FROM pg_type d JOIN under u ON d.oid = u.typbasetype)
    SELECT oid FROM under WHERE typbasetype = 0)
LEFT JOIN pg_collation o ON o.oid = a.attcollation
WHERE a.attrelid = :oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum"""

_NAMES = """ARRAY(SELECT CAST(a.attname AS text) FROM unnest(k.{0}key) WITH ORDINALITY u(number, position)
                  JOIN pg_attribute a ON a.attrelid = k.{0}relid AND a.attnum = u.number ORDER BY u.position)"""
#: Begins a query, which then has a table with its partitions and heirs as ``family``.
_FAMILY = """
WITH RECURSIVE family(oid) AS (
    SELECT CAST(to_regclass(quote_ident(:schema) || '.' || quote_ident(:name)) AS oid)
    UNION SELECT i.inhrelid FROM pg_inherits i JOIN family f ON i.inhparent = f.oid)"""
_ROOT = """
WITH RECURSIVE above(oid, depth) AS (
    SELECT k.conrelid, 0 UNION ALL
    SELECT i.inhparent, a.depth + 1 FROM pg_inherits i JOIN above a ON i.inhrelid = a.oid AND i.inhseqno = 1)
SELECT ARRAY[CAST(rn.nspname AS text), CAST(r.relname AS text)]
FROM above a JOIN pg_class r ON r.oid = a.oid JOIN pg_namespace rn ON rn.oid = r.relnamespace
WHERE a.depth > 0 ORDER BY a.depth DESC LIMIT 1"""
_REFERRED_PARTS = """
SELECT CAST(oid AS bigint) FROM family
WHERE k.confrelid <> to_regclass(quote_ident(:schema) || '.' || quote_ident(:name))
  AND (oid = k.confrelid OR oid IN (SELECT relid FROM pg_partition_tree(k.confrelid))) ORDER BY 1"""
# Deleting from a table also deletes from its partitions and heirs, which may have referrers of their own.
# The server repeats a key for each partition, and those repeats are left out.
# A key that is NOT ENFORCED neither refuses nor cascades. Servers before version 18 lack that column.
_REFERENCES = f"""{_FAMILY}
SELECT n.nspname, c.relname, {_NAMES.format("con")}, {_NAMES.format("conf")},
       ({_ROOT}), ARRAY({_REFERRED_PARTS}),
       k.confdeltype IN ('c', 'n', 'd'), k.confupdtype IN ('c', 'n', 'd'), k.confdeltype IN ('n', 'd')
FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE k.contype = 'f' AND k.confrelid IN (SELECT oid FROM family)
  AND NOT EXISTS (SELECT 1 FROM pg_constraint p
                  WHERE p.oid = k.conparentid AND p.confrelid IN (SELECT oid FROM family))
  AND to_jsonb(k) ->> 'conenforced' IS DISTINCT FROM 'false'
ORDER BY 1, 2"""
_STORAGE = f"""{_FAMILY}
SELECT CAST(oid AS bigint) AS oid, relkind = 'f' AS is_foreign FROM family JOIN pg_class USING (oid) ORDER BY 1 DESC"""
_PAGES = f"""{_FAMILY}
SELECT CAST(oid AS bigint), pg_relation_size(oid) / CAST(current_setting('block_size') AS bigint)
FROM family ORDER BY 1 DESC"""
_TRIGGERS = f"""{_FAMILY} SELECT 1 FROM family f JOIN pg_class c USING (oid) WHERE c.relhasrules
OR EXISTS (SELECT 1 FROM pg_trigger t WHERE t.tgrelid = f.oid AND NOT t.tgisinternal)"""
_SIZE = """
WITH own(oid) AS (SELECT CAST(format('%I.%I', CAST(:schema AS text), CAST(:name AS text)) AS regclass))
SELECT sum(pg_table_size(oid)) FROM (SELECT oid FROM own UNION SELECT relid FROM own, pg_partition_tree(oid)) t"""
# Column privileges may be enough, so only their complete absence is certain to be in the way.
_RIGHTS = """
SELECT quote_ident(current_user) AS role, quote_ident(current_database()) AS database,
       row_security_active(t) AS is_filtered, has_database_privilege(current_database(), 'TEMPORARY') AS has_temporary,
       has_any_column_privilege(t, 'SELECT') AS "SELECT", has_any_column_privilege(t, 'INSERT') AS "INSERT",
       has_any_column_privilege(t, 'UPDATE') AS "UPDATE", has_table_privilege(t, 'DELETE') AS "DELETE"
FROM (SELECT c.oid AS t FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
      WHERE n.nspname = :schema AND c.relname = :name) AS found"""


def find(
    connection: sa.Connection, schema: str | None, name: str, locate: Callable[[str, str], Location]
) -> Table | None:
    """Find a table as it is spelled, or else as PostgreSQL would fold its name."""
    folded = schema and schema.lower()
    for each in dict.fromkeys([(schema, name), (folded, name), (schema, name.lower()), (folded, name.lower())]):
        if row := connection.execute(sa.text(_RELATION), {"schema": each[0], "name": each[1]}).first():
            break
    else:
        return None
    columns = {each.name: _column(each) for each in connection.execute(sa.text(_COLUMNS), {"oid": row.oid})}
    root = find(connection, row.root_schema, row.root, locate) if row.root else None
    is_view = row.kind in "vm"
    # Reading the table above it would hand on its rows as new data.
    heir = f"it is a partition of {root.location}" if root else "it inherits from another table"
    unwritable = "it is a view" if is_view else heir if row.is_heir else None
    return Table(locate(row.schema, row.name), row.schema, row.name, columns, is_view, unwritable, root, row.is_heir)


def _column(row: Any) -> TableColumn:
    return TableColumn(
        row.name,
        row.sql_type,
        _KINDS.get(row.base),
        nullable=row.nullable,
        has_default=row.has_default,
        exact=row.exact,
        is_json=row.base in ("json", "jsonb"),
        indexed=row.indexed,
        is_generated=row.is_generated,
        is_fixed=row.is_fixed,
    )


def _about(connection: sa.Connection, sql: str, table: Table) -> Sequence[Any]:
    return connection.execute(sa.text(sql), {"schema": table.schema, "name": table.name}).all()


def local_relations(connection: sa.Connection, table: Table) -> tuple[list[int], bool]:
    """List the oids of a table, its partitions and its heirs, and say whether this server stores all their rows."""
    found = _about(connection, _STORAGE, table)
    return [each.oid for each in found], not any(each.is_foreign for each in found)


def pages(connection: sa.Connection, table: Table) -> dict[int, int]:
    """Count the pages of a table, its partitions and its heirs, by oid. The youngest comes first."""
    return dict(_about(connection, _PAGES, table))


def has_triggers(connection: sa.Connection, table: Table) -> bool:
    return bool(_about(connection, _TRIGGERS, table))


def size_of(connection: sa.Connection, table: Table) -> int | None:
    ((size,),) = _about(connection, _SIZE, table)
    return None if size is None else int(size)


def rights(connection: sa.Connection, schema: str | None, name: str) -> sa.RowMapping:
    """Read which privileges the connection's role has on a table."""
    return connection.execute(sa.text(_RIGHTS), {"schema": schema, "name": name}).mappings().one()


def references(connection: sa.Connection, table: Table) -> list[Reference]:
    rows = _about(connection, _REFERENCES, table)
    return [
        Reference(
            schema,
            name,
            tuple(columns),
            tuple(referred),
            deletes,
            updates,
            detaches,
            root and tuple(root),
            tuple(parts),
        )
        for schema, name, columns, referred, root, parts, deletes, updates, detaches in rows
    ]
